// Turns ripgrep's rows into counts, and into one page of matching lines.
import { toBytes, toText } from "../../core/bytes.ts";
import { headOf, tailOf } from "../../core/excerpt.ts";
import type { GrepCount, GrepMatch } from "../grep_types.ts";
import type { Row } from "./ripgrep.ts";

const MAX_LINE_LENGTH = 500;
/** What is shown of a long line before a match that its start would not hold. */
const LEAD_LENGTH = 100;
const NUMBERED_LINE = /^(\d+)([:-])/;

/** Rows hold a count each, or else one matching line each. */
export function toCounts(rows: readonly Row[], areLines: boolean): GrepCount[] {
  const counts = new Map<string, number>();
  for (const { file, text } of rows) {
    counts.set(file, (counts.get(file) ?? 0) + (areLines ? 1 : Number(text)));
  }
  return [...counts.keys()].sort().map((file) => ({ file, count: counts.get(file)! }));
}

/** The files that hold a range of the matches, and how many of their matches come before it. */
export function filesOfPage(
  counts: readonly GrepCount[],
  offset: number,
  limit: number,
): { files: string[]; skip: number } {
  const files: string[] = [];
  let [seen, skip] = [0, 0];
  for (const { file, count } of counts) {
    if (seen >= offset + limit) break;
    if (seen + count > offset && files.push(file) === 1) skip = offset - seen;
    seen += count;
  }
  return { files, skip };
}

/** Whether a row's line may have to be shortened. */
export function isLong({ text }: Row): boolean {
  return text.length > MAX_LINE_LENGTH;
}

/** The part of a line that holds `column`, which counts bytes from 1. */
function shorten(line: string, column?: number): string {
  if (line.length <= MAX_LINE_LENGTH) return line;
  const start = column ? toText(toBytes(line).subarray(0, column - 1)).length : 0;
  const isFar = start > MAX_LINE_LENGTH - LEAD_LENGTH;
  const rest = isFar ? tailOf(line, line.length - start + LEAD_LENGTH) : line;
  const shown = headOf(rest, MAX_LINE_LENGTH);
  const [skipped, left] = [line.length - rest.length, rest.length - shown.length];
  return [skipped && `[${skipped} characters]`, shown, left && `[${left} more characters]`]
    .filter(Boolean).join(" ");
}

interface Page {
  /** Lines of context. */
  before: number;
  after: number;
  /** How many matches to pass over. */
  skip: number;
  /** Rows such as `12:345:text`, which say where in a line its first match is. */
  columns: readonly Row[];
}

/** Yields the matches in the order of `files`, each with the lines around it. */
export function* toMatches(
  rows: readonly Row[],
  files: readonly string[],
  { before, after, skip, columns }: Page,
): Generator<GrepMatch> {
  const byFile = Map.groupBy(rows, ({ file }) => file);
  const columnOf = new Map(columns.map(({ file, text }) => {
    const [number, column] = text.split(":", 2);
    return [`${number}:${file}`, Number(column)];
  }));
  for (const file of files) {
    const lines = (byFile.get(file) ?? []).flatMap(({ text }) => {
      const [prefix, number, kind] = text.match(NUMBERED_LINE) ?? [];
      if (!prefix) return [];
      return { number: Number(number), isMatch: kind === ":", text: text.slice(prefix.length) };
    });
    // ripgrep prints all the context that exists, so a match's neighbours in the list are its own.
    const texts = (from: number, to: number) =>
      lines.slice(Math.max(0, from), to).map(({ text }) => shorten(text));
    for (const [at, { number, isMatch, text }] of lines.entries()) {
      if (!isMatch || skip-- > 0) continue;
      yield {
        file,
        line_number: number,
        line: shorten(text, columnOf.get(`${number}:${file}`)),
        ...before > 0 && { before_context: texts(at - before, at) },
        ...after > 0 && { after_context: texts(at + 1, at + 1 + after) },
      };
    }
  }
}

/** The matches as ripgrep shows them to a person: each file's name once, and no line twice. */
export function showMatches(matches: readonly GrepMatch[]): string {
  return [...Map.groupBy(matches, ({ file }) => file)].map(([file, group]) => {
    const lines = new Map<number, string>();
    const unnumbered: string[] = [];
    for (const { line_number: number, line, before_context = [], after_context = [] } of group) {
      const block = [...before_context, line, ...after_context];
      if (number === undefined) unnumbered.push(...block);
      else {
        block.forEach((text, index) => {
          const at = number - before_context.length + index;
          if (at === number || !lines.has(at)) {
            lines.set(at, `${at}${at === number ? ":" : "-"}${text}`);
          }
        });
      }
    }
    return [file, ...lines.values(), ...unnumbered].join("\n");
  }).join("\n\n");
}
