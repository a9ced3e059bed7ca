// `stat` and `du`.
import { Pattern } from "../../../../src/core/glob/pattern.ts";
import {
  command,
  CommandError,
  type Context,
  loadOperands,
  parseCount,
  type Program,
  unsupported,
} from "../../command/mod.ts";
import { changeTimeOf, type FsNode } from "../../fs/nodes.ts";
import { decodeEscapes } from "../../lib/escapes.ts";
import {
  diskSizeOf,
  FULL_TIME,
  humanSize,
  inBlocks,
  linksOf,
  modeText,
  padField,
  sizeOf,
  USER,
  USER_ID,
} from "./metadata.ts";
import { timeText, useZone } from "./times.ts";

const FULL_REPORT = "  File: %n\n  Size: %-10s\tBlocks: %-10b IO Block: %-6o %F\n" +
  "Device: 0,%d\tInode: %-11i Links: %h\n" +
  "Access: (%04a/%A)  Uid: (%5u/%8U)   Gid: (%5g/%8G)\n" +
  "Access: %x\nModify: %y\nChange: %z\n Birth: %w";

function fieldOf(ctx: Context, letter: string, name: string, node: FsNode): string | number {
  const kinds = {
    file: sizeOf(node) ? "regular file" : "regular empty file",
    directory: "directory",
    symlink: "symbolic link",
  };
  const time = /z/i.test(letter)
    ? changeTimeOf(node)
    : /w/i.test(letter)
    ? node.born ?? node.mtime
    : node.mtime;
  if ("xyzw".includes(letter)) return timeText(ctx, time, FULL_TIME);
  if ("XYZW".includes(letter)) return Math.floor(time / 1000);
  const field = {
    "%": "%",
    a: node.mode.toString(8),
    A: modeText(node),
    b: diskSizeOf(node) / 512,
    B: 512,
    d: 1,
    F: kinds[node.kind],
    g: USER_ID,
    G: USER,
    h: linksOf(node),
    i: node.ino,
    n: name,
    N: node.kind === "symlink" ? `'${name}' -> '${node.target}'` : `'${name}'`,
    o: 4096,
    s: sizeOf(node),
    u: USER_ID,
    U: USER,
  }[letter];
  if (field === undefined) throw unsupported(`%${letter}`, "use python3's os.stat");
  return field;
}

export const stat: Program = command({
  summary: "Print the size, mode and time of files.",
  usage: "[OPTION]... FILE...",
  options: {
    format: { short: "c", long: "format", value: "FORMAT", help: "such as '%n %s %y'" },
    printf: { long: "printf", value: "FORMAT", help: "with escapes, and no newline" },
    follow: { short: "L", long: "dereference", help: "follow links" },
    bsd: { short: "f", value: "FORMAT", optional: true, help: "not supported" },
  },
}, async (ctx) => {
  const { options } = ctx;
  await useZone(ctx);
  // Portable scripts try BSD's form first, and count on its failing.
  if (options.has("bsd")) {
    throw new CommandError("cannot read file system information; use -c FORMAT");
  }
  const printf = options.get("printf");
  const format = printf === undefined
    ? `${options.get("format") ?? FULL_REPORT}\n`
    : decodeEscapes(printf, "quote");
  await loadOperands(ctx.process, ctx.operands);
  return ctx.each(ctx.required(), (name) => {
    const node = ctx.stat(name, options.has("follow"));
    const fill = (_: string, width: string, letter: string) =>
      padField(String(fieldOf(ctx, letter, name, node)), width);
    ctx.print(format.replace(/%(-?\d*)(.)/g, fill));
  }, "cannot statx");
});

const DU = {
  all: { short: "a", long: "all", help: "files too" },
  summarize: { short: "s", long: "summarize", help: "one line for each operand" },
  total: { short: "c", long: "total", help: "with a total" },
  human: { short: "h", long: "human-readable", help: "sizes such as 1.2K" },
  bytes: { short: "b", long: "bytes", help: "exact sizes in bytes" },
  kibibytes: { short: "k", help: "in KiB" },
  mebibytes: { short: "m", help: "in MiB" },
  block: { short: "B", long: "block-size", value: "SIZE", help: "in this unit" },
  ignored: { short: "x", long: "one-file-system", help: "ignored" },
  apparent: { long: "apparent-size", help: "sizes, not blocks" },
  depth: { short: "d", long: "max-depth", value: "N", help: "down to N" },
  exclude: { long: "exclude", value: "GLOB", help: "skip these" },
};

export const du: Program = command({
  summary: "Add up the room that files take.",
  usage: "[OPTION]... [FILE]...",
  options: DU,
}, async (ctx) => {
  const { options, operands, process } = ctx;
  const maxDepth = options.has("summarize")
    ? 0
    : parseCount(options.get("depth") ?? "9999", "depth");
  const measure = options.has("bytes") || options.has("apparent") ? sizeOf : diskSizeOf;
  const block = options.get("block") ??
    (options.has("bytes") ? "1" : options.has("mebibytes") ? "1M" : "1K");
  const show = options.has("human") ? humanSize : inBlocks(block);
  const excluded = options.all("exclude").map((glob) => new Pattern(glob, process.budget));
  const print = (bytes: number, name: string): void => ctx.printLine(`${show(bytes)}\t${name}`);
  const seen = new Set<FsNode>();
  // By depth: the bytes so far in the directory that is being added up there.
  const sums = [0];
  const roots = operands.length > 0 ? operands : ["."];
  await loadOperands(process, roots, Infinity);
  await ctx.each(roots, (root) => {
    for (const { path, node, depth } of ctx.walk(root, { childrenFirst: true })) {
      const isExcluded = excluded.some((glob) =>
        path.split("/").some((name) => glob.matches(name)) || glob.matches(path)
      );
      if (seen.has(node) || isExcluded) continue;
      seen.add(node);
      const bytes = measure(node) + (sums.splice(depth + 1)[0] ?? 0);
      sums[depth] = (sums[depth] ?? 0) + bytes;
      if (depth <= maxDepth && (depth === 0 || node.kind === "directory" || options.has("all"))) {
        print(bytes, path);
      }
    }
  }, "cannot access");
  if (options.has("total")) print(sums[0], "total");
});
