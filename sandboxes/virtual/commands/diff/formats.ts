import type { Change } from "./changes.ts";

/** Two files as lines that keep their newline, with what differs between them. */
export interface Comparison {
  lines: string[][];
  changes: Change[];
  /** Whether a change is one that the options say to ignore. */
  isTrivial(change: Change): boolean;
  /** Whether a hunk's header names the definition that it is in. */
  showsFunction?: boolean;
}

/** A stretch of both files that is printed together. */
interface Hunk extends Change {
  changes: Change[];
  /** What follows the header: nothing, or a space and the start of a line. */
  heading: string;
}

const HEADING_WIDTH = 40;

function* marked(lines: string[], from: number, to: number, mark: string): Generator<string> {
  for (let at = from; at < to; at++) {
    yield mark + lines[at] + (lines[at].endsWith("\n") ? "" : "\n\\ No newline at end of file\n");
  }
}

function span({ start, end }: Change, side: number): string {
  return end[side] - start[side] > 1 ? `${start[side] + 1},${end[side]}` : `${end[side]}`;
}

function touches({ start, end }: Change, side: number): boolean {
  return end[side] > start[side];
}

function hunksOf(
  { lines, changes, isTrivial, showsFunction }: Comparison,
  context: number,
): Hunk[] {
  const groups: Change[][] = [];
  changes.forEach((change, i) => {
    const gap = i === 0 ? Infinity : change.start[0] - changes[i - 1].end[0];
    if (gap < (isTrivial(change) ? context : 2 * context + 1)) groups.at(-1)!.push(change);
    else groups.push([change]);
  });
  const hunks = groups.filter((group) => !group.every(isTrivial)).map((changes) => ({
    changes,
    heading: "",
    start: changes[0].start.map((line) => Math.max(line - context, 0)),
    end: changes.at(-1)!.end.map((line, side) => Math.min(line + context, lines[side].length)),
  } as Hunk));
  let [at, heading] = [0, ""];
  for (const hunk of showsFunction ? hunks : []) {
    for (; at < hunk.start[0]; at++) {
      const line = lines[0][at];
      if (/^[A-Za-z$_]/.test(line)) heading = ` ${line.slice(0, HEADING_WIDTH)}`;
    }
    hunk.heading = heading.replace(/[ \t-\r]+$/, "");
  }
  return hunks;
}

/** The default format. */
export function* normal({ lines, changes, isTrivial }: Comparison): Generator<string> {
  for (const change of changes.filter((one) => !isTrivial(one))) {
    const kind = !touches(change, 0) ? "a" : !touches(change, 1) ? "d" : "c";
    yield `${span(change, 0)}${kind}${span(change, 1)}\n`;
    yield* marked(lines[0], change.start[0], change.end[0], "< ");
    if (kind === "c") yield "---\n";
    yield* marked(lines[1], change.start[1], change.end[1], "> ");
  }
}

/** The format of `-u`. */
export function* unified(files: Comparison, titles: string[], context: number): Generator<string> {
  const [before, after] = files.lines;
  yield `--- ${titles[0]}\n+++ ${titles[1]}\n`;
  for (const hunk of hunksOf(files, context)) {
    const [from, to] = hunk.start.map((start, side) => {
      const size = hunk.end[side] - start;
      return size === 1 ? start + 1 : `${size === 0 ? start : start + 1},${size}`;
    });
    yield `@@ -${from} +${to} @@${hunk.heading}\n`;
    let at = hunk.start[0];
    for (const { start, end } of hunk.changes) {
      yield* marked(before, at, start[0], " ");
      yield* marked(before, start[0], at = end[0], "-");
      yield* marked(after, start[1], end[1], "+");
    }
    yield* marked(before, at, hunk.end[0], " ");
  }
}

/** The format of `-c`. */
export function* copied(files: Comparison, titles: string[], context: number): Generator<string> {
  yield `*** ${titles[0]}\n--- ${titles[1]}\n`;
  for (const hunk of hunksOf(files, context)) {
    for (const [side, lines] of files.lines.entries()) {
      yield side
        ? `--- ${span(hunk, 1)} ----\n`
        : `***************${hunk.heading}\n*** ${span(hunk, 0)} ****\n`;
      if (!hunk.changes.some((change) => touches(change, side))) continue;
      let at = hunk.start[side];
      for (const change of hunk.changes) {
        const mark = touches(change, 1 - side) ? "! " : side ? "+ " : "- ";
        yield* marked(lines, at, change.start[side], "  ");
        yield* marked(lines, change.start[side], at = change.end[side], mark);
      }
      yield* marked(lines, at, hunk.end[side], "  ");
    }
  }
}

/** Every stretch of both files in order: the old lines, the new ones, and whether they agree. */
export function* stretches(
  { lines, changes, isTrivial }: Comparison,
): Generator<[string[], string[], boolean]> {
  const slices = (from: number[], to: number[]) =>
    lines.map((file, side) => file.slice(from[side], to[side])) as [string[], string[]];
  let at = [0, 0];
  for (const { start, end } of changes.filter((one) => !isTrivial(one))) {
    yield [...slices(at, start), true];
    yield [...slices(start, at = end), false];
  }
  yield [...slices(at, [Infinity, Infinity]), true];
}
