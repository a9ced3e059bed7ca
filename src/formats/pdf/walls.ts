// Tables with a rule on each side of each cell. The rules say where the columns are, however the text is aligned.
import type { Line } from "./lines.ts";
import { centreOf, overlapOf, type Span, widthOf } from "./page.ts";
import type { Rules } from "./rules.ts";

export interface Column extends Span {
  /** Set if it reaches from one rule to the next. */
  isWalled?: boolean;
}

/** The room between two rules that each phrase of a line has to itself, if each has one. */
export function roomsOf({ phrases, baseline, size }: Line, rules: Rules): Span[] | undefined {
  const walls = rules.uprightAt(baseline - 0.3 * size).map(centreOf);
  const rooms: Span[] = [];
  for (const phrase of phrases) {
    const index = walls.findIndex((wall) => wall > centreOf(phrase));
    const [left, right] = [walls[index - 1], walls[index]];
    const isInside = index > 0 && phrase.left > left - 1 && phrase.right < right + 1;
    if (!isInside || rooms.at(-1)?.left === left) return undefined;
    rooms.push({ left, right });
  }
  return rooms;
}

export function walledColumns(lines: readonly Line[], rules: Rules): Column[] | undefined {
  const rooms: Span[] = [];
  for (const line of lines) {
    const own = roomsOf(line, rules);
    if (!own) return undefined;
    rooms.push(...own);
  }
  // The narrowest rooms are the columns, and wider ones are merged cells.
  const columns: Column[] = [];
  for (const { left, right } of rooms.sort((a, b) => widthOf(a) - widthOf(b))) {
    const column = { left: left + 1, right: right - 1, isWalled: true };
    if (!columns.some((other) => overlapOf(other, column) > 0)) columns.push(column);
  }
  // Where rows have walls of their own, as in a form, two of a line's rooms may share a column.
  const isGrid = rooms.every((room) =>
    columns.every((column) =>
      overlapOf(column, room) <= 0 || overlapOf(column, room) > widthOf(column) - 2
    )
  );
  return isGrid && columns.length > 1 ? columns.sort((a, b) => a.left - b.left) : undefined;
}
