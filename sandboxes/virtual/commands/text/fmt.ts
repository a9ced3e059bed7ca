// Fills paragraphs. Line breaks minimise a cost, whose weights give the breaks of GNU's fmt.
import { BYTES, command, type Context, parseCount, type Program } from "../../command/mod.ts";

const OPTIONS = {
  width: { short: "w", long: "width", value: "N", parse: parseCount, help: "the longest line" },
  goal: { short: "g", long: "goal", value: "N", parse: parseCount, help: "the best width" },
  splitOnly: { short: "s", long: "split-only", help: "split long lines, but join none" },
  uniform: {
    short: "u",
    long: "uniform-spacing",
    help: "one space after a word, two after a stop",
  },
};

interface Word {
  text: string;
  /** The columns before the next word. */
  space: number;
  hasStop: boolean;
  endsSentence: boolean;
}

/** The best line that starts at some word. */
interface Line {
  /** The cost of this line and all after it. */
  cost: number;
  length: number;
  /** The first word of the next line. */
  next: number;
}

function columnAfter(column: number, blanks: string): number {
  for (const blank of blanks) column += blank === "\t" ? 8 - column % 8 : 1;
  return column;
}

/** What it costs to start a line at a word. */
function breakCost(words: Word[], at: number): number {
  const [word, before] = [words[at], words[at - 1]];
  let cost = 4900;
  if (before?.hasStop) cost += before.endsSentence ? -2500 : 360_000;
  else if (before && /[!-/:-@[-`{-~]$/.test(before.text)) cost -= 1600;
  else if (words[at - 2]?.endsSentence) cost += Math.floor(40_000 / (before.text.length + 2));
  if (/^[(['`"]/.test(word.text)) return cost - 1600;
  return cost + (word.endsSentence ? Math.floor(22_500 / (word.text.length + 2)) : 0);
}

class Filler {
  readonly #ctx: Context<typeof OPTIONS>;
  readonly #width: number;
  readonly #goal: number;
  #words: Word[] = [];
  #indent = 0;
  #usesTabs = false;

  constructor(ctx: Context<typeof OPTIONS>) {
    const [width, goal] = [ctx.options.get("width"), ctx.options.get("goal")];
    this.#ctx = ctx;
    this.#width = width ?? (goal ?? 65) + 10;
    this.#goal = goal ?? Math.floor(this.#width * 187 / 200);
    if (this.#width > 2500 || this.#goal > this.#width) throw ctx.error("invalid width");
  }

  add(line: string): void {
    const { options } = this.#ctx;
    const [lead] = /^[ \t]*/.exec(line)!;
    const isBlank = lead === line;
    let column = columnAfter(0, lead);
    this.#usesTabs ||= lead.includes("\t");
    if (isBlank || column !== this.#indent || options.has("splitOnly")) this.finishParagraph();
    if (isBlank) return this.#ctx.print("\n");
    this.#indent = column;
    const isUniform = options.has("uniform");
    for (const { 1: text, 2: blanks, index } of line.matchAll(/([^ \t][^\t-\r ]*)([ \t]*)/g)) {
      const isLast = index + text.length + blanks.length === line.length;
      const hasStop = /[.?!][)\]'"]*$/.test(text);
      const end = column + text.length;
      column = columnAfter(end, blanks);
      const endsSentence = hasStop && (isLast || column - end > 1);
      const space = isLast || isUniform ? (endsSentence ? 2 : 1) : column - end;
      this.#usesTabs ||= blanks.includes("\t");
      this.#ctx.growTo(100 * this.#words.push({ text, space, hasStop, endsSentence }));
    }
  }

  finishParagraph(): void {
    const words = this.#words;
    if (words.length === 0) return;
    this.#words = [];
    Object.assign(words.at(-1)!, { hasStop: true, endsSentence: true });
    const lines = this.#bestLines(words);
    for (let at = 0; at < words.length; at = lines[at].next) {
      let [text, column] = ["", 0];
      for (let i = at; i < lines[at].next; i++) {
        const space = i === at ? this.#indent : words[i - 1].space;
        text += this.#blanks(column, column + space) + words[i].text;
        column += space + words[i].text.length;
      }
      this.#ctx.print(`${text}\n`);
    }
  }

  #bestLines(words: Word[]): Line[] {
    const count = words.length;
    const lines: Line[] = Array(count);
    for (let at = count - 1; at >= 0; at--) {
      let best = { cost: Infinity, length: 0, next: count };
      let length = this.#indent + words[at].text.length;
      for (let next = at + 1;; next++) {
        const below = lines[next];
        const ragged = below?.next < count ? 50 * (length - below.length) ** 2 : 0;
        const cost = below ? below.cost + 100 * (this.#goal - length) ** 2 + ragged : 0;
        if (cost < best.cost) best = { cost, length, next };
        if (!below || (length += words[next - 1].space + words[next].text.length) >= this.#width) {
          break;
        }
      }
      lines[at] = { ...best, cost: best.cost + breakCost(words, at) };
      this.#ctx.due(3 * this.#width);
    }
    return lines;
  }

  #blanks(from: number, to: number): string {
    const stop = to - to % 8;
    if (!this.#usesTabs || from + 1 >= stop) return " ".repeat(to - from);
    return "\t".repeat(Math.ceil((stop - from) / 8)) + " ".repeat(to - stop);
  }
}

export const fmt: Program = command({
  summary: "Refill paragraphs to a width.",
  usage: "[OPTION]... [FILE]...",
  options: OPTIONS,
  bareNumber: "width",
  codec: BYTES,
}, async (ctx) => {
  for (const input of ctx.inputs()) {
    const filler = new Filler(ctx);
    await ctx.eachLine((line) => filler.add(line), input);
    filler.finishParagraph();
  }
});
