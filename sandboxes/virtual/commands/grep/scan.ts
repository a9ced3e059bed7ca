// The loop that grep and rg share: which lines are selected, and which are shown around them.
import { type Context, type Input, parseCount, splitLines } from "../../command/mod.ts";
import type { Patterns } from "./patterns.ts";

/** The options that mean the same to both tools. */
export const SEARCH_OPTIONS = {
  pattern: { short: "e", long: "regexp", value: "PATTERN", help: "search for this too" },
  patternFile: { short: "f", long: "file", value: "FILE", help: "take patterns from FILE" },
  fixed: { short: "F", long: "fixed-strings", help: "patterns are plain text" },
  ignoreCase: { short: "i", long: "ignore-case", help: "ignore case" },
  word: { short: "w", long: "word-regexp", help: "match whole words" },
  line: { short: "x", long: "line-regexp", help: "match whole lines" },
  invert: { short: "v", long: "invert-match", help: "select the lines without a match" },
  count: { short: "c", long: "count", help: "print the number of lines" },
  only: { short: "o", long: "only-matching", help: "print only the matches" },
  max: { short: "m", long: "max-count", value: "N", help: "stop after N lines" },
  after: {
    short: "A",
    long: "after-context",
    value: "N",
    parse: parseCount,
    help: "lines to show after",
  },
  before: {
    short: "B",
    long: "before-context",
    value: "N",
    parse: parseCount,
    help: "lines to show before",
  },
  context: {
    short: "C",
    long: "context",
    value: "N",
    parse: parseCount,
    help: "lines to show around",
  },
  numbers: { short: "n", long: "line-number", help: "print line numbers" },
  offsets: { short: "b", long: "byte-offset", help: "print byte offsets" },
  names: { short: "H", long: "with-filename", help: "print file names" },
  matching: { short: "l", long: "files-with-matches", help: "print only the files that match" },
  text: { short: "a", long: "text", help: "treat binary files as text" },
};

/** A file to search. */
export interface Target {
  path: string;
  /** Whether a walk found it, rather than the user naming it. */
  isBelow: boolean;
}

/** A line that is to be printed. */
export interface Shown {
  text: string;
  /** Whether it is selected, rather than context. */
  isHit: boolean;
  number: number;
  /** Its offset in bytes, if that was asked for. */
  offset: number;
  /** Whether it had its separator. */
  ended: boolean;
}

/** The records of one file: lines, or the lines that one multi-line match joins. */
export interface Records {
  /** The next one, if it is at hand. */
  next(): string | undefined;
  read(): Promise<string | undefined>;
  readonly ended: boolean;
  /** How many lines the latest record had, if not one. */
  readonly height?: number;
}

/** What to select and show. */
export interface Scope {
  before: number;
  after: number;
  max: number;
  /** Whether a match in the context after the last one allowed is still marked as a match. */
  marksSurplus?: boolean;
  inverts: boolean;
  /** Whether every line is context. */
  showsAll: boolean;
  tracksOffsets: boolean;
}

/** Where a scan's lines go. */
export interface Display {
  /** Comes before a line that does not follow the one shown last. */
  gap(): void;
  line(shown: Shown): void;
}

/** What one read of a real search gives: a whole buffer of a file, or what a pipe has. */
export function readBuffer(input: Input, size: number): Promise<Uint8Array> {
  return input.remaining === undefined ? input.read(size) : input.readAll(size);
}

/** The scope that the shared options ask for. */
export function scopeOf(ctx: Context<typeof SEARCH_OPTIONS>): Scope {
  const { options } = ctx;
  const around = (name: "before" | "after"): number =>
    options.get(name) ?? options.get("context") ?? 0;
  const max = parseCount(options.get("max") ?? "-1", "max count", -Infinity, 2);
  return {
    before: around("before"),
    after: around("after"),
    max: max < 0 ? Infinity : max,
    inverts: options.has("invert"),
    showsAll: false,
    tracksOffsets: options.has("offsets"),
  };
}

/** Takes the patterns from the options, or else from the first operand. */
export async function takePatterns(ctx: Context<typeof SEARCH_OPTIONS>): Promise<string[]> {
  const { options } = ctx;
  if (!options.lastOf("pattern", "patternFile")) return [ctx.text(ctx.required().shift()!)];
  const patterns = options.all("pattern").map((pattern) => ctx.text(pattern));
  for (const name of options.all("patternFile")) {
    for (const line of splitLines(await ctx.readText(name))) patterns.push(line.replace(/\n$/, ""));
  }
  return patterns;
}

/** Counts the selected records, and shows them with their context. */
export async function scan(
  ctx: Context,
  records: Records,
  { matches, scope, display }: { matches: Patterns["test"]; scope: Scope; display?: Display },
): Promise<number> {
  const { before, max, inverts, showsAll, tracksOffsets } = scope;
  const after = display && showsAll ? Infinity : scope.after;
  let waiting: Shown[] = [];
  let [hits, number, offset, owed, expected] = [0, 1, 0, after === Infinity ? after : 0, 0];
  for (
    let text;
    (hits < max || owed > 0) && (text = records.next() ?? await records.read()) !== undefined;
  ) {
    const isSurplus = hits >= max;
    let isMatch = !isSurplus || scope.marksSurplus ? matches(text) : inverts;
    for (; isMatch === undefined; isMatch = matches(text)) await ctx.pause();
    const isHit = isMatch !== inverts;
    const height = records.height ?? 1;
    if (isHit) hits++;
    if (display && (isHit || owed > 0 || before > 0)) {
      const shown = { text, isHit, number, offset, ended: records.ended };
      if (isHit || owed > 0) {
        const context = waiting.length > 0 ? waiting.splice(0).slice(-before) : waiting;
        if ((context[0] ?? shown).number !== expected) display.gap();
        for (const earlier of context) display.line(earlier);
        display.line(shown);
        expected = number + height;
        owed = isHit && !isSurplus ? after : owed - 1;
      } else if (waiting.push(shown) > 2 * before) waiting = waiting.slice(-before);
    }
    number += height;
    if (tracksOffsets) offset += ctx.sizeOf(text) + 1;
    if (ctx.due(text.length >> 1)) await ctx.pause();
  }
  return hits;
}
