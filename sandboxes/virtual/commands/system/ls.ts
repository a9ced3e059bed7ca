import { Pattern } from "../../../../src/core/glob/pattern.ts";
import { extname } from "../../../../src/core/paths.ts";
import type { FsNode } from "../../fs/nodes.ts";
import { type Program, unsupported } from "../../process/process.ts";
import { toByteText } from "../format/escapes.ts";
import { childPath } from "../text/common/walk.ts";
import { versionKey } from "../text/sort/version.ts";
import {
  diskSizeOf,
  FULL_TIME,
  humanSize,
  inBlocks,
  linksOf,
  modeText,
  sizeOf,
  USER,
  USER_ID,
} from "./metadata.ts";
import { type Task, tool } from "./tool.ts";

const OPTIONS = {
  all: "a all",
  almostAll: "A almost-all",
  long: "l",
  lines: "1",
  // A file has one time, and these are how it is without a terminal.
  ignored: "c u k N literal",
  noOwner: "g",
  noGroup: "o",
  hideGroup: "G no-group",
  numeric: "n numeric-uid-gid",
  quoted: "Q quote-name",
  commas: "m",
  human: "h human-readable",
  decimal: "si",
  blockSize: "block-size =",
  itself: "d directory",
  recursive: "R recursive",
  reverse: "r reverse",
  byTime: "t",
  bySize: "S",
  byExtension: "X",
  byVersion: "v",
  unsorted: "U",
  sort: "sort =",
  directoriesFirst: "group-directories-first",
  classify: "F classify",
  slash: "p",
  blocks: "s size",
  inode: "i inode",
  follow: "L dereference",
  ignore: "I ignore =",
  color: "color ?",
  timeStyle: "time-style =",
  fullTime: "full-time",
};

type Listing = Task<keyof typeof OPTIONS>;

interface Entry {
  name: string;
  node: FsNode;
  /** Its key for `-v`, once that is needed. */
  version?: string;
}

const LINE_WIDTH = 80;
const HALF_A_YEAR_MS = 15_778_476_000;
const TIME_STYLES = new Map([["full-iso", FULL_TIME], ["long-iso", "%F %R"]]);

const byText = (a: string, b: string): number => a < b ? -1 : +(a > b);
const versionOf = (entry: Entry): string => entry.version ??= versionKey(toByteText(entry.name));
const ORDERS = new Map<string, (a: Entry, b: Entry) => number>([
  ["time", (a, b) => b.node.mtime - a.node.mtime],
  ["size", (a, b) => sizeOf(b.node) - sizeOf(a.node)],
  ["extension", (a, b) => byText(extname(a.name), extname(b.name))],
  ["version", (a, b) => byText(versionOf(a), versionOf(b))],
  ["none", () => 0],
]);

function sorted({ options }: Listing, entries: Entry[]): Entry[] {
  const chosen = options.list.findLast(({ name }) => name === "sort" || name.startsWith("by"));
  const name = chosen ? chosen.value || chosen.name.slice(2).toLowerCase() : "none";
  const order = ORDERS.get(name);
  if (!order) throw unsupported(`--sort=${name}`, `use one of: ${[...ORDERS.keys()].join(" ")}`);
  const sign = options.has("reverse") ? -1 : 1;
  const groups = options.has("directoriesFirst");
  const rank = ({ node }: Entry): number => +(groups && node.kind !== "directory");
  return entries.sort((a, b) =>
    rank(a) - rank(b) || sign * (order(a, b) || byText(a.name, b.name))
  );
}

function isLong({ options }: Listing): boolean {
  return (["long", "fullTime", "noOwner", "noGroup", "numeric"] as const).some((name) =>
    options.has(name)
  );
}

function dateOf(task: Listing, { mtime }: FsNode): string {
  const { options } = task;
  const style = options.has("fullTime") ? "full-iso" : options.get("timeStyle");
  const age = task.fs.clock.stamp() - mtime;
  const isRecent = age >= 0 && age < HALF_A_YEAR_MS;
  if (style === undefined) return task.timeText(mtime, isRecent ? "%b %e %R" : "%b %e  %Y");
  if (style === "iso") return task.timeText(mtime, isRecent ? "%m-%d %R" : "%F ");
  const format = style[0] === "+" ? style.slice(1) : TIME_STYLES.get(style);
  if (format === undefined) throw unsupported(`--time-style=${style}`, "use long-iso or +FORMAT");
  return task.timeText(mtime, format);
}

