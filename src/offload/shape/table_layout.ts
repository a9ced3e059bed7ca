// Which of the ways to split a text is a table, and where its header is.
import { Column, kindOf } from "./table_column.ts";
import { type Dialect, findDialects, type Row, sampleRows } from "./table_rows.ts";

/** Where the table starts, and whether its first row names the columns. */
export interface Start {
  row: Row;
  header: "certain" | "assumed" | "none";
}

/** One way to read a text as a table. */
export interface Layout {
  dialect: Dialect;
  start: Start;
}

export function columnsOf(rows: readonly Row[], width: number): Column[] {
  const columns = Array.from({ length: width }, () => new Column());
  for (const { cells } of rows) columns.forEach((column, i) => column.add(cells[i] ?? ""));
  return columns;
}

export const filled = ({ cells }: Row) => cells.filter(Boolean).length;
export const isText = (cell: string) => cell !== "" && kindOf(cell) === "text";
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
    cells.some((cell, i) => columns[i]?.isNamedBy(cell));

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

/** A name over numbers or dates. With decimal commas it would pass for a title and two columns. */
function findSingleColumn(text: string): Layout | undefined {
  const sample = sampleRows(text, ";");
  const [row, ...values] = sample;
  if (values.length < 2 || sample.some(({ width }) => width > 1)) return undefined;
  if (!/^[^,\t|]{1,60}$/.test(row.cells[0]) || hasValues(row)) return undefined;
  if (!values.every(hasValues)) return undefined;
  const dialect = { delimiter: ";", width: 1, sample, regularity: 1 };
  return { dialect, start: { row, header: "certain" } };
}

/** The likeliest first. `needsHeader` takes only a table whose header is certain. */
export function findLayouts(text: string, needsHeader: boolean): Layout[] {
  const layouts = findDialects(text).map((dialect) => ({ dialect, start: findStart(dialect) }));
  if (needsHeader) return layouts.filter(({ start }) => start.header === "certain");
  const plausible = layouts.filter(({ dialect, start }) => isPlausible(dialect, start));
  const single = findSingleColumn(text);
  return single ? [single, ...plausible] : plausible;
}
