// Reads unified diffs, as `diff -u` and git write them, and the plain form of `diff`.
import { CommandError, unsupported } from "../../command/mod.ts";

/** One `@@` section. Its lines keep their newline, if they have one. */
export interface PatchHunk {
  /** For the old and the new file: the index of the first line, and the lines. */
  starts: number[];
  sides: string[][];
  /** How many lines of context come first, and last. */
  leading: number;
  trailing: number;
}

/** The hunks for one file. */
export interface FilePatch {
  /** The old and the new name. */
  names: string[];
  /** Whether the file does not exist before, and after. */
  absent: boolean[];
  hunks: PatchHunk[];
  /** The permission bits that git gives a new file. */
  mode?: number;
}

const RANGES = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/;
const PLAIN_RANGES = /^(\d+)(?:,\d+)?([acd])(\d+)(?:,\d+)?\n[<>][ \n]/;
const GIT_MODE = /^(new|deleted) file mode (\d{3})([0-7]{3})/;
const BEYOND_TEXT = /^(rename from|copy from|GIT binary patch|Binary files|new mode)/;

function malformed(at: number): CommandError {
  return new CommandError(`malformed patch at line ${at + 1}; check the counts after @@`, 2);
}

/** Reads the hunk whose header is line `at`, and gives the index of the line after it. */
function readHunk(lines: string[], at: number, hunks: PatchHunk[]): number {
  const [, oldStart, oldSize = "1", newStart, newSize = "1"] = RANGES.exec(lines[at++])!;
  const sizes = [Number(oldSize), Number(newSize)];
  const sides: string[][] = [[], []];
  let marks = "";
  while (sides.some((side, i) => side.length < sizes[i])) {
    // Editors strip the space from an empty line of context.
    const line = lines[at] === "\n" ? " \n" : lines[at] ?? "";
    const owners = line[0] === " " ? [0, 1] : line[0] === "-" ? [0] : line[0] === "+" ? [1] : [];
    if (owners.length === 0 || owners.some((i) => sides[i].length === sizes[i])) {
      throw malformed(at);
    }
    const isOpen = lines[++at]?.startsWith("\\");
    if (isOpen) at++;
    for (const i of owners) sides[i].push(line.slice(1, isOpen ? -1 : undefined));
    marks += line[0];
  }
  // A count that is too small would drop the rest of the change without a word.
  if (/^(\+|-(?!-[ -]))/.test(lines[at] ?? "")) throw malformed(at);
  hunks.push({
    starts: [oldStart, newStart].map((start, i) => Number(start) - Math.min(sizes[i], 1)),
    sides,
    leading: marks.length - marks.trimStart().length,
    trailing: marks.trim() ? marks.length - marks.trimEnd().length : 0,
  });
  return at;
}

/** The same for a change such as `3,4c3`, which has no context. */
function readPlainHunk(lines: string[], at: number, hunks: PatchHunk[]): number {
  const [, oldStart, kind, newStart] = PLAIN_RANGES.exec(lines[at] + lines[++at])!;
  const sides = ["<", ">"].map((mark) => {
    const side: string[] = [];
    if (mark === ">" && lines[at] === "---\n") at++;
    while (lines[at]?.startsWith(mark)) {
      const line = lines[at++].replace(/^. ?/, "");
      const isOpen = lines[at]?.startsWith("\\");
      if (isOpen) at++;
      side.push(isOpen ? line.slice(0, -1) : line);
    }
    return side;
  });
  if (sides.some((side, i) => (side.length === 0) !== (kind === "ad"[i]))) throw malformed(at);
  const starts = [oldStart, newStart].map((start, i) =>
    Number(start) - Math.min(sides[i].length, 1)
  );
  hunks.push({ starts, sides, leading: 0, trailing: 0 });
  return at;
}

/** Git gives no hunk for an empty file that comes or goes. Line `at` is the one with its mode. */
function emptyFile(lines: string[], at: number, isNew: boolean): FilePatch {
  const [, ...names] = /^diff --git (\S+) (\S+)\s*$/.exec(lines[at - 1] ?? "") ?? [];
  if (names.length === 0) throw unsupported("this empty file in a patch", "use touch or rm");
  const hunk = { starts: [0, 0], sides: [[], []], leading: 0, trailing: 0 };
  return { names, absent: [isNew, !isNew], hunks: [hunk] };
}

/** The file patches among some lines. Other text between them is passed over. */
export function parseUnified(lines: string[]): FilePatch[] {
  const patches: FilePatch[] = [];
  // The plain form names no file, so it is only read when it stands alone.
  const isPlain = lines.every((line) => /^[\d<>\\]|^---\n|^\n/.test(line));
  let mode: number | undefined;
  for (let at = 0; at < lines.length;) {
    const [feature] = BEYOND_TEXT.exec(lines[at]) ?? [];
    if (feature) throw unsupported(`"${feature}" in a patch`, "use mv, cp or chmod for that part");
    const [, change, type, bits] = GIT_MODE.exec(lines[at]) ?? [];
    if (change) {
      if (type !== "100") throw unsupported("a link in a patch", "use ln or rm for that part");
      mode = change === "new" ? parseInt(bits, 8) : undefined;
      const hasText = lines.slice(at + 1, at + 3).some((line) => line.startsWith("--- "));
      if (!hasText) patches.push({ ...emptyFile(lines, at, change === "new"), mode });
      if (!hasText) mode = undefined;
      at++;
    } else if (lines[at].startsWith("--- ") && lines[at + 1]?.startsWith("+++ ")) {
      const titles = [lines[at++], lines[at++]].map((line) => line.slice(4).trim());
      patches.push({
        names: titles.map((title) => title.split("\t")[0].replace(/^"(.*)"$/, "$1")),
        absent: titles.map((title) => /^\/dev\/null|\t1970-01-01 00:00:00/.test(title)),
        hunks: [],
        mode,
      });
      mode = undefined;
    } else if (lines[at].startsWith("@@")) {
      if (!RANGES.test(lines[at])) throw malformed(at);
      if (patches.length === 0) patches.push({ names: [], absent: [], hunks: [] });
      at = readHunk(lines, at, patches.at(-1)!.hunks);
    } else if (isPlain && PLAIN_RANGES.test(lines[at] + lines[at + 1])) {
      if (patches.length === 0) patches.push({ names: [], absent: [], hunks: [] });
      at = readPlainHunk(lines, at, patches[0].hunks);
    } else at++;
  }
  return patches.filter(({ hunks }) => hunks.length > 0);
}
