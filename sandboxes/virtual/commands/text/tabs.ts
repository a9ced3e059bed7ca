import {
  BYTES,
  command,
  CommandError,
  type Context,
  parseCount,
  type Program,
} from "../../command/mod.ts";

/** Gives the first tab stop after a column, or undefined past the last of a list. */
function tabStops({ options }: Context): (column: number) => number | undefined {
  const list = (options.all("tabs").join(",") || "8").split(/[, ]+/);
  const stops = list.map((stop) => parseCount(stop.replace("+", "/"), "tab size", 1));
  if (stops.some((stop, i) => stop <= stops[i - 1])) {
    throw new CommandError("tab sizes must be ascending");
  }
  if (stops.length > 1) return (column) => stops.find((stop) => stop > column);
  return (column) => column + stops[0] - column % stops[0];
}

function columnAfter(column: number, text: string): number {
  for (const byte of text) column = Math.max(column + (byte === "\b" ? -1 : 1), 0);
  return column;
}

export const expand: Program = command({
  summary: "Turn tabs into spaces.",
  usage: "[OPTION]... [FILE]...",
  options: {
    tabs: { short: "t", long: "tabs", value: "LIST", help: "the tab size, or the stops" },
    initial: { short: "i", long: "initial", help: "only leading tabs" },
  },
  bareNumber: "tabs",
  codec: BYTES,
}, (ctx) => {
  const nextStop = tabStops(ctx);
  const part = ctx.options.has("initial") ? /^[ \t]*/ : /.*/s;
  return ctx.eachLine((line, end) => {
    ctx.spendOnCharacters(line);
    const [converted] = part.exec(line)!;
    let column = 0;
    converted.split("\t").forEach((cell, i) => {
      const gap = i === 0 ? 0 : (nextStop(column) ?? column + 1) - column;
      ctx.growTo(gap);
      ctx.print(" ".repeat(gap) + cell);
      column = columnAfter(column + gap, cell);
    });
    ctx.print(line.slice(converted.length) + end);
  });
});

export const unexpand: Program = command({
  summary: "Turn spaces into tabs.",
  usage: "[OPTION]... [FILE]...",
  options: {
    tabs: { short: "t", long: "tabs", value: "LIST", help: "the tab size, or the stops" },
    all: { short: "a", long: "all", help: "all blanks, not only leading ones" },
    firstOnly: { long: "first-only", help: "only leading blanks" },
  },
  codec: BYTES,
}, (ctx) => {
  const nextStop = tabStops(ctx);
  const everywhere = ctx.options.lastOf("all", "tabs") && !ctx.options.has("firstOnly");
  return ctx.eachLine((line, end) => {
    ctx.spendOnCharacters(line);
    let [column, read] = [0, 0];
    const converted = line.replace(everywhere ? /[ \t]+/g : /^[ \t]+/, (blanks, at: number) => {
      column = columnAfter(column, line.slice(read, at));
      read = at + blanks.length;
      let [tabs, rest] = ["", ""];
      for (const blank of blanks) {
        const stop = nextStop(column);
        column = blank === "\t" && stop ? stop : column + 1;
        if (column === stop) [tabs, rest] = [`${tabs}\t`, ""];
        else rest += blank;
      }
      // One space between words stays a space, even where it ends at a stop.
      return blanks === " " && at > 0 ? blanks : tabs + rest;
    });
    ctx.print(converted + end);
  });
});
