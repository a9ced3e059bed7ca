// The one table reader, and the writers. docs/tables.md has their rules.
export { FormatError } from "./io/errors.ts";
export type { Meter } from "./io/meter.ts";
export { type Sink, type Source, sourceOf } from "./io/source.ts";
export { describeNote, type OpenOptions, openTables, type TableFile } from "./open_table.ts";
export type { Memo } from "./table/memo.ts";
export { formatOfName } from "./sniff.ts";
export type {
  Batch,
  Column,
  ColumnType,
  Format,
  Note,
  Places,
  ReadOptions,
  Rows,
  Table,
} from "./table/types.ts";
export { Kind, Vector } from "./table/vector.ts";
export { type WriteOptions, writeTables } from "./write_table.ts";
