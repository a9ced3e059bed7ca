import { concat } from "../../../src/core/bytes.ts";
import { type Codec, UTF8 } from "../process/codec.ts";
import type { Input } from "../process/input.ts";
import { CHUNK_BYTES, NO_BYTES } from "../process/sources.ts";
import { admitAsText, sequenceLength } from "../process/text.ts";

/**
 * Hands out the lines of an input, and holds about one chunk of them. Only the step from one chunk
 * to the next has to wait: `for (let line; (line = lines.next() ?? await lines.read()) !== undefined;)`.
 */
export class LineReader {
  /** Whether the latest line had its separator. Only an input's last line may lack it. */
  ended = true;
  readonly #input: Input;
  readonly #codec: Codec;
  readonly #separator: string;
  #text = "";
  #at = 0;

  constructor(input: Input, codec: Codec, separator = "\n") {
    this.#input = input;
    this.#codec = codec;
    this.#separator = separator;
  }

  /** Whether {@linkcode LineReader.next} has a line. */
  get isReady(): boolean {
    return this.#at < this.#text.length;
  }

  /** The next line without its separator, if it is at hand. */
  next(): string | undefined {
    const start = this.#at;
    if (start >= this.#text.length) return undefined;
    const found = this.#text.indexOf(this.#separator, start);
    this.ended = found >= 0;
    const end = this.ended ? found : this.#text.length;
    this.#at = end + 1;
    return this.#text.slice(start, end);
  }

  /** The next line, or undefined at the end of the input. */
  async read(): Promise<string | undefined> {
    return await this.fill() ? this.next() : undefined;
  }

  /** Waits until a line is at hand, and tells whether there is one. */
  async fill(): Promise<boolean> {
    if (this.isReady) return true;
    const [input, separator] = [this.#input, this.#separator.charCodeAt(0)];
    const chunks: Uint8Array[] = [];
    for (let size = 0, chunk; (chunk = await input.read()).length > 0;) {
      const end = chunk.lastIndexOf(separator) + 1;
      chunks.push(end > 0 ? chunk.subarray(0, end) : chunk);
      if (end > 0) {
        input.source.unread(chunk.subarray(end));
        break;
      }
      if ((size += chunk.length) > CHUNK_BYTES) input.hold(size);
    }
    const bytes = chunks.length === 1 ? chunks[0] : concat(chunks);
    admitAsText(bytes, input.memory);
    this.#text = this.#codec.decode(bytes);
    this.#at = 0;
    return this.isReady;
  }

  /** Leaves the lines that were not taken to the input's next reader, as in `{ sed 1q; sort; }`. */
  close(): void {
    this.#input.source.unread(this.#codec.encode(this.#text.slice(this.#at)));
    this.#text = "";
  }
}

/** An input as text, in pieces that split no character. They may split a line. */
export async function* textChunks(input: Input, codec: Codec = UTF8): AsyncGenerator<string> {
  let rest = NO_BYTES;
  for await (const chunk of input) {
    const bytes = rest.length > 0 ? concat([rest, chunk]) : chunk;
    let end = bytes.length;
    for (let at = end - 1; at >= Math.max(bytes.length - 3, 0); at--) {
      if (bytes[at] >= 0xc0 && sequenceLength(bytes, at) === 0) end = at;
    }
    rest = bytes.subarray(end);
    if (end > 0) yield codec.decode(bytes.subarray(0, end));
  }
  if (rest.length > 0) yield codec.decode(rest);
}

/** The words of some lines. */
export async function* wordsOf(lines: LineReader): AsyncGenerator<string> {
  for (let line; (line = lines.next() ?? await lines.read()) !== undefined;) {
    for (const [word] of line.matchAll(/[^ \t]+/g)) yield word;
  }
}

/** How often a byte occurs. */
export function countByte(bytes: Uint8Array, byte: number): number {
  let count = 0;
  for (let at = 0; at < bytes.length; at++) if (bytes[at] === byte) count++;
  return count;
}

/** Where each line starts, and last where a further one would: line `i` ends at `[i + 1] - 1`. */
export function lineStarts(bytes: Uint8Array, separator: number): Uint32Array {
  const isOpen = bytes.length > 0 && bytes[bytes.length - 1] !== separator;
  const starts = new Uint32Array(countByte(bytes, separator) + (isOpen ? 2 : 1));
  for (let at = 0, line = 1; at < bytes.length; at++) {
    if (bytes[at] === separator) starts[line++] = at + 1;
  }
  if (isOpen) starts[starts.length - 1] = bytes.length + 1;
  return starts;
}

/** The lines of a text, each with its newline if it has one. */
export function splitLines(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}