function labelOf(task: Listing, { name, node }: Entry): string {
  if (task.options.has("quoted")) name = JSON.stringify(name);
  const classifies = task.options.has("classify");
  if (node.kind === "symlink") {
    return isLong(task) ? `${name} -> ${node.target}` : classifies ? `${name}@` : name;
  }
  if (node.kind === "directory") return classifies || task.options.has("slash") ? `${name}/` : name;
  return classifies && node.mode & 0o111 ? `${name}*` : name;
}

function sizeText({ options }: Listing, bytes: number, block = "1K"): string {
  return options.has("human")
    ? humanSize(bytes)
    : inBlocks(options.get("blockSize") ?? block)(bytes);
}

function withCommas([first, ...others]: string[]): string {
  let column = first.length;
  return others.reduce((text, name) => {
    const fits = column + name.length + 2 < LINE_WIDTH;
    column = fits ? column + name.length + 2 : name.length;
    return `${text},${fits ? " " : "\n"}${name}`;
  }, first);
}

function printEntries(task: Listing, entries: Entry[]): void {
  const { options } = task;
  const owner = options.has("numeric") ? USER_ID : USER;
  const hidesGroup = options.has("noGroup") || options.has("hideGroup");
  const owners = [owner, owner].slice(+options.has("noOwner") + +hidesGroup);
  const rows = entries.map(({ node }) => {
    const size = isLong(task) ? sizeText(task, sizeOf(node), "1") : "";
    return [
      ...options.has("inode") ? [node.ino] : [],
      ...options.has("blocks") ? [sizeText(task, diskSizeOf(node))] : [],
      ...isLong(task) ? [modeText(node), linksOf(node), ...owners, size, dateOf(task, node)] : [],
    ].map(String);
  });
  const widths = rows.reduce(
    (widths, row) => row.map((cell, i) => Math.max(cell.length, widths[i] ?? 0)),
    [] as number[],
  );
  const lines = rows.map((row, i) =>
    [...row.map((cell, j) => cell.padStart(widths[j])), labelOf(task, entries[i])].join(" ")
  );
  task.process.budget.spend(lines.length * 500);
  if (lines.length > 0) task.print(options.has("commas") ? withCommas(lines) : lines.join("\n"));
}

function entriesIn(task: Listing, directory: string): Entry[] {
  const { fs, options, process } = task;
  const ignored = options.all("ignore").map((glob) => new Pattern(glob, process.budget));
  const showsHidden = options.has("all") || options.has("almostAll");
  const follows = options.has("follow");
  return [...options.has("all") ? [".", ".."] : [], ...fs.readDir(task.path(directory))]
    .filter((name) =>
      (showsHidden || name[0] !== ".") && !ignored.some((glob) => glob.matches(name))
    )
    .map((name) => {
      const path = task.path(childPath(directory, name));
      return { name, node: fs.find(path, follows) ?? fs.stat(path, false) };
    });
}

export const ls: Program = tool(OPTIONS, async (task) => {
  const { fs, options } = task;
  if (options.has("decimal")) throw unsupported("option --si", "use -h, or numfmt --to=si");
  if (isLong(task)) await task.loadZone();
  const names = task.operands.length > 0 ? task.operands : ["."];
  const entersLinks = !isLong(task) && !options.has("itself") && !options.has("classify");
  const given: Entry[] = [];
  await task.each(names, (name) => {
    const target = fs.find(task.path(name));
    const follows = target &&
      (options.has("follow") || (entersLinks && target.kind === "directory"));
    given.push({ name, node: follows ? target : fs.stat(task.path(name), false) });
  }, "cannot access");
  if (task.status !== 0) task.status = 2;

  const isListed = ({ node }: Entry): boolean =>
    node.kind === "directory" && !options.has("itself");
  const files = sorted(task, given).filter((entry) => !isListed(entry));
  const pending = given.filter(isListed).map(({ name }) => name).reverse();
  printEntries(task, files);
  for (let isFirst = files.length === 0; pending.length > 0; isFirst = false) {
    const directory = pending.pop()!;
    const entries = sorted(task, entriesIn(task, directory));
    const total = entries.reduce((sum, { node }) => sum + diskSizeOf(node), 0);
    if (names.length > 1 || options.has("recursive")) {
      task.print(`${isFirst ? "" : "\n"}${directory}:`);
    }
    if (isLong(task) || options.has("blocks")) task.print(`total ${sizeText(task, total)}`);
    printEntries(task, entries);
    for (const entry of options.has("recursive") ? entries.reverse().filter(isListed) : []) {
      if (entry.name !== "." && entry.name !== "..") pending.push(childPath(directory, entry.name));
    }
    if (task.process.budget.spend(1000)) await task.process.budget.pause();
  }
});
