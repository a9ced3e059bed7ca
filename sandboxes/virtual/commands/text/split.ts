import { chunksOf } from "../../../../src/formats/io/source.ts";
import {
  BYTES,
  command,
  type Context,
  type Input,
  openOutput,
  type Output,
  parseCount,
  parseSize,
  type Program,
  unsupported,
} from "../../command/mod.ts";
import { padded } from "../../lib/escapes.ts";
import { takeFirst } from "./head_tail.ts";

const OPTIONS = {
  lines: { short: "l", long: "lines", value: "N", help: "lines in each piece" },
  bytes: { short: "b", long: "bytes", value: "SIZE", help: "bytes in each piece" },
  lineBytes: { short: "C", long: "line-bytes", value: "SIZE", help: "whole lines up to SIZE" },
  chunks: { short: "n", long: "number", value: "[l/]N", help: "N pieces, with l/ of whole lines" },
  suffixLength: {
    short: "a",
    long: "suffix-length",
    value: "N",
    parse: parseCount,
    help: "of the names",
  },
  digits: { short: "d", help: "number the pieces" },
  digitsFrom: { long: "numeric-suffixes", value: "N", optional: true, help: "number them from N" },
  hex: { short: "x", long: "hex-suffixes", help: "number them in hexadecimal" },
  extension: { long: "additional-suffix", value: "TEXT", help: "end each name with it" },
  elideEmpty: { short: "e", long: "elide-empty-files", help: "write no empty piece" },
  verbose: { long: "verbose", help: "name each piece" },
};
type SplitContext = Context<typeof OPTIONS>;

/** Unless their length is fixed, suffixes grow so that they still sort: `yz`, then `zaaa`. */
function* suffixes(ctx: SplitContext, chunks: number): Generator<string, never> {
  const { options } = ctx;
  const radix = options.has("hex") ? 16 : ctx.options.lastOf("digits", "digitsFrom") ? 10 : 26;
  const spell = (digits: string): string =>
    radix < 26 ? digits : digits.replace(/./g, (one) => (parseInt(one, 26) + 10).toString(36));
  const first = parseCount(options.get("digitsFrom") || "0", "start value");
  const fixed = options.get("suffixLength") ?? 0;
  const grows = !fixed && !chunks && !options.get("digitsFrom");
  let length = Math.min(fixed, 256) || Math.max(2, Math.max(chunks - 1, 0).toString(radix).length);
  for (let lead = "";; length++, lead += (radix - 1).toString(radix)) {
    const end = grows ? (radix - 1) * radix ** (length - 1) : radix ** length;
    for (let i = first; i < end; i++) yield spell(lead + padded(i, length, radix));
    if (!grows) throw ctx.error("output file suffixes exhausted");
  }
}

/** Gives what copies the piece of a number, counted from 1, from the input to its file. */
function cutter(
  ctx: SplitContext,
  input: Input,
  chunks: number,
  size: number,
): (output: Output, n: number) => Promise<unknown> {
  const kind = ctx.options.lastOf("lines", "bytes", "lineBytes", "chunks") ?? "lines";
  const value = ctx.options.get(kind) ?? "1000";
  if (kind === "chunks") {
    return async (output, n) => {
      const count = n === chunks ? Infinity : n * size - input.source.position;
      if (!value.startsWith("l/") || count <= 0) return input.copyTo(output, count);
      await input.copyTo(output, count - 1);
      await takeFirst(input, { count: 1, separator: 10 }, output);
    };
  }
  const count = parseSize(value, `number of ${kind === "lines" ? kind : "bytes"}`, 1);
  if (kind === "lines") return (output) => takeFirst(input, { count, separator: 10 }, output);
  if (kind === "bytes") return (output) => input.copyTo(output, count);
  return async (output) => {
    const bytes = await input.peek(count);
    return input.copyTo(output, bytes.length === count && bytes.lastIndexOf(10) + 1 || count);
  };
}

export const split: Program = command({
  summary: "Write a file in pieces, named xaa, xab and so on.",
  usage: "[OPTION]... [FILE [PREFIX]]",
  options: OPTIONS,
  bareNumber: "lines",
  unreadable: (name) => `cannot open '${name}' for reading`,
  codec: BYTES,
}, async (ctx) => {
  const { options } = ctx;
  const [file, prefix = "x"] = ctx.required(0, 2);
  const number = options.get("chunks")?.replace(/^l\//, "");
  if (number?.includes("/")) throw unsupported(`-n ${options.get("chunks")}`, "use -n l/N, or awk");
  const chunks = number === undefined ? 0 : parseCount(number, "number of chunks", 1);
  let input = ctx.open(file);
  const whole = chunks > 0 ? await input.ranged() : undefined;
  if (whole) input = input.derive(chunksOf(whole));
  const size = Math.max(Math.floor((whole?.size ?? 0) / chunks), 1);
  const [cut, names] = [cutter(ctx, input, chunks, size), suffixes(ctx, chunks)];
  for (let n = 1; chunks ? n <= chunks : (await input.peek(1)).length > 0; n++) {
    const start = input.source.position;
    if (ctx.due(1000)) await ctx.pause();
    const isEmpty = start === whole?.size || (n < chunks && start >= n * size);
    if (isEmpty && options.has("elideEmpty")) continue;
    const name = prefix + names.next().value + (options.get("extension") ?? "");
    if (file !== undefined && ctx.find(name) && ctx.find(name) === ctx.find(file)) {
      throw ctx.error(`'${name}' would overwrite input; aborting`);
    }
    if (options.has("verbose")) ctx.print(`creating file '${ctx.text(name)}'\n`);
    await cut(openOutput(ctx.process, name), n);
  }
});
