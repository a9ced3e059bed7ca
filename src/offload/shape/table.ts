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

function findStart({ sample, width }: Dialect): Start {
  const filled = (row: Row) => row.cells.filter(Boolean).length;
  // A spreadsheet pads a title with delimiters, so its width alone does not give it away.
  const isTitle = (row: Row) =>
    row.width !== width || filled(row) <= row.cells.length / 3 ||
    (filled(row) === 1 && row.cells[0] !== "");
  const first = Math.max(0, sample.findIndex((row) => !isTitle(row)));
  const columns = columnsOf(sample.slice(first + 1), sample[first].cells.length);
  const namesTypedColumns = (row: Row) =>
    row.cells.some((cell, i) => cell && columns[i]?.isTyped && kindOf(cell) === "text");

  // Look no further than the titles. The nearest row above may be a header of another width.
  const above = sample[first - 1];
  const next = sample.slice(first, first + 4).findLast((row, i) =>
    i === 0 || row.cells.every((cell) => cell && kindOf(cell) === "text") &&
      filled(row) > filled(sample[first])
  )!;
  if (namesTypedColumns(next)) return { row: next, header: "certain" };
  if (above && filled(above) > width / 2 && namesTypedColumns(above)) {
    return { row: above, header: "certain" };
  }
  const row = sample[first];
  const hasData = row.cells.some((cell) => cell && kindOf(cell) !== "text");
  return { row, header: hasData ? "none" : "assumed" };
}

/** Sentences, logs and code can have one comma or semicolon on every line, too. */
function isPlausible({ width, sample, regularity, delimiter }: Dialect, start: Start): boolean {
  if (delimiter === "\t" && start.row.cells[0] !== "") return true;
  if (start.header === "certain") return true;
  if (regularity < 0.8) return false;
  if (columnsOf(sample, start.row.cells.length).some(({ isTyped }) => isTyped)) return true;
  const isName = (cell: string) => cell.split(" ", 5).length < 5 && !/[.!?:=({]$/.test(cell);
  return start.row.cells.every(isName) && (width > 2 || start.row.cells.every(Boolean));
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

/** The end of the Markdown code block that some tools put their data in. */
function isFence({ cells, width }: Row): boolean {
  return width === 1 && cells[0] === "```";
}

function survey(text: string, { delimiter, width }: Dialect, start: Start) {
  const columns = columnsOf([], start.row.cells.length);
  const [blank, ragged, repeated, unclosed] = Array.from({ length: 4 }, () => new Tally());
  const hasHeader = start.header !== "none";
  let [rows, isQuoted, needsParser] = [0, false, false];
  let last = start.row;
  for (const row of readRows(text, delimiter)) {
    if (row.line < start.row.line || isFence(row)) continue;
    isQuoted ||= row.isQuoted;
    needsParser ||= row.needsParser;
    if (row.isUnclosed) unclosed.add(row);
    if (hasHeader && row.line === start.row.line) continue;
    if (isBlank(row)) blank.add(row);
    else if (hasHeader && row.cells.every((cell, i) => cell === start.row.cells[i])) {
      repeated.add(row);
    } else {
      rows++;
      last = row;
      if (row.width !== width) ragged.add(row);
      else columns.forEach((column, i) => column.add(row.cells[i] ?? ""));
    }
  }
  const label = last.cells.find(Boolean) ?? "";
  const notes = [
    ...blank.note("blank (not counted)"),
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

/** Describes delimited text. Undefined for other text. */
export function describeTable(text: string): Description | undefined {
  const [best, rival] = findDialects(text)
    .map((dialect) => ({ dialect, start: findStart(dialect) }))
    .filter(({ dialect, start }) => isPlausible(dialect, start));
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
