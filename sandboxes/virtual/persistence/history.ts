import { mapPooled } from "../../../src/core/pool.ts";
import { loadFile } from "../fs/lazy.ts";
import type { Workspace } from "../fs/workspace.ts";
import { BlobWriter } from "./blob_writer.ts";
import { claimHead, collectGarbage, hasExpired } from "./cleanup.ts";
import { WorkspaceConflictError } from "./errors.ts";
import { FORMAT, randomName } from "./format.ts";
import type { Repository, StoredHead } from "./repository.ts";
import { piecesIn, restoreSnapshot, type Snapshot, type State, takeSnapshot } from "./snapshot.ts";
import type { Vault } from "./vault.ts";

/** How long a first save may take before a sweep may clear what it has written. */
const CLAIM_MS = 60 * 60 * 1000;

/** What a save wrote. */
export interface SaveResult {
  /** The bytes sent, without the small record that commits them and what large files sent before. */
  bytesWritten: number;
}

/** A state as it was read from the store. */
export interface Loaded<Session> extends State<Session> {
  /** Where each file's content is. */
  files: Snapshot<Session>["files"];
  expiresAt?: number;
}

/**
 * One instance's line of saves of a workspace. A save writes new blobs, which nothing refers to
 * yet, and then commits them by swapping the head.
 */
export class History<Session> {
  readonly #vault: Vault;
  readonly #repo: Repository;
  readonly #ttl?: number;
  /** The saves that this instance may build on: its last, and any whose outcome it never heard. */
  #ours = new Map<string, Snapshot<Session>>();
  #isNew = true;

  constructor(vault: Vault, ttl?: number) {
    this.#vault = vault;
    this.#repo = vault.repo;
    this.#ttl = ttl;
  }

  /** Reads the last save's index into a new workspace. Gives nothing when there is none. */
  async load(create: () => Workspace): Promise<Loaded<Session> | undefined> {
    const vault = this.#vault;
    while (true) {
      const found = await this.#repo.readFromHead(async (head) => {
        if (!head?.index || hasExpired(head)) return undefined;
        const workspace = create();
        try {
          return {
            head,
            workspace,
            ...await restoreSnapshot<Session>(vault, head.index, workspace),
          };
        } catch (error) {
          workspace.clear();
          throw error;
        }
      });
      if (!found) return undefined;
      const { head, workspace, needsLease, ...snapshot } = found;
      if (needsLease && !await this.#lease(head, snapshot)) {
        workspace.clear();
        continue;
      }
      this.#ours.set(head.save, snapshot);
      this.#isNew = false;
      const { session, files } = snapshot;
      return { workspace, session, files, expiresAt: head.expiresAt };
    }
  }

  /** Commits a state, which must not change meanwhile. After the last, no file is read again. */
  save(state: State<Session>, { isLast = false } = {}): Promise<SaveResult> {
    return this.#vault.saving(() => this.#save(state, isLast))
      .finally(() => state.workspace.pager.noteSaved());
  }

  async #save(state: State<Session>, isLast: boolean): Promise<SaveResult> {
    const vault = this.#vault;
    await mapPooled([...state.workspace.lazyFiles], loadFile);
    const head = await this.#headToBuildOn();
    const base = this.#ours.get(head.save);
    const writer = new BlobWriter(this.#repo, vault.lease.prefixOn(head.save));
    const snapshot = await takeSnapshot(state, { vault, writer, base });
    const bytesWritten = Object.values(writer.sizes).reduce((sum, size) => sum + size, 0);
    const isSame = base && JSON.stringify(base.index) === JSON.stringify(snapshot.index);
    if (isSame && (this.#ttl ?? head.expiresAt) === undefined) return { bytesWritten };

    await writer.flush();
    const save = randomName();
    this.#ours.set(save, snapshot);
    const expiresAt = this.#ttl === undefined ? undefined : Date.now() + this.#ttl;
    const next = { format: FORMAT, id: this.#repo.id, save, expiresAt, index: snapshot.index };
    const won = await this.#repo.swapHead(next, head);
    // The outcome stands either way, and the next save or sweep clears what a failure leaves.
    if (won) {
      this.#ours = new Map([[save, snapshot]]);
      this.#isNew = false;
      await this.#moveOn(isLast ? undefined : state.workspace, snapshot).catch(() => {});
    }
    await collectGarbage(this.#repo).catch(() => {});
    if (!won) throw new WorkspaceConflictError(this.#repo.id);
    return { bytesWritten };
  }

  /** Leases a snapshot's content. Tells whether that came before any save that could remove it. */
  #lease(head: StoredHead, snapshot: Snapshot<Session>): Promise<boolean> {
    const vault = this.#vault;
    return vault.exclusively(async () => {
      await vault.lease.hold(Object.keys(snapshot.blobs));
      if ((await this.#repo.readHead())?.save !== head.save) return false;
      vault.remember(piecesIn(snapshot), snapshot.blobs);
      return true;
    });
  }

  /** Points the files' pages to what was just saved, and gives up the blobs that they needed before. */
  #moveOn(fs: Workspace | undefined, { files, blobs }: Snapshot<Session>): Promise<void> {
    const vault = this.#vault;
    const live = fs ? [...files] : [];
    for (const [file, { content }] of live) {
      const { pages } = file;
      pages?.list.forEach((page, i) => {
        const isSamePage = content[i]?.size === page.size && content.length === pages.list.length;
        if (isSamePage && vault.lease.keeps(content[i].blob)) pages.release(page, content[i]);
      });
      fs!.pager.count(file);
    }
    const used = [...live.map(([file]) => file), ...fs?.pager.handles ?? []]
      .flatMap(({ pages }) => pages?.list.flatMap(({ piece }) => piece ?? []) ?? []);
    return vault.narrow(used, blobs);
  }

  async #headToBuildOn(): Promise<StoredHead> {
    const head = await (this.#isNew ? claimHead(this.#repo, CLAIM_MS) : this.#repo.readHead());
    if (head && (head.index ? this.#ours.has(head.save) : this.#isNew)) return head;
    throw new WorkspaceConflictError(this.#repo.id);
  }
}
