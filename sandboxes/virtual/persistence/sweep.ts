import { toBytes, toText } from "../../../src/core/bytes.ts";
import { findGarbage, hasExpired } from "./cleanup.ts";
import { randomName } from "./format.ts";
import { Repository } from "./repository.ts";
import { CountingStore } from "./requests.ts";
import type { WorkspaceStore } from "./store.ts";

/** What {@linkcode sweepWorkspaces} did. */
export interface SweepResult {
  /** The ids of the workspaces that had expired, and are now deleted. */
  expired: string[];
  /** Why any workspace could not be swept. The others were. */
  errors: unknown[];
  /** How many workspaces are left for the next call, if the store's `maxRequests` ran out. */
  remaining?: number;
}

/** It holds the hash of the workspace at which the next sweep starts. */
const CURSOR = "sweep/cursor";
/** The other requests are for the workspace that is under way, and for the cursor. */
const SHARE = 0.75;

/** Tells whether the requests were enough. What they leave is found again by the next sweep. */
async function sweep(repo: Repository, store: CountingStore, expired: string[]): Promise<boolean> {
  // Listed first, so that none belongs to a workspace that starts after the head is read.
  const extras = await repo.extraKeys();
  const head = await repo.readHead();
  const isGone = head && hasExpired(head) && await repo.swapHead(undefined, head);
  if (isGone && head.index) expired.push(head.id);
  const keys = [...isGone || !head ? extras : [], ...await findGarbage(repo)];
  const affordable = keys.slice(0, Math.max(store.left(SHARE), 1));
  await repo.deleteKeys(affordable);
  return affordable.length === keys.length;
}

/**
 * Deletes expired workspaces, and the data that interrupted turns, saves and deletes left behind.
 * Call it on a schedule; it is safe while workspaces are in use. It stays within the store's
 * `maxRequests`, and the next call goes on where it stopped.
 */
export async function sweepWorkspaces(given: WorkspaceStore): Promise<SweepResult> {
  const store = CountingStore.of(given);
  const result: SweepResult = { expired: [], errors: [] };
  const cursor = await store.get(CURSOR);
  const start = cursor ? toText(cursor.value).split(" ")[0] : "";
  const hashes = (await Repository.hashesIn(store)).filter((hash) => hash >= start);
  let done = 0;
  for (const hash of hashes) {
    if (done > 0 && store.left(SHARE) <= 0) break;
    const isSwept = await sweep(new Repository(store, hash, hash), store, result.expired)
      .catch((error) => result.errors.push(error));
    if (!isSwept) break;
    done++;
  }
  // Of two sweeps at once, either one's cursor will do.
  const next = done < hashes.length ? toBytes(`${hashes[done]} ${randomName()}`) : undefined;
  if (next || cursor) await store.swap(CURSOR, next, cursor?.version);
  return next ? { ...result, remaining: hashes.length - done } : result;
}
