// Tables as the reader sees them, so with the names and types that `sql` has.
import { messageOf } from "../../core/errors.ts";
import { clip } from "../../core/excerpt.ts";
import {
  type Column,
  type ColumnType,
  FormatError,
  type Note,
  type Table,
  type TableFile,
} from "../../formats/mod.ts";
import { counted, quoted } from "../../formats/table/wording.ts";
import { BIGINT_NOTE, type Description, fitLines, fitList } from "./fit.ts";
import type { Subject } from "./subject.ts";

/** More sheets or tables than this would not fit in a receipt. */
export const MAX_PARTS = 30;

/** The words that the shapes of JSON use, where those differ. */
const TYPE_WORDS: Partial<Record<ColumnType, string>> = {
  integer: "int",
  decimal: "number",
  float: "number",
};
/** The sentence or aside that names an option of `sql` and `table`. */
const ADVICE = /\. [^.]* --\w.*$| \(or pass .*\)$/;

function nameOf({ name }: Column): string {
  return /^[\p{L}\d_]{1,200}$/u.test(name) ? name : JSON.stringify(clip(name, 200));
}

export function describeColumn(column: Column): string {
  return `${nameOf(column)}: ${TYPE_WORDS[column.type] ?? column.type}${
    column.nulls ? "|null" : ""
  }`;
}

/** A line for what stops a query, and one for what the reader skips or converts. */
export function describeRemarks(table: Table, hasSql: boolean): Description[] {
  const line = (label: string, notes: readonly Note[]): Description[] => {
    const texts = notes.map(({ text, column }) =>
      (column === undefined ? "" : `${nameOf(table.columns[column])}: `) +
      (hasSql ? text : text.replace(ADVICE, ""))
    );
    if (texts.length === 0) return [];
    return [(length) => label + fitList(texts, length - label.length, { separator: "; " })];
  };
  return [
    ...line("Ambiguous: ", table.doubts),
    ...line("As read (the file is unchanged): ", table.notes),
  ];
}

/** Why the reader has refused a file or a part. It throws any other error again. */
export function refusalIn(error: unknown): string {
  if (!(error instanceof FormatError)) throw error;
  return messageOf(error.cause ?? error);
}

function describeColumns({ columns }: Table): Description {
  const entries = columns.map(describeColumn);
  return (length) => fitList(entries, length, { separator: "; " });
}

function describeHeader({ layout }: Table, place: string): string[] {
  if (!layout) return [];
  const { header, line } = layout;
  if (header === "none") return ["probably no header"];
  return [`header ${header === "assumed" ? "assumed " : ""}on ${place} ${line}`];
}

/** Describes a file that is one table: delimited text, Parquet, or gzipped JSON. */
export function describeTable(file: TableFile, table: Table, hasSql: boolean): Description {
  const { layout, rowCount, columns } = table;
  const format = file.format === "parquet" ? "Parquet" : file.format.toUpperCase();
  const heading = [file.isGzipped ? `Gzipped ${format}` : format];
  if (file.format === "csv" || file.format === "tsv") {
    heading.push(layout?.delimiter ? `delimiter ${quoted(layout.delimiter)}` : "one column");
  }
  heading.push(counted(rowCount, "row"), ...describeHeader(table, "line"));
  const hasBigint = layout && columns.some(({ type }) => type === "bigint");
  return fitLines([
    heading.join(", "),
    describeColumns(table),
    ...describeRemarks(table, hasSql),
    hasBigint ? BIGINT_NOTE : "",
    layout?.quotes === "some" ? "Some fields are in quotes" : "",
    layout?.quotes === "needed"
      ? "Quoted fields hold delimiters, quotes or newlines: use a CSV parser"
      : "",
  ]);
}

/** Describes one of several sheets or tables, after the label that `labelOf` gives it. */
export async function describePart(
  read: Promise<Table>,
  labelOf: (table?: Table) => string,
  hasSql: boolean,
): Promise<Description> {
  try {
    const table = await read;
    const label = `${labelOf(table)}, ${counted(table.rowCount, "row")}: `;
    const columns = describeColumns(table);
    return fitLines([
      (length) => label + columns(length - label.length),
      ...describeRemarks(table, hasSql),
    ]);
  } catch (error) {
    const refusal = refusalIn(error);
    return () => `${labelOf()}: ${refusal}`;
  }
}

export async function describeWorkbook(file: TableFile, { hasSql }: Subject): Promise<Description> {
  const { parts } = file;
  const sheets: Description[] = [];
  for (const [index, { name, isHidden }] of parts.slice(0, MAX_PARTS).entries()) {
    const label = quoted(`#${name}`) + (isHidden ? " (hidden)" : "");
    sheets.push(await describePart(file.read(index + 1), () => label, hasSql));
  }
  const more = parts.length > MAX_PARTS ? `… ${parts.length - MAX_PARTS} more` : "";
  return fitLines([`Workbook, ${counted(parts.length, "sheet")}`, ...sheets, more]);
}
