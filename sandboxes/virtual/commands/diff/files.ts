// Compares two files, and prints what differs.
import { equalBytes } from "../../../../src/core/bytes.ts";
import { countByte, foldAscii, parseCount, splitLines } from "../../command/mod.ts";
import { compile } from "../../command/regex.ts";
import { instantOf } from "../../fs/clock.ts";
import { strftime } from "../../lib/time/strftime.ts";
import { UTC } from "../../lib/time/zones.ts";
import { type Change, findChanges } from "./changes.ts";
import { type Comparison, copied, normal, unified } from "./formats.ts";
import type { DiffContext } from "./options.ts";
import { sideBySide } from "./side_by_side.ts";
import { hasTemplates, templated } from "./templates.ts";

/** One side of a comparison. */
export interface File {
  name: string;
  bytes: Uint8Array;
  mtime: number;
}

const BYTES_PER_LINE = 100;

/** A NUL in this many first bytes makes a file binary. */
const SNIFFED = 4096;

function contextOf(ctx: DiffContext): number {
  const given = ctx.options.lastOf("unifiedBy", "unifiedLong", "copiedBy", "copiedLong");
  const fallback = given || ctx.options.lastOf("unified", "copied", "showFunction") ? "3" : "0";
  return parseCount((given && ctx.options.get(given)) || fallback, "context length", 0, 2);
}

function normaliser({ options }: DiffContext): (line: string) => string {
  const steps: ((line: string) => string)[] = [];
  const squeeze = (gap: string) => (line: string): string =>
    line.replace(/[\t-\r ]+/g, (run, at) => at + run.length === line.length ? "" : gap || run);
  if (options.has("ignoreSpace")) steps.push((line) => line.replace(/[\t-\r ]+/g, ""));
  if (options.has("ignoreSpaceChange")) steps.push(squeeze(" "));
  if (options.has("ignoreTrailing")) steps.push(squeeze(""));
  if (options.has("ignoreCase")) steps.push(foldAscii);
  return (line) => steps.reduce((text, step) => step(text), line);
}

async function compare(ctx: DiffContext, files: File[]): Promise<Comparison> {
  const { options } = ctx;
  const sizes = files.map(({ bytes }) => bytes.length + countByte(bytes, 10) * BYTES_PER_LINE);
  ctx.growTo(sizes[0] + sizes[1]);
  const lines = files.map(({ bytes }): string[] => {
    const text = ctx.codec.decode(bytes);
    return splitLines(options.has("stripReturns") ? text.replaceAll("\r\n", "\n") : text);
  });
  const [a, b] = lines;
  // Equal lines at both ends are left out, but for the context into which an edit may slide.
  const [context, shortest] = [contextOf(ctx), Math.min(a.length, b.length)];
  let [head, tail] = [0, 0];
  while (head < shortest && a[head] === b[head]) head++;
  head = Math.max(head - context, 0);
  while (head + tail < shortest && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  tail = Math.max(tail - context, 0);

  const keyOf = normaliser(ctx);
  const numbers = new Map<string, number>();
  const sequences = lines.map((file) => new Int32Array(file.length - head - tail));
  for (const [side, sequence] of sequences.entries()) {
    for (let i = 0; i < sequence.length; i++) {
      const key = keyOf(lines[side][head + i]);
      if (!numbers.has(key)) numbers.set(key, numbers.size);
      sequence[i] = numbers.get(key)!;
      if (ctx.due(key.length + 50)) await ctx.pause();
    }
  }
  const changes = await findChanges(sequences, ctx.process.budget);
  for (const ends of changes.flatMap(({ start, end }) => [start, end])) {
    for (const side of [0, 1]) ends[side] += head;
  }
  const ignoresBlank = options.has("ignoreBlank");
  const ignored = compile(ctx, options.all("ignoreMatching"), { syntax: "basic" });
  const isIgnored = (line: string): boolean =>
    (ignoresBlank && /^\n?$/.test(keyOf(line))) ||
    ignored.test(ctx.argument(line.replace(/\n$/, "")));
  const mayIgnore = ignoresBlank || options.has("ignoreMatching");
  const isTrivial = ({ start, end }: Change): boolean =>
    mayIgnore && lines.every((file, side) => file.slice(start[side], end[side]).every(isIgnored));
  return { lines, changes, isTrivial, showsFunction: options.has("showFunction") };
}

function titleOf({ name, mtime }: File): string {
  const time = strftime("%F %T.%N %z", { ...instantOf(mtime), ...UTC.at(0) });
  return `${/[ "\\]/.test(name) ? JSON.stringify(name) : name}\t${time}`;
}

function format(ctx: DiffContext, comparison: Comparison, files: File[]): Iterable<string> {
  const { options } = ctx;
  const titles = files.map((file, side) => ctx.text(options.all("label")[side] ?? titleOf(file)));
  if (options.lastOf("unified", "unifiedBy", "unifiedLong")) {
    return unified(comparison, titles, contextOf(ctx));
  }
  if (options.lastOf("copied", "copiedBy", "copiedLong", "showFunction")) {
    return copied(comparison, titles, contextOf(ctx));
  }
  if (options.has("sideBySide")) {
    const width = options.get("width") ?? 130;
    ctx.growTo(width);
    return sideBySide(comparison, width, !options.has("suppressCommon"));
  }
  return hasTemplates(ctx) ? templated(ctx, comparison) : normal(comparison);
}

/** Prints the differences of two files, after `heading` if there are any. */
export async function diffFiles(ctx: DiffContext, files: File[], heading = ""): Promise<void> {
  const { options } = ctx;
  const names = ctx.text(files.map(({ name }, i) => options.all("label")[i] ?? name).join(" and "));
  const isBinary = !options.has("text") &&
    files.some(({ bytes }) => bytes.subarray(0, SNIFFED).includes(0));
  const listsAll = options.has("sideBySide") || hasTemplates(ctx);
  const isEqual = equalBytes(files[0].bytes, files[1].bytes);
  const comparison = isBinary || (isEqual && !listsAll) ? undefined : await compare(ctx, files);
  const differs = comparison?.changes.some((change) => !comparison.isTrivial(change)) ?? !isEqual;
  if (differs) ctx.status ||= 1;
  if (options.has("brief") || !comparison) {
    if (differs) ctx.print(`${options.has("brief") ? "Files" : "Binary files"} ${names} differ\n`);
  } else if (differs || listsAll) {
    ctx.print(ctx.text(heading));
    for (const text of format(ctx, comparison, files)) {
      ctx.print(text);
      if (ctx.due(text.length)) await ctx.pause();
    }
  }
  if (!differs && options.has("reportSame")) ctx.print(`Files ${names} are identical\n`);
}
