// Parts a page into regions that read from the top down, in the order of reading.
//
// The gap between two columns of text looks like one between a table's columns. What tells them
// apart is the order of drawing: a table is drawn row by row, and text column by column.
import type { Meter } from "../io/meter.ts";
import { RIGHT_TO_LEFT } from "./bidi.ts";
import { byBaseline, isFigure, type Phrase } from "./lines.ts";
import { type Box, boxAround, middleOf, runsOf, shareOf, widthOf } from "./page.ts";
import type { Rules } from "./rules.ts";

/** How far left of a column's edge its gutter is looked for. */
const PROBE = 3;
/** The share of a page's height that its header is in, and its footer. */
export const MARGIN = 0.1;
const MAX_EDGES = 24;
const MAX_DEPTH = 30;
const STEPS_PER_PHRASE = 150;
/** So many lines on each side are two columns, whatever else shares their gutter. */
const LONG_COLUMN = 8;

interface Gutter {
  x: number;
  top: number;
  bottom: number;
  isRightFirst: boolean;
  /** How many lines the shorter side has. */
  height: number;
}

/** The places at which several phrases start. */
function edgesOf(phrases: readonly Phrase[]): number[] {
  const { left } = boxAround(phrases);
  return [...Map.groupBy(phrases, (phrase) => Math.round(phrase.left))]
    .filter(([x, all]) => all.length >= 2 && x > left + 10 * PROBE)
    .sort((a, b) => b[1].length - a[1].length).slice(0, MAX_EDGES).map(([x]) => x);
}

/** Whether lines are full, and go on with the sentence of the line above. */
function isProse(lines: readonly Phrase[][]): boolean {
  const width = widthOf(boxAround(lines.flat()));
  return lines.length >= 5 &&
    shareOf(lines, (line) => line[0].text.length > 20 && widthOf(boxAround(line)) > 0.75 * width) >
      0.6 &&
    shareOf(lines, ([{ text }]) => /^\p{Ll}/u.test(text)) > 0.5;
}

/** The share of the shorter side's lines that have a line of the other at just their height. */
function levelShare(sides: readonly Phrase[][]): number {
  const [few, many] = sides.map((side) => new Set(side.map(({ baseline }) => Math.round(baseline))))
    .sort((a, b) => a.size - b.size);
  return shareOf([...few], (y) => many.has(y) || many.has(y - 1) || many.has(y + 1));
}

/** Whether two sides are the columns of a table, which some programs draw one after the other. */
function isTable(sides: readonly Phrase[][], x: number, rules: Rules): boolean {
  const isWholeTable = (side: Phrase[]) =>
    shareOf(byBaseline(side), (line) => line.length > 1) > 0.5 &&
    side.every((phrase, i) => i === 0 || phrase.bottom > side[i - 1].top);
  if (levelShare(sides) < 0.9 || sides.every(isWholeTable)) return false;
  const { top, bottom } = boxAround(sides.flat());
  const [left] = sides.map(boxAround).sort((a, b) => a.left - b.left);
  const isBoxed = rules.uprightAt(middleOf(left), left.right, x + PROBE).length > 0 &&
    rules.levelIn(top - 20, bottom + 20, x + PROBE).length >= 2;
  return isBoxed || sides.some((side) => shareOf(side, isFigure) > 0.3);
}

