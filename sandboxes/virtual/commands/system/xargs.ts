import {
  command,
  CommandError,
  type Context,
  LineReader,
  parseCount,
  parsePositive,
  type Program,
  UTF8,
} from "../../command/mod.ts";
import { decodeEscapes, quoteIfNeeded } from "../../lib/escapes.ts";
import { encodeText } from "../../process/text.ts";

const OPTIONS = {
  zero: { short: "0", long: "null", help: "items end with NUL" },
  delimiter: { short: "d", long: "delimiter", value: "CHAR", help: "items end with CHAR" },
  file: { short: "a", long: "arg-file", value: "FILE", help: "read the items from FILE" },
  replace: { short: "I", value: "TEXT", help: "run it for each line, put in place of TEXT" },
  replaceBraces: { short: "i", long: "replace", value: "TEXT", optional: true, help: "-I {}" },
  items: {
    short: "n",
    long: "max-args",
    value: "N",
    parse: parsePositive,
    help: "items for each run",
  },
  lines: {
    short: "L",
    long: "max-lines",
    value: "N",
    parse: parsePositive,
    help: "lines for each run",
  },
  someLines: { short: "l", value: "N", optional: true, help: "-L 1" },
  bytes: {
    short: "s",
    long: "max-chars",
    value: "N",
    parse: parsePositive,
    help: "bytes for each run",
  },
  parallel: { short: "P", long: "max-procs", value: "N", help: "ignored" },
  needsItems: { short: "r", long: "no-run-if-empty", help: "do not run it without items" },
  verbose: { short: "t", long: "verbose", help: "print each command" },
};

/** The size of GNU's command buffer. It decides where long lists are cut into several commands. */
const COMMAND_BYTES = 128 * 1024;

const PIECE = /([ \t]+)|(\n)|'([^'\n]*)'|"([^"\n]*)"|\\(.?)|([^ \t\n'"\\]+)|./gs;

/** An item, and whether it ends a line. */
type Item = [text: string, endsLine: boolean];

/** With `wholeLines`, blanks do not separate items. */
async function* quotedItems(lines: LineReader, wholeLines: boolean): AsyncGenerator<Item> {
  let item: string | undefined;
  for (let line; (line = lines.next() ?? await lines.read()) !== undefined;) {
    const pieces = (lines.ended ? `${line}\n` : line).matchAll(PIECE);
    for (const [piece, blanks, newline, single, double, escaped, plain] of pieces) {
      if (newline || (blanks && !wholeLines)) {
        if (item !== undefined) yield [item, Boolean(newline)];
        item = undefined;
      } else if (!blanks || item !== undefined) {
        const part = blanks ?? single ?? double ?? escaped ?? plain;
        if (part === undefined) {
          const quote = piece === "'" ? "single" : "double";
          throw new CommandError(
            `unmatched ${quote} quote; quotes are special unless you use -0 or -d '\\n'`,
          );
        }
        item = (item ?? "") + part;
      }
    }
  }
  if (item !== undefined) yield [item, true];
}

async function* itemsOf(ctx: Context<typeof OPTIONS>, wholeLines: boolean): AsyncGenerator<Item> {
  const { options } = ctx;
  const input = ctx.open(options.get("file"));
  const delimiter = options.has("zero") ? "\0" : options.get("delimiter");
  if (delimiter === undefined) return yield* quotedItems(ctx.lines(input), wholeLines);
  const separator = decodeEscapes(delimiter, "quote");
  if (separator.length !== 1 || separator > "\x7f") {
    throw new CommandError(`the delimiter must be one ASCII character: ${delimiter}`);
  }
  const items = new LineReader(input, UTF8, separator);
  for (let item; (item = items.next() ?? await items.read()) !== undefined;) yield [item, true];
}

export const xargs: Program = command({
  summary: "Run a command with the items of the input as further arguments.",
  usage: "[OPTION]... [COMMAND [ARG]...]",
  options: OPTIONS,
  ordered: true,
}, async (ctx) => {
  const { options, process } = ctx;
  const command = ctx.operands.length > 0 ? ctx.operands : ["echo"];
  const marker = options.get("replace") ??
    (options.has("replaceBraces") ? options.get("replaceBraces") || "{}" : undefined);
  const lineCount = options.has("someLines")
    ? parseCount(options.get("someLines") || "1", "number", 1)
    : Infinity;
  const [maxItems, maxLines] = [
    marker ? 1 : options.get("items") ?? Infinity,
    options.get("lines") ?? lineCount,
  ];
  const sizeOf = (arg: string): number => encodeText(arg).length + 1;
  const room = (options.get("bytes") ?? COMMAND_BYTES) - sizeOf(command.join(" "));
  let batch: string[] = [];
  let [lines, bytes, runs] = [0, 0, 0];

  async function run(): Promise<void> {
    const argv = marker
      ? command.map((arg, i) => i === 0 ? arg : arg.split(marker).join(batch[0]))
      : [...command, ...batch];
    [batch, lines, bytes] = [[], 0, 0];
    runs++;
    if (options.has("verbose")) process.notice(`${argv.map(quoteIfNeeded).join(" ")}\n`);
    const status = await process.run(argv, {
      stdin: options.has("file") ? undefined : new Uint8Array(),
    });
    if (status === 255) throw new CommandError(`${argv[0]}: exited with status 255; aborting`, 124);
    if (status === 126 || status === 127) throw new CommandError(`${argv[0]}: cannot run`, status);
    if (status === 141) throw new CommandError(`${argv[0]}: terminated by signal 13`, 125);
    if (status !== 0) ctx.status = 123;
  }

  for await (const [item, endsLine] of itemsOf(ctx, marker !== undefined)) {
    const size = sizeOf(item);
    process.budget.spend(250 + size);
    if (batch.length > 0 && bytes + size > room) await run();
    batch.push(item);
    bytes += size;
    lines += +endsLine;
    if (batch.length >= maxItems || lines >= maxLines) await run();
  }
  if (batch.length > 0 || (runs === 0 && !marker && !options.has("needsItems"))) await run();
});
