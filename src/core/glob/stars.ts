// Matches the commonest patterns, those of only text and stars, with the host's string search.

/** What pays for matching. It throws when the work must end. */
export interface StepBudget {
  spend(steps: number): unknown;
}

export type Direction = 1 | -1;
export type Extent = "shortest" | "longest";

/** Where a match of `parts`, with a star between each two, ends if it starts at `from`. */
export function searchTexts(
  parts: readonly string[],
  text: string,
  from: number,
  which: Extent,
  direction: Direction,
  budget: StepBudget,
): number | undefined {
  const isForward = direction === 1;
  let at = from;
  for (let i = 0; i < parts.length; i++) {
    const part = parts.at(isForward ? i : ~i)!;
    const nearest = isForward ? at : at - part.length;
    const isFarthest = which === "longest" && i === parts.length - 1;
    const origin = i === 0 || !isFarthest ? nearest : isForward ? text.length : 0;
    const start = i === 0
      ? text.startsWith(part, nearest) ? nearest : -1
      : isForward === isFarthest
      ? text.lastIndexOf(part, origin)
      : text.indexOf(part, origin);
    const scanned = i === 0 ? 0 : start < 0 ? text.length : Math.abs(start - origin);
    budget.spend(20 + part.length + (scanned >> 2) * (1 + (part.length >> 4)));
    if (nearest < 0 || start < 0 || (start - nearest) * direction < 0) return undefined;
    at = isForward ? start + part.length : start;
  }
  return at;
}
