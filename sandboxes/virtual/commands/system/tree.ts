import { Pattern } from "../../../../src/core/glob/pattern.ts";
import type { FsNode } from "../../fs/nodes.ts";
import { CommandError, type Program } from "../../process/process.ts";
import { parseCount } from "../text/common/values.ts";
import { childPath } from "../text/common/walk.ts";
import { type Task, tool } from "./tool.ts";

const OPTIONS = {
  all: "a",
  directories: "d",
  depth: "L =",
  paths: "f",
  flat: "i",
  classify: "F",
  ignore: "I =",
  only: "P =",
  directoriesFirst: "dirsfirst",
  quiet: "noreport",
  charset: "charset =",
  plain: "n",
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

type Tree = Task<keyof typeof OPTIONS>;

function entriesIn(task: Tree, directory: string): Entry[] {
  const { fs, options, process } = task;
  const matches = (option: "ignore" | "only", name: string): boolean =>
    options.all(option).flatMap((text) => text.split("|"))
      .some((glob) => new Pattern(glob, process.budget).matches(name));
  const rank = (entry: Entry): number => +(options.has("directoriesFirst") && !entry.isDirectory);
  return fs.readDir(task.path(directory)).map((name) => {
    const path = childPath(directory, name);
    const isDirectory = fs.find(task.path(path))?.kind === "directory";
    process.budget.spend(600);
    return { name, path, node: fs.stat(task.path(path), false), isDirectory };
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

export const tree: Program = tool(OPTIONS, async (task) => {
  const { options, operands } = task;
  const maxDepth = options.has("depth") ? parseCount(options.get("depth")!, "level") : Infinity;
  if (maxDepth === 0) throw new CommandError("the level must be greater than 0");
  const lines = /ascii/i.test(options.get("charset") ?? "") ? ASCII_LINES : LINES;
  let directories = 0;
  let files = 0;
  const draw = (entries: Entry[], indent: string, depth: number): void =>
    entries.forEach((entry, i) => {
      const isLast = i === entries.length - 1;
      const branch = options.has("flat") ? "" : indent + (isLast ? lines.last : lines.middle);
      task.print(branch + labelOf(task, entry));
      if (entry.isDirectory) directories++;
      else files++;
      if (entry.node.kind !== "directory" || depth === maxDepth) return;
      draw(entriesIn(task, entry.path), indent + (isLast ? "    " : lines.through), depth + 1);
    });
  await task.each(operands.length > 0 ? operands : ["."], (root) => {
    const entries = entriesIn(task, root);
    task.print(options.has("classify") ? root.replace(/\/?$/, "/") : root);
    if (entries.length > 0) directories++;
    draw(entries, "", 1);
  });
  if (options.has("quiet")) return;
  const fileCount = options.has("directories") ? "" : `, ${files} file${files === 1 ? "" : "s"}`;
  task.print(`\n${directories} director${directories === 1 ? "y" : "ies"}${fileCount}`);
});
