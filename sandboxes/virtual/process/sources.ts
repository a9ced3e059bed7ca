// Where a process's input comes from. Every descriptor that leads to a source shares its position.
import { concat } from "../../../src/core/bytes.ts";
import type { Budget } from "./budget.ts";

/** How much is read or written at once, and what a pipe holds. */
export const CHUNK_BYTES = 1 << 16;

export const NO_BYTES: Uint8Array = new Uint8Array();

const JOINED_AT_ONCE = 64;

/** Adds a chunk, and joins small ones. Each takes some 200 bytes, and jq writes one for each line. */
export function pushChunk(chunks: Uint8Array[], bytes: Uint8Array): void {
  if (chunks.push(bytes) % JOINED_AT_ONCE !== 0) return;
  const size = chunks.slice(-JOINED_AT_ONCE).reduce((sum, chunk) => sum + chunk.length, 0);
  if (size <= CHUNK_BYTES) chunks.push(concat(chunks.splice(-JOINED_AT_ONCE)));
}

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

  /** Waits until it is worth trying `take` again. */
  wait(_budget: Budget): Promise<void> {
    return Promise.resolve();
  }

  /** What opening its descriptor by name gives: a file anew from its start, or else this stream. */
  reopen(): ByteSource {
    return this;
  }
}

/** Bytes in memory, such as a here-document. */
export class MemorySource extends ByteSource {
  constructor(private readonly bytes: Uint8Array = NO_BYTES) {
    super();
  }

  take(max: number): Uint8Array {
    const bytes = this.bytes.subarray(this.position, this.position + max);
    this.position += bytes.length;
    return bytes;
  }
}

/** Bytes that arrive in chunks. */
export abstract class QueueSource extends ByteSource {
  /** How many bytes have arrived and not been read. */
  protected queued = 0;
  protected hasEnded = false;
  #chunks: Uint8Array[] = [];

  protected enqueue(bytes: Uint8Array): void {
    if (bytes.length > 0) pushChunk(this.#chunks, bytes);
    this.queued += bytes.length;
  }

  take(max: number): Uint8Array | undefined {
    const chunks = this.#chunks;
    if (chunks.length === 0) return this.hasEnded ? NO_BYTES : undefined;
    // Many small writes become one read.
    let count = 1;
    for (let size = chunks[0].length; count < chunks.length; count++) {
      if ((size += chunks[count].length) > Math.min(max, CHUNK_BYTES)) break;
    }
    const joined = count === 1 ? chunks.shift()! : concat(chunks.splice(0, count));
    const bytes = joined.length > max ? joined.subarray(0, max) : joined;
    if (bytes !== joined) chunks.unshift(joined.subarray(max));
    this.queued -= bytes.length;
    this.position += bytes.length;
    return bytes;
  }

  override unread(bytes: Uint8Array): void {
    super.unread(bytes);
    if (bytes.length > 0) this.#chunks.unshift(bytes);
    this.queued += bytes.length;
  }

  protected clear(): void {
    this.#chunks = [];
    this.queued = 0;
  }
}

/** What a generator makes, such as the expanded content of a gzip file. */
export class GeneratedSource extends QueueSource {
  constructor(private readonly chunks: AsyncIterator<Uint8Array>) {
    super();
  }

  override async wait(): Promise<void> {
    const { done, value } = await this.chunks.next();
    if (done) this.hasEnded = true;
    else this.enqueue(value);
  }
}
