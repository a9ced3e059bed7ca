import { checkNumber } from "../core/values.ts";

/** One cached result. It is plain JSON, and a store must give back every member. */
export interface CacheEntry<Result = unknown> {
  /** What the tool returned. */
  result: Result;
  /** When, in milliseconds since 1970. */
  timestamp: number;
  /** The state of the workspace that the result is true for. */
  version?: string;
}

/** Where results are kept. A method that throws, or is slow to answer, only costs a miss. */
export interface CacheStore<Result = unknown> {
  /** Gives an entry, or nothing. */
  get(
    key: string,
  ): CacheEntry<Result> | null | undefined | Promise<CacheEntry<Result> | null | undefined>;
  /** Keeps an entry. It is of no use after `ttl` milliseconds. */
  set(key: string, entry: CacheEntry<Result>, ttl?: number): unknown;
  /** Removes an entry. */
  delete(key: string): unknown;
  /** Removes all entries. */
  clear(): unknown;
  /** Counts the entries. */
  size?(): number | Promise<number>;
}

/** A store in memory, which drops the entry that was used longest ago. */
export class LRUCacheStore<Result = unknown> implements CacheStore<Result> {
  readonly #entries = new Map<string, CacheEntry<Result>>();
  readonly #maxSize: number;

  /** Holds up to `maxSize` entries. */
  constructor(maxSize = 1000) {
    checkNumber("maxSize", maxSize);
    this.#maxSize = maxSize;
  }

  /** Gives an entry, and marks it as used. */
  get(key: string): CacheEntry<Result> | undefined {
    const entry = this.#entries.get(key);
    if (entry) this.set(key, entry);
    return entry;
  }

  /** Keeps an entry. */
  set(key: string, entry: CacheEntry<Result>): void {
    // A Map iterates in the order of insertion, so its first key is the oldest.
    this.#entries.delete(key);
    this.#entries.set(key, entry);
    if (this.#entries.size > this.#maxSize) this.delete(this.#entries.keys().next().value!);
  }

  /** Removes an entry. */
  delete(key: string): void {
    this.#entries.delete(key);
  }

  /** Removes all entries. */
  clear(): void {
    this.#entries.clear();
  }

  /** Counts the entries. */
  size(): number {
    return this.#entries.size;
  }
}
