import { concat } from "../../../../../src/core/bytes.ts";
import type { Program } from "../../../process/process.ts";
import { decodeText } from "../../../process/text.ts";
import { requirePlainLocale } from "../common/codec.ts";
import type { Job } from "../common/job.ts";
import { countByte, lineStarts } from "../common/lines.ts";
import { textTool } from "../common/tool.ts";
import { parseChoice } from "../common/values.ts";
import { arrange, comparatorOf, type RankedKey } from "./arrange.ts";
import { inherit, type Key, KeyFinder, parseKey, WHOLE_LINE } from "./key.ts";
import { type Compare, findRuns, inputOrder, mergeRuns } from "./merge.ts";
import { byStretches, orderingOf } from "./orderings.ts";

const LETTERS = {
  b: "b ignore-leading-blanks",
  d: "d dictionary-order",
  f: "f ignore-case",
  g: "g general-numeric-sort",
  h: "h human-numeric-sort",
  i: "i ignore-nonprinting",
  M: "M month-sort",
  n: "n numeric-sort",
  R: "R random-sort",
  r: "r reverse",
  V: "V version-sort",
};

const OPTIONS = {
  ...LETTERS,
  word: "sort =",
  key: "k key =",
  tab: "t field-separator =",
  unique: "u unique",
  stable: "s stable",
  check: "c",
  checkQuietly: "C",
  checkAs: "check ?",
  merge: "m merge",
  output: "o output =",
  zero: "z zero-terminated",
  tuning: "S T buffer-size temporary-directory parallel batch-size compress-program =",
};
type SortJob = Job<keyof typeof OPTIONS>;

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
function keysOf({ options }: SortJob): Key[] {
  const letters = options.list.map(({ name, value }) => {
    if (name !== "word") return name === "b" ? "bB" : name in LETTERS ? name : "";
    const words = WORDS.map((word) => word.toLowerCase());
    return WORDS[words.indexOf(parseChoice(value, "--sort", words, 2))][0];
  }).join("");
  const keys = options.all("key").map(parseKey);
  if (keys.length === 0 && /^r*$/.test(letters)) return [];
  return (keys.length > 0 ? keys : [WHOLE_LINE]).map((key) => inherit(key, letters));
}

function tabOf(job: SortJob): number {
  const tab = job.textOption("tab");
  if (tab === undefined) return -1;
  if (tab === "\\0") return 0;
  if (tab.length === 1) return tab.charCodeAt(0);
  throw job.error(tab ? `multi-character tab '${tab}'; write a tab as $'\\t'` : "empty tab");
}

async function rankKey(job: SortJob, lines: Lines, key: Key, tab: number): Promise<RankedKey> {
  const { bytes, starts, count } = lines;
  const finder = new KeyFinder(bytes, key, tab);
  const ordering = orderingOf(key.letters, bytes, count);
  const cost = COPYING.test(key.letters) ? 20 : 1;
  const ranks = new Float64Array(count);
  for (let line = 0; line < count; line++) {
    finder.find(starts[line], starts[line + 1] - 1);
    ranks[line] = ordering.rank(line, finder.start, finder.end);
    if (job.due(cost * (finder.end - starts[line]))) await job.pause();
  }
  return { ranks, sign: key.letters.includes("r") ? -1 : 1, ordering };
}

async function check(job: SortJob, lines: Lines, compare: Compare): Promise<void> {
  const { options } = job;
  const [name = "-"] = job.operands(0, 1);
  const isStrict = options.has("unique");
  const isQuiet = options.has("checkQuietly") || /^[qs]/.test(options.get("checkAs") ?? "");
  const strictly: Compare = (a, b) => compare(a, b) || 1;
  const [, line] = await findRuns(
    inputOrder(lines.count),
    isStrict ? strictly : compare,
    job.process.budget,
  );
  if (line === lines.count) return;
  job.status = 1;
  if (isQuiet) return;
  const text = decodeText(lines.bytes.subarray(lines.starts[line], lines.starts[line + 1]));
  job.process.notice(`sort: ${name}:${line + 1}: disorder: ${text}`);
}

/** Copies in the order of the input, since scattered reads stall the processor and writes do not. */
async function print(
  job: SortJob,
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
    if (job.due(starts[line + 1] - starts[line])) await job.pause();
  }
  job.write(sorted);
}

function copy(from: Uint8Array, start: number, end: number, to: Uint8Array, at: number): void {
  while (start < end) to[at++] = from[start++];
}

/** Sorts, merges or checks lines. */
export const sort: Program = textTool({
  options: OPTIONS,
  failure: 2,
  unreadable: (name) => `cannot read: ${name}`,
}, async (job) => {
  const { options, process, separatorByte } = job;
  requirePlainLocale(process, "LC_COLLATE");
  const [keys, tab] = [keysOf(job), tabOf(job)];
  if (keys.some(({ letters }) => /[ngh]/.test(letters))) requirePlainLocale(process, "LC_NUMERIC");
  const files = (options.operands.length > 0 ? options.operands : ["-"]).map((name) => {
    const bytes = job.read(name);
    const isOpen = bytes.length > 0 && bytes.at(-1) !== separatorByte;
    return isOpen ? concat([bytes, Uint8Array.of(separatorByte)]) : bytes;
  });
  job.reserve(files.reduce((size, file) => size + file.length, 0));
  const bytes = files.length === 1 ? files[0] : concat(files);
  const sizes = files.map((file) => countByte(file, separatorByte));
  const count = sizes.reduce((sum, size) => sum + size);
  const copies = keys.filter(({ letters }) => COPYING.test(letters)).length;
  job.reserve(
    bytes.length * (Math.min(files.length, 2) + copies) +
      count * (BYTES_PER_LINE + (keys.length + 2 * copies) * BYTES_PER_KEY),
  );
  const lines = { bytes, starts: lineStarts(bytes, separatorByte), count };
  const ranked: RankedKey[] = [];
  for (const key of keys) ranked.push(await rankKey(job, lines, key, tab));
  if (keys.length === 0 || !(options.has("stable") || options.has("unique"))) {
    const ordering = byStretches(bytes, lines.starts, lines.starts.subarray(1), 1);
    ranked.push({ sign: options.has("r") ? -1 : 1, ordering });
  }
  const compare = comparatorOf(ranked);
  if (job.lastOf("check", "checkQuietly", "checkAs")) return check(job, lines, compare);

  let total = 0;
  const runs = Uint32Array.from([0, ...sizes], (size) => total += size);
  const order = options.has("merge")
    ? await mergeRuns(inputOrder(count), runs, compare, process.budget)
    : await arrange(count, ranked, process.budget);
  const kept = options.has("unique")
    ? order.filter((line, i) => i === 0 || compare(order[i - 1], line) !== 0)
    : order;
  await job.printTo(options.get("output"), () => print(job, lines, kept));
});
