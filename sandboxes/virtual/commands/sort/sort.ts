import {
  BYTES,
  command,
  type Context,
  parseChoice,
  type Program,
  requirePlainLocale,
  ZERO_TERMINATED,
} from "../../command/mod.ts";
import { decodeText } from "../../process/text.ts";
import { type Batch, batchesOf } from "./batches.ts";
import { inherit, type Key, parseKey, WHOLE_LINE } from "./key.ts";
import { linesOf, orderOf, type Rules, textOf, withoutRepeats } from "./lines.ts";
import { type Compare, findRuns, inputOrder } from "./merge.ts";
import { Spill } from "./spill.ts";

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

/** The share of its memory that sort fills before it spills. The rest is for the other stages. */
const BATCH_SHARE = 0.4;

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

function rulesOf(ctx: SortContext): Rules {
  const { options, process } = ctx;
  requirePlainLocale(process, "LC_COLLATE");
  const [keys, tab] = [keysOf(ctx), tabOf(ctx)];
  if (keys.some(({ letters }) => /[ngh]/.test(letters))) requirePlainLocale(process, "LC_NUMERIC");
  const isUnique = options.has("unique");
  const keepsTies = keys.length > 0 && (options.has("stable") || isUnique);
  const lastResort = keepsTies ? 0 : options.has("r") ? -1 : 1;
  const seed = Math.random() * 2 ** 32 | 0;
  return { keys, tab, separator: ctx.separator.charCodeAt(0), lastResort, isUnique, seed };
}

async function check(ctx: SortContext, rules: Rules): Promise<void> {
  const { options, process } = ctx;
  const [name = "-"] = ctx.required(0, 1);
  const isQuiet = options.has("checkQuietly") || /^[qs]/.test(options.get("checkAs") ?? "");
  // The last line of one batch is also the first of the next.
  let [carried, passed] = [[] as Uint8Array[], 0];
  for await (const { parts } of batchesOf(ctx, rules, process.memory.room * BATCH_SHARE)) {
    const { bytes, starts, count, compare } = await linesOf(ctx, rules, [...carried, ...parts]);
    const strictly: Compare = (a, b) => compare(a, b) || 1;
    const test = rules.isUnique ? strictly : compare;
    const [, line] = await findRuns(inputOrder(count), test, process.budget);
    if (line < count) {
      ctx.status = 1;
      const text = decodeText(bytes.subarray(starts[line], starts[line + 1]));
      return isQuiet
        ? undefined
        : process.notice(`sort: ${name}:${passed + line + 1}: disorder: ${text}`);
    }
    carried = [bytes.slice(starts[count - 1])];
    passed += count - 1;
  }
}

async function sorted(ctx: SortContext, rules: Rules, batch: Batch): Promise<Uint8Array> {
  const lines = await linesOf(ctx, rules, batch.parts.splice(0));
  const order = await orderOf(ctx, lines, ctx.options.has("merge") ? batch.operands : undefined);
  return await textOf(ctx, lines, withoutRepeats(rules, lines, order));
}

export const sort: Program = command({
  summary: "Sort, merge or check lines.",
  usage: "[OPTION]... [FILE]...",
  options: OPTIONS,
  failure: 2,
  unreadable: (name) => `cannot read: ${name}`,
  codec: BYTES,
}, async (ctx) => {
  const rules = rulesOf(ctx);
  if (ctx.options.lastOf("check", "checkQuietly", "checkAs")) return check(ctx, rules);
  const output = ctx.options.get("output");
  // Without a store, scratch files are memory too.
  const maxBytes = ctx.fs.spills ? ctx.process.memory.room * BATCH_SHARE : Infinity;
  let spill: Spill | undefined;
  for await (const batch of batchesOf(ctx, rules, maxBytes)) {
    const sortInto = async (write: Context["write"]) => write(await sorted(ctx, rules, batch));
    if (batch.isLast && !spill) return ctx.printTo(output, () => sortInto(ctx.write));
    await (spill ??= new Spill(ctx, rules, maxBytes)).add(sortInto);
  }
  await ctx.printTo(output, () => spill!.drain(ctx.write));
});
