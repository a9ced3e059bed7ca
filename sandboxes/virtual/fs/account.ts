// The memory of all sandboxes in this process.
//
// Nobody knows what a command will need, and it cannot give back half of what it has. If all grew
// until the memory ran out, all would be stuck. So sandboxes that need much stand in a line. The
// first may grow to its own limit and never waits. The others share what that limit leaves, and
// wait when it is used up. The unit is the sandbox, so no stage of a pipeline waits for another.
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

/** Work that has not moved for so long is asleep. Others pass it, within half of the memory. */
const ASLEEP_MS = 500;

/** After so long it may be waiting for one of them, as a tool does for its sub-agent. All pass it. */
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

  /** Whether a claim that is in line may go on, and take `wanted` more bytes. */
  allows(claim: Claim, wanted: number): boolean {
    const [first] = this.line;
    if (claim === first) return true;
    const { maxProcessBytes } = claim.limits;
    const others = this.stored + this.running + wanted - first.stored - first.running;
    if (others + first.limits.maxTotalBytes <= maxProcessBytes) return true;
    const patience = this.running + wanted <= maxProcessBytes / 2 ? ASLEEP_MS : STUCK_MS;
    for (const ahead of this.line) {
      if (ahead === claim) break;
      if (sharedNow() - ahead.movedAt < patience) return false;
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
  /** When its work last moved on, by `sharedNow`. */
  movedAt = 0;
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

  /** Shows those behind it that it is worth waiting for. */
  noteProgress(): void {
    this.movedAt = sharedNow();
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
      this.isOver = false;
      this.addRunning(bytes);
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
    }
  }

  #leave(): void {
    if (!this.#pulse) return;
    account.line.delete(this);
    account.running -= this.#running;
    this.#pulse = undefined;
    this.isOver = false;
  }
}
