import { clip } from "../../core/excerpt.ts";

/** A description of data, written to about the given number of characters. */
export type Description = (length: number) => string;

/** A description with a note before it, if there is one to give. */
export function introduced(note: string, describe?: Description): Description | undefined {
  return describe && ((length) => note + describe(length - note.length));
}

/** "1 row", "2 rows". */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** A name or value from the data, short and in quotes. */
export function quoted(text: string): string {
  return JSON.stringify(clip(text, 60));
}

/** Joins the leading items that fit into `length`, and says how many of `total` are left out. */
export function fitList(
  items: readonly string[],
  length: number,
  { separator = ", ", total = items.length } = {},
): string {
  const rest = (shown: number) => shown < total ? [`… ${total - shown} more`] : [];
  let shown = 0;
  for (let used = 0; shown < items.length; shown++) {
    used += items[shown].length + separator.length;
    if (used + rest(shown + 1).join().length > length) break;
  }
  return [...items.slice(0, shown), ...rest(shown)].join(separator);
}

export const BIGINT_NOTE =
  "bigint: over 2^53, so awk, js-exec and jq arithmetic round it; keep it as text or use python3";
