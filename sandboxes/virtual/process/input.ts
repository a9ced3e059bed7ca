import { concat } from "../../../src/core/bytes.ts";
import { type Source, sourceOf } from "../../../src/formats/io/source.ts";
import { notInMemory } from "../fs/backing.ts";
import { LimitError } from "../limits.ts";
import type { Budget } from "./budget.ts";
import type { CommandMemory } from "./memory.ts";
import type { Output } from "./output.ts";
import { type ByteSource, CHUNK_BYTES, GeneratedSource, NO_BYTES } from "./sources.ts";

const STEPS_PER_READ = 50;
const BYTES_PER_STEP = 16;
const LINE_BYTES = 1024;

/**
 * A file or a stream as a command reads it. This is a command's only way to the content of a file,
 * and every read is a checkpoint of its budget. The bytes are not copies, so do not change them.
 */
export class Input {
  readonly #budget: Budget;
  readonly memory: CommandMemory;
  #held = 0;

  constructor(
    /** The operand that it was opened by, which is `-` for standard input. */
    readonly name: string,
    readonly source: ByteSource,
    { budget, memory }: { budget: Budget; memory: CommandMemory },
  ) {
    this.#budget = budget;
    this.memory = memory;
  }

  /** How many bytes are left. Only a file can tell. */
  get remaining(): number | undefined {
    const { size, position } = this.source;
    return size === undefined ? undefined : Math.max(size - position, 0);
  }

  /** The next chunk, which is empty only at the end. */
  read(max = CHUNK_BYTES): Promise<Uint8Array> {
    return this.#next(Math.min(max, CHUNK_BYTES));
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Uint8Array> {
    for (let chunk; (chunk = await this.read()).length > 0;) yield chunk;
  }

  /** All that is left, or the first `max` bytes of it. They count as the command's memory. */
  async readAll(max = Infinity): Promise<Uint8Array> {
    const chunks: Uint8Array[] = [];
    let size = 0;
    for (let chunk; size < max && (chunk = await this.#next(max - size)).length > 0;) {
      size += chunk.length;
      // A file that is in memory already comes in one piece, and takes no more of it.
      if (chunks.push(chunk) > 1) this.hold(size);
    }
    if (chunks.length === 1) return chunks[0];
    this.memory.admit(size);
    return concat(chunks);
  }

  /**
   * All that is left, for code that cannot wait. Call `process.readAhead` first.
   * @throws {LimitError} When a pipe has more to come.
   */
  takeAll(): Uint8Array {
    const chunks: Uint8Array[] = [];
    for (let size = 0, chunk; (chunk = this.source.take(Infinity))?.length !== 0;) {
      if (!chunk && this.remaining) throw notInMemory(this.name === "-" ? "the input" : this.name);
      if (!chunk) throw new LimitError("maxOutputBytes", this.memory.limits);
      if (chunks.push(chunk) > 1) this.memory.admit(size += chunk.length);
    }
    return chunks.length === 1 ? chunks[0] : concat(chunks);
  }

  /** One line with its newline, and no more. A `LineReader` is faster for many. */
  async readLine(): Promise<Uint8Array> {
    const chunks: Uint8Array[] = [];
    for (let size = 0, end = 0, chunk; !end && (chunk = await this.read(LINE_BYTES)).length > 0;) {
      end = chunk.indexOf(0x0a) + 1;
      this.source.unread(chunk.subarray(end || chunk.length));
      chunks.push(chunk.subarray(0, end || chunk.length));
      this.memory.admit(3 * (size += chunk.length));
    }
    return concat(chunks);
  }

  /** The next `count` bytes, or all if there are fewer. They stay unread. */
  async peek(count: number): Promise<Uint8Array> {
    const bytes = await this.readAll(count);
    this.source.unread(bytes);
    return bytes;
  }

  /** Passes over up to `count` bytes, and tells how many there were. */
  async skip(count: number): Promise<number> {
    let skipped = Math.min(count, this.remaining ?? 0);
    this.source.position += skipped;
    for (let chunk; skipped < count && (chunk = await this.read(count - skipped)).length > 0;) {
      skipped += chunk.length;
    }
    return skipped;
  }

  /** What is left, for reading at any offset. A stream is read into memory for that. */
  async ranged(): Promise<Source> {
    const { source, remaining: size, source: { position: start } } = this;
    if (size === undefined) return sourceOf(await this.readAll());
    source.position += size;
    // One read at a time, since each moves the position.
    let last = Promise.resolve(NO_BYTES);
    const readAt = async (offset: number, length: number): Promise<Uint8Array> => {
      source.position = start + offset;
      const bytes = await this.readAll(length);
      source.position = start + size;
      return bytes;
    };
    return { size, read: (offset, length) => last = last.then(() => readAt(offset, length)) };
  }

  /** Copies what is left, or the first `max` bytes of it, and tells how many there were. */
  async copyTo(output: Output, max = Infinity): Promise<number> {
    let size = 0;
    for (let chunk; size < max && (chunk = await this.read(max - size)).length > 0;) {
      size += chunk.length;
      await output.send(chunk);
    }
    return size;
  }

  /** An input of the same name, whose bytes a generator makes. */
  derive(chunks: AsyncIterator<Uint8Array>): Input {
    const owner = { budget: this.#budget, memory: this.memory };
    return new Input(this.name, new GeneratedSource(chunks), owner);
  }

  /** Says how many of its bytes the command keeps, such as those of a very long line. */
  hold(bytes: number): void {
    this.memory.reserve(bytes - this.#held);
    this.#held = bytes;
  }

  async #next(max: number): Promise<Uint8Array> {
    const [budget, source] = [this.#budget, this.source];
    if (budget.spend(STEPS_PER_READ)) await budget.pause();
    let chunk: Uint8Array | undefined;
    while (!(chunk = source.take(max))) await source.wait(budget);
    budget.spend(Math.min(chunk.length, CHUNK_BYTES) / BYTES_PER_STEP | 0);
    return chunk;
  }
}
