import { limitMessage, type Limits } from "../limits.ts";

/** The rate that steps are calibrated to. One step is a loop turn or a call in a WASM engine. */
export const STEPS_PER_MS = 200_000;

/** Steps between two looks at the clock and the signal. */
export const SLICE = 1_000_000;

/** How long a command may keep the event loop to itself. */
const TURN_MS = 20;

/** How long one timer of a wait runs. */
const NAP_MS = 1000;

/** What waiting costs, as a share of working for as long. */
export const WAITING_SHARE = 0.1;

/** Why a command was stopped. */
export type StopReason = "timeout" | "abort" | "steps";

/** Unwinds a command that must stop. Guest code never gets to catch it. */
export class Stopped extends Error {
  override readonly name = "Stopped";

  constructor(readonly reason: StopReason, message: string) {
    super(message);
  }

  /** The code of coreutils' `timeout`, or that of an interrupt. */
  get exitCode(): number {
    return this.reason === "abort" ? 130 : 124;
  }
}

/** What ends a {@linkcode Budget} besides its steps. */
export interface BudgetOptions {
  timeout?: number;
  signal?: AbortSignal;
  /** The budget that also pays for this one's steps. */
  parent?: Budget;
}

/**
 * The work and time left to one `exec` call.
 *
 * Every loop whose length the guest controls calls {@linkcode Budget.spend}:
 * `if (budget.spend(line.length + 20)) await budget.pause();`. Code that cannot wait ignores the
 * answer, and is still stopped by the deadline and the step budget.
 */
export class Budget {
  /**
   * When the work last moved on, by `performance.now()`. It refers to nothing, so what outlives a
   * request can keep it without keeping the request's memory.
   */
  readonly heartbeat: { at: number } = { at: performance.now() };
  readonly #limits: Limits;
  readonly #options: BudgetOptions;
  readonly #stop = new AbortController();
  readonly #started = performance.now();
  readonly #timer?: ReturnType<typeof setTimeout>;
  readonly #onAbort = (): void => void this.#end("abort");
  #slice: number;
  #untilCheck: number;
  #spent = 0;
  #lastLook = this.#started;
  #lastPause = 0;
  // Deployed Workers freeze the clock during CPU work, so there the steps stand in for it.
  #frozenMs = 0;
  #due = false;

  constructor(limits: Limits, options: BudgetOptions = {}) {
    this.#limits = limits;
    this.#options = options;
    this.#untilCheck = this.#slice = Math.min(SLICE, limits.maxSteps);
    if (options.signal?.aborted) this.#end("abort");
    options.signal?.addEventListener("abort", this.#onAbort);
    if (options.timeout !== undefined && options.timeout < 2 ** 31) {
      this.#timer = setTimeout(() => this.#end("timeout"), options.timeout);
    }
  }

  /** Fires, with the {@linkcode Stopped} as its reason, when the call must end. */
  get signal(): AbortSignal {
    return this.#stop.signal;
  }

  /** Set once the call must end. */
  get stopped(): Stopped | undefined {
    return this.#stop.signal.reason;
  }

  /** The steps spent so far. */
  get spent(): number {
    return this.#spent + this.#slice - this.#untilCheck;
  }

  /**
   * Counts work, and tells whether it is time to {@linkcode Budget.pause}.
   * @throws {Stopped} When the call must end.
   */
  spend(steps: number): boolean {
    return (this.#untilCheck -= steps) < 0 ? this.#look() : this.#due;
  }

  /**
   * Lets the host's timers and other requests run.
   * @throws {Stopped} When the call must end.
   */
  async pause(): Promise<void> {
    // setImmediate would be quicker, but on Deno it leaves other requests waiting for seconds.
    await new Promise((resume) => setTimeout(resume, 0));
    this.#due = false;
    this.heartbeat.at = this.#lastLook = performance.now();
    this.#lastPause = this.#elapsed(this.#lastLook);
    this.signal.throwIfAborted();
  }

  /**
   * Waits for work that may ignore the signal.
   * @throws {Stopped} As soon as the call must end.
   */
  race<T>(work: T | Promise<T>): Promise<T> {
    const { signal } = this;
    return new Promise((resolve, reject) => {
      const stop = (): void => reject(signal.reason);
      if (signal.aborted) stop();
      signal.addEventListener("abort", stop);
      Promise.resolve(work).then(resolve, reject)
        .finally(() => signal.removeEventListener("abort", stop));
    });
  }

  /**
   * Waits. That costs steps too, so that no call can wait for ever.
   * @throws {Stopped} As soon as the call must end.
   */
  async sleep(milliseconds: number): Promise<void> {
    for (let left = milliseconds; left > 0; left -= NAP_MS) {
      const nap = Math.min(left, NAP_MS);
      let timer: ReturnType<typeof setTimeout> | undefined;
      const woken = new Promise((wake) => timer = setTimeout(wake, nap));
      await this.race(woken).finally(() => clearTimeout(timer));
      // The steps must not also count as time on a frozen clock.
      this.#lastLook = NaN;
      this.spend(nap * STEPS_PER_MS * WAITING_SHARE);
    }
  }

  /** A budget for a command that can be stopped alone. It ends when this one does. */
  child(timeout?: number): Budget {
    return new Budget(this.#limits, { timeout, signal: this.signal, parent: this });
  }

  /** Ends the work as an abort signal would. */
  stop(): void {
    this.#end("abort");
  }

  /** Releases the timer and the listener. */
  close(): void {
    const { parent } = this.#options;
    if (parent) parent.#untilCheck -= this.#slice - this.#untilCheck;
    clearTimeout(this.#timer);
    this.#options.signal?.removeEventListener("abort", this.#onAbort);
  }

  #look(): boolean {
    const steps = this.#slice - this.#untilCheck;
    const now = performance.now();
    this.#spent += steps;
    this.#untilCheck = this.#slice;
    this.#frozenMs = now === this.#lastLook ? this.#frozenMs + steps / STEPS_PER_MS : 0;
    this.heartbeat.at = this.#lastLook = now;
    const elapsed = this.#elapsed(now);
    this.#options.parent?.spend(steps);
    if (this.#spent > this.#limits.maxSteps) this.#end("steps");
    if (elapsed >= (this.#options.timeout ?? Infinity)) this.#end("timeout");
    this.signal.throwIfAborted();
    return this.#due ||= elapsed - this.#lastPause >= TURN_MS;
  }

  #elapsed(now: number): number {
    return now - this.#started + this.#frozenMs;
  }

  #end(reason: StopReason): void {
    const messages: Record<StopReason, string> = {
      abort: "aborted",
      timeout: `timed out after ${this.#options.timeout} ms`,
      steps: limitMessage("maxSteps", this.#limits),
    };
    this.#spent = this.spent;
    this.#untilCheck = this.#slice = -1;
    this.#stop.abort(new Stopped(reason, messages[reason]));
  }
}
