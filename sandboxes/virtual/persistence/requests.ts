import type { WorkspaceStore } from "./store.ts";

/** A listing is taken to need a request for so many keys, as on R2. */
const KEYS_PER_REQUEST = 1000;

/** A store that counts the requests which are made through it. */
export class CountingStore implements WorkspaceStore {
  readonly maxValueBytes: number;
  readonly maxRequests: number;
  readonly isInMemory?: boolean;
  requests = 0;

  private constructor(private readonly store: WorkspaceStore) {
    this.maxValueBytes = store.maxValueBytes;
    this.maxRequests = store.maxRequests ?? Infinity;
    this.isInMemory = store.isInMemory;
  }

  /** A store that counts already goes on with its count. */
  static of(store: WorkspaceStore): CountingStore {
    return store instanceof CountingStore ? store : new CountingStore(store);
  }

  /** How many more requests may be made before `share` of the allowed ones are used. */
  left(share: number): number {
    return Math.floor(this.maxRequests * share) - this.requests;
  }

  readonly get: WorkspaceStore["get"] = (key) => this.#counted.get(key);
  readonly put: WorkspaceStore["put"] = (key, value) => this.#counted.put(key, value);
  readonly swap: WorkspaceStore["swap"] = (...args) => this.#counted.swap(...args);
  readonly delete: WorkspaceStore["delete"] = (key) => this.#counted.delete(key);

  async *list(prefix: string): AsyncGenerator<string> {
    let keys = 0;
    for await (const key of this.#counted.list(prefix)) {
      if (++keys % KEYS_PER_REQUEST === 0) this.requests++;
      yield key;
    }
  }

  get #counted(): WorkspaceStore {
    this.requests++;
    return this.store;
  }
}