/** Looks at phrases of which none crosses `x`. */
function gutterIn(run: readonly Phrase[], x: number, rules: Rules): Gutter | undefined {
  const isRight = ({ left }: Phrase) => left >= x;
  const inOrder = run.toSorted((a, b) => a.order - b.order);
  const drawn = runsOf(inOrder, (a, b) => isRight(a) !== isRight(b));
  const heightsOf = (sides: Phrase[][]) =>
    sides.map((side) => byBaseline(side).length).sort((a, b) => a - b);
  let best: Gutter | undefined;
  for (let index = 1; index < drawn.length; index++) {
    const sides = [drawn[index - 1], drawn[index]];
    const [a, b] = sides.map(boxAround);
    if (Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) < 1.5 * sides[0][0].size) continue;
    const [height, taller] = heightsOf(sides);
    const isMost = sides[0].length + sides[1].length >= 0.7 * run.length;
    const isLong = height >= LONG_COLUMN && (isMost || sides.every((side) =>
          side.length < 2 * taller
        )) ||
      isMost && (height >= 3 || taller >= LONG_COLUMN);
    if (!isLong || height <= (best?.height ?? 0) || isTable(sides, x, rules)) continue;
    const isRightToLeft = shareOf(sides[0], ({ text }) => RIGHT_TO_LEFT.test(text)) > 0.5;
    best = { x, ...boxAround([a, b]), isRightFirst: isRightToLeft && isRight(sides[0][0]), height };
  }
  if (best || run.length < 10) return best;
  const sides = [inOrder.filter((one) => !isRight(one)), inOrder.filter(isRight)];
  const [box, [height]] = [boxAround(run), heightsOf(sides)];
  // A panel is drawn at one go, and its lines do not keep to those beside it.
  const isPanel = height >= LONG_COLUMN &&
    drawn.some((part) => part.length > 0.7 * sides[Number(isRight(part[0]))].length) &&
    levelShare(sides) < 0.6;
  // A few programs draw two columns of text a line of each at a time.
  const isText = drawn.length > 1.8 * height && sides.map(byBaseline).every(isProse) &&
    rules.levelIn(box.top, box.bottom, x).length < 3;
  return isPanel || isText ? { x, ...box, isRightFirst: false, height } : undefined;
}

function findGutter(phrases: readonly Phrase[], rules: Rules, meter: Meter): Gutter | undefined {
  const rows = byBaseline(phrases);
  let best: Gutter | undefined;
  for (const edge of edgesOf(phrases)) {
    meter.spend(STEPS_PER_PHRASE * phrases.length);
    const x = edge - PROBE;
    const crosses = (row: Phrase[]) => row.some(({ left, right }) => left < x && right > x);
    for (const run of runsOf(rows, (above, row) => crosses(above) || crosses(row))) {
      const gutter = run.length > 2 ? gutterIn(run.flat(), x, rules) : undefined;
      if (gutter && gutter.height > (best?.height ?? 0)) best = gutter;
    }
  }
  return best;
}

function split(phrases: Phrase[], rules: Rules, meter: Meter, depth = 0): Phrase[][] {
  const gutter = depth < MAX_DEPTH && findGutter(phrases, rules, meter);
  if (!gutter) return [phrases];
  const { x, top, bottom, isRightFirst } = gutter;
  const placeOf = (phrase: Phrase) =>
    middleOf(phrase) < top
      ? 0
      : middleOf(phrase) > bottom
      ? 3
      : phrase.left >= x === isRightFirst
      ? 1
      : 2;
  return [...Map.groupBy(phrases, placeOf)].sort(([a], [b]) => a - b)
    .flatMap(([, part]) => split(part, rules, meter, depth + 1));
}

/** A page's header and footer are known by their places, and by being drawn apart from the lines beside them. */
export function regionsOf(phrases: Phrase[], page: Box, rules: Rules, meter: Meter): Phrase[][] {
  const rows = byBaseline(phrases);
  if (rows.length < 4) return split(phrases, rules, meter);
  const reach = MARGIN * (page.bottom - page.top);
  const [top, bottom] = [rows[0], rows.at(-1)!];
  const [first, second, last] = [top, rows[1], bottom].map((row) => row[0].order);
  const beforeLast = rows.at(-2)![0].order;
  const isPair = Math.abs(first - last) <= top.length + bottom.length;
  const header = top[0].baseline < page.top + reach && (isPair || first > beforeLast) ? top : [];
  const footer = bottom[0].baseline > page.bottom - reach && (isPair || last < second)
    ? bottom
    : [];
  const body = rows.filter((row) => row !== header && row !== footer).flat();
  return [header, ...split(body, rules, meter), footer].filter(({ length }) => length > 0);
}
