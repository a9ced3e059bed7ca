import type { Claim } from "../fs/account.ts";
import type { Limits } from "../limits.ts";
import { Allowance, type AllowanceOptions, STEPS_PER_MS, type Stopped } from "./allowance.ts";
import { Coroutine, type Wake } from "./coroutine.ts";

export { SLICE, STEPS_PER_MS, Stopped } from "./allowance.ts";

/** How long one timer of a wait runs. */
const NAP_MS = 1000;

/** What waiting costs, as a share of working for as long. */
export const WAITING_SHARE = 0.1;

/** A stream that can make its user wait. */
export interface Waitable {
  wait(budget: Budget): Promise<void>;
}

/**
 * How one line of work spends the steps and time of its call, and how it waits.
 *
 * Every loop whose length the guest controls has a checkpoint:
 * `if (budget.spend(line.length + 20)) await budget.pause();`. Code that cannot wait ignores the
 * answer, and is still stopped by the deadline and the step budget. Every method that spends or
 * waits throws {@linkcode Stopped} when the work must end.
 */
export class Budget {
  /** The sandbox's part of the process's memory. */
  readonly claim: Claim;
  readonly #allowance: Allowance;
  #isDue = false;
  #isTurnOver = false;
  #blocker?: Waitable;
  #expected = 0;

  constructor(
    limits: Limits | Allowance,
    options: AllowanceOptions = {},
    readonly coroutine: Coroutine = new Coroutine(),
  ) {
    this.#allowance = limits instanceof Allowance ? limits : new Allowance(limits, options);
    this.claim = this.#allowance.claim;
  }

  /** Fires, with the {@linkcode Stopped} as its reason, when the work must end. */
  get signal(): AbortSignal {
    return this.#allowance.signal;
  }

  get stopped(): Stopped | undefined {
    return this.signal.reason;
  }

  /** The steps spent so far. */
  get spent(): number {
    return this.#allowance.spent;
  }

  /** Whether the next pause waits for a stream or for memory, and so must not be put off. */
  get isBlocked(): boolean {
    return this.#blocker !== undefined || this.claim.isOver;
  }

  /** Counts work, and tells whether it is time to {@linkcode Budget.pause}. */
  spend(steps: number): boolean {
    const allowance = this.#allowance;
    if ((allowance.untilLook -= steps) < 0) this.#look();
    return this.#isDue || allowance.owesTurn || this.claim.isOver;
  }

  /** Comes before a large allocation, and tells whether to pause until the process has room. */
  expect(bytes: number): boolean {
    if (this.claim.mayTake(bytes)) return false;
    this.#expected = bytes;
    return true;
  }

  /** Makes the next checkpoint wait for a stream. */
  blockOn(stream: Waitable): void {
    this.#blocker = stream;
    this.#isDue = true;
  }

  /** Waits for the stream that blocks and for memory, and lets other stages, timers and requests run. */
  async pause(): Promise<void> {
    const [blocker, isTurnOver, expected] = [this.#blocker, this.#isTurnOver, this.#expected];
    this.#expected = 0;
    this.#blocker = undefined;
    this.#isDue = this.#isTurnOver = false;
    if (this.#allowance.owesTurn || !(blocker || isTurnOver)) await this.#allowance.giveTurn();
    if (blocker) await blocker.wait(this);
    if (isTurnOver) await this.coroutine.yield();
    if (expected > 0 || this.claim.isOver) {
      await this.claim.take(expected, this.signal);
      this.claim.addRunning(-expected);
    }
    this.signal.throwIfAborted();
  }

  /** Lets other stages run until `wake` is called. */
  async suspend(start: (wake: Wake) => void): Promise<void> {
    const { sleepers } = this.#allowance;
    let own: Wake;
    this.signal.throwIfAborted();
    await this.coroutine.suspend((wake) => {
      sleepers.add(own = wake);
      start(wake);
    });
    sleepers.delete(own!);
    this.signal.throwIfAborted();
  }

  /** Waits for work that may take long and ignore the signal. Other stages run meanwhile. */
  async race<T>(work: T | Promise<T>): Promise<T> {
    const result = Promise.resolve(work);
    const settled = result.catch(() => {});
    await this.suspend((wake) => settled.then(wake));
    return result;
  }

  /** The same for work that a script does not see as a wait, so that the order of stages stays. */
  raceInTurn<T>(work: T | Promise<T>): Promise<T> {
    return this.for(new Coroutine()).race(work);
  }

  /** Waits. That costs steps too, so that no call can wait for ever. */
  async sleep(milliseconds: number): Promise<void> {
    for (let left = milliseconds; left > 0; left -= NAP_MS) {
      const nap = Math.min(left, NAP_MS);
      let timer: ReturnType<typeof setTimeout> | undefined;
      await this.suspend((wake) => timer = setTimeout(wake, nap))
        .finally(() => clearTimeout(timer));
      this.#allowance.noteSleep();
      this.spend(nap * STEPS_PER_MS * WAITING_SHARE);
    }
  }

  /** The same steps and time, for another line of work. */
  for(coroutine: Coroutine): Budget {
    return new Budget(this.#allowance, {}, coroutine);
  }

  /** A budget for a command that can be stopped alone. It ends when this one does. */
  child(timeout?: number, coroutine = this.coroutine): Budget {
    const parent = this.#allowance;
    const { signal, claim } = this;
    return new Budget(parent.limits, { timeout, signal, claim, parent }, coroutine);
  }

  /** Ends the work as an abort signal would. */
  stop(): void {
    this.#allowance.end("abort");
  }

  close(): void {
    this.#allowance.close();
  }

  #look(): void {
    this.#allowance.look();
    this.#isTurnOver ||= this.coroutine.isTurnOver();
    this.#isDue ||= this.#isTurnOver;
  }
}
