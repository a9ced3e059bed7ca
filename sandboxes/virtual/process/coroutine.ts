// The stages of a pipeline take turns. One runs until it has to wait, or has used its share of
// steps. The clock never decides, so a script's stages interleave in the same way every time.

/** Ends a wait. Calling it again does nothing. */
export type Wake = () => void;

/** How many slices of steps a coroutine runs while another is ready: about 100 ms. */
const SLICES_PER_TURN = 20;

/** The coroutines that take turns with each other. */
class Scheduler {
  running?: Coroutine;
  readonly ready: (() => Coroutine | undefined)[] = [];
  /** How many slices the running one has kept others waiting. */
  slices = 0;

  next(): void {
    this.running = undefined;
    this.slices = 0;
    while (!this.running && this.ready.length > 0) this.running = this.ready.shift()!();
  }
}

/** A line of work that keeps the turn, also across an `await`, until it suspends or ends. */
export class Coroutine {
  readonly #scheduler: Scheduler;
  readonly #joiners: Wake[] = [];
  /** js-exec can wait for several things at once. It takes no turn until all of them are over. */
  #waits = 0;
  #hasEnded = false;

  /** One without a `peer` runs at once, beside all others. */
  constructor(peer?: Coroutine) {
    this.#scheduler = peer ? peer.#scheduler : new Scheduler();
    if (!peer) this.#scheduler.running = this;
  }

  /** Counts a slice of steps, and tells whether it is time to let another run. */
  isTurnOver(): boolean {
    return this.#scheduler.ready.length > 0 && ++this.#scheduler.slices >= SLICES_PER_TURN;
  }

  /** Gives up the turn. It resolves once `wake` has been called and the turn has come round. */
  suspend(start: (wake: Wake) => void): Promise<void> {
    const scheduler = this.#scheduler;
    return new Promise((resume) => {
      let isWoken = false;
      this.#waits++;
      start(() => {
        if (isWoken) return;
        isWoken = true;
        scheduler.ready.push(() => {
          resume();
          return --this.#waits === 0 && !this.#hasEnded ? this : undefined;
        });
        if (!scheduler.running) scheduler.next();
      });
      if (scheduler.running === this && this.#waits > 0) scheduler.next();
    });
  }

  /** Lets all that are ready run first. */
  yield(): Promise<void> {
    return this.suspend((wake) => wake());
  }

  /** Lets others run until work that is sure to end has done so. */
  waitFor(work: Promise<unknown>): Promise<void> {
    return this.suspend((wake) => work.then(wake, wake));
  }

  /** Waits for another to end. */
  async join(other: Coroutine): Promise<void> {
    if (!other.#hasEnded) await this.suspend((wake) => other.#joiners.push(wake));
  }

  end(): void {
    this.#hasEnded = true;
    for (const wake of this.#joiners.splice(0)) wake();
    if (this.#scheduler.running === this) this.#scheduler.next();
  }
}
