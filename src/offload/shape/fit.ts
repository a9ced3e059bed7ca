/** A description of data, written to about the given number of characters. */
export type Description = (length: number) => string;

/** With less room than this, a line says too little. */
const MIN_LINE_LENGTH = 60;

/** Puts parts on lines of their own. The short ones stay whole, and the others share the rest. */
export function fitLines(given: readonly (string | Description)[]): Description {
  const parts = given.map((part) => typeof part === "string" ? () => part : part);
  return (length) => {
    const texts = parts.map((part) => part(length));
    const order = [...texts.keys()].sort((a, b) => texts[a].length - texts[b].length);
    let room = length;
    order.forEach((index, rank) => {
      const share = Math.max(MIN_LINE_LENGTH, room / (order.length - rank) - 1);
      if (texts[index].length > share) texts[index] = parts[index](share);
      room -= texts[index].length + 1;
    });
    const lines = texts.filter(Boolean);
    return room >= -1 ? lines.join("\n") : fitList(lines, length, { separator: "\n" });
  };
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
