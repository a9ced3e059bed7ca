// Finds the tables among the lines of a region.
import type { Meter } from "../io/meter.ts";
import { columnsOf, entriesOf, isAligned, touched } from "./columns.ts";
import { isFigure, joinPhrases, type Line, type Phrase } from "./lines.ts";
import { type Box, boxAround, runsOf, shareOf, widthOf } from "./page.ts";
import type { Rules } from "./rules.ts";

export interface Section {
  lines: Line[];
  isTable: boolean;
}

export const BULLET = /^[•◦▪▫■□●○‣⁃∙·◆❖➢➔✓*–—\ue000-\uf8ff\ufffd-]$/;
export const ENUMERATOR =
  /^(?:\(?(?:\d{1,3}|[a-zA-Z]|[ivx]{2,5}|[IVX]{2,5})\)|(?:\d{1,3}|[a-zA-Z]|[ivx]{2,5}|[IVX]{2,5})\.)$/;
const PAGE_NUMBER = /^(?:Page|Seite|Página|Pagina) \d+(?: ?(?:of|von|de|sur|di|\/) ?\d+)?$/i;
export const LEADER = /(?:\. ?){5}/;

/** Distances between baselines, as multiples of the font's size. */
const MAX_PITCH = 3.6;
const LOOSE_PITCH = 1.8;
const MAX_LONE_LINES = 12;
/** More phrases than this in a line are a drawing's labels. */
const MAX_COLUMNS = 200;
const STEPS_PER_CELL = 60;

/** A currency sign is often set apart from its amount. */
function withAmountsJoined(line: Line): Line {
  const phrases: Phrase[] = [];
  for (const phrase of line.phrases) {
    const isSigned = /^\p{Sc}$/u.test(phrases.at(-1)?.text ?? "") &&
      (isFigure(phrase) || /^[–—-]$/.test(phrase.text));
    phrases.push(isSigned ? joinPhrases(phrases.pop()!, phrase) : phrase);
  }
  return { ...line, phrases };
}

/** Whether a line has cells, rather than a list's marker, an entry of the contents or a page number. */
function hasCells({ phrases }: Line): boolean {
  const [{ text }, last] = [phrases[0], phrases.at(-1)!];
  if (phrases.length < 2 || phrases.length > MAX_COLUMNS) return false;
  if (
    BULLET.test(text) && !isFigure(last) ||
    phrases.length === 2 && (text === "o" || ENUMERATOR.test(text))
  ) {
    return false;
  }
  const isContents = /(?:^|[ .])(?:\d{1,4}|[ivx]+)$/.test(last.text) &&
    phrases.slice(-2).some(({ text }) => LEADER.test(text));
  return !isContents && !phrases.some(({ text }) => PAGE_NUMBER.test(text));
}

/** Whether each of a line's phrases stands under one of another's. */
function fits({ phrases, size }: Line, above: Line): boolean {
  const places = phrases.map((phrase) => touched(above.phrases, phrase));
  return places.every((one, i) =>
    one.length < 2 && (one.length === 0 || one[0] !== places[i - 1]?.[0])
  ) &&
    shareOf(
        phrases,
        (phrase, i) => places[i].some((at) => isAligned(phrase, above.phrases[at], size)),
      ) > 0.5;
}

export const fullestOf = (lines: readonly Line[]): Line =>
  lines.reduce((a, b) => b.phrases.length >= a.phrases.length ? b : a);

const figuresIn = ({ phrases }: Line) => phrases.filter(isFigure).length;

