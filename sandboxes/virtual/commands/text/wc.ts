import { displayWidth } from "../../../../src/core/width.ts";
import {
  command,
  type Context,
  countByte,
  type Input,
  loadOperands,
  localeCodec,
  type Program,
  textChunks,
  UTF8,
} from "../../command/mod.ts";

const OPTIONS = {
  lines: { short: "l", long: "lines", help: "count newlines" },
  words: { short: "w", long: "words", help: "count words" },
  chars: { short: "m", long: "chars", help: "count characters" },
  bytes: { short: "c", long: "bytes", help: "count bytes" },
  longest: { short: "L", long: "max-line-length", help: "print the widest line's width" },
};
type Measure = keyof typeof OPTIONS;
type Counts = Record<Measure, number>;
type WcContext = Context<typeof OPTIONS>;

const NOTHING: Counts = { lines: 0, words: 0, chars: 0, bytes: 0, longest: 0 };

// A character that cannot be printed neither starts a word nor ends one.
const UNPRINTABLE = /(?![\t-\r])[\p{Cc}\p{Cs}\p{Cn}\u2028\u2029]/gu;
const NOT_ASCII = /[^\t-\r -~]/g;
const WORD = /[^\t-\r\p{Zs}\u2060]+/gu;
const STARTS_WORD = new RegExp(`^${WORD.source}`, "u");

/** The column after a text that has no line end. */
function columnAfter(column: number, text: string): number {
  return text.split("\t")
    .reduce((at, cell, i) => (i ? at + 8 - at % 8 : at) + displayWidth(cell), column);
}

async function measure(ctx: WcContext, input: Input, wanted: Measure[]): Promise<Counts> {
  const counts = { ...NOTHING };
  if (wanted.every((name) => name === "bytes")) {
    return { ...counts, bytes: await input.skip(Infinity) };
  }
  const start = input.source.position;
  if (wanted.every((name) => name === "lines" || name === "bytes")) {
    for await (const chunk of input) {
      counts.lines += countByte(chunk, 10);
      ctx.spend(chunk.length);
    }
  }
  let [column, isInWord] = [0, false];
  for await (const text of textChunks(input, ctx.codec)) {
    const isPlain = /^[\t-\r -~]*$/.test(text);
    const shown = isPlain ? text : text.replace(ctx.codec === UTF8 ? UNPRINTABLE : NOT_ASCII, "");
    // Dropping low surrogates leaves one unit of each pair, and none of an invalid byte.
    counts.chars += (isPlain ? text : text.replace(/[\udc00-\udfff]/g, "")).length;
    for (let at = 0; (at = text.indexOf("\n", at) + 1) > 0;) counts.lines++;
    if (isInWord && STARTS_WORD.test(shown)) counts.words--;
    for (isInWord &&= shown === ""; WORD.test(shown); counts.words++) {
      isInWord = WORD.lastIndex === shown.length;
    }
    for (const [i, row] of wanted.includes("longest") ? shown.split(/[\n\r\f]/).entries() : []) {
      counts.longest = Math.max(counts.longest, column = columnAfter(i ? 0 : column, row));
    }
    ctx.spend(3 * text.length);
  }
  return { ...counts, bytes: input.source.position - start };
}

/** Wide enough for the total size, which is unknown for a stream. */
function columnWidth(ctx: WcContext, names: string[]): number {
  const stdin = ctx.process.stdin.source;
  let [size, least] = [0, 1];
  for (const name of names) {
    const node = ctx.find(name);
    if (name === "-" && stdin.size !== undefined) size += stdin.size;
    else if (node?.kind === "file" && !name.startsWith("/dev/")) size += node.size;
    else if (node || /^(-$|\/dev\/)/.test(name)) least = 7;
  }
  return Math.max(String(size).length, least);
}

export const wc: Program = command({
  summary: "Count lines, words and bytes.",
  usage: "[OPTION]... [FILE]...",
  options: OPTIONS,
  codec: localeCodec,
}, async (ctx) => {
  const { operands } = ctx.options;
  const given = (Object.keys(OPTIONS) as Measure[]).filter((name) => ctx.options.has(name));
  const wanted: Measure[] = given.length > 0 ? given : ["lines", "words", "bytes"];
  const names = operands.length > 0 ? operands : ["-"];
  await loadOperands(ctx.process, names);
  const width = wanted.length * names.length === 1 ? 1 : columnWidth(ctx, names);
  const report = (counts: Counts, label: string): void => {
    const cells = wanted.map((name) => String(counts[name]).padStart(width));
    ctx.print(`${cells.join(" ")}${operands.length > 0 ? ` ${ctx.text(label)}` : ""}\n`);
  };
  const total = { ...NOTHING };
  for (const name of names) {
    const input = ctx.tryOpen(name);
    if (!input && ctx.find(name)?.kind !== "directory") continue;
    const counts = input ? await measure(ctx, input, wanted) : NOTHING;
    report(counts, name);
    for (const one of wanted) {
      total[one] = one === "longest" ? Math.max(total[one], counts[one]) : total[one] + counts[one];
    }
  }
  if (names.length > 1) report(total, "total");
});
