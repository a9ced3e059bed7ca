import { readOperand } from "../../process/files.ts";
import { CommandError, type Program } from "../../process/process.ts";
import { decodeText, encodeText } from "../../process/text.ts";
import { decodeEscapes } from "../../shell/syntax/escapes.ts";
import { checkSize } from "../../shell/state/variables.ts";
import { quoteIfNeeded } from "../../shell/state/describe.ts";
import { parseCount } from "../text/common/values.ts";
import { type Task, tool } from "./tool.ts";

const OPTIONS = {
  zero: "0 null",
  delimiter: "d delimiter =",
  file: "a arg-file =",
  replace: "I =",
  replaceBraces: "i replace ?",
  items: "n max-args =",
  lines: "L max-lines =",
  someLines: "l ?",
  bytes: "s max-chars =",
  parallel: "P max-procs =",
  needsItems: "r no-run-if-empty",
  verbose: "t verbose",
};

/** The size of GNU's command buffer. It decides where long lists are cut into several commands. */
const COMMAND_BYTES = 128 * 1024;

const PIECE = /([ \t]+)|(\n)|'([^'\n]*)'|"([^"\n]*)"|\\(.?)|([^ \t\n'"\\]+)|./gs;

/** Each item, and whether it ends a line. With `wholeLines`, blanks do not separate items. */
function* quotedItems(text: string, wholeLines: boolean): Generator<[string, boolean]> {
  let item: string | undefined;
  for (const [piece, blanks, newline, single, double, escaped, plain] of text.matchAll(PIECE)) {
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
  if (item !== undefined) yield [item, true];
}

function itemsOf(
  { options, process }: Task<keyof typeof OPTIONS>,
  wholeLines: boolean,
): Iterable<[string, boolean]> {
  const bytes = readOperand(process, options.get("file") ?? "-");
  checkSize(bytes.length, process.limits);
  const delimiter = options.has("zero") ? "\0" : options.get("delimiter");
  if (delimiter === undefined) return quotedItems(decodeText(bytes), wholeLines);
  const separator = decodeEscapes(delimiter, "quote");
  if (separator.length !== 1) {
    throw new CommandError(`the delimiter must be one character: ${delimiter}`);
  }
  const items = decodeText(bytes).split(separator);
  if (items.at(-1) === "") items.pop();
  return items.map((item) => [item, true]);
}

export const xargs: Program = tool(OPTIONS, async (task) => {
  const { options, process } = task;
  const command = task.operands.length > 0 ? task.operands : ["echo"];
  const limit = (name: "items" | "lines" | "bytes", otherwise = Infinity): number =>
    options.has(name) ? parseCount(options.get(name)!, "number", 1) : otherwise;
  const marker = options.get("replace") ??
    (options.has("replaceBraces") ? options.get("replaceBraces") || "{}" : undefined);
  const lineCount = options.has("someLines")
    ? parseCount(options.get("someLines") || "1", "number", 1)
    : Infinity;
  const [maxItems, maxLines] = [marker ? 1 : limit("items"), limit("lines", lineCount)];
  const sizeOf = (arg: string): number => encodeText(arg).length + 1;
  const room = limit("bytes", COMMAND_BYTES) - sizeOf(command.join(" "));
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
    if (status !== 0) task.status = 123;
  }

  for (const [item, endsLine] of itemsOf(task, marker !== undefined)) {
    const size = sizeOf(item);
    process.budget.spend(250 + size);
    if (batch.length > 0 && bytes + size > room) await run();
    batch.push(item);
    bytes += size;
    lines += +endsLine;
    if (batch.length >= maxItems || lines >= maxLines) await run();
  }
  if (batch.length > 0 || (runs === 0 && !marker && !options.has("needsItems"))) await run();
}, { ordered: true });
