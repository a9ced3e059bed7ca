import { concat } from "../../../../src/core/bytes.ts";
import {
  BYTES,
  CHUNK_BYTES,
  command,
  type Context,
  countByte,
  type Input,
  type Output,
  parseSize,
  type Program,
  ZERO_TERMINATED,
} from "../../command/mod.ts";

const OPTIONS = {
  lines: { short: "n", long: "lines", value: "N", help: "N lines; default 10" },
  bytes: { short: "c", long: "bytes", value: "N", help: "N bytes" },
  quiet: { short: "q", long: ["quiet", "silent"], help: "print no file names" },
  verbose: { short: "v", long: "verbose", help: "print file names" },
  zero: ZERO_TERMINATED,
};

const SPEC = {
  usage: "[OPTION]... [FILE]...",
  options: OPTIONS,
  bareNumber: "lines",
  codec: BYTES,
  unreadable: (name: string) => `cannot open '${name}' for reading`,
} as const;

/** How much GNU head reads at a time. */
const BUFFER = 8192;

/** So many lines that end in `separator`, or without one so many bytes. */
interface Amount {
  count: number;
  separator?: number;
}

/** Passes over an amount at the start of an input, and copies it to `output` if that is given. */
export async function takeFirst(
  input: Input,
  { count, separator }: Amount,
  output?: Output,
): Promise<number> {
  if (separator === undefined) {
    return await (output ? input.copyTo(output, count) : input.skip(count));
  }
  let size = 0;
  for (let chunk; count > 0 && (chunk = await input.read()).length > 0;) {
    let end = 0;
    for (let next; count > 0 && (next = chunk.indexOf(separator, end) + 1) > 0; count--) end = next;
    if (count > 0) end = chunk.length;
    input.source.unread(chunk.subarray(end));
    size += end;
    await output?.send(chunk.subarray(0, end));
  }
  return size;
}

/** Where an amount at the end of some bytes starts. */
function startOfLast(bytes: Uint8Array, { count, separator }: Amount): number {
  if (separator === undefined) return Math.max(bytes.length - count, 0);
  let at = bytes.length;
  for (; count > 0 && at > 0; count--) at = at < 2 ? 0 : bytes.lastIndexOf(separator, at - 2) + 1;
  return at;
}

/** Gives an amount at the end of an input, and copies what comes before it to `output`. */
async function takeLast(input: Input, amount: Amount, output?: Output): Promise<Uint8Array> {
  const { count, separator } = amount;
  const kept: { chunk: Uint8Array; units: number }[] = [];
  let [units, size] = [0, 0];
  for await (const chunk of input) {
    kept.push({
      chunk,
      units: separator === undefined ? chunk.length : countByte(chunk, separator),
    });
    units += kept.at(-1)!.units;
    size += chunk.length;
    while (units - kept[0].units > count) {
      const first = kept.shift()!;
      [units, size] = [units - first.units, size - first.chunk.length];
      await output?.send(first.chunk);
    }
    input.hold(2 * size);
  }
  const bytes = concat(kept.map(({ chunk }) => chunk));
  const start = startOfLast(bytes, amount);
  await output?.send(bytes.subarray(0, start));
  return bytes.subarray(start);
}

/** The same for a file, of which it reads only the end. */
async function endOfFile(input: Input, amount: Amount): Promise<Uint8Array> {
  const source = await input.ranged();
  for (let length = CHUNK_BYTES;; length *= 4) {
    const bytes = await source.read(
      Math.max(source.size - length, 0),
      Math.min(length, source.size),
    );
    const start = startOfLast(bytes, amount);
    if (start > 0 || length >= source.size) return bytes.subarray(start);
  }
}

async function eachPart(
  ctx: Context<typeof OPTIONS>,
  print: (input: Input, amount: Amount, sign: string) => Promise<unknown>,
): Promise<void> {
  const { options, operands } = ctx;
  const unit = options.lastOf("lines", "bytes") ?? "lines";
  const given = options.get(unit) ?? "10";
  const count = parseSize(given.replace(/^-/, ""), `number of ${unit}`);
  const separator = unit === "lines" ? ctx.separator.charCodeAt(0) : undefined;
  const titles = options.lastOf("quiet", "verbose") ?? (operands.length > 1 ? "verbose" : "quiet");
  let gap = "";
  for (const input of ctx.inputs()) {
    const title = input.name === "-" ? "standard input" : ctx.text(input.name);
    if (titles === "verbose") ctx.print(`${gap}==> ${title} <==\n`);
    gap = "\n";
    await print(input, { count, separator }, given[0]);
    input.hold(0);
  }
}

export const head: Program = command({
  summary: "Print the start of each file. With -n -N, all but the last N lines.",
  ...SPEC,
}, (ctx) =>
  eachPart(ctx, async (input, amount, sign) => {
    const { source } = input;
    // The rest of a file stays for the next command, as in `{ head -1; sort; } < file`.
    if (sign === "-") {
      const rest = await takeLast(input, amount, ctx.output);
      return source.size !== undefined && source.unread(rest);
    }
    const size = await takeFirst(input, amount, ctx.output);
    // From a pipe, what the real one reads ahead is gone.
    if (source.size === undefined && amount.separator !== undefined) {
      source.take(-size & BUFFER - 1);
    }
  }));

export const tail: Program = command({
  summary: "Print the end of each file. With -n +N, all from line N on.",
  ...SPEC,
  rewrite: (args) => args.map((arg, at) => at === 0 && /^\+\d+$/.test(arg) ? `-n${arg}` : arg),
}, (ctx) =>
  eachPart(ctx, async (input, amount, sign) => {
    if (sign !== "+") {
      return ctx.write(await (input.remaining === undefined ? takeLast : endOfFile)(input, amount));
    }
    await takeFirst(input, { ...amount, count: Math.max(amount.count - 1, 0) });
    await input.copyTo(ctx.output);
  }));
