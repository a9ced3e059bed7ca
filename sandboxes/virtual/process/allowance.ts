import { isWorkers } from "../../../src/core/runtime.ts";
import { Claim } from "../fs/account.ts";
import { limitMessage, type Limits } from "../limits.ts";

/** The rate that steps are calibrated to. One step is a loop turn or a call in a WASM engine. */
export const STEPS_PER_MS = 200_000;

/** Steps between two looks at the clock and the signal. */
export const SLICE = 1_000_000;

/** How long a command may keep the event loop to itself. */
const TURN_MS = 20;

/** The most that one turn moves a frozen clock on. Steps only estimate the time. */
const LONGEST_DELAY_MS = 2 * TURN_MS;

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

/** The calls of one request. Workers counts CPU time for the request, so they share `maxSteps`. */
export interface Turn {
  stepsLeft: number;
}

/** A call leaves this share of a turn's steps, so that the model can go on after a runaway. */
const SPARED_SHARE = 0.1;

const SHARED = ". All commands of a turn share it, and the next turn starts afresh";

/** What ends an {@linkcode Allowance} besides its steps. */
export interface AllowanceOptions {
  timeout?: number;
  signal?: AbortSignal;
  /** What is left of the steps that it shares with the other calls of a turn. */
  turn?: Turn;
  /** The sandbox's part of the process's memory. Without it, the work never waits for memory. */
  claim?: Claim;
  /** The allowance that also pays for this one's steps. */
  parent?: Allowance;
}

/** The steps and time left to one `exec` call, job or `timeout`. Work spends it through a `Budget`. */
export class Allowance {
  readonly claim: Claim;
  /** Called when the work must end. An `AbortSignal` would cost more for each wait. */
  readonly sleepers: Set<() => void> = new Set();
  /** The steps that may be spent before the next {@linkcode Allowance.look}. */
  untilLook: number;
  /** Whether the event loop is owed a turn. */
  owesTurn = false;
  readonly #options: AllowanceOptions;
  readonly #stop = new AbortController();
  readonly #started = performance.now();
  readonly #timer?: ReturnType<typeof setTimeout>;
  readonly #onAbort = (): void => this.end("abort");
  readonly #maxSteps: number;
  #slice: number;
  #spent = 0;
  #lastLook = this.#started;
  #lastTurn = 0;
  // Deployed Workers freeze the clock during CPU work, so there the steps stand in for it.
  #frozenMs = 0;
  #frozenMsAtTurn = 0;

  constructor(readonly limits: Limits, options: AllowanceOptions) {
    this.#options = options;
    this.claim = options.claim ?? new Claim({ ...limits, maxProcessBytes: Infinity });
    this.#maxSteps = options.turn ? options.turn.stepsLeft * (1 - SPARED_SHARE) : limits.maxSteps;
    this.untilLook = this.#slice = Math.min(SLICE, Math.floor(this.#maxSteps));
    if (options.signal?.aborted) this.end("abort");
    options.signal?.addEventListener("abort", this.#onAbort);
    if (options.timeout !== undefined && options.timeout < 2 ** 31) {
      this.#timer = setTimeout(() => this.end("timeout"), options.timeout);
    }
  }

  get signal(): AbortSignal {
    return this.#stop.signal;
  }

  get spent(): number {
    return this.#spent + this.#slice - this.untilLook;
  }

  /**
   * Books a slice of steps, and looks at the clock.
   * @throws {Stopped} When the work must end.
   */
  look(): void {
    const { parent, timeout = Infinity } = this.#options;
    const steps = this.#slice - this.untilLook;
    const now = performance.now();
    this.#spent += steps;
    this.untilLook = this.#slice;
    if (now === this.#lastLook) this.#frozenMs += steps / STEPS_PER_MS;
    else this.#frozenMs = this.#frozenMsAtTurn = 0;
    this.#lastLook = now;
    this.claim.noteProgress();
    const elapsed = this.#elapsed(now);
    if (parent && (parent.untilLook -= steps) < 0) parent.look();
    if (this.#spent > this.#maxSteps) this.end("steps");
    if (elapsed >= timeout) this.end("timeout");
    this.signal.throwIfAborted();
    this.owesTurn ||= elapsed - this.#lastTurn >= TURN_MS;
  }

  /** Lets the host's timers and other requests run. */
  async giveTurn(): Promise<void> {
    // On Workers a timer sets the clock to the time that it was due, so timers of 0 ms would keep
    // it still, and no later one would ever fire. This one is due when the work has already ended.
    const delay = Math.min(this.#frozenMs - this.#frozenMsAtTurn, LONGEST_DELAY_MS);
    // setImmediate would be quicker, but on Deno it leaves other requests waiting for seconds.
    await new Promise((resume) => setTimeout(resume, isWorkers() ? Math.floor(delay) : 0));
    const now = performance.now();
    // The clock now shows some of the time that the steps stood in for.
    this.#frozenMsAtTurn = this.#frozenMs = Math.max(
      0,
      this.#frozenMs - (now - this.#lastLook || 0),
    );
    this.owesTurn = false;
    this.#lastLook = now;
    this.claim.noteProgress();
    this.#lastTurn = this.#elapsed(this.#lastLook);
  }

  /** Keeps the steps that pay for a sleep from also counting as time on a frozen clock. */
  noteSleep(): void {
    this.#lastLook = NaN;
  }

  end(reason: StopReason): void {
    const cause = this.claim.isWaiting ? `: ${limitMessage("maxProcessBytes", this.limits)}` : "";
    const messages: Record<StopReason, string> = {
      abort: "aborted",
      timeout: `timed out after ${this.#options.timeout} ms${cause}`,
      steps: limitMessage("maxSteps", this.limits) + (this.#options.turn ? SHARED : ""),
    };
    this.#spent = this.spent;
    this.untilLook = this.#slice = -1;
    this.#stop.abort(new Stopped(reason, messages[reason]));
    for (const wake of this.sleepers) wake();
  }

  /** Releases the timer and the listener. */
  close(): void {
    const { parent, turn } = this.#options;
    if (turn) turn.stepsLeft = Math.max(0, turn.stepsLeft - this.spent);
    if (parent) parent.untilLook -= this.#slice - this.untilLook;
    clearTimeout(this.#timer);
    this.#options.signal?.removeEventListener("abort", this.#onAbort);
  }

  #elapsed(now: number): number {
    return now - this.#started + this.#frozenMs;
  }
}
