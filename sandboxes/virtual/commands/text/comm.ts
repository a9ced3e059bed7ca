import type { Program } from "../../process/process.ts";
import { SortedPair } from "./common/sorted.ts";
import { textTool } from "./common/tool.ts";

const OPTIONS = {
  "1": "1",
  "2": "2",
  "3": "3",
  check: "check-order",
  noCheck: "nocheck-order",
  joiner: "output-delimiter =",
  total: "total",
  zero: "z zero-terminated",
};

/** Sorts the lines of two sorted files into those of the first, of the second and of both. */
export const comm: Program = textTool({ options: OPTIONS }, async (job) => {
  const pair = new SortedPair(job, (line) => ({ key: line }));
  const [left, right] = pair.inputs;
  const joiner = (job.textOption("joiner") ?? "\t") || "\0";
  const shown = (["1", "2", "3"] as const).map((column) => !job.options.has(column));
  const indents = shown.map((_, i) => joiner.repeat(shown.slice(0, i).filter(Boolean).length));
  const totals = [0, 0, 0];
  while (left.row || right.row) {
    const order = pair.order();
    const column = order < 0 ? 0 : order > 0 ? 1 : 2;
    const line = (order > 0 ? right : left).row!.key;
    totals[column]++;
    if (shown[column]) job.print(indents[column] + line + job.separator);
    if (order !== 0) pair.hasUnpaired = true;
    if (order <= 0) left.advance();
    if (order >= 0) right.advance();
    if (job.due(line.length)) await job.pause();
  }
  if (job.options.has("total")) job.print([...totals, "total"].join(joiner) + job.separator);
});