/** Whether a lone phrase below a table goes on with one of its cells, or is a row with one cell. */
function isPartOfLastRows(line: Line, lines: readonly Line[], fullest: Line): boolean {
  const [[phrase], last] = [line.phrases, lines.at(-1)!];
  const pitch = line.baseline - last.baseline;
  const isInFirstColumn = phrase.left < fullest.phrases[0].right;
  if (lines.some(({ phrases }) => phrases.at(-1)!.order > phrase.order)) {
    return pitch < 2 * line.size;
  }
  if (!isInFirstColumn && pitch < 1.7 * line.size) {
    return phrase.left < fullest.right + 5 * line.size;
  }
  const keepsPitch = lines.some((one, i) =>
    i > 0 && Math.abs(one.baseline - lines[i - 1].baseline - pitch) < 0.9
  );
  return keepsPitch && phrase.right < fullest.phrases[1].left &&
    isAligned(phrase, fullest.phrases[0], line.size) &&
    phrase.size === fullest.phrases[0].size;
}

/** Where the table that may start at `start` ends. */
function endOfRun(lines: readonly Line[], start: number): number {
  const pitchAt = (at: number) => lines[at] ? lines[at].baseline - lines[at - 1].baseline : 0;
  let end = start + 1;
  // The widest step between two of its lines. At first, the next few steps stand in.
  let usual = Math.max(pitchAt(start + 2), pitchAt(start + 3), 0);
  for (let at = end; at < lines.length && at - end < MAX_LONE_LINES; at++) {
    const recent = lines.slice(Math.max(start, end - MAX_LONE_LINES), end);
    const [line, above, pitch] = [lines[at], fullestOf(recent), pitchAt(at)];
    if (pitch > MAX_PITCH * above.size || line.size > 1.3 * above.size) break;
    const isApart = pitch > LOOSE_PITCH * above.size && pitch > 1.3 * usual;
    const isWide = touched(above.phrases, line).length > 1 && widthOf(line) > 0.6 * widthOf(above);
    if (hasCells(line)) {
      const hasTitle = lines.slice(end, at).some(({ left }) => left < above.phrases[0].right);
      const isNewHeader = figuresIn(line) === 0 && 2 * figuresIn(above) >= above.phrases.length &&
        line.phrases.length >= above.phrases.length - 1 && figuresIn(lines[at + 1] ?? line) > 0;
      const isUnderHeader = recent.filter(hasCells).length === 1 &&
        line.phrases.length === above.phrases.length;
      const isAlike = isUnderHeader || recent.some((row) => fits(line, row));
      if ((isApart || hasTitle) && (isNewHeader || !isAlike && (isApart || end > start + 1))) break;
    } else if (line.phrases.length > 1 || isWide) break;
    else if (at > end || !isPartOfLastRows(line, recent, above)) continue;
    for (; end <= at; end++) usual = Math.max(end === start + 1 ? 0 : usual, pitchAt(end));
  }
  return end;
}

/** Whether lines are in columns by design, and not by the chance of wide spaces. */
function isTabular(lines: readonly Line[], rules: Rules): boolean {
  const count = lines.filter(hasCells).length;
  if (count < 2) return false;
  const columns = columnsOf(lines, rules);
  const entries = entriesOf(lines, columns, rules).flat();
  const tidy = [
    ...Map.groupBy(entries.filter((one) => one.first === one.last), (one) => one.first).values(),
  ]
    .map((all) => all.map(({ phrases }) => ({ ...boxAround(phrases), text: phrases[0].text })))
    .filter((cells) =>
      cells.length > 1 &&
      shareOf(cells.slice(1), (cell, i) =>
          isAligned(cell, cells[i], lines[0].size) || isFigure(cell)) >= 0.5
    );
  const isWide = columns.every((column, i) =>
    i === 0 || column.left - columns[i - 1].right > lines[0].size
  );
  const hasFigures = tidy.slice(1).some((cells) => cells.some(isFigure));
  return tidy.length >= Math.max(2, columns.length / 2) &&
    shareOf(entries, ({ first, last }) => first !== last) < 0.3 &&
    (count > 2 || hasFigures || isWide && columns.length > 2);
}

