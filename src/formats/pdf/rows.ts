// Which lines of a table make one row, where cells have several lines or span several rows.
import { median } from "../values/median.ts";
import type { Entry } from "./columns.ts";
import { isFigure, type Line } from "./lines.ts";
import { boxAround, centreOf, middleOf, runsOf, shareOf, type Span } from "./page.ts";
import type { Rules } from "./rules.ts";

export interface GridCell {
  /** Its lines, from the top down. */
  entries: Entry[];
  first: number;
  last: number;
  rowspan: number;
}

/** A line of the table. */
interface Tier extends Line {
  entries: Entry[];
  /** Whether a rule is above it. */
  isRuled: boolean;
  /** Whether all above it was drawn before it and all below. */
  isFresh: boolean;
}

/** A cell that a rule stops at, which passes between two rows in the other columns. */
interface TallCell {
  entries: Entry[];
  top: number;
  bottom: number;
}

/** The lines of one cell are no further apart than this many times the font's size. */
const MAX_LEADING = 1.7;

const isValue = ({ phrases }: Entry) =>
  isFigure({ text: phrases.map(({ text }) => text).join(" ") });
/** A narrow column breaks a date after a hyphen. An amount may end in a minus, so that is left alone. */
const isBroken = ({ phrases }: Entry) => /^(?:\d{4}|\w+-[\w-]+)-$/.test(phrases.at(-1)!.text);
const orderOf = ({ phrases }: Entry) => phrases[0].order;
const entriesIn = (tiers: readonly Tier[]) => tiers.flatMap(({ entries }) => entries);
const shares = (a: Pick<Entry, "first" | "last">, b: Entry) =>
  a.first <= b.last && b.first <= a.last;

function tiersOf(
  lines: readonly (Line & Pick<Tier, "entries">)[],
  columns: readonly Span[],
  rules: Rules,
): Tier[] {
  const firstBelow = lines.map(({ entries }) => Math.min(...entries.map(orderOf)));
  for (let i = lines.length - 2; i >= 0; i--) {
    firstBelow[i] = Math.min(firstBelow[i], firstBelow[i + 1]);
  }
  let lastAbove = -1;
  return lines.map((line, index) => {
    const above = lines[index - 1] ?? line;
    // An underline is no longer than its words.
    const isRuled = rules.levelIn(middleOf(above), middleOf(line)).some((rule) =>
      columns.some((column) => rule.left < centreOf(column) && rule.right > centreOf(column)) &&
      !above.phrases.some(({ left, right }) => rule.left > left - 1 && rule.right < right + 1)
    );
    const isFresh = lastAbove < firstBelow[index];
    lastAbove = Math.max(lastAbove, ...line.entries.map(orderOf));
    return { ...line, isRuled, isFresh };
  });
}

/** Whether lines cannot be one row: a column has two values, or a name is above several. */
function clash(tiers: readonly Tier[]): boolean {
  const values = entriesIn(tiers).filter((entry) => isValue(entry) && !isBroken(entry))
    .map(({ first }) => first);
  return new Set(values).size < values.length ||
    tiers.slice(1).some(({ entries }, i) =>
      tiers[i].entries.some((above) => entries.filter((entry) => shares(above, entry)).length > 1)
    );
}

/** Whether the lines were drawn as one row is: down each cell, and from one side to the other. */
function isCellByCell(tiers: readonly Tier[]): boolean {
  const drawn = entriesIn(tiers).sort((a, b) => orderOf(a) - orderOf(b));
  const cells = runsOf(
    drawn,
    (a, b) => !shares(a, b) || b.phrases[0].baseline < a.phrases[0].baseline,
  );
  return new Set(cells.map(([{ first }]) => first)).size === cells.length;
}

/** Nearly all programs draw each line of a cell before the next cell, which ties a row's lines together. */
function drawnTogether(tiers: readonly Tier[]): Tier[][] {
  return runsOf(tiers, (_, tier) => tier.isFresh || tier.isRuled).flatMap((run) => {
    const isByColumn = run.length === tiers.length && run.every((one) => one.entries.length > 1);
    return isByColumn || clash(run) || !isCellByCell(run)
      ? runsOf(run, (a, b) => b.baseline - a.baseline > 0.7 * b.size || clash([a, b]))
      : [run];
  });
}

