// A stable merge sort of line numbers. `Array.prototype.sort` could not pause.
import type { Budget } from "../../process/budget.ts";

/** Orders two lines by their numbers. */
export type Compare = (a: number, b: number) => number;

/** What one comparison costs. */
export const COMPARISON_STEPS = 8;

/** How many lines are merged between two looks at the budget. */
const STRIDE = 1 << 14;

/** Merges neighbouring runs of `from` into `to`, a stride at a time. */
class Merger {
  left = 0;
  right = 0;

  constructor(public from: Uint32Array, public to: Uint32Array, readonly compare: Compare) {}

  fill(at: number, stop: number, middle: number, end: number): void {
    const { from, to, compare } = this;
    let { left, right } = this;
    while (at < stop) {
      const takesLeft = right === end || (left < middle && compare(from[left], from[right]) <= 0);
      to[at++] = takesLeft ? from[left++] : from[right++];
    }
    this.left = left;
    this.right = right;
  }
}

/** Merges the runs of `order` that start at `bounds`, whose last entry is the number of lines. */
export async function mergeRuns(
  order: Uint32Array,
  bounds: Uint32Array,
  compare: Compare,
  budget: Budget,
): Promise<Uint32Array> {
  const runs = bounds.length - 1;
  const merger = new Merger(order, new Uint32Array(order.length), compare);
  for (let width = 1; width < runs; width *= 2) {
    for (let run = 0; run < runs; run += 2 * width) {
      const middle = merger.right = bounds[Math.min(run + width, runs)];
      const end = bounds[Math.min(run + 2 * width, runs)];
      for (let at = merger.left = bounds[run]; at < end; at += STRIDE) {
        const stop = Math.min(at + STRIDE, end);
        merger.fill(at, stop, middle, end);
        if (budget.spend((stop - at) * COMPARISON_STEPS)) await budget.pause();
      }
    }
    [merger.from, merger.to] = [merger.to, merger.from];
  }
  return merger.from;
}

/** The line numbers as they were read. */
export function inputOrder(count: number): Uint32Array {
  const order = new Uint32Array(count);
  for (let line = 0; line < count; line++) order[line] = line;
  return order;
}

/** Where each stretch of `order` that is in order already starts, and last the number of lines. */
export async function findRuns(
  order: Uint32Array,
  compare: Compare,
  budget: Budget,
): Promise<Uint32Array> {
  const count = order.length;
  const bounds = new Uint32Array(count + 2);
  let runs = 1;
  for (let line = 1; line < count; line++) {
    if (compare(order[line - 1], order[line]) > 0) bounds[runs++] = line;
    if (budget.spend(COMPARISON_STEPS)) await budget.pause();
  }
  bounds[runs] = count;
  return bounds.subarray(0, runs + 1);
}
