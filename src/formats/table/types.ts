import type { Meter } from "../io/meter.ts";
import type { Vector } from "./vector.ts";

/** Each is also the usual extension. */
export type Format = "csv" | "tsv" | "json" | "jsonl" | "xlsx" | "parquet" | "md" | "html";

/**
 * A `bigint` column has integers beyond 2^53. A `datetime` column may also hold plain dates. The
 * cells of a `mixed` one keep the different kinds that JSON or a workbook gave them.
 */
export type ColumnType =
  | "boolean"
  | "integer"
  | "bigint"
  | "decimal"
  | "float"
  | "date"
  | "datetime"
  | "time"
  | "text"
  | "json"
  | "mixed";

export interface Column {
  /** Not empty, and unlike the others in any letter case. */
  name: string;
  type: ColumnType;
  /** How many cells are NULL. A Parquet file may not say. */
  nulls?: number;
  /** What most cells of a `text` or `mixed` column are, when a few keep it from that type. */
  mostly?: "number" | "date";
  /** Of a `decimal` column, if it is known that a double holds each of its numbers. */
  places?: Places;
}

/** The fewest and the most digits after the point. */
export interface Places {
  fewest: number;
  most: number;
}

/** Some rows. The vectors are used again for the next batch, and may be longer than `length`. */
export interface Batch {
  length: number;
  vectors: readonly Vector[];
}

/** What a writer takes. It goes by the kind of each cell, and by `type` only where all are NULL. */
export interface Rows {
  /** For a sheet or a heading. */
  name?: string;
  columns: readonly { name: string; type?: ColumnType }[];
  /** The writers of xlsx and Parquet call this twice, since those formats start with a summary. */
  scan(): AsyncIterable<Batch> | Iterable<Batch>;
}

/** A short remark on a table or, with `column`, on one of its columns. */
export interface Note {
  text: string;
  column?: number;
  /** The label of a row that was kept but may be no data, which would make sums and counts wrong. */
  suspect?: string;
  /** Whether values are missing that the file's owner would see. */
  isLoss?: boolean;
}

/** How a table stands in its file, for those who read that file with other tools. */
export interface TableLayout {
  header: "certain" | "assumed" | "none";
  /** The line or row of the header, or else of the first data. */
  line: number;
  delimiter?: string;
  /** With "needed", quoted fields hold delimiters, quotes or line breaks. */
  quotes?: "some" | "needed";
}

export interface Table extends Rows {
  columns: readonly Column[];
  rowCount: number;
  /** What was skipped or converted. */
  notes: readonly Note[];
  /** What is ambiguous, and which option settles it. A scan that touches one of these fails. */
  doubts: readonly Note[];
  /** Absent where the format itself names the columns. */
  layout?: TableLayout;
  /** Reads the columns at these indexes, by default all, and may be called any number of times. */
  scan(columns?: readonly number[]): AsyncGenerator<Batch>;
}

/** A sheet, a table of a page, or an array in a JSON object. */
export interface Part {
  /** Empty where the file gives none. */
  name: string;
  isHidden?: boolean;
}

/** Messages name these as the flags `--raw`, `--last-line` and so on. */
export interface ReadOptions {
  /** Takes the first row as the header and every cell as it is, and skips nothing. */
  raw?: boolean;
  /**
   * For converting rather than computing: what JSON or a workbook marks as a string is not read as
   * a number, and times keep their various offsets.
   */
  preserve?: boolean;
  /** Only the second half of `preserve`: times keep their various offsets. */
  keepOffsets?: boolean;
  /** The charset of a text file. */
  encoding?: string;
  delimiter?: string;
  /** The line or row that names the columns, or 0 for none. */
  header?: number;
  /** The first line or row of data. Any between it and the header are skipped. */
  firstLine?: number;
  /** The last line or row to read. */
  lastLine?: number;
  /** How to read dates like 01/02/2026. */
  dates?: "dmy" | "mdy";
  /** The decimal mark of numbers like 1,234. */
  decimal?: "." | ",";
}

/** What every format's reader is given. */
export interface ReadContext {
  meter: Meter;
  options: ReadOptions;
  /** What `find` gave for this key in an earlier reading, or else gives now. It must be JSON. */
  recall<T>(key: string, find: () => Promise<T>): Promise<T>;
}

/** What a format's reader makes of a file. */
export interface Reader {
  format: Format;
  parts: readonly Part[];
  /** The index of the part to read when none is named. */
  choose?(): Promise<number> | number;
  read(part: number): Promise<Table>;
}

/** Excel's limit, which is also the most that is read from any format. */
export const MAX_COLUMNS = 16_384;
