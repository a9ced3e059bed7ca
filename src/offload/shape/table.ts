// CSV and TSV, as exports and spreadsheets write them.
import { BIGINT_NOTE, counted, type Description, fitList, quoted } from "./fit.ts";
import { Column, kindOf } from "./table_column.ts";
import { type Dialect, findDialects, isBlank, readRows, type Row } from "./table_rows.ts";

const TOTAL_LABEL = /^(?:(?:grand |sub)?totals?|sum|summe|gesamt|合計)(?![\p{L}\d])/iu;

/** Where the table starts, and whether its first row names the columns. */
interface Start {
  row: Row;
  header: "certain" | "assumed" | "none";
}

function columnsOf(rows: readonly Row[], width: number): Column[] {
  const columns = Array.from({ length: width }, () => new Column());
  for (const { cells } of rows) columns.forEach((column, i) => column.add(cells[i] ?? ""));
  return columns;
}

const filled = ({ cells }: Row) => cells.filter(Boolean).length;
const isText = (cell: string) => cell !== "" && kindOf(cell) === "text";
const hasValues = ({ cells }: Row) => cells.some((cell) => cell !== "" && !isText(cell));

/** The index of the first row that is no title. */
function skipTitles({ sample, width }: Dialect): number {
  // A spreadsheet pads a title with delimiters, so its width alone does not give it away.
  const isTitle = (row: Row) =>
    row.width !== width || filled(row) <= row.cells.length / 3 ||
    (filled(row) === 1 && row.cells[0] !== "");
  return Math.max(0, sample.findIndex((row) => !isTitle(row)));
}

/** `name,2025,2026` heads a table, although it looks like data. */
function listsYears({ cells }: Row): boolean {
  const years = cells.filter((cell) => cell && kindOf(cell) !== "text").map(Number);
  const [first, second] = years;
  return first >= 1900 && first <= 2100 && Math.abs(second - first) === 1 &&
    years.every((year, i) => year === first + i * (second - first));
}

function findStart(dialect: Dialect): Start {
  const { sample, width } = dialect;
  const index = skipTitles(dialect);
  const [above, first] = [sample[index - 1], sample[index]];
  const columns = columnsOf(sample.slice(index + 1), first.cells.length);
  const namesTypedColumns = ({ cells }: Row) =>
    cells.some((cell, i) => columns[i]?.isTyped && isText(cell));

  // When the last row before the data is fuller than `first`, or set apart, `first` is a title too.
  const following = sample.slice(index + 1, index + 5);
  const dataAt = following.findIndex((row) => row.width === width && hasValues(row));
  const below = following.slice(0, Math.max(0, dataAt)).findLast((row, i) =>
    row.width === width && row.cells.every(isText) &&
    (filled(row) > filled(first) || row.line > first.line + i + 1)
  );
  // A header can be narrower than its rows, as when each row ends in a delimiter.
  const narrower = above && filled(above) > width / 2 ? above : undefined;
  const header = [below, first, narrower].find((row) => row && namesTypedColumns(row));
  if (header) return { row: header, header: "certain" };
  return { row: first, header: hasValues(first) && !listsYears(first) ? "none" : "assumed" };
}

