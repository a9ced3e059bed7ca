// Orders lines by one rank after another, each time only those that still tie. So a large sort is
// linear, and comparisons are left for small groups and for keys that ranks cannot tell apart.
import type { Budget } from "../../process/budget.ts";
import { type Compare, COMPARISON_STEPS, findRuns, inputOrder, mergeRuns } from "./merge.ts";
import type { TieBreaker } from "./orderings.ts";
import { sortByRank } from "./radix.ts";

/** One key of every line. */
export interface RankedKey {
  /** Absent for the whole line, whose ordering does without. */
  ranks?: Float64Array;
  /** -1 when the key is reversed. */
  sign: number;
  ordering: TieBreaker;
}

/** Lines that tie on the keys before `key`, and on that one's first `depth` ranks. */
interface Tie {
  lines: Uint32Array;
  key: number;
  depth: number;
}

const SMALL_GROUP = 24;
const STEPS_PER_LINE = 12;

/** Compares two lines by each key in turn. */
export function comparatorOf(keys: RankedKey[]): Compare {
  return keys
    .map(({ ranks, sign, ordering: { refine } }): Compare => (a, b) =>
      sign * (!ranks || ranks[a] === ranks[b] ? refine(a, b) : ranks[a] < ranks[b] ? -1 : 1)
    )
    .reduceRight((rest, first) => (a, b) => first(a, b) || rest(a, b));
}

function insertionSort(lines: Uint32Array, start: number, end: number, compare: Compare): void {
  for (let next = start + 1; next < end; next++) {
    const line = lines[next];
    let at = next;
    for (; at > start && compare(lines[at - 1], line) > 0; at--) lines[at] = lines[at - 1];
    lines[at] = line;
  }
}

function ranksOf({ lines, depth }: Tie, { ranks, sign, ordering }: RankedKey): Float64Array {
  const gathered = new Float64Array(lines.length);
  for (let i = 0; i < lines.length; i++) {
    // Adding zero turns -0 into 0.
    gathered[i] =
      sign * (ranks && depth === 0 ? ranks[lines[i]] : ordering.rankAt!(lines[i], depth)) + 0;
  }
  return gathered;
}

/** The numbers of `count` lines, in the stable order of their keys. */
export async function arrange(
  count: number,
  keys: RankedKey[],
  budget: Budget,
): Promise<Uint32Array> {
  const comparators = keys.map((_, key) => comparatorOf(keys.slice(key)));
  const order = inputOrder(count);
  const ties: Tie[] = [{ lines: order, key: 0, depth: 0 }];
  for (let tie; (tie = ties.pop());) {
    const { lines, key, depth } = tie;
    const { sign, ordering } = keys[key];
    if (depth > 0 && !ordering.rankAt) {
      const runs = await findRuns(lines, comparators[key], budget);
      lines.set(await mergeRuns(lines, runs, comparators[key], budget));
      continue;
    }
    const ranks = ranksOf(tie, keys[key]);
    sortByRank(lines, ranks);
    if (budget.spend(lines.length * STEPS_PER_LINE)) await budget.pause();
    for (let start = 0, end = 1; start < lines.length; start = end++) {
      while (end < lines.length && ranks[end] === ranks[start]) end++;
      if (end - start === 1) continue;
      const next = ordering.isFinal?.(sign * ranks[start]) ? key + 1 : key;
      if (next === keys.length) continue;
      if (end - start > SMALL_GROUP) {
        ties.push({
          lines: lines.subarray(start, end),
          key: next,
          depth: next > key ? 0 : depth + 1,
        });
        continue;
      }
      insertionSort(lines, start, end, comparators[next]);
      if (budget.spend((end - start) ** 2 * COMPARISON_STEPS / 2)) await budget.pause();
    }
  }
  return order;
}
