import { CommandError, type Program } from "../../process/process.ts";

/** What a model is told when it reaches for a package. */
export const ONLY_STDLIB = "Only Python's standard library is here, and no package can be " +
  "installed. Use csv, json, sqlite3, statistics, html.parser or xml.etree instead. " +
  "In place of pandas, openpyxl, pyarrow or duckdb, the shell has `sql` and `table`, which read " +
  "and write xlsx, Parquet, CSV and JSON: sql \"select * from 'a.xlsx#Sheet'\" -o b.xlsx";

/** `pip`, which exists to say why it cannot help. */
export const pip: Program = () => {
  throw new CommandError(ONLY_STDLIB);
};
