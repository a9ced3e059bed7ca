// Where a process's input comes from. Every descriptor that leads to a source shares its position.
import type { Budget } from "./budget.ts";

/** How much is read or written at once, and what a pipe holds. */
export const CHUNK_BYTES = 1 << 16;

export const NO_BYTES: Uint8Array = new Uint8Array();

/** Bytes that can be read in order. */
export abstract class ByteSource {
  /** How many bytes have been read. In a file, a program may move it. */
  position = 0;

  /** How many bytes there are, read or not. Only a file has a size. */
  get size(): number | undefined {
    return undefined;
  }

  /** Takes up to `max` of the next bytes. None means the end, and undefined means `wait` first. */
  abstract take(max: number): Uint8Array | undefined;

  /** Gives back the bytes that were taken last, for the next reader. */
  unread(bytes: Uint8Array): void {
    this.position -= bytes.length;
  }

  /** Resolves once `take` has an answer. */
  wait(_budget: Budget): Promise<void> {
    return Promise.resolve();
  }
}

/** Bytes in memory, such as a here-document. */
export class BufferSource extends ByteSource {
  readonly #bytes: Uint8Array;

  constructor(bytes: Uint8Array = NO_BYTES) {
    super();
    this.#bytes = bytes;
  }

  take(max: number): Uint8Array {
    const bytes = this.#bytes.subarray(this.position, this.position + max);
    this.position += bytes.length;
    return bytes;
  }
}
