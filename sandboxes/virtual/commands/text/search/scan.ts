// The loop that grep and rg share: which lines are selected, and which are shown around them.
import type { Job } from "../common/job.ts";
import { parseCount } from "../common/values.ts";

/** The options that mean the same to both tools. */
export const SEARCH_OPTIONS = {
  pattern: "e regexp =",
  patternFile: "f file =",
  fixed: "F fixed-strings",
  ignoreCase: "i ignore-case",
  word: "w word-regexp",
  line: "x line-regexp",
  invert: "v invert-match",
  count: "c count",
  only: "o only-matching",
  max: "m max-count =",
  after: "A after-context =",
  before: "B before-context =",
  context: "C context =",
  numbers: "n line-number",
  offsets: "b byte-offset",
  names: "H with-filename",
  matching: "l files-with-matches",
  text: "a text",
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
  next(): string | undefined;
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

/** The scope that the shared options ask for. */
export function scopeOf(job: Job): Scope {
  const { options } = job;
  const around = (name: string): number =>
    parseCount(options.get(name) ?? options.get("context") ?? "0", "context length", 0, 2);
  const max = parseCount(options.get("max") ?? "-1", "max count", -Infinity, 2);
  return {
    before: around("before"),
    after: around("after"),
    max: max < 0 ? Infinity : max,
    inverts: options.has("invert"),
    showsAll: job.lastOf("passthru", "after", "before", "context") === "passthru",
    tracksOffsets: options.has("offsets"),
  };
}

/** Takes the patterns from the options, or else from the first operand. */
export function takePatterns(job: Job): string[] {
  const { options } = job;
  if (!job.lastOf("pattern", "patternFile")) {
    job.operands(1, Infinity);
    return [job.text(options.operands.shift()!)];
  }
  const listed = options.all("patternFile").flatMap((name) => {
    const lines = job.codec.decode(job.read(name)).split("\n");
    return lines.at(-1) === "" ? lines.slice(0, -1) : lines;
  });
  return [...options.all("pattern").map((pattern) => job.text(pattern)), ...listed];
}

/** Counts the selected records, and shows them with their context. */
export async function scan(
  job: Job,
  records: Records,
  { matches, scope, display }: { matches(text: string): boolean; scope: Scope; display?: Display },
): Promise<number> {
  const { before, max, inverts, showsAll, tracksOffsets } = scope;
  const after = display && showsAll ? Infinity : scope.after;
  let waiting: Shown[] = [];
  let [hits, number, offset, owed, expected] = [0, 1, 0, after === Infinity ? after : 0, 0];
  for (let text; (hits < max || owed > 0) && (text = records.next()) !== undefined;) {
    const isSurplus = hits >= max;
    const isHit = (!isSurplus || scope.marksSurplus === true) && matches(text) !== inverts;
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
    if (tracksOffsets) offset += job.sizeOf(text) + 1;
    if (job.due(text.length >> 1)) await job.pause();
  }
  return hits;
}
