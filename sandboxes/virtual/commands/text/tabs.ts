import { CommandError, type Program } from "../../process/process.ts";
import type { Job } from "./common/job.ts";
import { textTool } from "./common/tool.ts";
import { parseCount } from "./common/values.ts";

/** Gives the first tab stop after a column, or undefined past the last of a list. */
function tabStops({ options }: Job): (column: number) => number | undefined {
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

/** Turns tabs into spaces. */
export const expand: Program = textTool({
  options: { tabs: "t tabs =", initial: "i initial" },
  bareNumber: "-t",
}, (job) => {
  const nextStop = tabStops(job);
  const part = job.options.has("initial") ? /^[ \t]*/ : /.*/s;
  return job.eachLine((line, end) => {
    job.spendOnCharacters(line);
    const [converted] = part.exec(line)!;
    let column = 0;
    converted.split("\t").forEach((cell, i) => {
      const gap = i === 0 ? 0 : (nextStop(column) ?? column + 1) - column;
      job.reserve(gap);
      job.print(" ".repeat(gap) + cell);
      column = columnAfter(column + gap, cell);
    });
    job.print(line.slice(converted.length) + end);
  });
});

/** Turns spaces into tabs. */
export const unexpand: Program = textTool({
  options: { tabs: "t tabs =", all: "a all", firstOnly: "first-only" },
}, (job) => {
  const nextStop = tabStops(job);
  const everywhere = job.lastOf("all", "tabs") && !job.options.has("firstOnly");
  return job.eachLine((line, end) => {
    job.spendOnCharacters(line);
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
    job.print(converted + end);
  });
});
