import type { Budget } from "../../../process/budget.ts";
import { inputOrder } from "./merge.ts";

const BYTES = Float64Array.BYTES_PER_ELEMENT;
const STEPS_PER_LINE = 2;

/**
 * Line numbers in the order of their ranks, stably and in linear time. It leaves the comparing sort
 * only the ties. `sign` is -1 for descending order.
 */
export async function orderByRank(
  ranks: Float64Array,
  sign: number,
  budget: Budget,
): Promise<Uint32Array> {
  // Adding zero turns -0 into 0. With the sign bit flipped, and the rest too for a negative number,
  // doubles order as unsigned integers do.
  const digits = new Uint8Array(ranks.map((rank) => sign * rank + 0).buffer);
  for (let top = BYTES - 1; top < digits.length; top += BYTES) {
    if (digits[top] < 0x80) digits[top] ^= 0x80;
    else for (let at = top - BYTES + 1; at <= top; at++) digits[at] ^= 0xff;
  }
  let order = inputOrder(ranks.length);
  let spare: Uint32Array = new Uint32Array(ranks.length);
  for (let place = 0; place < BYTES; place++) {
    const next = new Uint32Array(257);
    for (let at = place; at < digits.length; at += BYTES) next[digits[at] + 1]++;
    if (next.includes(ranks.length)) continue;
    for (let digit = 1; digit < 256; digit++) next[digit] += next[digit - 1];
    for (let i = 0; i < order.length; i++) {
      spare[next[digits[order[i] * BYTES + place]]++] = order[i];
    }
    [order, spare] = [spare, order];
    if (budget.spend(order.length * STEPS_PER_LINE)) await budget.pause();
  }
  return order;
}
