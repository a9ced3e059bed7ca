import { BYTES, command, type Program } from "../../command/mod.ts";
import { ORDER_OPTIONS, SortedPair } from "./sorted_pair.ts";

const OPTIONS = {
  "1": { short: "1", help: "hide the lines that only FILE1 has" },
  "2": { short: "2", help: "hide the lines that only FILE2 has" },
  "3": { short: "3", help: "hide the lines that both have" },
  joiner: { long: "output-delimiter", value: "TEXT", help: "put between columns" },
  total: { long: "total", help: "print the counts" },
  ...ORDER_OPTIONS,
};

export const comm: Program = command({
  summary: "Sort the lines of two sorted files into those of the first, the second and both.",
  usage: "[OPTION]... FILE1 FILE2",
  options: OPTIONS,
  codec: BYTES,
}, async (ctx) => {
  const pair = new SortedPair(ctx, (line) => ({ key: line }));
  await pair.advance();
  const [left, right] = pair.inputs;
  const joiner = (ctx.text(ctx.options.get("joiner")) ?? "\t") || "\0";
  const shown = (["1", "2", "3"] as const).map((column) => !ctx.options.has(column));
  const indents = shown.map((_, i) => joiner.repeat(shown.slice(0, i).filter(Boolean).length));
  const totals = [0, 0, 0];
  while (left.row || right.row) {
    const order = pair.order();
    const column = order < 0 ? 0 : order > 0 ? 1 : 2;
    const line = (order > 0 ? right : left).row!.key;
    totals[column]++;
    if (shown[column]) ctx.printLine(indents[column] + line);
    if (order !== 0) pair.hasUnpaired = true;
    if (order <= 0) await left.advance();
    if (order >= 0) await right.advance();
    if (ctx.due(line.length)) await ctx.pause();
  }
  if (ctx.options.has("total")) ctx.printLine([...totals, "total"].join(joiner));
});
