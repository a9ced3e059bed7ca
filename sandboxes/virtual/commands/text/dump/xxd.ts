import type { Program } from "../../../process/process.ts";
import type { Job } from "../common/job.ts";
import { textTool } from "../common/tool.ts";
import { padded, parseOffset } from "../common/values.ts";
import { printable, printRows, windowOf } from "./rows.ts";

const OPTIONS = {
  plain: "p",
  revert: "r",
  bits: "b",
  upper: "u",
  columns: "c =",
  group: "g =",
  length: "l =",
  skip: "s =",
};
type XxdJob = Job<keyof typeof OPTIONS>;

/** xxd reads a word such as `-plain` or `-len` by its first letter. */
function shorten(args: readonly string[]): string[] {
  const words = /^-(ps|plain|postscript|revert|bits|cols|groupsize|len|seek)$/;
  return args.map((arg) => words.test(arg) ? arg.slice(0, 2) : arg);
}

function fromHex(digits: string): string {
  return digits.replace(/..?/g, (pair) => pair[1] ? String.fromCharCode(parseInt(pair, 16)) : "");
}

function revert(job: XxdJob, bytes: Uint8Array): Promise<void> {
  const isPlain = job.options.has("plain");
  let [written, carried] = [0, ""];
  return job.eachLine((line) => {
    if (isPlain) {
      const digits = carried + line.replace(/[^\da-f]/gi, "");
      carried = digits.length % 2 ? digits.at(-1)! : "";
      return job.print(fromHex(digits));
    }
    const [, address, digits] = /^\s*([\da-f]+):\s*((?:[\da-f]{2} ?){0,256})/i.exec(line) ?? [];
    if (!address) return;
    const gap = parseInt(address, 16) - written;
    if (gap < 0) throw job.error("cannot seek backwards");
    job.reserve(gap);
    const data = "\0".repeat(gap) + fromHex(digits.replaceAll(" ", ""));
    job.print(data);
    written += data.length;
  }, bytes);
}

function dump(job: XxdJob, input: string): Promise<void> {
  const { options } = job;
  const [isPlain, inBits] = [options.has("plain"), options.has("bits")];
  const window = windowOf(job, [input]);
  const usual = isPlain ? 30 : inBits ? 6 : 16;
  const columns = parseOffset(options.get("columns") ?? `${usual}`, "number of columns");
  const width = columns || (isPlain ? window.bytes.length : usual);
  if (width > 256 && !isPlain) throw job.error("invalid number of columns (max. 256)");
  const group = parseOffset(options.get("group") ?? (inBits ? "1" : "2"), "group size") || width;
  const digits = inBits ? 8 : 2;
  const cells = Array.from({ length: 256 }, (_, byte) => padded(byte, digits, inBits ? 2 : 16))
    .map((cell) => options.has("upper") ? cell.toUpperCase() : cell);
  return printRows(job, window, { width }, (row, address) => {
    const gap = (i: number): string => !isPlain && i % group === 0 ? " " : "";
    const text = row.reduce((text, byte, i) => text + gap(i) + cells[byte], "");
    if (isPlain) return `${text}\n`;
    const full = width * digits + Math.ceil(width / group);
    return `${padded(address, 8, 16)}:${text.padEnd(full)}  ${printable(row)}\n`;
  });
}

/** Makes a hex dump, or turns one back into bytes. */
export const xxd: Program = textTool({ options: OPTIONS, rewrite: shorten, failure: 2 }, (job) => {
  const [input = "-", output = "-"] = job.operands(0, 2);
  return job.printTo(
    output === "-" ? undefined : output,
    () => job.options.has("revert") ? revert(job, job.read(input)) : dump(job, input),
  );
});
