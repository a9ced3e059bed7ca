// What a search looks for. A long list, as in `grep -f ids.txt`, is not made one regex: each
// pattern is filed under some text that it needs, and is tried only on lines that have that text.
import type { Context } from "../../command/mod.ts";
import { compile } from "../../command/regex.ts";
import type { Regex, RegexOptions } from "../../lib/regex/regex.ts";
import { Literals } from "./literals.ts";

/** Up to this many patterns, one regex is faster. */
const FEW = 40;
const MAX_KEPT_REGEXES = 5000;

const WORD_BEFORE = /[\p{Alphabetic}\p{Nd}_]$/u;
const WORD_AFTER = /^[\p{Alphabetic}\p{Nd}_]/u;

/** The patterns of one search. */
export interface Patterns {
  /** Whether a line has a match. After undefined, pause and ask again. */
  test(text: string): boolean | undefined;
  /** A regex that finds in this text what all the patterns would. */
  regexFor(text: string): Regex;
}

class PatternList implements Patterns {
  readonly #ctx: Context;
  readonly #sources: string[];
  readonly #options: RegexOptions;
  /** The numbers of the patterns that need each text. */
  readonly #filed = new Map<string, number[]>();
  readonly #regexes = new Map<string, Regex>();
  #literals?: Literals<number[]>;
  #arePlain = true;

  constructor(ctx: Context, sources: string[], options: RegexOptions) {
    this.#ctx = ctx;
    this.#sources = sources;
    this.#options = options;
  }

  /** Files every pattern, or gives up on one that needs no text, or has groups or flags. */
  file(): boolean {
    const { syntax, ignoreCase } = this.#options;
    this.#ctx.growTo(this.#sources.length * 150);
    return this.#sources.every((source, number) => {
      let needed = source;
      if (syntax !== "fixed" && /[\\^$.*+?()[\]{}|]/.test(source)) {
        if (source.includes("(")) return false;
        this.#arePlain = false;
        needed = compile(this.#ctx, [source], { syntax }).required;
        if (needed === "") return false;
      }
      const key = this.#fold(needed);
      if (!this.#filed.get(key)?.push(number)) this.#filed.set(key, [number]);
      this.#ctx.due(200);
      // Beyond ASCII, lower case is not all there is to ignoring case.
      return !(ignoreCase && /[^ -~]/.test(needed));
    });
  }

  readonly test = (line: string): boolean => {
    const { whole } = this.#options;
    const text = this.#fold(line);
    if (this.#arePlain && whole === "line") return this.#filed.has(text);
    return this.#some(text, (numbers, start, end) => {
      if (!this.#arePlain) return this.#regexOf(numbers).test(line);
      return !whole || !(WORD_BEFORE.test(text.slice(Math.max(start - 2, 0), start)) ||
        WORD_AFTER.test(text.slice(end, end + 2)));
    });
  };

  regexFor(text: string): Regex {
    const found = new Set<number[]>();
    this.#some(this.#fold(text), (numbers) => !found.add(numbers));
    return this.#regexOf([...found].flat().sort((a, b) => a - b));
  }

  #fold(text: string): string {
    return this.#options.ignoreCase ? text.toLowerCase() : text;
  }

  #some(text: string, accepts: Parameters<Literals<number[]>["some"]>[1]): boolean {
    return (this.#literals ??= new Literals(this.#ctx, this.#filed)).some(text, accepts);
  }

  #regexOf(numbers: number[]): Regex {
    const key = numbers.join();
    if (this.#regexes.size > MAX_KEPT_REGEXES) this.#regexes.clear();
    const regex = this.#regexes.get(key) ??
      compile(this.#ctx, numbers.map((number) => this.#sources[number]), this.#options);
    this.#regexes.set(key, regex);
    return regex;
  }
}

/** Prepares patterns, of which any may match. */
export function compilePatterns(ctx: Context, sources: string[], options: RegexOptions): Patterns {
  const list = sources.length > FEW ? new PatternList(ctx, sources, options) : undefined;
  if (list?.file()) return list;
  const regex = compile(ctx, sources, options);
  return { test: (text) => regex.tryTest(text), regexFor: () => regex };
}
