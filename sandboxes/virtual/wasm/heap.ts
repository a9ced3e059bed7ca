import type { CommandMemory } from "../process/memory.ts";
import { decodeText, encodeText } from "../process/text.ts";

/** The unit in which WebAssembly memory grows. */
export const PAGE = 1 << 16;

/** Emscripten leaves the first kilobyte unused. What the host notes there lasts in a snapshot. */
export const HostSlot = { standardName: 16, summerName: 20, engine: 24 } as const;

/** Addresses pass as signed numbers, so memory ends here. */
const MAX_BYTES = 2 ** 31 - PAGE;

/**
 * The linear memory of a metered module. Real memory cannot shrink, so a module that is used again
 * is shown only a part of it.
 */
export class Heap {
  readonly #memory: WebAssembly.Memory;
  readonly #hiddenPages: WebAssembly.Global;
  #bytes: Uint8Array = new Uint8Array();
  #view: DataView = new DataView(this.#bytes.buffer);

  constructor(memory: WebAssembly.Memory, hiddenPages: WebAssembly.Global) {
    this.#memory = memory;
    this.#hiddenPages = hiddenPages;
  }

  /** All of the memory. Growth empties it, so read it anew after each call into the module. */
  get bytes(): Uint8Array {
    if (this.#bytes.length === 0) {
      this.#bytes = new Uint8Array(this.#memory.buffer);
      this.#view = new DataView(this.#memory.buffer);
    }
    return this.#bytes;
  }

  /** A view of {@linkcode Heap.bytes}. */
  get view(): DataView {
    return this.bytes && this.#view;
  }

  /** The bytes that the module knows of. Setting it rounds up to whole pages. */
  get size(): number {
    return this.bytes.length - this.#hiddenPages.value * PAGE;
  }

  set size(bytes: number) {
    const missing = Math.ceil((bytes - this.bytes.length) / PAGE);
    if (missing > 0) this.#memory.grow(missing);
    this.#hiddenPages.value = Math.max(0, -missing);
  }

  /** Makes room for `bytes` and some more, and tells whether `memory` and the host allowed it. */
  grow(bytes: number, memory: CommandMemory): boolean {
    const { size } = this;
    const most = Math.min(size + Math.floor(memory.room / PAGE) * PAGE, MAX_BYTES);
    if (bytes > most) return false;
    try {
      // Near the limit it grows by less, which leaves room for the command's output.
      this.size = Math.max(bytes, size + Math.min(size, most - size) / 8);
      memory.resize(memory.bytes + this.size - size);
      return true;
    } catch (error) {
      if (error instanceof RangeError) return false;
      throw error;
    }
  }

  /**
   * Does the work of `memory.grow`. An allocator that uses it asks for a page at a time and expects
   * no more, so the rest of the new room stays hidden.
   */
  addPages(pages: number, memory: CommandMemory): boolean {
    const bytes = this.size + pages * PAGE;
    const claimed = memory.bytes + pages * PAGE;
    if (pages * PAGE > memory.room) return false;
    if (bytes > this.bytes.length && !this.grow(bytes, memory)) return false;
    this.size = bytes;
    memory.resize(claimed);
    return true;
  }

  /** A part of the memory, not copied. */
  span(address: number, length: number): Uint8Array {
    return this.bytes.subarray(address, address + length);
  }

  int(address: number): number {
    return this.view.getInt32(address, true);
  }

  setInt(address: number, value: number): void {
    this.view.setInt32(address, value, true);
  }

  long(address: number): number {
    return Number(this.view.getBigInt64(address, true));
  }

  setLong(address: number, value: number | bigint): void {
    this.view.setBigInt64(address, BigInt(value), true);
  }

  /** Reads a C string. */
  text(address: number): string {
    return decodeText(this.bytes.subarray(address, this.bytes.indexOf(0, address)));
  }

  /** Writes a C string, and gives its size with the final zero. */
  setText(address: number, text: string): number {
    const bytes = encodeText(`${text}\0`);
    this.bytes.set(bytes, address);
    return bytes.length;
  }
}
