import type { Cells, Grid } from "../grid/cells.ts";
import { tableOf } from "../grid/table.ts";
import { charge } from "../io/meter.ts";
import { type TextFile, TextWindow } from "../io/text.ts";
import type { ReadContext, Reader } from "../table/types.ts";
import { delimiterOf, type Detection } from "./dialect.ts";
import { Splitter } from "./split.ts";

const STEPS_PER_CELL = 3;

export function openCsv(
  file: TextFile,
  { dialect, doubt }: Detection,
  context: ReadContext,
): Reader {
  const { meter, options } = context;
  let splitter: Splitter;

  async function* rows(): AsyncGenerator<Cells> {
    const window = new TextWindow();
    const own = splitter = new Splitter(window, dialect);
    const row = () => `the row at line ${own.line}, which may have an unclosed quote,`;
    for await (const _ of window.slide(file, meter, row)) {
      own.split();
      await charge(meter, window.buffer.length + STEPS_PER_CELL * own.cells.count);
      if (own.cells.rows > 0) yield own.cells;
    }
  }

  const grid: Grid = {
    rows,
    place: "line",
    delimiter: delimiterOf(dialect),
    findings() {
      const { hasQuotes, needsQuotes, hasTrimmed, hasGuards, strays, unclosed } = splitter;
      // Tab-separated files often have no quoting at all.
      const isCut = unclosed !== undefined && dialect.delimiter !== "\t" && !options.raw;
      return {
        quotes: needsQuotes ? "needed" : hasQuotes ? "some" : undefined,
        notes: [
          ...hasTrimmed ? ["trimmed the spaces around cells"] : [],
          ...hasGuards ? ['read cells like ="007" as 007'] : [],
          ...dialect.usesBackslash ? ['read \\" as a quote'] : [],
          ...strays.note("line", (rows) => `kept an unmatched quote as text in ${rows}`),
        ],
        doubts: [
          ...doubt ? [doubt] : [],
          ...!isCut ? [] : [
            `the quote at line ${unclosed} is never closed, as in a file that was cut off. ` +
            "Pass --raw to read it as text",
          ],
        ],
      };
    },
  };
  return {
    format: dialect.delimiter === "\t" ? "tsv" : "csv",
    parts: [{ name: "" }],
    read: () => tableOf(grid, context, JSON.stringify(dialect)),
  };
}
