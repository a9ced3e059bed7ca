// How statements run. One gives a signal at once, or, when it had to wait, the promise of one. Each
// construct therefore has a plain loop, and a way to pick that loop up again after a wait.
import type { Budget } from "../../process/budget.ts";

/** How a statement ended. */
export const enum Signal {
  Done,
  Break,
  Continue,
  Return,
  Next,
  NextFile,
}

export type Outcome = Signal | Promise<Signal>;

/** A compiled statement. */
export type Action = () => Outcome;

/** Unwinds to the top for `exit`. */
export class Exit {
  constructor(readonly code: number | undefined) {}
}

/** Goes on with a result: at once if it is there, and otherwise when it comes. */
export function andThen<T, U>(
  result: T | Promise<T>,
  next: (value: T) => U | Promise<U>,
): U | Promise<U> {
  return result instanceof Promise ? result.then(next) : next(result);
}

/** Runs actions in turn, from the one at `start`. */
export function runFrom(actions: Action[], start: number): Outcome {
  for (let at = start; at < actions.length; at++) {
    const outcome = actions[at]();
    if (outcome === Signal.Done) continue;
    return typeof outcome === "number" ? outcome : resume(outcome, actions, at + 1);
  }
  return Signal.Done;
}

async function resume(waiting: Promise<Signal>, actions: Action[], at: number): Promise<Signal> {
  return await waiting || runFrom(actions, at);
}

/** What a loop or a switch passes on when its body ends it. */
export function leaving(signal: Signal): Signal {
  return signal === Signal.Break ? Signal.Done : signal;
}

/** The parts of a loop. */
export interface Loop {
  test: () => boolean;
  body: Action;
  step: Action | undefined;
  /** The steps that one turn costs. */
  cost: number;
}

/** Runs a loop, which pauses whenever the budget asks it to. */
export function runLoop(loop: Loop, budget: Budget): Outcome {
  const { test, body, step, cost } = loop;
  while (!budget.spend(cost)) {
    if (!test()) return Signal.Done;
    let outcome = body();
    if (typeof outcome !== "number") return finishLoop(loop, budget, outcome, step);
    if (outcome !== Signal.Done && outcome !== Signal.Continue) return leaving(outcome);
    if (step === undefined) continue;
    outcome = step();
    if (typeof outcome !== "number") return finishLoop(loop, budget, outcome);
    if (outcome !== Signal.Done) return leaving(outcome);
  }
  return finishLoop(loop, budget, Signal.Done);
}

/** The rest of a loop that has had to wait. It makes no new promise until it must wait again. */
async function finishLoop(
  loop: Loop,
  budget: Budget,
  outcome: Outcome,
  step?: Action,
): Promise<Signal> {
  for (;; step = loop.step) {
    let signal = typeof outcome === "number" ? outcome : await outcome;
    if (signal !== Signal.Done && signal !== Signal.Continue) return leaving(signal);
    outcome = step === undefined ? Signal.Done : step();
    signal = typeof outcome === "number" ? outcome : await outcome;
    if (signal !== Signal.Done) return leaving(signal);
    if (budget.spend(loop.cost)) await budget.pause();
    if (!loop.test()) return Signal.Done;
    outcome = loop.body();
  }
}
