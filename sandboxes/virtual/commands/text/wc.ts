import { displayWidth } from "../../../../src/core/width.ts";
import type { Program } from "../../process/process.ts";
import { localeCodec, UTF8 } from "./common/codec.ts";
import type { Job } from "./common/job.ts";
import { countByte } from "./common/lines.ts";
import { textTool } from "./common/tool.ts";

const OPTIONS = {
  lines: "l lines",
  words: "w words",
  chars: "m chars",
  bytes: "c bytes",
  longest: "L max-line-length",
};
type Measure = keyof typeof OPTIONS;
type Counts = Record<Measure, number>;

// A character that cannot be printed neither starts a word nor ends one.
const UNPRINTABLE = /(?![\t-\r])[\p{Cc}\p{Cs}\p{Cn}\u2028\u2029]/gu;
const NOT_ASCII = /[^\t-\r -~]/g;
const WORD = /[^\t-\r\p{Zs}\u2060]+/gu;

function widthOf(line: string): number {
  return line.split("\t").reduce((at, cell, i) => (i && at + 8 - at % 8) + displayWidth(cell), 0);
}

async function measure(job: Job<Measure>, bytes: Uint8Array, wanted: Measure[]): Promise<Counts> {
  const counts = { lines: 0, words: 0, chars: 0, bytes: bytes.length, longest: 0 };
  if (wanted.includes("lines")) {
    await job.eachBlock(bytes, (block) => counts.lines += countByte(block, 10));
  }
  if (wanted.every((name) => name === "lines" || name === "bytes")) return counts;
  await job.eachLine((line, end) => {
    const isPlain = /^[\t-\r -~]*$/.test(line);
    const shown = isPlain ? line : line.replace(job.codec === UTF8 ? UNPRINTABLE : NOT_ASCII, "");
    // Dropping low surrogates leaves one unit of each pair, and none of an invalid byte.
    counts.chars += (isPlain ? line : line.replace(/[\udc00-\udfff]/g, "")).length + end.length;
    while (WORD.test(shown)) counts.words++;
    if (!wanted.includes("longest")) return;
    for (const row of shown.split(/[\r\f]/)) {
      counts.longest = Math.max(counts.longest, widthOf(row));
    }
  }, bytes);
  return counts;
}

/** Wide enough for the total size, which is unknown for a stream. */
function columnWidth(job: Job<Measure>, names: string[]): number {
  const { stdin } = job.process;
  let [size, least] = [0, 1];
  for (const name of names) {
    const node = job.find(name);
    if (name === "-" && stdin.isFile) size += stdin.position + stdin.peek().length;
    else if (node?.kind === "file" && !name.startsWith("/dev/")) size += node.size;
    else if (node || /^(-$|\/dev\/)/.test(name)) least = 7;
  }
  return Math.max(String(size).length, least);
}

/** Counts lines, words, characters and bytes. */
export const wc: Program = textTool({ options: OPTIONS, codec: localeCodec }, async (job) => {
  const { operands } = job.options;
  const given = (Object.keys(OPTIONS) as Measure[]).filter((name) => job.options.has(name));
  const wanted: Measure[] = given.length > 0 ? given : ["lines", "words", "bytes"];
  const names = operands.length > 0 ? operands : ["-"];
  const width = wanted.length * names.length === 1 ? 1 : columnWidth(job, names);
  const report = (counts: Counts, label: string): void => {
    const cells = wanted.map((name) => String(counts[name]).padStart(width));
    job.print(`${cells.join(" ")}${operands.length > 0 ? ` ${job.text(label)}` : ""}\n`);
  };
  const total = { lines: 0, words: 0, chars: 0, bytes: 0, longest: 0 };
  for (const name of names) {
    const isDirectory = job.find(name)?.kind === "directory";
    const bytes = job.tryRead(name) ?? (isDirectory ? new Uint8Array() : undefined);
    if (!bytes) continue;
    const counts = await measure(job, bytes, wanted);
    report(counts, name);
    for (const one of wanted) {
      total[one] = one === "longest" ? Math.max(total[one], counts[one]) : total[one] + counts[one];
    }
  }
  if (names.length > 1) report(total, "total");
});
