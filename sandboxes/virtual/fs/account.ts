// The memory of all sandboxes in this process.
//
// Nobody knows what a command will need, and it cannot give back half of what it has. If all grew
// until the memory ran out, all would be stuck. So sandboxes that need much stand in a line. The
// first may grow to its own limit. The others share what that limit leaves, and wait when it is used
// up. The unit is the sandbox, so no stage of a pipeline waits for another.
import { LONGEST_NAP_MS, nap, Pulse, sharedNow } from "../../../src/core/pulse.ts";
import type { Limits } from "../limits.ts";

/** Memory that can be had back at once, such as clean pages or an idle engine. */
export interface Cache {
  readonly bytes: number;
  /** Drops about so many bytes, if it can. Any request may call it, at any allocation. */
  shrink(bytes: number): void;
}

/** Work that holds less than this takes no place in the line, so `ls` never waits. */
const LIGHT_BYTES = 512 << 10;

/** Caches give way past this share of the memory. The rest is for what nobody has counted. */
const CACHE_SHARE = 3 / 4;

/**
 * Work that has not grown for so long probably has all that it needs. So that a long job or a
 * sleeping one does not hold up everybody, those behind it then start, within half of the memory.
 */
const SETTLED_MS = 2000;

/** Work that has not moved for so long may be waiting for those behind it, as for a sub-agent. */
const STUCK_MS = 5000;

const NAP_MS_PER_PLACE = 4;

/** What all sandboxes hold, and their line. It keeps numbers only, since it outlives requests. */
class Account {
  /** The bytes of files and variables. */
  stored = 0;
  /** The bytes of the work that is in line. */
  running = 0;
  readonly line: Set<Claim> = new Set();
  readonly #caches: Cache[] = [];

  /** The cache is kept for good. */
  addCache(cache: Cache): void {
    this.#caches.push(cache);
  }

  /** Whether a sandbox that can put its files elsewhere should do so. */
  isShort(limits: Limits): boolean {
    return this.stored > limits.maxProcessBytes - limits.maxTotalBytes || this.#excess(limits) > 0;
  }

  /** Takes from the caches what the process is short of. */
  trim(limits: Limits): void {
    let excess = this.#excess(limits);
    for (const cache of this.#caches) {
      const { bytes } = cache;
      if (excess > 0 && bytes > 0) cache.shrink(excess);
      excess -= bytes - cache.bytes;
    }
  }

  /** Whether a claim may go on, and take `wanted` more bytes. */
  allows(claim: Claim, wanted: number): boolean {
    const [first = claim] = this.line;
    const { maxProcessBytes } = claim.limits;
    const running = this.running + wanted;
    if (claim === first) {
      // It has grown again after others have started. Those that can still end do so first.
      return running <= maxProcessBytes ||
        [...this.line].every((other) => other === claim || other.isWaiting || other.isStuck);
    }
    const spare = maxProcessBytes - first.limits.maxTotalBytes;
    // Waiting frees no idle sandbox's files, so they never take all of it.
    const stored = Math.min(this.stored - first.stored, spare / 2);
    if (stored + running - first.running <= spare) return true;
    for (const ahead of this.line) {
      if (ahead === claim) break;
      const mayPass = ahead.isStuck || (ahead.isSettled && running <= maxProcessBytes / 2);
      if (ahead.isWaiting || !mayPass) return false;
    }
    return true;
  }

  #excess({ maxProcessBytes }: Limits): number {
    let bytes = this.stored + this.running;
    for (const cache of this.#caches) bytes += cache.bytes;
    return bytes - maxProcessBytes * CACHE_SHARE;
  }
}

/** The one account of this process. */
export const account: Account = new Account();

/** One sandbox's part of the {@linkcode account}. It refers to nothing of the sandbox's. */
export class Claim {
  /** Set when it has grown past its share. Its work then waits at the next checkpoint. */
  isOver = false;
  #movedAt = 0;
  #grownAt = 0;
  /** What it held when it last grew by more than a pipe or a buffer does. */
  #height = 0;
  #stored = 0;
  #running = 0;
  #waiters = 0;
  /** Present while it is in line. */
  #pulse?: Pulse;

  constructor(readonly limits: Limits) {}

  get stored(): number {
    return this.#stored;
  }

  get running(): number {
    return this.#running;
  }

  /** Whether some of its work waits for memory. */
  get isWaiting(): boolean {
    return this.#waiters > 0;
  }

  get isSettled(): boolean {
    return sharedNow() - this.#grownAt >= SETTLED_MS;
  }

  get isStuck(): boolean {
    return sharedNow() - this.#movedAt >= STUCK_MS;
  }

  /** Whether it could take so many more bytes without waiting. */
  mayTake(bytes: number): boolean {
    return this.#running + bytes < LIGHT_BYTES || account.allows(this, bytes);
  }

  /** Shows those behind it that it is worth waiting for. */
  noteProgress(): void {
    this.#movedAt = sharedNow();
  }

  /** Books bytes that stay when no command runs, or gives them back. */
  addStored(bytes: number): void {
    this.#stored += bytes;
    account.stored += bytes;
    if (bytes > 0) this.#noteGrowth();
  }

  /** Books the bytes of running work, or gives them back. */
  addRunning(bytes: number): void {
    this.#running += bytes;
    if (this.#pulse) account.running += bytes;
    this.#takeOrLeavePlace();
    if (bytes > 0) this.#noteGrowth();
  }

  /**
   * Waits until it may go on with so many more bytes, and books them as running.
   * @throws The reason of `signal`, when that fires first.
   */
  async take(bytes: number, signal?: AbortSignal): Promise<void> {
    this.#waiters++;
    try {
      for (this.#takeOrLeavePlace(); !account.allows(this, bytes); this.#takeOrLeavePlace()) {
        signal?.throwIfAborted();
        this.noteProgress();
        const line = [...account.line];
        for (const claim of line) if (claim.#pulse!.isLost) claim.#leave();
        await nap(Math.min(NAP_MS_PER_PLACE * line.indexOf(this), LONGEST_NAP_MS));
      }
      this.addRunning(bytes);
      this.isOver = false;
    } finally {
      this.#waiters--;
      this.#takeOrLeavePlace();
    }
  }

  /** Gives back what a request held that was ended in the middle of its work. */
  abandonWork(): void {
    this.#leave();
    this.#running = this.#waiters = 0;
  }

  #noteGrowth(): void {
    this.noteProgress();
    if (this.#running > this.#height + LIGHT_BYTES) this.#noteHeight();
    account.trim(this.limits);
    if (this.#pulse) this.isOver ||= !account.allows(this, 0);
  }

  #takeOrLeavePlace(): void {
    if (this.#running < LIGHT_BYTES && this.#waiters === 0) {
      this.#pulse?.stop();
      this.#leave();
    } else if (!this.#pulse) {
      this.#pulse = new Pulse();
      account.line.add(this);
      account.running += this.#running;
      this.noteProgress();
      this.#noteHeight();
    }
  }

  #noteHeight(): void {
    [this.#height, this.#grownAt] = [this.#running, sharedNow()];
  }

  #leave(): void {
    if (!this.#pulse) return;
    account.line.delete(this);
    account.running -= this.#running;
    this.#pulse = undefined;
    this.isOver = false;
  }
}
