import { displayWidth } from "../../../../src/core/width.ts";
import { chunksOf, type Source } from "../../../../src/formats/io/source.ts";
import {
  command,
  type Context,
  type Input,
  INVALID_BYTE,
  localeCodec,
  parseCount,
  parsePositive,
  type Program,
  UTF8,
} from "../../command/mod.ts";
import { padded } from "../../lib/escapes.ts";
import { escapeChar } from "../../lib/regex/syntax.ts";

const OPTIONS = {
  table: { short: "t", long: "table", help: "align the cells of each line" },
  separators: { short: "s", long: "separator", value: "CHARS", help: "split at any of CHARS" },
  joiner: { short: "o", long: "output-separator", value: "TEXT", help: "put between cells" },
  names: { short: "N", long: "table-columns", value: "NAMES", help: "headings, as a,b" },
  noHeadings: { short: "d", long: "table-noheadings", help: "print no headings" },
  right: { short: "R", long: "table-right", value: "COLUMNS", help: "align these right" },
  hide: { short: "H", long: "table-hide", value: "COLUMNS", help: "leave these out" },
  limit: {
    short: "l",
    long: "table-columns-limit",
    value: "N",
    parse: parsePositive,
    help: "at most N cells",
  },
  keepEmpty: { short: "L", long: ["keep-empty-lines", "table-empty-lines"], help: "keep them" },
  width: { short: "c", long: "output-width", value: "N", help: "the page's width" },
  fillRows: { short: "x", long: "fillrows", help: "fill rows before columns" },
};
type ColumnContext = Context<typeof OPTIONS>;

/** Opens the inputs, each time from their start. */
type Inputs = () => Input[];

/** Visits the lines to lay out. A byte that is no character is shown as `\xHH`. */
async function eachEntry(
  ctx: ColumnContext,
  inputs: Inputs,
  visit: (line: string) => void,
): Promise<void> {
  const unreadable = ctx.codec === UTF8 ? new RegExp(INVALID_BYTE, "gu") : /[^\0-\x7f]/g;
  const keepsEmpty = ctx.options.has("keepEmpty");
  const escape = (byte: string): string => `\\x${padded(byte.charCodeAt(0) & 0xff, 2, 16)}`;
  const read = (line: string): void => {
    if (/[^ \t-\r]/.test(line)) visit(line.replace(unreadable, escape));
    else if (keepsEmpty) visit("");
  };
  for (const input of inputs()) await ctx.eachLine(read, input);
}

function cellSplitter(ctx: ColumnContext): (line: string) => string[] {
  const given = ctx.text(ctx.options.get("separators"));
  const limit = ctx.options.get("limit") ?? Infinity;
  const members = [...given ?? ""].map(escapeChar);
  const gap = new RegExp(given === undefined ? "([ \t]+)" : `([${members.join("")}])`, "u");
  return (line) => {
    const parts = line.split(gap);
    if (given === undefined && parts[0] === "") parts.splice(0, 2);
    if (given === undefined && parts.at(-1) === "") parts.splice(-2);
    if (parts.length >= 2 * limit - 1) {
      // The last cell starts one character into the gap before it.
      parts.push(
        (parts[2 * limit - 3] ?? "").slice(given?.length ?? 1) +
          parts.splice(2 * limit - 2).join(""),
      );
    }
    return parts.filter((_, at) => at % 2 === 0);
  };
}

/** The columns that an option lists by name or number. */
function chosen(
  ctx: ColumnContext,
  option: "right" | "hide",
  names: string[],
  count: number,
): number[] {
  return (ctx.text(ctx.options.get(option))?.split(",") ?? []).flatMap((item) => {
    if (item === "0") return [...Array(count).keys()];
    if (/^\d+$/.test(item)) return Number(item) - 1;
    if (names.includes(item)) return names.indexOf(item);
    throw ctx.error(`undefined column name '${item}'`);
  });
}

const CELL_STEPS = 100;

async function printTable(ctx: ColumnContext, inputs: Inputs): Promise<void> {
  const cellsOf = cellSplitter(ctx);
  const names = ctx.text(ctx.options.get("names"))?.split(",") ?? [];
  const heading = ctx.options.has("noHeadings") ? names.map(() => "") : names;
  const widths = heading.map(displayWidth);
  let isEmpty = true;
  await eachEntry(ctx, inputs, (line) => {
    isEmpty = false;
    cellsOf(line).forEach((cell, i) => widths[i] = Math.max(widths[i] ?? 0, displayWidth(cell)));
  });
  if (isEmpty) return;
  const hidden = chosen(ctx, "hide", names, widths.length);
  const right = chosen(ctx, "right", names, widths.length);
  const shown = [...widths.keys()].filter((i) => !hidden.includes(i));
  const joiner = ctx.text(ctx.options.get("joiner")) ?? "  ";
  const printRow = (cells: string[]): void => {
    const row = shown.map((i) => {
      const cell = cells[i] ?? "";
      const padding = " ".repeat(widths[i] - displayWidth(cell));
      if (i === shown.at(-1)) return cell && right.includes(i) ? padding + cell : cell;
      return right.includes(i) ? padding + cell : cell + padding;
    });
    ctx.due(CELL_STEPS * row.length);
    ctx.print(`${row.join(joiner)}\n`);
  };
  if (heading.some(Boolean)) printRow(heading);
  await eachEntry(ctx, inputs, (line) => printRow(cellsOf(line)));
}

const ENTRY_BYTES = 40;

async function printGrid(ctx: ColumnContext, inputs: Inputs): Promise<void> {
  const page = parseCount(ctx.options.get("width") ?? ctx.process.env.COLUMNS ?? "80", "width");
  const entries: string[] = [];
  let [widest, bytes] = [0, 0];
  await eachEntry(ctx, inputs, (line) => {
    ctx.growTo(bytes += 2 * line.length + ENTRY_BYTES);
    entries.push(line);
    widest = Math.max(widest, displayWidth(line));
  });
  const cellWidth = (widest + 8) & ~7;
  const columns = Math.max(Math.floor(page / cellWidth), 1);
  const rows = Math.ceil(entries.length / columns);
  const [down, across] = ctx.options.has("fillRows") ? [columns, 1] : [1, rows];
  for (let row = 0; row < rows; row++) {
    let tabs = "";
    for (let i = 0, at = row * down; i < columns && at < entries.length; i++, at += across) {
      ctx.print(tabs + entries[at]);
      tabs = "\t".repeat(Math.ceil((cellWidth - displayWidth(entries[at])) / 8));
      if (ctx.due(4 * cellWidth + 40)) await ctx.pause();
    }
    ctx.print("\n");
  }
}

export const column: Program = command({
  summary: "Align a table, or fill a page with a list.",
  usage: "[OPTION]... [FILE]...",
  options: OPTIONS,
  codec: localeCodec,
}, async (ctx) => {
  const files: [Input, Source][] = [];
  for (const input of ctx.inputs()) files.push([input, await input.ranged()]);
  const inputs = () => files.map(([input, source]) => input.derive(chunksOf(source)));
  const isTable = ctx.options.has("table");
  if (!isTable && ctx.options.lastOf("names", "right", "hide")) {
    throw ctx.error("-N, -R and -H need -t");
  }
  return isTable ? printTable(ctx, inputs) : printGrid(ctx, inputs);
});
