import { type Action, type Outcome, Signal } from "./control.ts";
import type { Thunk } from "./expressions.ts";
import type { Runtime } from "./runtime.ts";
import type { Cell, Content } from "./values.ts";

/** Every so many calls deep, a call starts on a fresh native stack, so only memory limits depth. */
const CALLS_PER_STACK = 64;
/** About what the promises of one waiting call take. */
const FRAME_BYTES = 1500;

/** A function or a rule, compiled. */
export interface Routine {
  body: Action;
  parameters: number;
  /** How many locals it has, with its parameters. */
  slots: number;
  /** The steps that one run costs, apart from its loops and calls. */
  cost: number;
}

/** A frame whose first locals hold the arguments. */
export function newFrame({ memory }: Runtime, slots: number, args: Thunk<Content>[] = []): Cell[] {
  const frame = new Array<Cell>(slots);
  for (let at = 0; at < slots; at++) frame[at] = { value: undefined };
  for (let at = 0; at < args.length; at++) memory.store(frame[at], args[at]());
  return frame;
}

/** Runs a routine in a new frame, and stores what it returns in the caller's local `slot`. */
export function call(
  runtime: Runtime,
  routine: Routine,
  args: Thunk<Content>[],
  slot = -1,
): Action {
  const { budget, callers, memory } = runtime;
  const finish = (signal: Signal): Signal => {
    runtime.frame = callers.pop()!;
    memory.held -= FRAME_BYTES;
    if (signal !== Signal.Return) runtime.returned = undefined;
    if (slot >= 0) runtime.frame[slot].value = runtime.returned;
    return signal === Signal.Return ? Signal.Done : signal;
  };
  const start = (): Outcome => {
    if (budget.spend(routine.cost)) return budget.pause().then(routine.body);
    if (callers.length % CALLS_PER_STACK !== 0) return routine.body();
    memory.charge(FRAME_BYTES * CALLS_PER_STACK);
    return Promise.resolve().then(routine.body);
  };
  return () => {
    const frame = newFrame(runtime, routine.slots, args);
    callers.push(runtime.frame);
    runtime.frame = frame;
    memory.held += FRAME_BYTES;
    const outcome = start();
    return typeof outcome === "number" ? finish(outcome) : outcome.then(finish);
  };
}