function rowsOf(tiers: readonly Tier[]): Tier[][] {
  const groups = drawnTogether(tiers);
  const widthOf = (group: readonly Tier[]) =>
    new Set(entriesIn(group).map(({ first }) => first)).size;
  const startsAtLeft = (group: readonly Tier[]) =>
    group.some(({ entries }) => entries[0].first === 0);
  const gapAbove = (index: number) =>
    groups[index][0].baseline - groups[index - 1].at(-1)!.baseline;
  const widths = groups.map(widthOf);
  const rowGap = median(
    widths.flatMap((width, i) => width > 1 && widths[i - 1] > 1 ? gapAbove(i) : []),
  );
  const hasKeys = shareOf(groups.filter((_, i) => widths[i] > 1), startsAtLeft) > 0.5;
  const hasRowRules =
    shareOf(groups.filter((_, i) => i > 0 && widths[i] > 1), ([tier]) => tier.isRuled) > 0.8;

  const rows = [groups[0]];
  for (let index = 1; index < groups.length; index++) {
    const [row, group, gap] = [rows.at(-1)!, groups[index], gapAbove(index)];
    const [{ isRuled, size }] = group;
    const isNear = gap < MAX_LEADING * size;
    const isTight = gap < 0.7 * size || isNear && gap < 0.9 * rowGap;
    const filled = widthOf(row);
    const isWords = entriesIn(group).every((entry) =>
      !isValue(entry) ||
      row.at(-1)!.entries.some((above) => shares(above, entry) && isBroken(above))
    );
    const isRest = widths[index] < filled && isWords &&
      (isTight || hasRowRules ||
        isNear && hasKeys && !startsAtLeft(group) && widths[index] <= filled / 2);
    // The first lines of a cell that is taller than those beside it.
    const isLead = filled === 1 && widths[index] > 1 &&
      (isTight || hasRowRules && row[0].isRuled) &&
      entriesIn(group).some((entry) => shares(row[0].entries[0], entry) || gap < size);
    if (
      !isRuled &&
      (isRest || isLead ||
        filled === 1 && widths[index] === 1 &&
          (isTight || isNear && !startsAtLeft([...row, ...group]))) &&
      !clash([...row, ...group])
    ) {
      row.push(...group);
    } else rows.push(group);
  }
  return rows;
}

function cellsOf(entries: readonly Entry[]): GridCell[] {
  const cells: GridCell[] = [];
  for (const entry of entries.toSorted((a, b) => a.first - b.first)) {
    const { first, last } = entry;
    if (cells.length === 0 || !shares(cells.at(-1)!, entry)) {
      cells.push({ entries: [], first, last, rowspan: 1 });
    }
    const cell = cells.at(-1)!;
    cell.entries.push(entry);
    cell.last = Math.max(cell.last, last);
  }
  for (const cell of cells) {
    cell.entries.sort((a, b) => a.phrases[0].baseline - b.phrases[0].baseline);
  }
  return cells;
}

function tallCellsIn(
  lines: readonly Line[],
  entries: readonly Entry[],
  columns: readonly Span[],
  rules: Rules,
): TallCell[] {
  const box = boxAround(lines);
  const heights = columns.map((column) =>
    rules.levelIn(box.top, box.bottom, centreOf(column)).map(({ top }) => top)
  );
  const all = [...new Set(heights.flat())];
  return columns.flatMap((_, column) => {
    if (heights[column].length === all.length) return [];
    const own = entries.filter(({ first }) => first === column);
    return [-Infinity, ...heights[column]].flatMap((top, index) => {
      const bottom = heights[column][index] ?? Infinity;
      if (!all.some((y) => y > top && y < bottom)) return [];
      const inside = own.filter(({ phrases: [one] }) =>
        middleOf(one) > top && middleOf(one) < bottom
      );
      const isOneText = inside.filter(isValue).length < 2 &&
        inside.every((entry, i) =>
          i === 0 || orderOf(entry) === inside[i - 1].phrases.at(-1)!.order + 1
        );
      return inside.length > 0 && isOneText ? [{ entries: inside, top, bottom }] : [];
    });
  });
}

/** The cells of each row, without those that a cell from above reaches into. */
export function gridOf(
  lines: readonly Line[],
  entries: readonly Entry[][],
  columns: readonly Span[],
  rules: Rules,
): GridCell[][] {
  const isBoxed = shareOf(lines, ({ baseline }) => rules.uprightAt(baseline - 2).length > 1) > 0.5;
  const tall = isBoxed ? tallCellsIn(lines, entries.flat(), columns, rules) : [];
  const inTall = new Set(tall.flatMap(({ entries }) => entries));
  const rest = lines.map((line, i) => ({
    ...line,
    entries: entries[i].filter((one) => !inTall.has(one)),
  }))
    .filter(({ entries }) => entries.length > 0);
  if (rest.length === 0) return [cellsOf(entries.flat())];
  const rows = rowsOf(tiersOf(rest, columns, rules))
    .map((tiers) => ({ middle: middleOf(boxAround(tiers)), entries: entriesIn(tiers) }));
  const rowspans = new Map<Entry, number>();
  for (const { entries, top, bottom } of tall) {
    const covered = rows.filter(({ middle }) => middle > top && middle < bottom);
    (covered[0] ?? rows.find(({ middle }) => middle > top) ?? rows.at(-1)!).entries.push(
      ...entries,
    );
    rowspans.set(entries[0], covered.length);
  }
  return rows.map(({ entries }) =>
    cellsOf(entries).map((cell) => ({ ...cell, rowspan: rowspans.get(cell.entries[0]) || 1 }))
  );
}
