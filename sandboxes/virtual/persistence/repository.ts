import { mapPooled } from "../../../src/core/pool.ts";
import { WorkspaceDamagedError } from "./errors.ts";
import { decodeHead, encodeHead, FORMAT, type Head, sha256 } from "./format.ts";
import type { WorkspaceStore } from "./store.ts";

/** A head as it was read. */
export interface StoredHead extends Head {
  version: string;
}

/** The keys of one workspace. They hold a hash of its id, so that no id can name another's. */
export class Repository {
  readonly #headKey: string;
  readonly #dataPrefix: string;
  readonly #extraPrefix: string;
  readonly #leasePrefix: string;

  /** A sweep knows only the hash, and passes that as `id` too. */
  constructor(readonly store: WorkspaceStore, readonly id: string, hash: string = hashOf(id)) {
    this.#headKey = `head/${hash}`;
    this.#dataPrefix = `data/${hash}/`;
    this.#extraPrefix = `extra/${hash}/`;
    this.#leasePrefix = `lease/${hash}/`;
  }

  /** The hash of every workspace that has any key in the store, in order. */
  static async hashesIn(store: WorkspaceStore): Promise<string[]> {
    const hashes = new Set<string>();
    for (const prefix of ["head/", "data/", "extra/", "lease/"]) {
      for await (const key of store.list(prefix)) hashes.add(key.split("/")[1]);
    }
    return [...hashes].sort();
  }

  async readHead(): Promise<StoredHead | undefined> {
    const stored = await this.store.get(this.#headKey);
    if (!stored) return undefined;
    const head = decodeHead(stored.value);
    if (!head) throw this.damaged(`${this.#headKey} does not match its checksum`);
    if (head.format !== FORMAT) {
      throw new Error(
        `Workspace ${JSON.stringify(this.id)} is in format ${head.format}, and this release ` +
          `reads format ${FORMAT}. Upgrade @sluice/sluice.`,
      );
    }
    if (`head/${hashOf(head.id)}` !== this.#headKey) {
      throw this.damaged(`${this.#headKey} belongs to another workspace`);
    }
    return { ...head, version: stored.version };
  }

  /** Runs `read` on the head, and again if a newer save has cleared its blobs away meanwhile. */
  async readFromHead<T>(read: (head: StoredHead | undefined) => Promise<T>): Promise<T> {
    while (true) {
      const head = await this.readHead();
      try {
        return await read(head);
      } catch (error) {
        const mayBeStale = error instanceof WorkspaceDamagedError;
        if (!mayBeStale || (await this.readHead())?.save === head?.save) throw error;
      }
    }
  }

  /** Writes or removes the head, unless it is no longer `expected`. */
  swapHead(head: Head | undefined, expected: StoredHead | undefined): Promise<boolean> {
    return this.store.swap(this.#headKey, head && encodeHead(head), expected?.version);
  }

  deleteHead(): Promise<void> {
    return this.store.delete(this.#headKey);
  }

  keyOf(blob: string): string {
    return this.#dataPrefix + blob;
  }

  async blobs(): Promise<string[]> {
    const keys = await Array.fromAsync(this.store.list(this.#dataPrefix));
    return keys.map((key) => key.slice(this.#dataPrefix.length));
  }

  extraKey(name: string): string {
    return this.#extraPrefix + name;
  }

  /** The keys of the values that are kept beside the workspace. */
  extraKeys(): Promise<string[]> {
    return Array.fromAsync(this.store.list(this.#extraPrefix));
  }

  leaseKey(name: string): string {
    return this.#leasePrefix + name;
  }

  leaseKeys(): Promise<string[]> {
    return Array.fromAsync(this.store.list(this.#leasePrefix));
  }

  async deleteKeys(keys: readonly string[]): Promise<void> {
    await mapPooled(keys, (key) => this.store.delete(key));
  }

  damaged(damage: string): WorkspaceDamagedError {
    return new WorkspaceDamagedError(this.id, damage);
  }
}

function hashOf(id: string): string {
  if (typeof id !== "string" || id === "" || id.length > 1024) {
    throw new TypeError(`A workspace id must be 1 to 1,024 characters, not ${JSON.stringify(id)}`);
  }
  // As JSON, because UTF-8 would make all lone surrogates alike.
  return sha256(JSON.stringify(id));
}
