import type { ReadOptions } from "../../../../src/formats/mod.ts";
import { type Options, parseCount } from "../../command/mod.ts";

export const READER_OPTIONS = {
  dates: { long: "dates", value: "ORDER", choices: ["dmy", "mdy"], help: "how to read 01/02/2026" },
  decimal: { long: "decimal", value: "MARK", choices: [".", ","], help: "how to read 1,234" },
  header: { long: "header", value: "N", parse: parseCount, help: "the line of the names, or 0" },
  firstLine: { long: "first-line", value: "N", parse: parseCount, help: "the first line of data" },
  lastLine: { long: "last-line", value: "N", parse: parseCount, help: "the last line to read" },
  delimiter: { long: "delimiter", value: "C", help: "what parts the cells" },
  encoding: { long: "encoding", value: "NAME", help: "the charset" },
  raw: { long: "raw", help: "take every row and cell as it is" },
} as const;

export function readerOptions(options: Options<typeof READER_OPTIONS>): ReadOptions {
  return Object.fromEntries(
    options.list.filter(({ name }) => name in READER_OPTIONS)
      .map(({ name, parsed }) => [name, name === "raw" || parsed]),
  );
}
