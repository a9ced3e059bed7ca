import { isWorkers } from "../../../src/core/runtime.ts";
import { account, type Cache } from "../fs/account.ts";

/** A blob in memory. */
export interface CachedBlob {
  bytes: Uint8Array;
  /** The pieces of it that have been checked, by their hashes. */
  checked: Set<string>;
}

const MAX_BYTES = (isWorkers() ? 8 : 32) << 20;
/** The memory that an entry takes besides its bytes. */
const ENTRY_BYTES = 500;

/** The blobs that were used last, for all of the process's sandboxes. Each has keys of its own. */
class BlobCache implements Cache {
  bytes = 0;
  readonly #blobs = new Map<string, CachedBlob>();

  get(key: string): CachedBlob | undefined {
    const blob = this.#blobs.get(key);
    if (blob && this.#blobs.delete(key)) this.#blobs.set(key, blob);
    return blob;
  }

  add(key: string, blob: CachedBlob): void {
    this.#drop(key);
    this.#blobs.set(key, blob);
    this.bytes += blob.bytes.length + ENTRY_BYTES;
    this.shrink(this.bytes - MAX_BYTES);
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
    if (blob) this.bytes -= blob.bytes.length + ENTRY_BYTES;
    this.#blobs.delete(key);
  }
}

export const blobCache: BlobCache = new BlobCache();
account.addCache(blobCache);
