import type { Program } from "../../process/process.ts";
import { textTool } from "./common/tool.ts";
import { parseCount } from "./common/values.ts";

const OPTIONS = { bytes: "b bytes", spaces: "s spaces", width: "w width =" };

function columnAfter(column: number, byte: string): number {
  if (byte === "\t") return column + 8 - column % 8;
  return byte === "\r" ? 0 : byte === "\b" ? Math.max(column - 1, 0) : column + 1;
}

/** Wraps long lines. Like GNU's, it gives each byte one column. */
export const fold: Program = textTool({ options: OPTIONS, bareNumber: "-w" }, (job) => {
  const width = parseCount(job.options.get("width") ?? "80", "number of columns", 1);
  const advance = job.options.has("bytes") ? (column: number) => column + 1 : columnAfter;
  const atSpaces = job.options.has("spaces");
  return job.eachLine((line, end) => {
    job.spendOnCharacters(line);
    let [start, column, afterBlank] = [0, 0, 0];
    for (let at = 0; at < line.length;) {
      column = advance(column, line[at]);
      if (column > width && at > start) {
        if (atSpaces && afterBlank > start) at = afterBlank;
        job.print(`${line.slice(start, at)}\n`);
        [start, column] = [at, 0];
      } else if (line[at++] === " " || line[at - 1] === "\t") afterBlank = at;
    }
    job.print(line.slice(start) + end);
  });
});
