// Many edit scripts are equally short. The steps around the search pick the one that GNU diff does.
import type { Budget } from "../../process/budget.ts";
import { markEdits } from "./myers.ts";

/** The lines from `start` up to `end` of each file, old first, that replace each other. */
export interface Change {
  start: [number, number];
  end: [number, number];
}

/** Whether a line takes part in the search. */
const [SEARCHED, UNMATCHED, COMMON] = [0, 1, 2];

/** The greatest power of two that is at most the square root of `n`, and at least 1. */
function roughRoot(n: number): number {
  return 1 << (Math.max(31 - Math.clz32(n), 0) >> 1);
}

/** Searches the common lines near one end of a run, until the run is clearly new text. */
function searchEdge(run: Uint8Array): void {
  for (let i = 0, streak = 0; i < run.length && streak < 3; i++) {
    if (i >= 8 && run[i] === UNMATCHED) return;
    streak = run[i] === UNMATCHED ? streak + 1 : 0;
    if (run[i] === COMMON) run[i] = SEARCHED;
  }
}

/** Common lines stay out of the search only where they are few and far between in a run. */
function settleRun(run: Uint8Array): void {
  const commons = run.filter((kind) => kind === COMMON).length;
  const longestStreak = commons * 4 > run.length ? 0 : roughRoot(run.length >> 2);
  for (let i = 0, start = 0; i < run.length; i++) {
    if (run[i] === COMMON) continue;
    if (i - start > longestStreak) run.fill(SEARCHED, start, i);
    start = i + 1;
  }
  searchEdge(run);
  searchEdge(run.reverse());
  run.reverse();
}

/** Lines that the other file lacks need no search, nor do very common ones in their midst. */
function linesToSearch(own: Int32Array, other: Int32Array): Int32Array {
  const counts = new Int32Array(other.reduce((most, id) => Math.max(most, id), 0) + 1);
  for (const id of other) counts[id]++;
  const many = 5 * roughRoot(own.length >> 6);
  const kinds = new Uint8Array(own.length)
    .map((_, i) => !counts[own[i]] ? UNMATCHED : counts[own[i]] > many ? COMMON : SEARCHED);
  for (let i = 0; i < kinds.length; i++) {
    if (kinds[i] === COMMON) kinds[i] = SEARCHED;
    if (kinds[i] === SEARCHED) continue;
    let last = i;
    for (let j = i; kinds[j]; j++) if (kinds[j] === UNMATCHED) last = j;
    if (last > i) settleRun(kinds.subarray(i, last + 1));
    i = last;
  }
  return own.map((_, i) => i).filter((i) => kinds[i] === SEARCHED);
}

/** Slides each run of edits to merge with others, then down, or next to the other file's. */
function slideEdits(lines: Int32Array, edits: Uint8Array, otherEdits: Uint8Array): void {
  // The run is from `start` to `end`. `facing` is the other file's line that matches line `end`.
  let [start, end, facing] = [0, 0, 0];
  const slideUp = (): void => {
    edits[--start] = 1;
    edits[--end] = 0;
    while (otherEdits[--facing]);
  };
  for (; end < lines.length; end++, facing++) {
    while (otherEdits[facing]) facing++;
    if (!edits[end]) continue;
    for (start = end; edits[end];) end++;
    let aligned = Infinity;
    for (let length = 0; length !== end - start;) {
      length = end - start;
      while (start > 0 && lines[start - 1] === lines[end - 1]) {
        slideUp();
        while (edits[start - 1]) start--;
      }
      aligned = otherEdits[facing - 1] ? end : Infinity;
      while (end < lines.length && lines[start] === lines[end]) {
        edits[start++] = 0;
        for (edits[end] = 1; edits[end];) end++;
        while (otherEdits[++facing]) aligned = end;
      }
    }
    while (aligned < end) slideUp();
  }
}

/** The changes between two sequences, in which equal lines have the same small number. */
export async function findChanges(files: Int32Array[], budget: Budget): Promise<Change[]> {
  const searched = files.map((own, side) => linesToSearch(own, files[1 - side]));
  const [a, b] = searched.map((lines, side) => lines.map((line) => files[side][line]));
  const [removed, added] = (await markEdits(a, b, budget)).map((marks, side) => {
    const edits = new Uint8Array(files[side].length).fill(1);
    searched[side].forEach((line, i) => edits[line] = marks[i]);
    return edits;
  });
  slideEdits(files[0], removed, added);
  slideEdits(files[1], added, removed);
  const changes: Change[] = [];
  for (let x = 0, y = 0; x < removed.length || y < added.length; x++, y++) {
    if (!removed[x] && !added[y]) continue;
    const start: Change["start"] = [x, y];
    while (removed[x]) x++;
    while (added[y]) y++;
    changes.push({ start, end: [x, y] });
  }
  return changes;
}
