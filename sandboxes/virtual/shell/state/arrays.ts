import { encodeText } from "../../process/text.ts";

/** What an element costs besides its characters. */
export const ENTRY_BYTES = 48;

const FIRST_BUCKETS = 1024;

/** bash's hash of a key: FNV-1 over signed bytes. */
function hashOf(key: string): number {
  let hash = 2166136261;
  for (const byte of encodeText(key)) hash = Math.imul(hash, 16777619) ^ (byte << 24 >> 24);
  return hash >>> 0;
}

/** The order in which bash's hash table lists keys, given the order in which they came. */
function hashOrder(keys: string[]): string[] {
  let buckets = FIRST_BUCKETS;
  let entries: { key: string; hash: number }[] = [];
  // A new entry goes to the front of its bucket.
  const listed = () => entries.reverse().sort((a, b) => a.hash % buckets - b.hash % buckets);
  for (const key of keys) {
    if (entries.length >= buckets * 2) {
      entries = listed();
      buckets *= 4;
    }
    entries.push({ key, hash: hashOf(key) });
  }
  return listed().map(({ key }) => key);
}

/** A number for an indexed array, and a string for an associative one. */
export type Key = string | number;

/** An indexed or associative array. */
export class ShellArray {
  #entries = new Map<Key, string>();
  #end: number | undefined = 0;
  #keys?: Key[];
  /** An estimate of the memory that the elements take. */
  bytes = 0;
  /** Set from `declare -a name` until the first assignment. */
  isOnlyDeclared = false;

  constructor(readonly associative: boolean = false) {}

  /** An indexed array of the values. */
  static of(values: Iterable<string>): ShellArray {
    const array = new ShellArray();
    for (const value of values) array.set(array.end, value);
    return array;
  }

  get size(): number {
    return this.#entries.size;
  }

  /** One past the highest index. */
  get end(): number {
    return this.#end ??= Number(this.keys().at(-1) ?? -1) + 1;
  }

  get(key: Key): string | undefined {
    return this.#entries.get(key);
  }

  set(key: Key, value: string): void {
    const old = this.#entries.get(key);
    if (old === undefined) {
      this.#keys = undefined;
      this.isOnlyDeclared = false;
      if (typeof key === "number" && this.#end !== undefined && key >= this.#end) {
        this.#end = key + 1;
      }
    }
    this.bytes += value.length + (old === undefined ? overheadOf(key) : -old.length);
    this.#entries.set(key, value);
  }

  delete(key: Key): void {
    const old = this.#entries.get(key);
    if (old === undefined) return;
    this.#entries.delete(key);
    this.bytes -= old.length + overheadOf(key);
    this.#keys = undefined;
    if (typeof key === "number" && key + 1 === this.#end) {
      this.#end = this.#entries.has(key - 1) ? key : undefined;
    }
  }

  /** The keys in the order that bash lists them. */
  keys(): readonly Key[] {
    return this.#keys ??= this.associative
      ? hashOrder([...this.#entries.keys()] as string[])
      : ([...this.#entries.keys()] as number[]).sort((a, b) => a - b);
  }

  values(): string[] {
    return this.keys().map((key) => this.#entries.get(key)!);
  }

  /** Up to `count` values, from the index `first` on. An associative array counts from one, as in bash. */
  slice(first: number, count: number): string[] {
    if (!this.associative && this.size === this.end) {
      const length = Math.max(0, Math.min(count, this.size - first));
      return Array.from({ length }, (_, i) => this.#entries.get(first + i)!);
    }
    const keys = this.keys();
    const start = this.associative
      ? Math.max(first - 1, 0)
      : keys.findIndex((key) => Number(key) >= first);
    return start < 0 ? [] : keys.slice(start, start + count).map((key) => this.#entries.get(key)!);
  }

  /** The keys and values in the order in which they came. */
  entries(): Iterable<[Key, string]> {
    return this.#entries;
  }

  copy(): ShellArray {
    const copy = new ShellArray(this.associative);
    copy.#entries = new Map(this.#entries);
    copy.#end = this.#end;
    copy.bytes = this.bytes;
    copy.isOnlyDeclared = this.isOnlyDeclared;
    return copy;
  }
}

function overheadOf(key: Key): number {
  return ENTRY_BYTES + (typeof key === "string" ? key.length : 0);
}
