import { C_ESCAPES } from "../../process/escapes.ts";
import type { Program } from "../../process/process.ts";
import { textTool } from "./common/tool.ts";

const OPTIONS = { delimiters: "d delimiters =", serial: "s serial", zero: "z zero-terminated" };

function unescape(item: string): string {
  if (item.length === 1) return item;
  return item === "\\0" ? "" : C_ESCAPES[item[1]] ?? item[1];
}

/** Joins the lines of several files side by side, or each file's into one. */
export const paste: Program = textTool({ options: OPTIONS }, async (job) => {
  const items = (job.textOption("delimiters") ?? "\t").match(/\\?./gs) ?? ["\\0"];
  if (items.at(-1) === "\\") throw job.error("delimiter list ends with an unescaped backslash");
  const delimiters = items.map(unescape);
  const before = (column: number): string =>
    column === 0 ? "" : delimiters[(column - 1) % delimiters.length];
  if (job.options.has("serial")) {
    for (const { bytes } of job.sources()) {
      let column = 0;
      await job.eachLine((line) => job.print(before(column++) + line), bytes);
      job.print(job.separator);
    }
    return;
  }
  const names = job.options.operands.length > 0 ? job.options.operands : ["-"];
  const stdin = names.includes("-") ? job.reader(job.read("-")) : undefined;
  const readers = names.map((name) => name === "-" ? stdin! : job.reader(job.read(name)));
  while (readers.some((reader) => !reader.done)) {
    const row = readers.reduce((row, reader, i) => row + before(i) + (reader.next() ?? ""), "");
    job.print(row + job.separator);
    if (job.due(row.length + readers.length)) await job.pause();
  }
});
