// Lines in one buffer, and how they are put in order in memory.
import { concat } from "../../../../src/core/bytes.ts";
import { type Context, countByte, lineStarts } from "../../command/mod.ts";
import { arrange, comparatorOf, type RankedKey } from "./arrange.ts";
import { type Key, KeyFinder } from "./key.ts";
import { type Compare, inputOrder, mergeRuns } from "./merge.ts";
import { byStretches, orderingOf } from "./orderings.ts";

/** The orderings that make a string of each key. */
const COPYING = /[VRdfi]/;

/** What sorting holds for each line, and for each key of each line. */
const [BYTES_PER_LINE, BYTES_PER_KEY] = [28, 16];

/** What the options say of the order. */
export interface Rules {
  /** None, when the plain bytes of the line decide. */
  keys: Key[];
  tab: number;
  separator: number;
  /** How the whole line breaks the keys' ties: 1, -1 in reverse, or 0 when it does not. */
  lastResort: number;
  isUnique: boolean;
  /** What `-R` draws its lots from. */
  seed: number;
}

/** Some of the input, in which every line ends with the separator. */
export interface Lines {
  bytes: Uint8Array;
  starts: Uint32Array;
  count: number;
  ranked: RankedKey[];
  compare: Compare;
}

/** The memory that it takes to sort so many bytes and lines, besides the bytes themselves. */
export function costOf({ keys }: Rules, bytes: number, lines: number): number {
  const copies = keys.filter(({ letters }) => COPYING.test(letters)).length;
  return bytes * (1 + copies) +
    lines * (BYTES_PER_LINE + (keys.length + 2 * copies) * BYTES_PER_KEY);
}

async function rankKey(
  ctx: Context,
  { bytes, starts }: Pick<Lines, "bytes" | "starts">,
  key: Key,
  { tab, seed }: Rules,
): Promise<RankedKey> {
  const count = starts.length - 1;
  const finder = new KeyFinder(bytes, key, tab);
  const ordering = orderingOf(key.letters, bytes, count, seed);
  const cost = COPYING.test(key.letters) ? 20 : 1;
  const ranks = new Float64Array(count);
  for (let line = 0; line < count; line++) {
    finder.find(starts[line], starts[line + 1] - 1);
    ranks[line] = ordering.rank(line, finder.start, finder.end);
    if (ctx.due(cost * (finder.end - starts[line]))) await ctx.pause();
  }
  return { ranks, sign: key.letters.includes("r") ? -1 : 1, ordering };
}

/** Finds the lines of `parts`, and ranks their keys. */
export async function linesOf(ctx: Context, rules: Rules, parts: Uint8Array[]): Promise<Lines> {
  const bytes = parts.length === 1 ? parts[0] : concat(parts);
  const starts = lineStarts(bytes, rules.separator);
  const ranked: RankedKey[] = [];
  for (const key of rules.keys) ranked.push(await rankKey(ctx, { bytes, starts }, key, rules));
  if (rules.lastResort !== 0) {
    const ordering = byStretches(bytes, starts, starts.subarray(1), 1);
    ranked.push({ sign: rules.lastResort, ordering });
  }
  return { bytes, starts, count: starts.length - 1, ranked, compare: comparatorOf(ranked) };
}

/** The number of the line that each part starts with, and last the number of lines. */
export function boundsOf({ separator }: Rules, parts: Uint8Array[]): number[] {
  let total = 0;
  return [0, ...parts.map((part) => total += countByte(part, separator))];
}

/** The lines in order. With `runs`, those that start there are in order already. */
export async function orderOf(
  { process: { budget } }: Context,
  { count, ranked, compare }: Lines,
  runs?: number[],
): Promise<Uint32Array> {
  if (!runs) return await arrange(count, ranked, budget);
  return await mergeRuns(inputOrder(count), Uint32Array.from(runs), compare, budget);
}

/** Leaves out, under `-u`, each line that equals the one before it. */
export function withoutRepeats(rules: Rules, { compare }: Lines, order: Uint32Array): Uint32Array {
  if (!rules.isUnique) return order;
  return order.filter((line, i) => i === 0 || compare(order[i - 1], line) !== 0);
}

/** Copies in the order of the input, since scattered reads stall the processor and writes do not. */
export async function textOf(
  ctx: Context,
  { bytes, starts, count }: Lines,
  order: Uint32Array,
): Promise<Uint8Array> {
  const targets = new Int32Array(count).fill(-1);
  let size = 0;
  for (let i = 0; i < order.length; i++) {
    targets[order[i]] = size;
    size += starts[order[i] + 1] - starts[order[i]];
  }
  const sorted = new Uint8Array(size);
  for (let line = 0; line < count; line++) {
    if (targets[line] >= 0) copy(bytes, starts[line], starts[line + 1], sorted, targets[line]);
    if (ctx.due(starts[line + 1] - starts[line])) await ctx.pause();
  }
  return sorted;
}

function copy(from: Uint8Array, start: number, end: number, to: Uint8Array, at: number): void {
  while (start < end) to[at++] = from[start++];
}
