import type { CommandMemory } from "../../../process/memory.ts";
import { admitAsText } from "../../../process/text.ts";
import type { Codec } from "./codec.ts";

const CHUNK = 1 << 16;

/** Hands out the lines of some bytes, and holds only about 64 KB of them as text. */
export class LineReader {
  /** Whether the latest line had its separator. Only an input's last line may lack it. */
  ended = true;
  readonly #bytes: Uint8Array;
  readonly #codec: Codec;
  readonly #separator: string;
  readonly #memory: CommandMemory;
  #decoded = 0;
  #chunk = "";
  #at = 0;

  constructor(bytes: Uint8Array, codec: Codec, separator: string, memory: CommandMemory) {
    this.#bytes = bytes;
    this.#codec = codec;
    this.#separator = separator;
    this.#memory = memory;
  }

  /** Whether every line has been taken. */
  get done(): boolean {
    return this.#at >= this.#chunk.length && this.#decoded === this.#bytes.length;
  }

  /** How many bytes the lines taken so far had. */
  get position(): number {
    return this.#decoded - this.#codec.encode(this.#chunk.slice(this.#at)).length;
  }

  /** The next line without its separator. */
  next(): string | undefined {
    if (this.#at >= this.#chunk.length && !this.#refill()) return undefined;
    const start = this.#at;
    const found = this.#chunk.indexOf(this.#separator, start);
    this.ended = found >= 0;
    const end = this.ended ? found : this.#chunk.length;
    this.#at = end + 1;
    return this.#chunk.slice(start, end);
  }

  #refill(): boolean {
    const [bytes, start] = [this.#bytes, this.#decoded];
    if (start === bytes.length) return false;
    this.#decoded = bytes.indexOf(this.#separator.charCodeAt(0), start + CHUNK) + 1 || bytes.length;
    const chunk = bytes.subarray(start, this.#decoded);
    admitAsText(chunk, this.#memory);
    this.#chunk = this.#codec.decode(chunk);
    this.#at = 0;
    return true;
  }
}

/** The offset that lies `count` lines after `from`, or the end. */
export function skipLines(bytes: Uint8Array, count: number, separator: number, from = 0): number {
  let at = from;
  for (; count > 0 && at < bytes.length; count--) {
    at = bytes.indexOf(separator, at) + 1 || bytes.length;
  }
  return at;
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
