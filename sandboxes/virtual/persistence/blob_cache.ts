import { isWorkers } from "../../../src/core/runtime.ts";
import { account, type Cache } from "../fs/account.ts";

/** A blob in memory. */
export interface CachedBlob {
  bytes: Uint8Array;
  /** The pieces of it that have been checked, by their hashes. */
  checked: Set<string>;
}

/** Enough for a few readers that go through their files in order. */
const USUAL_BYTES = (isWorkers() ? 8 : 32) << 20;
/** It grows to this while blobs come back soon after they were dropped, as with random reads. */
const MAX_BYTES = 4 * USUAL_BYTES;
/** The memory that an entry takes besides its bytes. */
const ENTRY_BYTES = 500;

/** The blobs that were used last, for all of the process's sandboxes. Each has keys of its own. */
class BlobCache implements Cache {
  bytes = 0;
  readonly #blobs = new Map<string, CachedBlob>();
  /** The sizes of those that were dropped last. */
  readonly #dropped = new Map<string, number>();
  #droppedBytes = 0;
  #capacity = USUAL_BYTES;

  get(key: string): CachedBlob | undefined {
    const blob = this.#blobs.get(key);
    if (blob && this.#blobs.delete(key)) this.#blobs.set(key, blob);
    return blob;
  }

  add(key: string, blob: CachedBlob): void {
    this.#drop(key);
    this.#blobs.set(key, blob);
    const size = blob.bytes.length + ENTRY_BYTES;
    const capacity = this.#capacity + (this.#forget(key) ? size : -size / 4);
    this.#capacity = Math.min(Math.max(capacity, USUAL_BYTES), MAX_BYTES);
    this.bytes += size;
    this.shrink(this.bytes - this.#capacity);
  }

  /** Drops about so many bytes, oldest first. */
  shrink(bytes: number): void {
    const target = this.bytes - bytes;
    for (const key of this.#blobs.keys()) {
      if (this.bytes <= target) return;
      this.#drop(key);
    }
  }

  dropAll(prefix: string): void {
    for (const key of this.#blobs.keys()) if (key.startsWith(prefix)) this.#drop(key);
  }

  #drop(key: string): void {
    const blob = this.#blobs.get(key);
    if (!blob) return;
    const size = blob.bytes.length + ENTRY_BYTES;
    this.#blobs.delete(key);
    this.bytes -= size;
    this.#dropped.set(key, size);
    this.#droppedBytes += size;
    for (const old of this.#dropped.keys()) {
      if (this.#droppedBytes <= MAX_BYTES - USUAL_BYTES) break;
      this.#forget(old);
    }
  }

  /** Tells whether a blob was among those that were dropped last. */
  #forget(key: string): boolean {
    this.#droppedBytes -= this.#dropped.get(key) ?? 0;
    return this.#dropped.delete(key);
  }
}

export const blobCache: BlobCache = new BlobCache();
account.addCache(blobCache);
