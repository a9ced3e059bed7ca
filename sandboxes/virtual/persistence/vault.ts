import { Mutex } from "../../../src/core/mutex.ts";
import { account } from "../fs/account.ts";
import type { Backing, Piece } from "../fs/backing.ts";
import { PAGE_BYTES } from "../fs/pages.ts";
import type { Limits } from "../limits.ts";
import { blobCache, type CachedBlob } from "./blob_cache.ts";
import { cutPiece } from "./blob_reader.ts";
import { BlobWriter, sliceOf } from "./blob_writer.ts";
import { collectGarbage } from "./cleanup.ts";
import { randomName } from "./format.ts";
import { Lease } from "./lease.ts";
import { Repository } from "./repository.ts";
import { CountingStore } from "./requests.ts";
import type { WorkspaceStore } from "./store.ts";

/** Commands may use this share of a store's `maxRequests`. The rest is for the save. */
const COMMANDS_SHARE = 0.8;

/** In the name of a blob that is written ahead of a save, it stands for the head. */
const NO_BASE = "spill";

/** Stored pieces that a save may refer to, and the sizes of their blobs. */
export interface Holdings {
  pieces: Map<string, Piece>;
  blobs: Record<string, number>;
}

/** One open sandbox's use of the store: it reads blobs, writes them ahead, and keeps them leased. */
export class Vault implements Backing {
  readonly repo: Repository;
  readonly store: CountingStore;
  readonly maxPieceBytes: number;
  readonly spills: boolean;
  /** What is sure to be there for as long as the lease is. */
  holdings: Holdings = { pieces: new Map(), blobs: {} };
  /** Use it only inside {@linkcode Vault.exclusively}. */
  readonly lease: Lease;
  readonly #cachePrefix = `${randomName()}/`;
  readonly #loading = new Map<string, Promise<CachedBlob | undefined>>();
  readonly #turns = new Mutex();
  #isSaving = false;
  #hasUnsaved = false;
  #wasLost = false;
  #isClosed = false;

  constructor(store: WorkspaceStore, id: string, private readonly limits: Limits) {
    // A store in memory helps only if the files may be larger than the sandbox's share of it.
    this.spills = !store.isInMemory || limits.maxWorkspaceBytes > limits.maxTotalBytes;
    this.repo = new Repository(this.store = CountingStore.of(store), id);
    this.maxPieceBytes = Math.min(PAGE_BYTES, store.maxValueBytes);
    this.lease = new Lease(this.repo, () => {
      this.holdings = { pieces: new Map(), blobs: {} };
      this.#wasLost = true;
    });
  }

