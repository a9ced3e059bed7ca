import type { Ledger } from "../fs/ledger.ts";

const LARGEST_BYTES = 2 << 20;
/** With less than this for each, the windows that were used longest ago go instead. */
const SMALLEST_BYTES = 32 << 10;

/**
 * The next bytes for each of many readers that go through one file in order, as a merge does. A
 * page for each would not fit in the cache, and then every small read would fetch one.
 */
export class ReadWindows {
  /** By the offset at which each starts. */
  readonly #windows = new Map<number, Uint8Array>();
  #held = 0;

  constructor(private readonly ledger: Ledger) {}

  /** How much to fetch for one more reader. */
  get share(): number {
    const share = Math.floor(this.#budget / (this.#windows.size + 1));
    return Math.max(SMALLEST_BYTES, Math.min(share, LARGEST_BYTES));
  }

  get #budget(): number {
    const { limits, room } = this.ledger;
    return Math.min(limits.maxMemoryBytes / 4, (room + this.#held) / 2);
  }

  /** The bytes at which a reader stands, if they are all there. The reader moves past them. */
  take(offset: number, length: number): Uint8Array | undefined {
    const window = this.#windows.get(offset);
    if (!window) return undefined;
    if (window.length > length && !this.#windows.has(offset + length)) {
      this.#windows.delete(offset);
      this.#windows.set(offset + length, window.subarray(length));
    } else this.#drop(offset);
    return window.length < length ? undefined : window.subarray(0, length);
  }

  /** Keeps a copy of the bytes at an offset. The other windows shrink to make room. */
  add(offset: number, bytes: Uint8Array): void {
    const { share } = this;
    for (const [start, window] of [...this.#windows]) {
      if (this.#held + bytes.length <= this.#budget) break;
      if (share === SMALLEST_BYTES) this.#drop(start);
      else if (window.buffer.byteLength > share) this.#put(start, window.slice(0, share));
    }
    if (bytes.length > 0) this.#put(offset, bytes.slice());
  }

  clear(): void {
    for (const start of this.#windows.keys()) this.#drop(start);
  }

  #put(offset: number, window: Uint8Array): void {
    this.#drop(offset);
    this.#windows.set(offset, window);
    this.#book(window.buffer.byteLength);
  }

  #drop(offset: number): void {
    const window = this.#windows.get(offset);
    if (this.#windows.delete(offset)) this.#book(-window!.buffer.byteLength);
  }

  #book(bytes: number): void {
    this.#held += bytes;
    this.ledger.running += bytes;
  }
}
