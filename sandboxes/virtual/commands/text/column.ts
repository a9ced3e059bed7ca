import { displayWidth } from "../../../../src/core/width.ts";
import type { Program } from "../../process/process.ts";
import { escapeChar } from "../../regex/syntax.ts";
import { INVALID_BYTE, localeCodec, UTF8 } from "./common/codec.ts";
import type { Job } from "./common/job.ts";
import { textTool } from "./common/tool.ts";
import { padded, parseCount } from "./common/values.ts";

const OPTIONS = {
  table: "t table",
  separators: "s separator =",
  joiner: "o output-separator =",
  names: "N table-columns =",
  noHeadings: "d table-noheadings",
  right: "R table-right =",
  hide: "H table-hide =",
  limit: "l table-columns-limit =",
  keepEmpty: "L keep-empty-lines table-empty-lines",
  width: "c output-width =",
  fillRows: "x fillrows",
};
type ColumnJob = Job<keyof typeof OPTIONS>;

/** Visits the lines to lay out. A byte that is no character is shown as `\xHH`. */
async function eachEntry(
  job: ColumnJob,
  inputs: Uint8Array[],
  visit: (line: string) => void,
): Promise<void> {
  const unreadable = job.codec === UTF8 ? new RegExp(INVALID_BYTE, "gu") : /[^\0-\x7f]/g;
  const keepsEmpty = job.options.has("keepEmpty");
  const escape = (byte: string): string => `\\x${padded(byte.charCodeAt(0) & 0xff, 2, 16)}`;
  const read = (line: string): void => {
    if (/[^ \t-\r]/.test(line)) visit(line.replace(unreadable, escape));
    else if (keepsEmpty) visit("");
  };
  for (const bytes of inputs) await job.eachLine(read, bytes);
}

function cellSplitter(job: ColumnJob): (line: string) => string[] {
  const given = job.textOption("separators");
  const limit = parseCount(job.options.get("limit") ?? "1000000000", "columns limit", 1);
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
  job: ColumnJob,
  option: "right" | "hide",
  names: string[],
  count: number,
): number[] {
  return (job.textOption(option)?.split(",") ?? []).flatMap((item) => {
    if (item === "0") return [...Array(count).keys()];
    if (/^\d+$/.test(item)) return Number(item) - 1;
    if (names.includes(item)) return names.indexOf(item);
    throw job.error(`undefined column name '${item}'`);
  });
}

const CELL_STEPS = 100;

async function printTable(job: ColumnJob, inputs: Uint8Array[]): Promise<void> {
  const cellsOf = cellSplitter(job);
  const names = job.textOption("names")?.split(",") ?? [];
  const heading = job.options.has("noHeadings") ? names.map(() => "") : names;
  const widths = heading.map(displayWidth);
  let isEmpty = true;
  await eachEntry(job, inputs, (line) => {
    isEmpty = false;
    cellsOf(line).forEach((cell, i) => widths[i] = Math.max(widths[i] ?? 0, displayWidth(cell)));
  });
  if (isEmpty) return;
  const hidden = chosen(job, "hide", names, widths.length);
  const right = chosen(job, "right", names, widths.length);
  const shown = [...widths.keys()].filter((i) => !hidden.includes(i));
  const joiner = job.textOption("joiner") ?? "  ";
  const printRow = (cells: string[]): void => {
    const row = shown.map((i) => {
      const cell = cells[i] ?? "";
      const padding = " ".repeat(widths[i] - displayWidth(cell));
      if (i === shown.at(-1)) return cell && right.includes(i) ? padding + cell : cell;
      return right.includes(i) ? padding + cell : cell + padding;
    });
    job.due(CELL_STEPS * row.length);
    job.print(`${row.join(joiner)}\n`);
  };
  if (heading.some(Boolean)) printRow(heading);
  await eachEntry(job, inputs, (line) => printRow(cellsOf(line)));
}

const ENTRY_BYTES = 40;

async function printGrid(job: ColumnJob, inputs: Uint8Array[]): Promise<void> {
  const page = parseCount(job.options.get("width") ?? job.process.env.COLUMNS ?? "80", "width");
  const entries: string[] = [];
  let [widest, bytes] = [0, 0];
  await eachEntry(job, inputs, (line) => {
    job.reserve(bytes += 2 * line.length + ENTRY_BYTES);
    entries.push(line);
    widest = Math.max(widest, displayWidth(line));
  });
  const cellWidth = (widest + 8) & ~7;
  const columns = Math.max(Math.floor(page / cellWidth), 1);
  const rows = Math.ceil(entries.length / columns);
  const [down, across] = job.options.has("fillRows") ? [columns, 1] : [1, rows];
  for (let row = 0; row < rows; row++) {
    let tabs = "";
    for (let i = 0, at = row * down; i < columns && at < entries.length; i++, at += across) {
      job.print(tabs + entries[at]);
      tabs = "\t".repeat(Math.ceil((cellWidth - displayWidth(entries[at])) / 8));
      if (job.due(4 * cellWidth + 40)) await job.pause();
    }
    job.print("\n");
  }
}

/** Aligns a table, or fills a page with a list, as util-linux's does. */
export const column: Program = textTool({ options: OPTIONS, codec: localeCodec }, (job) => {
  const inputs = [...job.sources()].map(({ bytes }) => bytes);
  const isTable = job.options.has("table");
  if (!isTable && job.lastOf("names", "right", "hide")) throw job.error("-N, -R and -H need -t");
  return isTable ? printTable(job, inputs) : printGrid(job, inputs);
});
