import { concat } from "../../../../src/core/bytes.ts";
import {
  BYTES,
  command,
  type Context,
  countByte,
  lineStarts,
  parseChoice,
  type Program,
  requirePlainLocale,
  ZERO_TERMINATED,
} from "../../command/mod.ts";
import { decodeText } from "../../process/text.ts";
import { arrange, comparatorOf, type RankedKey } from "./arrange.ts";
import { inherit, type Key, KeyFinder, parseKey, WHOLE_LINE } from "./key.ts";
import { type Compare, findRuns, inputOrder, mergeRuns } from "./merge.ts";
import { byStretches, orderingOf } from "./orderings.ts";

const LETTERS = {
  b: { short: "b", long: "ignore-leading-blanks", help: "ignore leading blanks" },
  d: { short: "d", long: "dictionary-order", help: "compare only letters, digits and blanks" },
  f: { short: "f", long: "ignore-case", help: "ignore case" },
  g: { short: "g", long: "general-numeric-sort", help: "by numbers, also such as 1e3" },
  h: { short: "h", long: "human-numeric-sort", help: "by sizes, such as 2K" },
  i: { short: "i", long: "ignore-nonprinting", help: "ignore control characters" },
  M: { short: "M", long: "month-sort", help: "by month" },
  n: { short: "n", long: "numeric-sort", help: "by numbers" },
  R: { short: "R", long: "random-sort", help: "at random, with equal keys together" },
  r: { short: "r", long: "reverse", help: "in reverse" },
  V: { short: "V", long: "version-sort", help: "by version" },
};

const OPTIONS = {
  ...LETTERS,
  word: { long: "sort", value: "ORDER", help: "numeric, version and so on" },
  key: { short: "k", long: "key", value: "START[,END]", help: "by these fields, such as 2,2n" },
  tab: { short: "t", long: "field-separator", value: "CHAR", help: "split at CHAR" },
  unique: { short: "u", long: "unique", help: "keep the first of equal lines" },
  stable: { short: "s", long: "stable", help: "keep the order of equal keys" },
  check: { short: "c", help: "only check the order" },
  checkQuietly: { short: "C", help: "the same, without a message" },
  checkAs: { long: "check", value: "quiet", optional: true, help: "-c, or -C" },
  merge: { short: "m", long: "merge", help: "the files are sorted already" },
  output: {
    short: "o",
    long: "output",
    value: "FILE",
    help: "write to FILE, which may be an input",
  },
  zero: ZERO_TERMINATED,
  tuning: {
    short: ["S", "T"],
    long: ["buffer-size", "temporary-directory", "parallel", "batch-size", "compress-program"],
    value: "N",
    help: "ignored",
  },
};
type SortContext = Context<typeof OPTIONS>;

const WORDS = ["general-numeric", "human-numeric", "Month", "numeric", "Random", "Version"];

/** The orderings that make a string of each key. */
const COPYING = /[VRdfi]/;

/** What sorting holds for each line, and for each key of each line. */
const [BYTES_PER_LINE, BYTES_PER_KEY] = [28, 16];

/** All input, in which every line ends with the separator. */
interface Lines {
  bytes: Uint8Array;
  starts: Uint32Array;
  count: number;
}

/** The keys to sort by. None, when the plain bytes of the line decide. */
function keysOf({ options }: SortContext): Key[] {
  const letters = options.list.map(({ name, value }) => {
    if (name !== "word") return name === "b" ? "bB" : name in LETTERS ? name : "";
    const words = WORDS.map((word) => word.toLowerCase());
    return WORDS[words.indexOf(parseChoice(value, "--sort", words, 2))][0];
  }).join("");
  const keys = options.all("key").map(parseKey);
  if (keys.length === 0 && /^r*$/.test(letters)) return [];
  return (keys.length > 0 ? keys : [WHOLE_LINE]).map((key) => inherit(key, letters));
}

function tabOf(ctx: SortContext): number {
  const tab = ctx.text(ctx.options.get("tab"));
  if (tab === undefined) return -1;
  if (tab === "\\0") return 0;
  if (tab.length === 1) return tab.charCodeAt(0);
  throw ctx.error(tab ? `multi-character tab '${tab}'; write a tab as $'\\t'` : "empty tab");
}

async function rankKey(ctx: SortContext, lines: Lines, key: Key, tab: number): Promise<RankedKey> {
  const { bytes, starts, count } = lines;
  const finder = new KeyFinder(bytes, key, tab);
  const ordering = orderingOf(key.letters, bytes, count);
  const cost = COPYING.test(key.letters) ? 20 : 1;
  const ranks = new Float64Array(count);
  for (let line = 0; line < count; line++) {
    finder.find(starts[line], starts[line + 1] - 1);
    ranks[line] = ordering.rank(line, finder.start, finder.end);
    if (ctx.due(cost * (finder.end - starts[line]))) await ctx.pause();
  }
  return { ranks, sign: key.letters.includes("r") ? -1 : 1, ordering };
}

