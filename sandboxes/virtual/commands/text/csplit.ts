import {
  command,
  type Context,
  lineStarts,
  localeCodec,
  parseCount,
  type Program,
  unsupported,
  writeFile,
} from "../../command/mod.ts";
import { compile } from "../../command/regex.ts";

const OPTIONS = {
  prefix: { short: "f", long: "prefix", value: "TEXT", help: "start the names with it, not xx" },
  suffix: { short: "b", long: "suffix-format", value: "FORMAT", help: "such as %03d.txt" },
  digits: {
    short: "n",
    long: "digits",
    value: "N",
    parse: parseCount,
    help: "digits in the names",
  },
  keep: { short: "k", long: "keep-files", help: "keep the pieces after an error" },
  quiet: { short: ["s", "q"], long: ["quiet", "silent"], help: "print no sizes" },
  elideEmpty: { short: "z", long: "elide-empty-files", help: "write no empty piece" },
  suppress: { long: "suppress-matched", help: "leave out the lines that match" },
};
type SplitContext = Context<typeof OPTIONS>;

function namer({ options }: SplitContext): (number: number) => string {
  const digits = options.get("digits") ?? 2;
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

  constructor(readonly ctx: SplitContext, readonly bytes: Uint8Array) {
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
    this.#start = Math.min(end + Number(this.ctx.options.has("suppress")), this.#count);
  }

  #giveUp(message: string, end = this.#count, keeps = true): true {
    this.#cut(Math.min(end, this.#count), keeps);
    this.ctx.fail(message);
    return true;
  }

  #cutAtLines(pattern: string, times: number): boolean {
    const step = parseCount(pattern, "pattern", 1);
    if (step <= this.#start - 1) throw this.ctx.error(`'${pattern}': line numbers must ascend`);
    for (let turn = 1; turn <= times; turn++) {
      if (turn * step > this.#count) return this.#giveUp(`'${pattern}': line number out of range`);
      this.#cut(Math.max(this.#unseen = turn * step - 1, this.#start));
    }
    return false;
  }

  async #cutAtMatches(pattern: string, times: number): Promise<boolean> {
    const { ctx, bytes } = this;
    const [, mark, source, offset = "0"] = /^([/%])(.*)\1([+-]?\d+)?$/s.exec(pattern) ?? [];
    if (!mark) throw ctx.error(`'${pattern}': invalid pattern`);
    const regex = compile(ctx, [ctx.text(source)], { syntax: "basic" });
    for (let turn = 0; turn < times;) {
      const at = this.#unseen++;
      if (at >= this.#count) {
        if (times < Infinity) {
          return this.#giveUp(`'${pattern}': match not found`, this.#count, mark === "/");
        }
        this.#cut(this.#count, mark === "/");
        return true;
      }
      const line = ctx.codec.decode(bytes.subarray(this.#starts[at], this.#starts[at + 1] - 1));
      if (ctx.due(line.length)) await ctx.pause();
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

export const csplit: Program = command({
  summary: "Split a file at line numbers and at lines that match.",
  usage: "[OPTION]... FILE {N | /REGEX/[OFFSET] | %REGEX% | {COUNT} | {*}}...",
  options: OPTIONS,
  codec: localeCodec,
}, async (ctx) => {
  const { options } = ctx;
  const [input, ...patterns] = ctx.required(2);
  const nameOf = namer(ctx);
  const cutter = new Cutter(ctx, await ctx.open(input).readAll());
  await cutter.run(patterns);
  const pieces = cutter.pieces.filter(({ length }) => length > 0 || !options.has("elideEmpty"));
  for (const [number, piece] of pieces.entries()) {
    if (ctx.status === 0 || options.has("keep")) writeFile(ctx.process, nameOf(number), piece);
    if (!options.has("quiet")) ctx.print(`${piece.length}\n`);
    if (ctx.due(piece.length + 1000)) await ctx.pause();
  }
});
