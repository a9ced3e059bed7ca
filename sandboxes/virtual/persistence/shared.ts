// A saved workspace that several requests may use at once, as the tabs of one chat do.
import type { Workspace } from "../fs/workspace.ts";
import type { VirtualSandbox } from "../sandbox.ts";
import { WorkspaceConflictError } from "./errors.ts";
import { changedPaths, type Conflict, mergeInto, type Versions, versionsOf } from "./merge.ts";
import {
  loadWorkspace,
  openStored,
  type OpenVirtualSandboxOptions,
  type StoredSession,
} from "./open.ts";
import type { State } from "./snapshot.ts";

/** Writes the journal to save, from the one that is in the store. */
export type Update<Journal> = (stored: Journal | undefined, conflicts: Conflict[]) => Journal;

/** A sandbox whose save merges with those that came first. */
export interface SharedSandbox<Journal> {
  sandbox: VirtualSandbox;
  /** Whether it was found in the store. */
  restored: boolean;
  /** JSON that is saved with the files, and that no command can reach. */
  journal?: Journal;
  /** The files that were changed or removed since the last call, and then the new ones. */
  takeChanges(): Promise<string[]>;
  /**
   * Saves, as the last use of the sandbox.
   * @throws {WorkspaceConflictError} When the workspace has been deleted meanwhile.
   */
  save(update: Update<Journal>): Promise<Conflict[]>;
}

/** Each lost race means that another request has saved, so this many can end at one moment. */
const MAX_MERGES = 20;

const isConflict = (error: unknown): boolean => error instanceof WorkspaceConflictError;

/** The shell is ours, but no file number is used twice. */
function mergeSessions(theirs: StoredSession, ours: StoredSession): StoredSession {
  const counts = new Map(theirs.counts);
  for (const [name, count] of ours.counts) counts.set(name, Math.max(count, counts.get(name) ?? 0));
  return { ...ours, counts: [...counts] };
}

export async function openSharedSandbox<Journal>(
  given: OpenVirtualSandboxOptions,
): Promise<SharedSandbox<Journal>> {
  const { history, state, vault, sandbox, withState, shareSteps } = await openStored(given);
  shareSteps();
  const journal = state?.session.journal as Journal | undefined;
  const versions = (): Promise<Versions> =>
    withState(({ workspace }) => versionsOf(workspace, state?.files));
  const base = await versions();
  let taken = base;
  /** The workspaces of the other requests, which a save has read. */
  const loaded: Workspace[] = [];

  async function save(ours: State<StoredSession>, update: Update<Journal>): Promise<Conflict[]> {
    let [writer, merged, stored, conflicts] = [history, ours, journal, [] as Conflict[]];
    for (let merges = 0;; merges++) {
      try {
        const session = { ...merged.session, journal: update(stored, conflicts) };
        const attempt = () =>
          writer.save({ workspace: merged.workspace, session }, { isLast: true });
        // Nobody can call again once the request is over, so a store's hiccup gets a second try.
        await attempt().catch((error) => isConflict(error) ? Promise.reject(error) : attempt());
        return conflicts;
      } catch (error) {
        if (!isConflict(error) || merges === MAX_MERGES) throw error;
      }
      const { history: next, state: theirs } = await loadWorkspace(vault, given);
      if (theirs) loaded.push(theirs.workspace);
      // A workspace that expired during the request is saved anew. A deleted one stays deleted.
      if (!theirs && state && !(state.expiresAt! <= Date.now())) {
        throw new WorkspaceConflictError(given.id);
      }
      [writer, merged, stored, conflicts] = [next, ours, journal, []];
      if (!theirs) continue;
      conflicts = await mergeInto(
        { fs: theirs.workspace, versions: versionsOf(theirs.workspace, theirs.files) },
        { fs: ours.workspace, versions: versionsOf(ours.workspace, state?.files) },
        base,
      );
      merged = { ...theirs, session: mergeSessions(theirs.session, ours.session) };
      stored = theirs.session.journal as Journal | undefined;
    }
  }

  return {
    sandbox,
    restored: state !== undefined,
    journal,
    async takeChanges() {
      const before = taken;
      taken = await versions();
      return changedPaths(before, taken)
        .filter((path) => (taken.get(path) ?? before.get(path)) !== "directory").sort((a, b) =>
          Number(before.has(b)) - Number(before.has(a))
        );
    },
    save: (update) =>
      withState((ours) => save(ours, update))
        .finally(() => loaded.splice(0).forEach((fs) => fs.clear())),
  };
}
