// `stat` and `du`.
import { Pattern } from "../../../../src/core/glob/pattern.ts";
import type { FsNode } from "../../fs/nodes.ts";
import { CommandError, type Program, unsupported } from "../../process/process.ts";
import { decodeEscapes } from "../../shell/syntax/escapes.ts";
import { parseCount } from "../text/common/values.ts";
import { diskSizeOf, FULL_TIME, humanSize, linksOf, modeText, padField } from "./metadata.ts";
import { inBlocks, sizeOf, USER, USER_ID } from "./metadata.ts";
import { type Task, tool } from "./tool.ts";

const FULL_REPORT = "  File: %n\n  Size: %-10s\tBlocks: %-10b IO Block: %-6o %F\n" +
  "Device: 0,%d\tInode: %-11i Links: %h\n" +
  "Access: (%04a/%A)  Uid: (%5u/%8U)   Gid: (%5g/%8G)\n" +
  "Access: %x\nModify: %y\nChange: %z\n Birth: %w";

function fieldOf(task: Task, letter: string, name: string, node: FsNode): string | number {
  const kinds = {
    file: sizeOf(node) ? "regular file" : "regular empty file",
    directory: "directory",
    symlink: "symbolic link",
  };
  if ("xyzw".includes(letter)) return task.timeText(node.mtime, FULL_TIME);
  if ("XYZW".includes(letter)) return Math.floor(node.mtime / 1000);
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

export const stat: Program = tool({
  format: "c format =",
  printf: "printf =",
  follow: "L dereference",
  bsd: "f ?",
}, async (task) => {
  const { options } = task;
  await task.loadZone();
  // Portable scripts try BSD's form first, and count on its failing.
  if (options.has("bsd")) {
    throw new CommandError("cannot read file system information; use -c FORMAT");
  }
  const printf = options.get("printf");
  const format = printf === undefined
    ? `${options.get("format") ?? FULL_REPORT}\n`
    : decodeEscapes(printf, "quote");
  return task.each(task.required(), (name) => {
    const node = task.fs.stat(task.path(name), options.has("follow"));
    const fill = (_: string, width: string, letter: string) =>
      padField(String(fieldOf(task, letter, name, node)), width);
    task.print(format.replace(/%(-?\d*)(.)/g, fill), "");
  }, "cannot statx");
});

const DU = {
  all: "a all",
  summarize: "s summarize",
  total: "c total",
  human: "h human-readable",
  bytes: "b bytes",
  kibibytes: "k",
  mebibytes: "m",
  block: "B block-size =",
  ignored: "x one-file-system",
  apparent: "apparent-size",
  depth: "d max-depth =",
  exclude: "exclude =",
};

export const du: Program = tool(DU, async (task) => {
  const { options, operands, process } = task;
  const maxDepth = options.has("summarize")
    ? 0
    : parseCount(options.get("depth") ?? "9999", "depth");
  const measure = options.has("bytes") || options.has("apparent") ? sizeOf : diskSizeOf;
  const block = options.get("block") ??
    (options.has("bytes") ? "1" : options.has("mebibytes") ? "1M" : "1K");
  const show = options.has("human") ? humanSize : inBlocks(block);
  const excluded = options.all("exclude").map((glob) => new Pattern(glob, process.budget));
  const print = (bytes: number, name: string): void => task.print(`${show(bytes)}\t${name}`);
  const seen = new Set<FsNode>();
  // By depth: the bytes so far in the directory that is being added up there.
  const sums = [0];
  await task.each(operands.length > 0 ? operands : ["."], (root) => {
    for (const { path, node, depth } of task.walk(root, { childrenFirst: true })) {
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
