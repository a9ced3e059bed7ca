// The options that `sql` and `table` share.
import type { ReadOptions } from "../../../../src/formats/mod.ts";
import { type Context, type OptionTable, parseCount } from "../../command/mod.ts";

export const TABLE_OPTIONS = {
  output: {
    short: "o",
    long: "output",
    value: "OUT",
    help: "write .csv .tsv .json .jsonl .xlsx .parquet .md or .html, gzipped if it ends in .gz",
  },
  raw: { long: "raw", help: "take the first row as the header, and all cells as they are" },
  encoding: { long: "encoding", value: "NAME", help: "the charset, such as windows-1252" },
  dates: { long: "dates", value: "ORDER", choices: ["dmy", "mdy"], help: "for 01/02/2026" },
  decimal: { long: "decimal", value: "MARK", choices: [".", ","], help: "for 1,234" },
  header: {
    long: "header",
    value: "N",
    parse: (text, what) => parseCount(text, what),
    help: "the line or row with the names, or 0 for none",
  },
  firstLine: {
    long: "first-line",
    value: "N",
    parse: (text, what) => parseCount(text, what),
    help: "the first line or row of data",
  },
  lastLine: {
    long: "last-line",
    value: "N",
    parse: (text, what) => parseCount(text, what),
    help: "the last line or row to read",
  },
  delimiter: {
    long: "delimiter",
    value: "C",
    parse: (text) => text === "\\t" || text === "tab" ? "\t" : text,
    help: "what parts the cells",
  },
  for: { long: "for", value: "FILE", help: "apply the options after it to this file alone" },
} as const satisfies OptionTable;

export type TableContext = Context<typeof TABLE_OPTIONS>;

/** The options that were given for all files, and those after each `--for`. */
export function readOptionsOf({ options }: TableContext): Map<string | undefined, ReadOptions> {
  const scopes = new Map<string | undefined, ReadOptions>();
  let scope: string | undefined;
  for (const { name, value, parsed } of options.list) {
    if (name === "for") scope = value;
    const option = name === "for" || name === "output" ? {} : { [name]: name === "raw" || parsed };
    scopes.set(scope, { ...scopes.get(scope), ...option });
  }
  return scopes;
}