/** Sentences, logs and code can have one comma or semicolon on every line, too. */
function isPlausible({ width, sample, regularity, delimiter }: Dialect, start: Start): boolean {
  const { cells } = start.row;
  if (start.header === "certain" || (delimiter === "\t" && cells[0] !== "")) return true;
  const splitsMilliseconds = /\d\d:\d\d,\d{3}[^,\d]/.test(cells.join(delimiter));
  if (regularity < 0.8 || splitsMilliseconds) return false;
  if (columnsOf(sample, cells.length).some(({ isTyped }) => isTyped)) return true;
  const isName = (cell: string) => cell.split(" ", 5).length < 5 && !/[.!?:=({]$/.test(cell);
  return cells.every(isName) && (width > 2 || cells.every(Boolean));
}

/** Counts the rows of one irregular kind, and remembers where the first is. */
class Tally {
  count = 0;
  #line = 0;

  add({ line }: Row): void {
    if (this.count++ === 0) this.#line = line;
  }

  note(what: string): string[] {
    return this.count > 0
      ? [`${counted(this.count, "row")} ${what}, first at line ${this.#line}`]
      : [];
  }
}

function survey(text: string, { delimiter, width }: Dialect, start: Start) {
  const columns = columnsOf([], start.row.cells.length);
  const [blank, lone, ragged, repeated, unclosed] = Array.from({ length: 5 }, () => new Tally());
  const hasHeader = start.header !== "none";
  let [rows, isQuoted, needsParser] = [0, false, false];
  let last = start.row;
  for (const row of readRows(text, delimiter)) {
    if (row.line < start.row.line) continue;
    isQuoted ||= row.isQuoted;
    needsParser ||= row.needsParser;
    if (row.isUnclosed) unclosed.add(row);
    if (hasHeader && row.line === start.row.line) continue;
    if (isBlank(row)) blank.add(row);
    else if (row.width === 1) lone.add(row);
    else if (hasHeader && row.cells.every((cell, i) => cell === start.row.cells[i])) {
      repeated.add(row);
    } else {
      rows++;
      last = row;
      if (row.width !== width) ragged.add(row);
      // A row whose cells have shifted says nothing about the columns.
      const isAligned = row.width === width || row.width <= start.row.width;
      if (isAligned) columns.forEach((column, i) => column.add(row.cells[i] ?? ""));
    }
  }
  const label = last.cells.find(Boolean) ?? "";
  const notes = [
    ...blank.note("blank (not counted)"),
    ...lone.note("with no delimiter (not counted)"),
    ...repeated.note("repeating the header (not counted)"),
    ...ragged.note(`without ${width} fields`),
    ...unclosed.note("with an unclosed quote"),
  ];
  if (start.row.width !== width) {
    notes.push(`The header has ${start.row.width} fields, rows ${width}`);
  }
  if (TOTAL_LABEL.test(label)) notes.push(`The last row, ${quoted(label)}, may be a total`);
  if (needsParser) {
    notes.push("Quoted fields hold delimiters, quotes or newlines: use a CSV parser");
  } else if (isQuoted) notes.push("Some fields are in quotes");
  return { columns, rows, notes };
}

function describeStart({ row, header }: Start): string {
  const place = {
    certain: `header on line ${row.line}`,
    assumed: `header assumed on line ${row.line}`,
    none: `probably no header (line ${row.line} looks like data)`,
  }[header];
  return row.line > 1 ? `${place}, skip ${counted(row.line - 1, "line")} above it` : place;
}

/** Describes delimited text. `needsHeader` takes only a table whose header is certain. */
export function describeTable(text: string, needsHeader: boolean): Description | undefined {
  const [best, rival] = findDialects(text)
    .map((dialect) => ({ dialect, start: findStart(dialect) }))
    .filter(({ dialect, start }) =>
      needsHeader ? start.header === "certain" : isPlausible(dialect, start)
    );
  if (!best) return undefined;
  const { dialect, start } = best;
  const { columns, rows, notes } = survey(text, dialect, start);
  const heading = `${dialect.delimiter === "\t" ? "TSV" : "CSV"}, delimiter ` +
    `${quoted(dialect.delimiter)}, ${counted(rows, "row")}, ${describeStart(start)}`;
  const types = columns.map((column) => column.describe(dialect.delimiter === ","));
  const entries = types.map((type, i) => {
    const name = start.row.cells[i];
    if (start.header === "none") return `$${i + 1}: ${type}`;
    return `${/^[\p{L}\d_]{1,60}$/u.test(name) ? name : quoted(name)}: ${type}`;
  });
  const names = start.header === "none" ? [] : start.row.cells.filter(Boolean);
  const twice = names.find((name, i) => names.indexOf(name) < i);
  if (twice) notes.push(`Several columns are named ${quoted(twice)}`);
  if (types.some((type) => type.includes("bigint"))) notes.push(BIGINT_NOTE);
  if (rival?.start.header === start.header && rival.start.row.line === start.row.line) {
    notes.push(`Ambiguous: the delimiter could also be ${quoted(rival.dialect.delimiter)}`);
  }

  return (length) => {
    const room = length - [heading, ...notes].join("\n").length - 2;
    const list = fitList(entries, room, { separator: "; ", total: start.row.width });
    return [heading, list, ...notes].join("\n");
  };
}
