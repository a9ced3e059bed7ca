import { type CharNode, escapeChar, type Node, RegexError, type RegexOptions } from "./syntax.ts";

const MAX_NESTING = 200;
const MAX_COUNT = 32767;

/** The letters that stand for a control character after a backslash. */
export const CONTROLS: ReadonlyMap<string, string> = new Map(
  Object.entries({ a: "\x07", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" }),
);

/** The groups seen so far. Patterns that are matched as one share them. */
export interface Groups {
  count: number;
  names: Map<string, number>;
}

/** What the parsers of all dialects have in common. */
export abstract class Parser {
  protected at = 0;
  protected depth = 0;
  protected fold: boolean;
  /** The number of the last group that belongs to an earlier pattern. */
  protected readonly groupBase: number;

  constructor(
    protected readonly source: string,
    protected readonly options: RegexOptions,
    protected readonly groups: Groups,
  ) {
    this.fold = options.ignoreCase ?? false;
    this.groupBase = groups.count;
  }

  /** @throws {RegexError} When the pattern is not valid. */
  abstract parse(): Node;

  protected get done(): boolean {
    return this.at >= this.source.length;
  }

  protected sees(text: string): boolean {
    return this.source.startsWith(text, this.at);
  }

  protected eat(text: string): boolean {
    const found = this.sees(text);
    if (found) this.at += text.length;
    return found;
  }

  /** Takes what a sticky RegExp matches here. */
  protected take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.source);
    if (found) this.at = pattern.lastIndex;
    return found;
  }

  /** Takes one character, or fails with `complaint` at the end of the pattern. */
  protected next(complaint: string): string {
    if (this.done) throw new RegexError(complaint);
    const char = String.fromCodePoint(this.source.codePointAt(this.at)!);
    this.at += char.length;
    return char;
  }

  protected nested<T>(parse: () => T): T {
    if (++this.depth > MAX_NESTING) throw new RegexError("Regular expression nested too deeply");
    const node = parse();
    this.depth--;
    return node;
  }

  protected set(members: string, negated = false): CharNode {
    // A byte that is not UTF-8 is no character, so "any but" leaves it out. Only awk takes it,
    // and a locale in which every byte is one.
    const negation = this.options.syntax === "awk" || this.options.bytes ? "^" : "^\\p{Cs}";
    return { kind: "char", source: `[${negated ? negation : ""}${members}]`, fold: this.fold };
  }

  protected dot(matchesNewline: boolean): CharNode {
    return this.set(matchesNewline ? "" : "\\n", true);
  }

  protected range(low: string, high: string): string {
    if (low.codePointAt(0)! > high.codePointAt(0)!) throw new RegexError("Invalid range end");
    return `${escapeChar(low)}-${escapeChar(high)}`;
  }

  /** The bounds of `{low}`, `{low,}`, `{,high}` or `{low,high}`. */
  protected bounds(low: string, high: string | undefined): [min: number, max: number] {
    const min = Number(low);
    const max = high === undefined ? min : high === "" ? Infinity : Number(high);
    if (min > max) throw new RegexError("Invalid content of \\{\\}");
    if (Math.max(min, Number(high ?? 0)) > MAX_COUNT) {
      throw new RegexError("Regular expression too big");
    }
    return [min, max];
  }
}
