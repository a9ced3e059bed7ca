// Where a grid's data begins, and what its columns are called.
import { FormatError } from "../io/errors.ts";
import { charge } from "../io/meter.ts";
import type { Note, ReadContext, TableLayout } from "../table/types.ts";
import { counted, listed, quoted } from "../table/wording.ts";
import { STEPS_PER_PARSE } from "../values/local.ts";
import { isUnit } from "../values/local_numbers.ts";
import type { Grid } from "./cells.ts";
import { findStart, isComment, namesColumns, rowsBelow } from "./header.ts";
import { columnForms, type Form, hasValues, type Row, sampleRows, wordCount } from "./row.ts";
import { suspectNames } from "./suspects.ts";

export interface Layout extends TableLayout {
  /** As the file has them, so some may be empty or the same. */
  names: string[];
  /** The rows that give the names. */
  headerRows: Row[];
  /** The first line that may hold data. */
  firstLine: number;
  /** What the first rows of data hold in each column. */
  forms: (Form | undefined)[];
  /** The most words that those rows have in each column. */
  words: number[];
  notes: Note[];
  doubts: string[];
}

const MAX_HEADER_ROWS = 4;

const hasRepeats = (names: readonly string[]) =>
  new Set(names.filter(Boolean)).size < names.filter(Boolean).length;

/** Whether a row has a name for each cell of the one below, as when long names are wrapped. */
const covers = (above: Row, { texts }: Row) =>
  above.texts.length === texts.length && above.filled === texts.length;

/** pandas puts the name of the index in a row of its own, below columns of several levels. */
const isIndexName = ({ filled, forms }: Row) => filled === 1 && forms[0] === "word";

/** The lowest name in each column. Those above are put in front only if they are needed. */
function joinNames(rows: readonly Row[]): string[] {
  const width = Math.max(0, ...rows.map(({ texts }) => texts.length));
  const paths: string[][] = [];
  let groups: string[] = [];
  for (let column = 0; column < width; column++) {
    const own = rows.map(({ texts }) => texts[column] ?? "");
    const [top, bottom] = [own.findIndex(Boolean), own.findLastIndex(Boolean)];
    // A group's name is written once, above its first column.
    const path = own.map((name, level) => level < top ? groups[level] ?? "" : name);
    groups = path.slice(0, Math.max(0, bottom));
    paths.push([...new Set(path.filter(Boolean))]);
  }
  if (rows.length > 2 && isIndexName(rows.at(-1)!)) paths[0] = [rows.at(-1)!.texts[0]];
  const lowest = paths.map((path) => path.at(-1) ?? "");
  const isWrapped = rows.length === 2 && covers(rows[0], rows[1]) && !hasRepeats(rows[0].texts);
  return isWrapped || hasRepeats(lowest) ? paths.map((path) => path.join(" ")) : lowest;
}

