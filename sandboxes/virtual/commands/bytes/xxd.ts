import {
  BYTES,
  command,
  type Context,
  type Input,
  parseOffset,
  type Program,
} from "../../command/mod.ts";
import { padded } from "../../lib/escapes.ts";
import { printable, printRows, windowOf } from "./rows.ts";

const OPTIONS = {
  plain: { short: "p", help: "only the digits" },
  revert: { short: "r", help: "turn a dump into bytes" },
  bits: { short: "b", help: "binary digits" },
  upper: { short: "u", help: "capital letters" },
  columns: { short: "c", value: "N", help: "bytes in a row" },
  group: { short: "g", value: "N", help: "bytes in a group" },
  length: { short: "l", value: "N", help: "stop after N bytes" },
  skip: { short: "s", value: "N", help: "start after N bytes, or -N before the end" },
};
type XxdContext = Context<typeof OPTIONS>;

/** xxd reads a word such as `-plain` or `-len` by its first letter. */
function shorten(args: readonly string[]): string[] {
  const words = /^-(ps|plain|postscript|revert|bits|cols|groupsize|len|seek)$/;
  return args.map((arg) => words.test(arg) ? arg.slice(0, 2) : arg);
}

function fromHex(digits: string): string {
  return digits.replace(/..?/g, (pair) => pair[1] ? String.fromCharCode(parseInt(pair, 16)) : "");
}

function revert(ctx: XxdContext, input: Input): Promise<void> {
  const isPlain = ctx.options.has("plain");
  let [written, carried] = [0, ""];
  return ctx.eachLine((line) => {
    if (isPlain) {
      const digits = carried + line.replace(/[^\da-f]/gi, "");
      carried = digits.length % 2 ? digits.at(-1)! : "";
      return ctx.print(fromHex(digits));
    }
    const [, address, digits] = /^\s*([\da-f]+):\s*((?:[\da-f]{2} ?){0,256})/i.exec(line) ?? [];
    if (!address) return;
    const gap = parseInt(address, 16) - written;
    if (gap < 0) throw ctx.error("cannot seek backwards");
    ctx.growTo(gap);
    const data = "\0".repeat(gap) + fromHex(digits.replaceAll(" ", ""));
    ctx.print(data);
    written += data.length;
  }, input);
}

async function dump(ctx: XxdContext, input: string): Promise<void> {
  const { options } = ctx;
  const [isPlain, inBits] = [options.has("plain"), options.has("bits")];
  const window = await windowOf(ctx, [input]);
  const usual = isPlain ? 30 : inBits ? 6 : 16;
  const columns = parseOffset(options.get("columns") ?? `${usual}`, "number of columns");
  const [width, end] = [columns || usual, columns ? "\n" : ""];
  if (width > 256 && !isPlain) throw ctx.error("invalid number of columns (max. 256)");
  const group = parseOffset(options.get("group") ?? (inBits ? "1" : "2"), "group size") || width;
  const digits = inBits ? 8 : 2;
  const cells = Array.from({ length: 256 }, (_, byte) => padded(byte, digits, inBits ? 2 : 16))
    .map((cell) => options.has("upper") ? cell.toUpperCase() : cell);
  await printRows(ctx, window, { width }, (row, address) => {
    const gap = (i: number): string => !isPlain && i % group === 0 ? " " : "";
    const text = row.reduce((text, byte, i) => text + gap(i) + cells[byte], "");
    if (isPlain) return text + end;
    const full = width * digits + Math.ceil(width / group);
    return `${padded(address, 8, 16)}:${text.padEnd(full)}  ${printable(row)}\n`;
  });
  if (isPlain && !end && window.address > 0) ctx.print("\n");
}

export const xxd: Program = command({
  summary: "Make a hex dump, or turn one back into bytes.",
  usage: "[OPTION]... [INPUT [OUTPUT]]",
  options: OPTIONS,
  rewrite: shorten,
  failure: 2,
  codec: BYTES,
}, (ctx) => {
  const [input = "-", output = "-"] = ctx.required(0, 2);
  return ctx.printTo(
    output === "-" ? undefined : output,
    () => ctx.options.has("revert") ? revert(ctx, ctx.open(input)) : dump(ctx, input),
  );
});
