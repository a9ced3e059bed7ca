import { Pattern } from "../../../../src/core/glob/pattern.ts";
import {
  childPath,
  command,
  CommandError,
  type Context,
  parseCount,
  type Program,
} from "../../command/mod.ts";
import type { FsNode } from "../../fs/nodes.ts";

const OPTIONS = {
  all: { short: "a", help: "hidden names too" },
  directories: { short: "d", help: "only directories" },
  depth: { short: "L", value: "N", help: "down to this level" },
  paths: { short: "f", help: "whole paths" },
  flat: { short: "i", help: "no lines" },
  classify: { short: "F", help: "mark the kinds with / and *" },
  ignore: { short: "I", value: "GLOB", help: "leave out these, as a|b" },
  only: { short: "P", value: "GLOB", help: "only these files" },
  directoriesFirst: { long: "dirsfirst", help: "directories before files" },
  quiet: { long: "noreport", help: "no counts" },
  charset: { long: "charset", value: "NAME", help: "ascii draws with | and -" },
  plain: { short: "n", help: "ignored" },
};

const LINES = { middle: "├── ", last: "└── ", through: "│\u00a0\u00a0 " };
const ASCII_LINES = { middle: "|-- ", last: "`-- ", through: "|   " };

interface Entry {
  name: string;
  path: string;
  node: FsNode;
  /** Also for a link to one. */
  isDirectory: boolean;
}

type Tree = Context<typeof OPTIONS>;

function entriesIn(ctx: Tree, directory: string): Entry[] {
  const { fs, options, process } = ctx;
  const matches = (option: "ignore" | "only", name: string): boolean =>
    options.all(option).flatMap((text) => text.split("|"))
      .some((glob) => new Pattern(glob, process.budget).matches(name));
  const rank = (entry: Entry): number => +(options.has("directoriesFirst") && !entry.isDirectory);
  return fs.readDir(ctx.path(directory)).map((name) => {
    const path = childPath(directory, name);
    const isDirectory = ctx.find(path)?.kind === "directory";
    process.budget.spend(600);
    return { name, path, node: ctx.stat(path, false), isDirectory };
  }).filter(({ name, isDirectory }) => {
    if ((name[0] === "." && !options.has("all")) || matches("ignore", name)) return false;
    if (isDirectory) return true;
    return !options.has("directories") && (!options.has("only") || matches("only", name));
  }).sort((a, b) => rank(a) - rank(b));
}

function labelOf({ options }: Tree, { name, path, node, isDirectory }: Entry): string {
  const label = options.has("paths") ? path : name;
  if (node.kind === "symlink") return `${label} -> ${node.target}`;
  if (!options.has("classify")) return label;
  return label + (isDirectory ? "/" : node.mode & 0o111 ? "*" : "");
}

export const tree: Program = command({
  summary: "Draw directories as a tree.",
  usage: "[OPTION]... [DIRECTORY]...",
  options: OPTIONS,
}, async (ctx) => {
  const { options, operands } = ctx;
  const maxDepth = options.has("depth") ? parseCount(options.get("depth")!, "level") : Infinity;
  if (maxDepth === 0) throw new CommandError("the level must be greater than 0");
  const lines = /ascii/i.test(options.get("charset") ?? "") ? ASCII_LINES : LINES;
  let directories = 0;
  let files = 0;
  const draw = (entries: Entry[], indent: string, depth: number): void =>
    entries.forEach((entry, i) => {
      const isLast = i === entries.length - 1;
      const branch = options.has("flat") ? "" : indent + (isLast ? lines.last : lines.middle);
      ctx.printLine(branch + labelOf(ctx, entry));
      if (entry.isDirectory) directories++;
      else files++;
      if (entry.node.kind !== "directory" || depth === maxDepth) return;
      draw(entriesIn(ctx, entry.path), indent + (isLast ? "    " : lines.through), depth + 1);
    });
  await ctx.each(operands.length > 0 ? operands : ["."], (root) => {
    const entries = entriesIn(ctx, root);
    ctx.printLine(options.has("classify") ? root.replace(/\/?$/, "/") : root);
    if (entries.length > 0) directories++;
    draw(entries, "", 1);
  });
  if (options.has("quiet")) return;
  const fileCount = options.has("directories") ? "" : `, ${files} file${files === 1 ? "" : "s"}`;
  ctx.printLine(`\n${directories} director${directories === 1 ? "y" : "ies"}${fileCount}`);
});