const UNIT = /^(?:[[(].*[\])]|[-–—]|in .{1,12}|\S{0,6}[/%°²³µ]\S{0,6}|[\p{Sc}#]\S{0,4})$/u;

function isUnitsRow(row: Row, below: readonly Row[]): boolean {
  const forms = columnForms(below);
  if (!forms.some((form, column) => form && row.texts[column])) return false;
  // Any short word will do, where several stand over values and nothing else is in the row.
  const isWordOverValues = (text: string, column: number) =>
    row.forms[column] === "word" && forms[column] && /^\D{1,12}$/.test(text);
  if (row.filled > 1 && row.texts.every((text, i) => !text || isWordOverValues(text, i))) {
    if (row.texts.some((text, column) => !text && below[0].texts[column])) return true;
  }
  return row.texts.every((text, column) => {
    if (text === "" || /^[-–—]$/.test(text)) return true;
    if (row.forms[column] !== "word") return false;
    if (!forms[column]) return /^(?:[[(].*[\])]|units?:?)$/i.test(text);
    return isUnit(text) || UNIT.test(text) || /^(?:[YMDHhms]{1,4}[-/.: ]?){2,}$/i.test(text);
  });
}

/** Words over columns that hold nothing but values are no row of data, given a second sign. */
function isSecondLine(above: Row, { texts, forms }: Row, rest: readonly Row[]): boolean {
  const hasIndexName = rest.length > 0 && isIndexName(rest[0]);
  const below = rest.slice(Number(hasIndexName));
  const typed = columnForms(below).map((form, column) =>
    form && below.every((row) => row.forms[column] !== "word")
  );
  const count = typed.filter(Boolean).length;
  if (count === 0 || forms.some((form) => form !== "word")) return false;
  // A name that was merged over both rows is in each.
  const isMerged = texts.some((text, column) => text === above.texts[column]) &&
    texts.some((text, column) => text !== above.texts[column]);
  return isMerged || (hasIndexName && typed[0] === true) ||
    (count > 1 && below.length > 1 && !hasRepeats(texts));
}

/** Whether `row` fills the gaps in the names so far, tells their repeats apart, or ends them. */
function continuesHeader(header: readonly Row[], row: Row, below: readonly Row[]): boolean {
  const names = joinNames(header);
  const gaps = row.texts.map((text, column) => text !== "" && !names[column]);
  const gapCount = gaps.filter(Boolean).length;
  if (header.length > 1 && gapCount === row.filled) return !hasValues(row);
  if (header.length > 1 && isIndexName(row)) return namesColumns(row, below);
  if (header.length === 1 && covers(header[0], row) && isSecondLine(header[0], row, below)) {
    return true;
  }
  const isCornerOnly = gapCount === 1 && gaps[row.first] && header.at(-1)!.filled > 1;
  const isNeeded = (gapCount > 0 && !isCornerOnly) ||
    names.some((name, column) => name && name === names[column + 1]);
  const used = (column: number) => below.some(({ texts }) => texts[column]);
  return isNeeded && gaps.every((isGap, column) => !isGap || used(column)) &&
    namesColumns(row, below);
}

/** The indexes of the first and the last row of the header that has `start` in it. */
function extendHeader(sample: readonly Row[], start: number): [number, number] {
  let [first, last] = [start, start];
  const header = () => sample.slice(first, last + 1);
  const hasRoom = () => last - first + 1 < MAX_HEADER_ROWS;
  while (hasRoom() && first > 0 && !sample[first].isApart) {
    const [names, above] = [joinNames(header()), sample[first - 1]];
    const isTitle = isComment(above) || above.texts.findLastIndex(Boolean) >= names.length ||
      (above.filled === 1 && above.first <= sample[start].first);
    const fillsGap = above.texts.some((text, column) => text && !names[column]);
    if (isTitle || !(fillsGap || hasRepeats(names))) break;
    first--;
  }
  for (let row; hasRoom() && (row = sample[last + 1]) && !row.isApart; last++) {
    const below = rowsBelow(sample, last + 1);
    const names = joinNames(header());
    const { texts, first: left } = row;
    const namesMore = texts.some((text, column) => column > left && text && !names[column]);
    const isOnlyUnits = !hasRepeats(names) && !namesMore && isUnitsRow(row, below);
    if (isOnlyUnits || !continuesHeader(header(), row, below)) break;
  }
  return [first, last];
}

/** The rows of the sample that are the header, from `first` up to `end`. There may be none. */
function findHeader(
  sample: readonly Row[],
  { headerLines = [] }: Grid,
  { raw, header }: ReadContext["options"],
): { first: number; end: number; header: Layout["header"] } {
  if (header === 0) return { first: 0, end: 0, header: "none" };
  if (header || raw) return { first: 0, end: 1, header: "certain" };
  const isMarked = ({ line }: Row) => headerLines.includes(line);
  if (sample.some(isMarked)) {
    const [first, last] = [sample.findIndex(isMarked), sample.findLastIndex(isMarked)];
    return { first, end: last + 1, header: "certain" };
  }
  const start = findStart(sample);
  const [first, last] = extendHeader(sample, start);
  const isCertain = last > start || namesColumns(sample[start], rowsBelow(sample, start));
  // A header has no values, and has names for the columns that do.
  const isData = hasValues(sample[start]) || columnForms(rowsBelow(sample, start)).some(Boolean);
  if (!isCertain && isData) return { first: start, end: start, header: "none" };
  return { first, end: last + 1, header: isCertain ? "certain" : "assumed" };
}

export async function findLayout(grid: Grid, { meter, options }: ReadContext): Promise<Layout> {
  const { place } = grid;
  const sample = await sampleRows(grid, meter, { from: options.header, to: options.lastLine });
  if (options.header && sample[0]?.line !== options.header) {
    throw new FormatError(`--header ${options.header}: that ${place} is blank, or past the end`);
  }
  if (sample.length === 0) throw new FormatError("there is no table, since every cell is empty");
  const { first, end, header } = findHeader(sample, grid, options);
  const headerRows = sample.slice(first, end);
  const { line } = sample[first];
  const notes: string[] = [];
  if (first > 0) {
    const title = quoted(sample[0].texts[sample[0].first]);
    notes.push(`skipped ${counted(line - 1, place)} above the table, from ${title} on`);
  }
  if (headerRows.length > 1) {
    notes.push(`took the names from ${place}s ${line} to ${headerRows.at(-1)!.line}`);
  }
  if (header === "none" && options.header !== 0) {
    notes.push(`found no header: ${place} ${line} looks like data (or pass --header ${line})`);
  }
  const afterHeader = header === "none" ? line : headerRows.at(-1)!.line + 1;
  let firstLine = Math.max(afterHeader, options.firstLine ?? 0);
  let body = sample.slice(end).filter((row) => row.line >= firstLine);
  const maySkip = header !== "none" && !options.raw && !grid.isTidy;
  if (maySkip && body.length > 1 && isUnitsRow(body[0], rowsBelow(body, 0))) {
    const units = listed(body[0].texts.filter(Boolean));
    notes.push(`skipped the units at ${place} ${body[0].line}: ${units}`);
    [firstLine, body] = [body[0].line + 1, body.slice(1)];
  }
  const isSettled = options.header !== undefined || options.firstLine !== undefined;
  const suspects = maySkip && !isSettled ? suspectNames(body, place) : [];
  const names = header === "none" ? sample[first].texts.map(() => "") : joinNames(headerRows);
  const full = body.filter(({ filled }) => filled > 1);
  const words = names.map((_, i) => Math.max(...full.map(({ texts }) => wordCount(texts[i]))));
  // With two columns of text, nothing tells a title from a header that leaves one name out.
  const above = sample[first - 1];
  const isUnsure = header === "assumed" && first === 1 && !sample[first].isApart &&
    sample[first].filled === 2 && above.texts.length === 2 && !isComment(above);
  const doubts = !isUnsure ? [] : [
    `${place} ${above.line} may be a title or the header. Pass --header ${line} or --header ${above.line}`,
  ];
  await charge(meter, STEPS_PER_PARSE * sample.length * names.length);
  return {
    header,
    line,
    names,
    headerRows,
    firstLine,
    forms: columnForms(body),
    words,
    notes: [...notes.map((text) => ({ text })), ...suspects],
    doubts,
  };
}
