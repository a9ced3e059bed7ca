import { damaged } from "./errors.ts";
import { type Meter, Reservation } from "./meter.ts";

/** A file that can be read anywhere, such as one in a store. */
export interface Source {
  readonly size: number;
  /** Gives exactly `length` bytes. Readers never change them, and never ask past the end. */
  read(offset: number, length: number): Promise<Uint8Array>;
}

/** Takes a file in pieces, which it may keep. The writer waits for it before it makes the next. */
export type Sink = (chunk: Uint8Array) => void | Promise<void>;

/** How much is read from a source at once. */
export const BLOCK_BYTES = 4 << 20;

/** How much a parser gets at once: small enough for the processor's cache, and for a short turn. */
export const CHUNK_BYTES = 1 << 16;

export function sourceOf(bytes: Uint8Array): Source {
  return {
    size: bytes.length,
    read: (offset, length) => Promise.resolve(bytes.subarray(offset, offset + length)),
  };
}

export interface Range {
  start: number;
  end: number;
}

/** Turns many small reads within a range into few large ones, by keeping the last block. */
export class BufferedSource implements Source {
  readonly size: number;
  readonly #memory: Reservation;
  #block: Uint8Array = new Uint8Array();
  #blockStart = 0;

  constructor(
    private readonly source: Source,
    meter: Meter,
    private readonly range: Range = { start: 0, end: source.size },
    private readonly blockBytes = BLOCK_BYTES,
  ) {
    this.size = source.size;
    this.#memory = new Reservation(meter);
  }

  /** The offsets come from the file itself, so a read out of range means that it is damaged. */
  async read(offset: number, length: number): Promise<Uint8Array> {
    const { range, blockBytes } = this;
    const end = Math.min(range.end, this.size);
    if (!(offset >= Math.max(0, range.start) && length >= 0 && offset + length <= end)) {
      throw damaged("it points past its own end");
    }
    if (offset < this.#blockStart || offset + length > this.#blockStart + this.#block.length) {
      const start = Math.max(range.start, Math.min(offset, end - blockBytes));
      const size = Math.min(end - start, Math.max(blockBytes, length));
      this.#block = new Uint8Array();
      this.#memory.resize(size);
      const block = await this.source.read(start, size);
      [this.#block, this.#blockStart] = [block, start];
    }
    return this.#block.subarray(offset - this.#blockStart, offset - this.#blockStart + length);
  }

  release(): void {
    this.#memory.release();
  }
}

export async function* chunksOf(
  source: Source,
  { start, end }: Range = { start: 0, end: source.size },
): AsyncGenerator<Uint8Array> {
  for (let at = start; at < end; at += CHUNK_BYTES) {
    yield await source.read(at, Math.min(CHUNK_BYTES, end - at));
  }
}
