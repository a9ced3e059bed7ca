import { BYTES, command, type Program, ZERO_TERMINATED } from "../../command/mod.ts";
import { C_ESCAPES } from "../../lib/escapes.ts";

const OPTIONS = {
  delimiters: { short: "d", long: "delimiters", value: "LIST", help: "use in turn, not tabs" },
  serial: { short: "s", long: "serial", help: "join each file's lines into one" },
  zero: ZERO_TERMINATED,
};

function unescape(item: string): string {
  if (item.length === 1) return item;
  return item === "\\0" ? "" : C_ESCAPES[item[1]] ?? item[1];
}

export const paste: Program = command({
  summary: "Join the lines of several files side by side.",
  usage: "[OPTION]... [FILE]...",
  options: OPTIONS,
  codec: BYTES,
}, async (ctx) => {
  const items = (ctx.text(ctx.options.get("delimiters")) ?? "\t").match(/\\?./gs) ?? ["\\0"];
  if (items.at(-1) === "\\") throw ctx.error("delimiter list ends with an unescaped backslash");
  const delimiters = items.map(unescape);
  const before = (column: number): string =>
    column === 0 ? "" : delimiters[(column - 1) % delimiters.length];
  if (ctx.options.has("serial")) {
    for (const input of ctx.inputs()) {
      let column = 0;
      await ctx.eachLine((line) => ctx.print(before(column++) + line), input);
      ctx.print(ctx.separator);
    }
    return;
  }
  const stdin = ctx.lines(ctx.open());
  const readers = ctx.operands.map((name) => name === "-" ? stdin : ctx.lines(ctx.open(name)));
  if (readers.length === 0) readers.push(stdin);
  for (;;) {
    let [row, isOver] = ["", true];
    for (let i = 0; i < readers.length; i++) {
      const line = readers[i].next() ?? await readers[i].read();
      isOver &&= line === undefined;
      row += before(i) + (line ?? "");
    }
    if (isOver) return;
    ctx.printLine(row);
    if (ctx.due(row.length + readers.length)) await ctx.pause();
  }
});
