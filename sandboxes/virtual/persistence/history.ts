import { mapPooled } from "../../../src/core/pool.ts";
import { loadFile } from "../fs/lazy.ts";
import type { Workspace } from "../fs/workspace.ts";
import { BlobWriter } from "./blob_writer.ts";
import { claimHead, collectGarbage, hasExpired } from "./cleanup.ts";
import { WorkspaceConflictError } from "./errors.ts";
import { FORMAT, randomName } from "./format.ts";
import type { Repository, StoredHead } from "./repository.ts";
import { restoreSnapshot, type Snapshot, type State, takeSnapshot } from "./snapshot.ts";

/** How long a first save may take before a sweep may clear what it has written. */
const CLAIM_MS = 60 * 60 * 1000;

/** What a save wrote. */
export interface SaveResult {
  /** The bytes sent to the store, not counting the small record that commits them. */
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
  readonly #repo: Repository;
  readonly #ttl?: number;
  /** The saves that this instance may build on: its last, and any whose outcome it never heard. */
  #ours = new Map<string, Snapshot<Session>>();
  #isNew = true;

  constructor(repo: Repository, ttl?: number) {
    this.#repo = repo;
    this.#ttl = ttl;
  }

  /** Reads the last save into a new workspace. Gives nothing when there is none. */
  load(create: () => Workspace): Promise<Loaded<Session> | undefined> {
    return this.#repo.readFromHead(async (head) => {
      if (!head?.index || hasExpired(head)) return undefined;
      const fs = create();
      const snapshot = await restoreSnapshot<Session>(this.#repo, head.index, fs);
      this.#ours.set(head.save, snapshot);
      this.#isNew = false;
      const { session, files } = snapshot;
      return { workspace: fs, session, files, expiresAt: head.expiresAt };
    });
  }

  /** Commits a state, which must not change meanwhile. */
  async save(state: State<Session>): Promise<SaveResult> {
    await mapPooled([...state.workspace.lazyFiles], loadFile);
    const head = await this.#headToBuildOn();
    const base = this.#ours.get(head.save);
    const save = randomName();
    const writer = new BlobWriter(this.#repo, `${head.save}.${save}`);
    const snapshot = takeSnapshot(state, writer, base);
    const bytesWritten = writer.blobs.reduce((sum, blob) => sum + blob.size, 0);
    if (base && bytesWritten === 0 && (this.#ttl ?? head.expiresAt) === undefined) {
      return { bytesWritten };
    }

    await writer.flush();
    this.#ours.set(save, snapshot);
    const expiresAt = this.#ttl === undefined ? undefined : Date.now() + this.#ttl;
    const next = { format: FORMAT, id: this.#repo.id, save, expiresAt, index: snapshot.index };
    const won = await this.#repo.swapHead(next, head);
    if (won) {
      this.#ours = new Map([[save, snapshot]]);
      this.#isNew = false;
    }
    // The outcome stands either way, and the next save or sweep clears what this leaves.
    await collectGarbage(this.#repo).catch(() => {});
    if (!won) throw new WorkspaceConflictError(this.#repo.id);
    return { bytesWritten };
  }

  async #headToBuildOn(): Promise<StoredHead> {
    const head = await (this.#isNew ? claimHead(this.#repo, CLAIM_MS) : this.#repo.readHead());
    if (head && (head.index ? this.#ours.has(head.save) : this.#isNew)) return head;
    throw new WorkspaceConflictError(this.#repo.id);
  }
}