  peek(piece: Piece): Uint8Array | undefined {
    const blob = blobCache.get(this.#cachePrefix + piece.blob);
    return blob?.checked.has(piece.sha256)
      ? blob.bytes.subarray(piece.offset, piece.offset + piece.size)
      : undefined;
  }

  async fetch(piece: Piece, label: string): Promise<Uint8Array> {
    const blob = await this.#load(piece.blob);
    if (!blob && !this.#isSaving) await this.exclusively(() => this.#confirm());
    if (!blob && this.#wasLost) {
      throw new Error(
        `${label} is no longer in the store. The workspace was deleted, or this sandbox lay ` +
          "unused for more than 12 hours while the store changed. Open the workspace again",
      );
    }
    const bytes = cutPiece(this.repo, label, piece, blob?.bytes, blob?.checked.has(piece.sha256));
    blob!.checked.add(piece.sha256);
    return bytes;
  }

  prefetch(piece: Piece): void {
    // Whoever needs the piece will meet the failure again.
    if (!this.peek(piece) && !account.isShort(this.limits)) this.fetch(piece, "").catch(() => {});
  }

  spill(contents: Uint8Array[], keep: (pieces: Piece[]) => void): Promise<void> {
    return this.exclusively(async () => {
      this.#checkRequests();
      await this.lease.hold();
      const writer = new BlobWriter(this.repo, this.lease.prefixOn(NO_BASE), this.holdings.pieces);
      writer.onWrite = (name, bytes, pieces) => this.#cache(name, bytes, pieces);
      this.#hasUnsaved = true;
      const pieces: Piece[] = [];
      for (const bytes of contents) pieces.push(await writer.place(sliceOf(bytes), true));
      await writer.flush();
      this.remember(pieces, writer.sizes);
      keep(pieces);
    });
  }

  async settle(): Promise<void> {
    await Promise.allSettled(this.#loading.values());
    // It has half of its time left, and the next call tries again.
    await this.exclusively(() => this.lease.isHeld ? this.lease.hold() : undefined).catch(() => {});
  }

  /** Runs `task` while nothing else writes blobs or the lease. */
  exclusively<T>(task: () => T | Promise<T>): Promise<T> {
    return this.#turns.run(task);
  }

  /** Runs a save. It may use the requests that are kept back from commands. */
  saving<T>(save: () => Promise<T>): Promise<T> {
    return this.exclusively(async () => {
      this.#isSaving = true;
      try {
        await this.#confirm();
        const result = await save();
        this.store.requests = 0;
        return result;
      } finally {
        this.#isSaving = false;
      }
    });
  }

  /** Adds pieces that the lease keeps to the holdings. */
  remember(pieces: Iterable<Piece>, sizes: Record<string, number>): void {
    const { holdings } = this;
    for (const piece of pieces) {
      holdings.pieces.set(piece.sha256, piece);
      holdings.blobs[piece.blob] ??= sizes[piece.blob];
    }
  }

  /** Lets go of all blobs but those of `used`. `saved` has the sizes of those in the new save. */
  async narrow(used: Piece[], saved: Record<string, number>): Promise<void> {
    const old = this.holdings;
    this.holdings = { pieces: new Map(), blobs: {} };
    const isSure = ({ blob }: Piece): boolean => blob in old.blobs || blob in saved;
    this.remember(used.filter(isSure), { ...old.blobs, ...saved });
    this.#hasUnsaved = used.some(({ blob }) => !(blob in saved));
    await this.lease.narrow(new Set(used.map(({ blob }) => blob)));
  }

  /** Ends the lease, and deletes what was written and never saved. A sweep makes up for a failure. */
  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.allSettled(this.#loading.values());
    await this.exclusively(async () => {
      blobCache.dropAll(this.#cachePrefix);
      await this.lease.release();
      if (this.#hasUnsaved) await collectGarbage(this.repo);
      this.#hasUnsaved = false;
    }).catch(() => {});
  }

  async #confirm(): Promise<void> {
    if (this.lease.isHeld) await this.lease.confirm();
  }

  #checkRequests(): void {
    if (this.#isClosed) throw new Error("The sandbox has been destroyed. Create a new one");
    if (this.#isSaving || this.store.left(COMMANDS_SHARE) > 0) return;
    throw new Error(
      `too many requests to the store since the last save (limit ${this.store.maxRequests}, of ` +
        "which a fifth is kept for saving; raise it with the store's option maxRequests)",
    );
  }

  async #load(name: string): Promise<CachedBlob | undefined> {
    const known = blobCache.get(this.#cachePrefix + name) ?? this.#loading.get(name);
    if (known) return known;
    this.#checkRequests();
    const get = () => this.store.get(this.repo.keyOf(name));
    // A command cannot be taken up where it failed, so a store's hiccup gets a second try.
    const loading = get().catch(get).then((stored) => stored && this.#cache(name, stored.value));
    this.#loading.set(name, loading);
    return await loading.finally(() => this.#loading.delete(name));
  }

  #cache(name: string, value: Uint8Array, checked: Piece[] = []): CachedBlob {
    // A store may give a Buffer, whose `slice` would make no copy.
    const bytes = new Uint8Array(value.buffer, value.byteOffset, value.length);
    const blob = { bytes, checked: new Set(checked.map(({ sha256 }) => sha256)) };
    blobCache.add(this.#cachePrefix + name, blob);
    account.trim(this.limits);
    return blob;
  }
}