async function check(ctx: SortContext, lines: Lines, compare: Compare): Promise<void> {
  const { options } = ctx;
  const [name = "-"] = ctx.required(0, 1);
  const isStrict = options.has("unique");
  const isQuiet = options.has("checkQuietly") || /^[qs]/.test(options.get("checkAs") ?? "");
  const strictly: Compare = (a, b) => compare(a, b) || 1;
  const [, line] = await findRuns(
    inputOrder(lines.count),
    isStrict ? strictly : compare,
    ctx.process.budget,
  );
  if (line === lines.count) return;
  ctx.status = 1;
  if (isQuiet) return;
  const text = decodeText(lines.bytes.subarray(lines.starts[line], lines.starts[line + 1]));
  ctx.process.notice(`sort: ${name}:${line + 1}: disorder: ${text}`);
}

/** Copies in the order of the input, since scattered reads stall the processor and writes do not. */
async function print(
  ctx: SortContext,
  { bytes, starts, count }: Lines,
  order: Uint32Array,
): Promise<void> {
  const targets = new Int32Array(count).fill(-1);
  let size = 0;
  for (let i = 0; i < order.length; i++) {
    targets[order[i]] = size;
    size += starts[order[i] + 1] - starts[order[i]];
  }
  const sorted = new Uint8Array(size);
  for (let line = 0; line < count; line++) {
    if (targets[line] >= 0) copy(bytes, starts[line], starts[line + 1], sorted, targets[line]);
    if (ctx.due(starts[line + 1] - starts[line])) await ctx.pause();
  }
  await ctx.write(sorted);
}

function copy(from: Uint8Array, start: number, end: number, to: Uint8Array, at: number): void {
  while (start < end) to[at++] = from[start++];
}

export const sort: Program = command({
  summary: "Sort, merge or check lines.",
  usage: "[OPTION]... [FILE]...",
  options: OPTIONS,
  failure: 2,
  unreadable: (name) => `cannot read: ${name}`,
  codec: BYTES,
}, async (ctx) => {
  const { options, process } = ctx;
  const separatorByte = ctx.separator.charCodeAt(0);
  requirePlainLocale(process, "LC_COLLATE");
  const [keys, tab] = [keysOf(ctx), tabOf(ctx)];
  if (keys.some(({ letters }) => /[ngh]/.test(letters))) requirePlainLocale(process, "LC_NUMERIC");
  const files: Uint8Array[] = [];
  for (const name of ctx.operands.length > 0 ? ctx.operands : ["-"]) {
    const bytes = await ctx.open(name).readAll();
    const isOpen = bytes.length > 0 && bytes.at(-1) !== separatorByte;
    files.push(isOpen ? concat([bytes, Uint8Array.of(separatorByte)]) : bytes);
  }
  ctx.growTo(files.reduce((size, file) => size + file.length, 0));
  const bytes = files.length === 1 ? files[0] : concat(files);
  const sizes = files.map((file) => countByte(file, separatorByte));
  const count = sizes.reduce((sum, size) => sum + size);
  const copies = keys.filter(({ letters }) => COPYING.test(letters)).length;
  ctx.growTo(
    bytes.length * (Math.min(files.length, 2) + copies) +
      count * (BYTES_PER_LINE + (keys.length + 2 * copies) * BYTES_PER_KEY),
  );
  const lines = { bytes, starts: lineStarts(bytes, separatorByte), count };
  const ranked: RankedKey[] = [];
  for (const key of keys) ranked.push(await rankKey(ctx, lines, key, tab));
  if (keys.length === 0 || !(options.has("stable") || options.has("unique"))) {
    const ordering = byStretches(bytes, lines.starts, lines.starts.subarray(1), 1);
    ranked.push({ sign: options.has("r") ? -1 : 1, ordering });
  }
  const compare = comparatorOf(ranked);
  if (ctx.options.lastOf("check", "checkQuietly", "checkAs")) return check(ctx, lines, compare);

  let total = 0;
  const runs = Uint32Array.from([0, ...sizes], (size) => total += size);
  const order = options.has("merge")
    ? await mergeRuns(inputOrder(count), runs, compare, process.budget)
    : await arrange(count, ranked, process.budget);
  const kept = options.has("unique")
    ? order.filter((line, i) => i === 0 || compare(order[i - 1], line) !== 0)
    : order;
  await ctx.printTo(options.get("output"), () => print(ctx, lines, kept));
});
