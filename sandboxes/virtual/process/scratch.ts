import { concat } from "../../../src/core/bytes.ts";
import type { FileNode } from "../fs/nodes.ts";
import { FileSink, FileSource } from "./file_streams.ts";
import { Input } from "./input.ts";
import { Output } from "./output.ts";
import type { Process } from "./process.ts";

/** It is kept in several files, so that the limit on one file's size does not bind it. */
const SEGMENT_BYTES = 4 << 20;

/** A command's temporary data, in /tmp. It goes when the command ends, however it does. */
export class ScratchFile {
  size = 0;
  readonly #process: Process;
  readonly #prefix = `/tmp/.${crypto.randomUUID()}`;
  readonly #segments: FileNode[] = [];

  constructor(process: Process) {
    this.#process = process;
    process.onExit(() => this.clear());
  }

  /** It does not wait. If the workspace is behind, the command's next checkpoint does. */
  write(bytes: Uint8Array, offset = this.size): void {
    const { fs, budget } = this.#process;
    for (const { index, position, from, to } of piecesOf(offset, bytes.length)) {
      const output = new Output(new FileSink(fs, this.#segment(index), { position }), budget);
      output.write(bytes.subarray(from, to));
      output.flush();
    }
    this.size = Math.max(this.size, offset + bytes.length);
  }

  /** Gives what there is of a range. It is a promise only if the bytes are not at hand. */
  read(offset: number, length: number): Uint8Array | Promise<Uint8Array> {
    const pieces = piecesOf(offset, Math.min(length, this.size - offset));
    const reads = pieces.map(({ index, position, from, to }) => {
      const source = Object.assign(new FileSource(this.#segments[index]), { position });
      const bytes = source.take(to - from);
      if (bytes?.length === to - from) return bytes;
      source.position = position;
      return new Input("", source, this.#process).readAll(to - from);
    });
    const join = (all: Uint8Array[]) => all.length === 1 ? all[0] : concat(all);
    return reads.every((read) => read instanceof Uint8Array)
      ? join(reads)
      : Promise.all(reads).then(join);
  }

  clear(): void {
    const { fs } = this.#process;
    for (const index of this.#segments.splice(0).keys()) {
      if (fs.find(`${this.#prefix}.${index}`)) fs.remove(`${this.#prefix}.${index}`);
    }
    this.size = 0;
  }

  #segment(index: number): FileNode {
    const { fs } = this.#process;
    for (const segments = this.#segments; segments.length <= index;) {
      fs.mkdir("/tmp", { recursive: true });
      segments.push(fs.open(`${this.#prefix}.${segments.length}`, { create: true, mode: 0o600 }));
      // Growing a file copies it, so one that has outgrown a segment takes whole ones.
      if (segments.length > 1) segments.slice(-2).forEach((one) => fs.truncate(one, SEGMENT_BYTES));
    }
    return this.#segments[index];
  }
}

/** The parts of a range that lie in one segment each. `from` and `to` count from its start. */
function piecesOf(offset: number, length: number) {
  const pieces: { index: number; position: number; from: number; to: number }[] = [];
  for (let from = 0, to; from < length; from = to) {
    const position = (offset + from) % SEGMENT_BYTES;
    to = Math.min(length, from + SEGMENT_BYTES - position);
    pieces.push({ index: Math.floor((offset + from) / SEGMENT_BYTES), position, from, to });
  }
  return pieces;
}