/** The heights that the rules between a table's columns span. */
function boxedRanges(lines: readonly Line[], rules: Rules): Box[] {
  const walls = new Set(
    lines.flatMap((line) =>
      rules.uprightAt(line.baseline - 2, line.phrases[0].right - 1, line.phrases.at(-1)!.left + 1)
    ),
  );
  const ranges: Box[] = [];
  for (const wall of [...walls].sort((a, b) => a.top - b.top)) {
    const joins = ranges.length > 0 && wall.top < ranges.at(-1)!.bottom + 3;
    ranges.push(joins ? boxAround([ranges.pop()!, wall]) : wall);
  }
  const crossed = ranges.filter(({ top, bottom, left }) =>
    rules.levelIn(top - 3, bottom + 3, left + 2).length > 0
  );
  // A row that is one cell has only the table's outer rules, and a rule above and below.
  return runsOf(crossed, (a, b) =>
    b.top - a.bottom > 5 * lines[0].size ||
    !rules.uprightAt((a.bottom + b.top) / 2).some((wall) =>
      wall.top < a.bottom - 3 && wall.bottom > b.top + 3 &&
      rules.levelIn(a.bottom - 3, a.bottom + 3).some(({ left }) => Math.abs(left - wall.left) < 3)
    )).map(boxAround);
}

/** Takes the first lines of cells that are taller than the rest of the first row, or that began on the page before. */
function takeLeadingLines(sections: Section[], table: Line[]): void {
  const [{ lines }, { phrases }] = [sections.at(-1)!, fullestOf(table)];
  for (let line; (line = lines.at(-1)) && line.phrases.length === 1; table.unshift(lines.pop()!)) {
    const isNear = table[0].baseline - line.baseline < 2.2 * line.size &&
      line.size < 1.1 * table[0].size;
    const isInColumn = line.left > phrases[0].right && touched(phrases, line).length <= 1 &&
      table.slice(0, 8).some((row) => row.phrases.some((one) => isAligned(one, line!, line!.size)));
    const isOverGroup = line.left > phrases[0].right &&
      table[0].baseline - line.baseline < 1.7 * line.size &&
      line.right < phrases.at(-1)!.right + line.size;
    if (!isNear || !(isInColumn || isOverGroup)) break;
  }
  if (lines.length === 0) sections.pop();
}

function unboxedSections(
  lines: readonly Line[],
  rules: Rules,
  meter: Meter,
): Section[] {
  const sections: Section[] = [];
  for (let at = 0; at < lines.length;) {
    const end = hasCells(lines[at]) ? endOfRun(lines, at) : at + 1;
    const run = lines.slice(at, end);
    meter.spend(STEPS_PER_CELL * run.length * fullestOf(run).phrases.length ** 2);
    const isTable = isTabular(run, rules);
    if (isTable && sections.at(-1)?.isTable === false) {
      takeLeadingLines(sections, run);
    }
    if (!isTable && sections.at(-1)?.isTable === false) sections.at(-1)!.lines.push(...run);
    else sections.push({ lines: run, isTable });
    at = end;
  }
  return sections;
}

export function sectionsOf(
  given: readonly Line[],
  rules: Rules,
  meter: Meter,
): Section[] {
  const lines = given.map(withAmountsJoined);
  const ranges = boxedRanges(lines, rules);
  const rangeOf = ({ baseline }: Line) =>
    ranges.find(({ top, bottom }) => baseline - 2 > top && baseline - 2 < bottom);
  meter.spend(10 * lines.length * ranges.length);
  return runsOf(lines, (a, b) => rangeOf(a) !== rangeOf(b)).flatMap((run) => {
    const width = fullestOf(run).phrases.length;
    meter.spend(STEPS_PER_CELL * run.length * width ** 2);
    const isGrid = rangeOf(run[0]) && width <= MAX_COLUMNS &&
      run.filter(({ phrases }) => phrases.length > 1).length > 1;
    return isGrid ? [{ lines: run, isTable: true }] : unboxedSections(run, rules, meter);
  });
}
