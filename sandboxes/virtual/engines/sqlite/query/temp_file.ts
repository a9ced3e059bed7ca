// SQLite reads a few KiB at a time, and a merge does so from all of a sort's runs at once. Each such
// read could fetch a whole piece from the store, so this keeps a block wherever reading goes in order.
import type { Process } from "../../../process/process.ts";
import { ScratchFile } from "../../../process/scratch.ts";

/** B-trees are scanned one or two at a time. */
const TREE_BLOCKS = 3;
/** A scan of a B-tree jumps over its inner pages. */
const MAX_JUMP = 1 << 16;

/** A larger sort has more runs, and so gets smaller blocks. */
function blockBytesFor(size: number): number {
  return size < 100e6 ? 1 << 20 : size < 250e6 ? 1 << 19 : 1 << 18;
}

export class TempFile {
  readonly #file: ScratchFile;
  /** By their number in the file, oldest first. */
  readonly #blocks = new Map<number, Uint8Array>();
  /** Set by the first read, when a sort has written its runs. */
  #blockBytes = 0;
  #lastEnd = 0;

  constructor(private readonly process: Process, readonly holds: "runs" | "trees") {
    this.#file = new ScratchFile(process);
  }

  get size(): number {
    return this.#file.size;
  }

  read(offset: number, length: number): Uint8Array | Promise<Uint8Array> {
    const file = this.#file;
    const { holds, process: { fs, memory } } = this;
    const size = this.#blockBytes ||= blockBytesFor(holds === "runs" ? file.size : 0);
    const [number, at] = [Math.floor(offset / size), offset % size];
    const isInOrder = holds === "runs" || Math.abs(offset - this.#lastEnd) <= MAX_JUMP;
    const kept = this.#blocks.get(number);
    this.#lastEnd = offset + length;
    if (!fs.spills || at + length > size || !(kept || isInOrder)) return file.read(offset, length);
    const take = (block: Uint8Array): Uint8Array => {
      if (at + length >= block.length) this.#drop(number);
      return block.subarray(at, at + length);
    };
    const keep = (bytes: Uint8Array): Uint8Array => {
      const [oldest] = this.#blocks.keys();
      if (holds === "trees" && this.#blocks.size === TREE_BLOCKS) this.#drop(oldest);
      memory.reserve(bytes.length);
      // A copy, since a view would hold on to the whole piece.
      this.#blocks.set(number, new Uint8Array(bytes));
      return take(bytes);
    };
    if (kept && at + length <= kept.length) return take(kept);
    // The file may have grown since its last block was kept.
    this.#drop(number);
    const read = file.read(number * size, size);
    return read instanceof Promise ? read.then(keep) : keep(read);
  }

  write(bytes: Uint8Array, offset: number): void {
    const size = this.#blockBytes;
    for (const number of this.#blocks.keys()) {
      if (offset < (number + 1) * size && number * size < offset + bytes.length) this.#drop(number);
    }
    this.#file.write(bytes, offset);
  }

  close(): void {
    for (const number of this.#blocks.keys()) this.#drop(number);
    this.#file.clear();
  }

  #drop(number: number): void {
    this.process.memory.reserve(-(this.#blocks.get(number)?.length ?? 0));
    this.#blocks.delete(number);
  }
}
