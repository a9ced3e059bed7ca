// How one request waits for another. On Workers, a request whose client hangs up is ended without
// a word, and one that has no timer pending is taken to hang. Nor do their clocks agree there. So
// whoever holds something keeps a pulse, and whoever waits for it naps and looks again.
import { isWorkers } from "./runtime.ts";

const BEAT_MS = 100;

/** A request that has missed its beats for so long has ended. */
const SILENCE_MS = 2000;

/** Any longer, and a busy request's beats could fall behind the naps of those that wait for it. */
export const LONGEST_NAP_MS = 50;

let napped = 0;

/** A time in milliseconds that all requests share. It moves only while one of them naps. */
export function sharedNow(): number {
  return napped;
}

/** Waits so long, or until the function that `start` is given is called. */
export function nap(milliseconds: number, start?: (wake: () => void) => void): Promise<void> {
  const end = napped + milliseconds;
  return new Promise((resume) => {
    const timer = setTimeout(() => {
      napped = Math.max(napped, end);
      resume();
    }, milliseconds);
    start?.(() => {
      clearTimeout(timer);
      resume();
    });
  });
}

/** Shows that the request which made it is still running. It refers to nothing of that request's. */
export class Pulse {
  #beatAt = napped;
  readonly #timer?: ReturnType<typeof setInterval>;

  constructor() {
    if (!isWorkers()) return;
    try {
      this.#timer = setInterval(() => this.#beatAt = napped, BEAT_MS);
    } catch { /* A Worker's start-up has no timers, and no client that could hang up. */ }
  }

  /** Whether the request can end without a word. */
  get canBeLost(): boolean {
    return this.#timer !== undefined;
  }

  /** Whether it has done so. */
  get isLost(): boolean {
    return this.canBeLost && napped - this.#beatAt > SILENCE_MS;
  }

  /** Only the request that made it can call this. */
  stop(): void {
    clearInterval(this.#timer);
  }
}
