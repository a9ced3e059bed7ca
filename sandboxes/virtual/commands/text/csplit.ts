import { writeOperand } from "../../process/files.ts";
import { type Program, unsupported } from "../../process/process.ts";
import { localeCodec } from "./common/codec.ts";
import type { Job } from "./common/job.ts";
import { lineStarts } from "./common/lines.ts";
import { compile } from "./common/pattern.ts";
import { textTool } from "./common/tool.ts";
import { parseCount } from "./common/values.ts";

const OPTIONS = {
  prefix: "f prefix =",
  suffix: "b suffix-format =",
  digits: "n digits =",
  keep: "k keep-files",
  quiet: "s q quiet silent",
  elideEmpty: "z elide-empty-files",
  suppress: "suppress-matched",
};
type SplitJob = Job<keyof typeof OPTIONS>;

function namer({ options }: SplitJob): (number: number) => string {
  const digits = parseCount(options.get("digits") ?? "2", "number of digits");
  const format = options.get("suffix") ?? `%0${digits}d`;
  const [, before, fill, width, after] = /^([^%]*)%([0.]?)(\d{0,2})[diu]([^%]*)$/.exec(format) ??
    [];
  if (before === undefined) throw unsupported(`the suffix '${format}'`, "use one like %03d.txt");
  const prefix = options.get("prefix") ?? "xx";
  return (number) => prefix + before + `${number}`.padStart(+width, fill ? "0" : " ") + after;
}

/** Cuts the input into pieces, until its patterns are used up or one fails. */
class Cutter {
  readonly pieces: Uint8Array[] = [];
  readonly #starts: Uint32Array;
  readonly #count: number;
  /** The first line that is in no piece yet, and the first that a pattern may match. */
  #start = 0;
  #unseen = 0;

  constructor(readonly job: SplitJob, readonly bytes: Uint8Array) {
    this.#starts = lineStarts(bytes, 10);
    this.#count = this.#starts.length - 1;
  }

  async run(patterns: string[]): Promise<void> {
    for (let i = 0; i < patterns.length; i++) {
      const pattern = patterns[i];
      const repeat = /^\{(\*|\d+)\}$/.exec(patterns[i + 1] ?? "")?.[1];
      if (repeat) i++;
      const times = repeat === "*" ? Infinity : Number(repeat ?? 0) + 1;
      const isDone = /^[/%]/.test(pattern)
        ? await this.#cutAtMatches(pattern, times)
        : this.#cutAtLines(pattern, times);
      if (isDone) return;
    }
    this.#cut(this.#count);
  }

  #cut(end: number, keeps = true): void {
    if (keeps) this.pieces.push(this.bytes.subarray(this.#starts[this.#start], this.#starts[end]));
    this.#start = Math.min(end + Number(this.job.options.has("suppress")), this.#count);
  }

  #giveUp(message: string, end = this.#count, keeps = true): true {
    this.#cut(Math.min(end, this.#count), keeps);
    this.job.fail(message);
    return true;
  }

  #cutAtLines(pattern: string, times: number): boolean {
    const step = parseCount(pattern, "pattern", 1);
    if (step <= this.#start - 1) throw this.job.error(`'${pattern}': line numbers must ascend`);
    for (let turn = 1; turn <= times; turn++) {
      if (turn * step > this.#count) return this.#giveUp(`'${pattern}': line number out of range`);
      this.#cut(Math.max(this.#unseen = turn * step - 1, this.#start));
    }
    return false;
  }

  async #cutAtMatches(pattern: string, times: number): Promise<boolean> {
    const { job, bytes } = this;
    const [, mark, source, offset = "0"] = /^([/%])(.*)\1([+-]?\d+)?$/s.exec(pattern) ?? [];
    if (!mark) throw job.error(`'${pattern}': invalid pattern`);
    const regex = compile(job, [job.text(source)], { syntax: "basic" });
    for (let turn = 0; turn < times;) {
      const at = this.#unseen++;
      if (at >= this.#count) {
        if (times < Infinity) {
          return this.#giveUp(`'${pattern}': match not found`, this.#count, mark === "/");
        }
        this.#cut(this.#count, mark === "/");
        return true;
      }
      const line = job.codec.decode(bytes.subarray(this.#starts[at], this.#starts[at + 1] - 1));
      if (job.due(line.length)) await job.pause();
      if (!regex.test(line)) continue;
      const end = at + Number(offset);
      if (end < this.#start || end > this.#count) {
        return this.#giveUp(`'${pattern}': line number out of range`, Math.max(end, this.#start));
      }
      this.#cut(end, mark === "/");
      this.#unseen = Math.max(end, at) + 1;
      turn++;
    }
    return false;
  }
}

/** Splits a file at line numbers and at lines that match. */
export const csplit: Program = textTool({ options: OPTIONS, codec: localeCodec }, async (job) => {
  const { options } = job;
  const [input, ...patterns] = job.operands(2, Infinity);
  const nameOf = namer(job);
  const cutter = new Cutter(job, job.read(input));
  await cutter.run(patterns);
  const pieces = cutter.pieces.filter(({ length }) => length > 0 || !options.has("elideEmpty"));
  for (const [number, piece] of pieces.entries()) {
    if (job.status === 0 || options.has("keep")) writeOperand(job.process, nameOf(number), piece);
    if (!options.has("quiet")) job.print(`${piece.length}\n`);
    if (job.due(piece.length + 1000)) await job.pause();
  }
});
