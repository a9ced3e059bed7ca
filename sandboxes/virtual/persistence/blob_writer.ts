import { concat } from "../../../src/core/bytes.ts";
import { mapPooled } from "../../../src/core/pool.ts";
import { type Piece, sha256 } from "./format.ts";
import type { Repository } from "./repository.ts";

/** Smaller files share blobs, so that a thousand of them do not take a thousand requests. */
const SMALL_BYTES = 4 * 1024;
const PACK_BYTES = 64 * 1024;
/** How much it gathers before it writes. */
const BATCH_BYTES = 6 << 20;

/** Bytes on their way to the store. They are read only if it lacks them. */
export interface Slice {
  size: number;
  sha256: string;
  read(): Uint8Array | Promise<Uint8Array>;
}

export function sliceOf(bytes: Uint8Array): Slice {
  return { size: bytes.length, sha256: sha256(bytes), read: () => bytes };
}

interface Blob {
  name: string;
  parts: Uint8Array[];
  pieces: Piece[];
}

/** A view would be stored, and cached, with the whole of its buffer. */
function contentOf({ parts }: Blob): Uint8Array {
  const isWhole = parts.length === 1 && parts[0].length === parts[0].buffer.byteLength;
  return isWhole ? parts[0] : concat(parts);
}

/** Writes the blobs of one save or spill, and leaves out what the store already has. */
export class BlobWriter {
  /** The size of each new blob. */
  readonly sizes: Record<string, number> = {};
  /** Is told of each blob that the store has taken. */
  onWrite?: (name: string, bytes: Uint8Array, pieces: Piece[]) => void;
  readonly #known = new Map<string, Piece>();
  #count = 0;
  #batch: Blob[] = [];
  #batchBytes = 0;
  #pack?: Blob;

  /** `stored` has pieces to reuse, by their hashes. */
  constructor(
    private readonly repo: Repository,
    private readonly prefix: string,
    private readonly stored?: ReadonlyMap<string, Piece>,
  ) {}

  /** Offers stored pieces for reuse. */
  reuse(pieces: Iterable<Piece>): void {
    for (const piece of pieces) this.#known.set(piece.sha256, piece);
  }

  /** Tells where a slice is, or will be after {@linkcode BlobWriter.flush}. */
  async place({ size, sha256, read }: Slice, mayShare: boolean): Promise<Piece> {
    let piece = this.#known.get(sha256) ?? this.stored?.get(sha256);
    if (piece) return piece;
    if (this.#batchBytes + size > BATCH_BYTES) await this.flush();
    const bytes = await read();
    const blob = mayShare && size < SMALL_BYTES ? this.#packFor(size) : this.#newBlob();
    piece = { blob: blob.name, offset: this.sizes[blob.name], size, sha256 };
    blob.parts.push(bytes);
    blob.pieces.push(piece);
    this.sizes[blob.name] += size;
    this.#batchBytes += size;
    this.#known.set(sha256, piece);
    return piece;
  }

  /** Writes the blobs that have gathered. When that fails, it tries to take back all of its own. */
  async flush(): Promise<void> {
    const { repo } = this;
    const batch = this.#batch;
    [this.#batch, this.#batchBytes, this.#pack] = [[], 0, undefined];
    try {
      await mapPooled(batch, async (blob) => {
        const bytes = contentOf(blob);
        await repo.store.put(repo.keyOf(blob.name), bytes);
        this.onWrite?.(blob.name, bytes, blob.pieces);
      });
    } catch (error) {
      const keys = Object.keys(this.sizes).map((name) => repo.keyOf(name));
      await repo.deleteKeys(keys).catch(() => {});
      throw error;
    }
  }

  #packFor(size: number): Blob {
    const room = Math.min(PACK_BYTES, this.repo.store.maxValueBytes);
    if (!this.#pack || this.sizes[this.#pack.name] + size > room) this.#pack = this.#newBlob();
    return this.#pack;
  }

  #newBlob(): Blob {
    const blob = { name: `${this.prefix}.${this.#count++}`, parts: [], pieces: [] };
    this.sizes[blob.name] = 0;
    this.#batch.push(blob);
    return blob;
  }
}
