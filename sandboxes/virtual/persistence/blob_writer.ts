import { concat } from "../../../src/core/bytes.ts";
import { mapPooled } from "../../../src/core/pool.ts";
import { type Piece, sha256 } from "./format.ts";
import type { Repository } from "./repository.ts";

/** An append or a write inside a file costs about this much to save. */
const PIECE_BYTES = 256 * 1024;
/** Smaller files share blobs, so that a thousand of them do not take a thousand requests. */
const SMALL_BYTES = 4 * 1024;
const PACK_BYTES = 64 * 1024;

/** Bytes on their way to the store. */
export interface Slice {
  bytes: Uint8Array;
  sha256: string;
}

interface Blob {
  name: string;
  parts: Uint8Array[];
  size: number;
}

/** Lays out the blobs of one save, and leaves out what the store already has. */
export class BlobWriter {
  /** The new blobs. */
  readonly blobs: Blob[] = [];
  readonly #repo: Repository;
  readonly #prefix: string;
  readonly #known = new Map<string, Piece>();
  #pack?: Blob;

  constructor(repo: Repository, prefix: string) {
    this.#repo = repo;
    this.#prefix = prefix;
  }

  /** Offers stored pieces for reuse. */
  reuse(pieces: Iterable<Piece>): void {
    for (const piece of pieces) this.#known.set(piece.sha256, piece);
  }

  /** Cuts bytes to a size that the store takes. */
  slice(bytes: Uint8Array): Slice[] {
    const size = Math.min(PIECE_BYTES, this.#repo.store.maxValueBytes);
    return Array.from({ length: Math.ceil(bytes.length / size) }, (_, i) => {
      const part = bytes.subarray(i * size, (i + 1) * size);
      return { bytes: part, sha256: sha256(part) };
    });
  }

  /** Tells where a slice is, or will be after {@linkcode BlobWriter.flush}. */
  place({ bytes, sha256 }: Slice, { shared }: { shared: boolean }): Piece {
    let piece = this.#known.get(sha256);
    if (piece) return piece;
    const blob = shared && bytes.length < SMALL_BYTES ? this.#packFor(bytes) : this.#newBlob();
    piece = { blob: blob.name, offset: blob.size, size: bytes.length, sha256 };
    blob.parts.push(bytes);
    blob.size += bytes.length;
    this.#known.set(sha256, piece);
    return piece;
  }

  /** Writes the new blobs. When that fails, it tries to take them back. */
  async flush(): Promise<void> {
    const repo = this.#repo;
    try {
      await mapPooled(this.blobs, (b) => repo.store.put(repo.keyOf(b.name), concat(b.parts)));
    } catch (error) {
      await mapPooled(this.blobs, (b) => repo.store.delete(repo.keyOf(b.name))).catch(() => {});
      throw error;
    }
  }

  #packFor(bytes: Uint8Array): Blob {
    const room = Math.min(PACK_BYTES, this.#repo.store.maxValueBytes);
    if (!this.#pack || this.#pack.size + bytes.length > room) this.#pack = this.#newBlob();
    return this.#pack;
  }

  #newBlob(): Blob {
    const blob = { name: `${this.#prefix}.${this.blobs.length}`, parts: [], size: 0 };
    this.blobs.push(blob);
    return blob;
  }
}
