import { LimitError, type Limits } from "../limits.ts";
import { Claim } from "./account.ts";

/** Closes the claim of a sandbox that was never destroyed. Old compatibility dates lack this. */
const dropped = globalThis.FinalizationRegistry && new FinalizationRegistry((claim: Claim) => {
  claim.abandonWork();
  claim.addStored(-claim.stored);
});

/** What one sandbox holds in all, which `maxTotalBytes` bounds. The process's account sees it too. */
export class Ledger {
  readonly claim: Claim;
  #files = 0;
  #variables = 0;
  #running = 0;

  constructor(readonly limits: Limits) {
    this.claim = new Claim(limits);
    dropped?.register(this, this.claim);
  }

  /** The bytes of the workspace. */
  get files(): number {
    return this.#files;
  }

  set files(bytes: number) {
    const growth = bytes - this.#files;
    this.#files = bytes;
    this.claim.addStored(growth);
  }

  /** The bytes of the shell's variables, as they were when a command last started. */
  get variables(): number {
    return this.#variables;
  }

  set variables(bytes: number) {
    this.claim.addStored(bytes - this.#variables);
    this.#variables = bytes;
  }

  /** The bytes of running commands, and of output that waits for its reader. */
  get running(): number {
    return this.#running;
  }

  set running(bytes: number) {
    this.claim.addRunning(bytes - this.#running);
    this.#running = bytes;
  }

  /** The bytes that are left. */
  get room(): number {
    return this.limits.maxTotalBytes - this.#files - this.#variables - this.#running;
  }

  /** @throws {LimitError} Unless so many more bytes fit. */
  admit(bytes: number): void {
    if (bytes > this.room) throw new LimitError("maxTotalBytes", this.limits);
  }

  /** Gives back what a request held that was ended in the middle of its work. */
  abandonWork(): void {
    this.#running = 0;
    this.claim.abandonWork();
  }

  /**
   * Runs work that needs buffers of its own, once the process has room for them. They count in the
   * process's account only, so they are never refused.
   */
  async holding<T>(bytes: number, work: () => T | Promise<T>, signal?: AbortSignal): Promise<T> {
    await this.claim.take(bytes, signal);
    try {
      return await work();
    } finally {
      this.claim.addRunning(-bytes);
    }
  }
}
