import { concat } from "../../../src/core/bytes.ts";
import { type FileNode, namelessFile } from "../fs/nodes.ts";
import { FileReader, readRange } from "../fs/reader.ts";
import type { Process } from "./process.ts";
import { ReadWindows } from "./read_windows.ts";
import { awaitStore, keepPace } from "./stored_files.ts";

/** It is kept in several files, so that the limit on one file's size does not bind it. */
const SEGMENT_BYTES = 4 << 20;

/** A reader that asks for this much has a buffer of its own. */
const LARGE_READ_BYTES = 256 << 10;

/** A command's temporary data, in /tmp or the store. It goes when the command ends, however it does. */
export class ScratchFile {
  size = 0;
  readonly #process: Process;
  readonly #prefix = `/tmp/.${crypto.randomUUID()}`;
  readonly #segments: FileNode[] = [];
  readonly #segmentBytes: number;
  #reader = new FileReader();
  /** Present while it spills, and has only been appended to. */
  #windows?: ReadWindows;

  constructor(process: Process) {
    this.#process = process;
    const most = Math.floor(Math.min(process.limits.maxFileBytes, Number.MAX_SAFE_INTEGER));
    this.#segmentBytes = process.fs.spills ? most : SEGMENT_BYTES;
    if (process.fs.spills) this.#windows = new ReadWindows(process.fs.ledger);
    process.onExit(() => this.clear());
  }

  /** It does not wait. If the workspace is behind, the command's next checkpoint does. */
  write(bytes: Uint8Array, offset = this.size): void {
    const process = this.#process;
    const isRewrite = offset < this.size && process.fs.spills;
    if (isRewrite) this.#windows = void this.#windows?.clear();
    for (const { index, position, from, to } of this.#piecesOf(offset, bytes.length)) {
      if (isRewrite) process.fs.pager.favor(this.#segment(index));
      process.fs.write(this.#segment(index), bytes.subarray(from, to), position);
    }
    keepPace(process);
    this.size = Math.max(this.size, offset + bytes.length);
  }

  /** Gives what there is of a range. It is a promise only if the bytes are not at hand. */
  read(offset: number, length: number): Uint8Array | Promise<Uint8Array> {
    const windows = this.#windows;
    length = Math.max(Math.min(length, this.size - offset), 0);
    if (!windows || length >= LARGE_READ_BYTES) return this.#read(offset, length);
    const keep = (bytes: Uint8Array): Uint8Array => {
      // It may have been rewritten meanwhile.
      this.#windows?.add(offset + length, bytes.subarray(length));
      return bytes.subarray(0, length);
    };
    const next = windows.take(offset, length);
    if (next) return next;
    const read = this.#read(offset, Math.min(Math.max(length, windows.share), this.size - offset));
    return read instanceof Promise ? read.then(keep) : keep(read);
  }

  #read(offset: number, length: number): Uint8Array | Promise<Uint8Array> {
    const reads = this.#piecesOf(offset, length).map(({ index, position, from, to }) => {
      const file = this.#segments[index];
      const loading = this.#process.fs.pager.recall(file, position, to - from);
      if (loading) {
        return awaitStore(
          this.#process.budget,
          loading.then(() => readRange(file, position, to - from)),
        );
      }
      return this.#reader.take(file, position, to - from) ??
        awaitStore(this.#process.budget, readRange(file, position, to - from));
    });
    const join = (all: Uint8Array[]) => all.length === 1 ? all[0] : concat(all);
    return reads.every((read) => read instanceof Uint8Array)
      ? join(reads)
      : Promise.all(reads).then(join);
  }

  clear(): void {
    const { fs } = this.#process;
    this.#reader = new FileReader();
    this.#windows?.clear();
    for (const [index, segment] of this.#segments.splice(0).entries()) {
      fs.pager.forget(segment);
      if (fs.find(`${this.#prefix}.${index}`)) fs.remove(`${this.#prefix}.${index}`);
    }
    this.size = 0;
  }

  #segment(index: number): FileNode {
    const { fs } = this.#process;
    while (fs.spills && this.#segments.length <= index) this.#segments.push(namelessFile());
    for (const segments = this.#segments; segments.length <= index;) {
      fs.mkdir("/tmp", { recursive: true });
      segments.push(fs.open(`${this.#prefix}.${segments.length}`, { create: true, mode: 0o600 }));
      // Growing a file copies it, so one that has outgrown a segment takes whole ones.
      if (segments.length > 1) segments.slice(-2).forEach((one) => fs.truncate(one, SEGMENT_BYTES));
    }
    return this.#segments[index];
  }

  /** The parts of a range that lie in one segment each. `from` and `to` count from its start. */
  #piecesOf(offset: number, length: number) {
    const size = this.#segmentBytes;
    const pieces: { index: number; position: number; from: number; to: number }[] = [];
    for (let from = 0, to; from < length; from = to) {
      const position = (offset + from) % size;
      to = Math.min(length, from + size - position);
      pieces.push({ index: Math.floor((offset + from) / size), position, from, to });
    }
    return pieces;
  }
}
