import { Pattern } from "../../../../src/core/glob/pattern.ts";
import { extname } from "../../../../src/core/paths.ts";
import {
  childPath,
  command,
  type Context,
  loadOperands,
  type Program,
  unsupported,
} from "../../command/mod.ts";
import type { FsNode } from "../../fs/nodes.ts";
import { toByteText } from "../../lib/printf/escapes.ts";
import { versionKey } from "../sort/version.ts";
import { compareCodePoints } from "../../process/text.ts";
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
import { timeText, useZone } from "./times.ts";

const OPTIONS = {
  all: { short: "a", long: "all", help: "hidden names too" },
  almostAll: { short: "A", long: "almost-all", help: "the same, without . and .." },
  long: { short: "l", help: "with mode, size and time" },
  lines: { short: "1", help: "one name on a line" },
  // A file has one time, and these are how it is without a terminal.
  ignored: { short: ["c", "u", "k", "N"], long: "literal", help: "ignored" },
  noOwner: { short: "g", help: "-l without the owner" },
  noGroup: { short: "o", help: "-l without the group" },
  hideGroup: { short: "G", long: "no-group", help: "leave out the group" },
  numeric: { short: "n", long: "numeric-uid-gid", help: "-l with ids" },
  quoted: { short: "Q", long: "quote-name", help: "quote the names" },
  commas: { short: "m", help: "separate the names with commas" },
  human: { short: "h", long: "human-readable", help: "sizes such as 1.2K" },
  decimal: { long: "si", help: "not supported" },
  blockSize: { long: "block-size", value: "SIZE", help: "the unit of sizes" },
  itself: { short: "d", long: "directory", help: "a directory itself, not what is in it" },
  recursive: { short: "R", long: "recursive", help: "subdirectories too" },
  reverse: { short: "r", long: "reverse", help: "in reverse" },
  byTime: { short: "t", help: "newest first" },
  bySize: { short: "S", help: "largest first" },
  byExtension: { short: "X", help: "by extension" },
  byVersion: { short: "v", help: "by version" },
  unsorted: { short: "U", help: "by name" },
  sort: { long: "sort", value: "BY", help: "time, size, extension, version or none" },
  directoriesFirst: { long: "group-directories-first", help: "directories before files" },
  classify: { short: "F", long: "classify", help: "mark the kinds with /, * and @" },
  slash: { short: "p", help: "mark directories with /" },
  blocks: { short: "s", long: "size", help: "with the blocks that each takes" },
  inode: { short: "i", long: "inode", help: "with inode numbers" },
  follow: { short: "L", long: "dereference", help: "follow links" },
  ignore: { short: "I", long: "ignore", value: "GLOB", help: "leave out these names" },
  color: { long: "color", value: "WHEN", optional: true, help: "ignored" },
  timeStyle: { long: "time-style", value: "STYLE", help: "iso, long-iso, full-iso or +FORMAT" },
  fullTime: { long: "full-time", help: "-l with exact times" },
};

type Listing = Context<typeof OPTIONS>;

interface Entry {
  name: string;
  node: FsNode;
  /** Its key for `-v`, once that is needed. */
  version?: string;
}

const LINE_WIDTH = 80;
const HALF_A_YEAR_MS = 15_778_476_000;
const TIME_STYLES = new Map([["full-iso", FULL_TIME], ["long-iso", "%F %R"]]);

const versionOf = (entry: Entry): string => entry.version ??= versionKey(toByteText(entry.name));
const ORDERS = new Map<string, (a: Entry, b: Entry) => number>([
  ["time", (a, b) => b.node.mtime - a.node.mtime],
  ["size", (a, b) => sizeOf(b.node) - sizeOf(a.node)],
  ["extension", (a, b) => compareCodePoints(extname(a.name), extname(b.name))],
  ["version", (a, b) => compareCodePoints(versionOf(a), versionOf(b))],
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
    rank(a) - rank(b) || sign * (order(a, b) || compareCodePoints(a.name, b.name))
  );
}

function isLong({ options }: Listing): boolean {
  return (["long", "fullTime", "noOwner", "noGroup", "numeric"] as const).some((name) =>
    options.has(name)
  );
}

function dateOf(ctx: Listing, { mtime }: FsNode): string {
  const { options } = ctx;
  const style = options.has("fullTime") ? "full-iso" : options.get("timeStyle");
  const age = ctx.fs.clock.stamp() - mtime;
  const isRecent = age >= 0 && age < HALF_A_YEAR_MS;
  if (style === undefined) return timeText(ctx, mtime, isRecent ? "%b %e %R" : "%b %e  %Y");
  if (style === "iso") return timeText(ctx, mtime, isRecent ? "%m-%d %R" : "%F ");
  const format = style[0] === "+" ? style.slice(1) : TIME_STYLES.get(style);
  if (format === undefined) throw unsupported(`--time-style=${style}`, "use long-iso or +FORMAT");
  return timeText(ctx, mtime, format);
}

function labelOf(ctx: Listing, { name, node }: Entry): string {
  if (ctx.options.has("quoted")) name = JSON.stringify(name);
  const classifies = ctx.options.has("classify");
  if (node.kind === "symlink") {
    return isLong(ctx) ? `${name} -> ${node.target}` : classifies ? `${name}@` : name;
  }
  if (node.kind === "directory") return classifies || ctx.options.has("slash") ? `${name}/` : name;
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

function printEntries(ctx: Listing, entries: Entry[]): void {
  const { options } = ctx;
  const owner = options.has("numeric") ? USER_ID : USER;
  const hidesGroup = options.has("noGroup") || options.has("hideGroup");
  const owners = [owner, owner].slice(+options.has("noOwner") + +hidesGroup);
  const rows = entries.map(({ node }) => {
    const size = isLong(ctx) ? sizeText(ctx, sizeOf(node), "1") : "";
    return [
      ...options.has("inode") ? [node.ino] : [],
      ...options.has("blocks") ? [sizeText(ctx, diskSizeOf(node))] : [],
      ...isLong(ctx) ? [modeText(node), linksOf(node), ...owners, size, dateOf(ctx, node)] : [],
    ].map(String);
  });
  const widths = rows.reduce(
    (widths, row) => row.map((cell, i) => Math.max(cell.length, widths[i] ?? 0)),
    [] as number[],
  );
  const lines = rows.map((row, i) =>
    [...row.map((cell, j) => cell.padStart(widths[j])), labelOf(ctx, entries[i])].join(" ")
  );
  ctx.spend(lines.length * 500);
  if (lines.length > 0) ctx.printLine(options.has("commas") ? withCommas(lines) : lines.join("\n"));
}

function entriesIn(ctx: Listing, directory: string): Entry[] {
  const { fs, options, process } = ctx;
  const ignored = options.all("ignore").map((glob) => new Pattern(glob, process.budget));
  const showsHidden = options.has("all") || options.has("almostAll");
  const follows = options.has("follow");
  return [...options.has("all") ? [".", ".."] : [], ...fs.readDir(ctx.path(directory))]
    .filter((name) =>
      (showsHidden || name[0] !== ".") && !ignored.some((glob) => glob.matches(name))
    )
    .map((name) => {
      const path = ctx.path(childPath(directory, name));
      return { name, node: fs.find(path, follows) ?? fs.stat(path, false) };
    });
}

export const ls: Program = command({
  summary: "List files and directories.",
  usage: "[OPTION]... [FILE]...",
  options: OPTIONS,
}, async (ctx) => {
  const { options } = ctx;
  if (options.has("decimal")) throw unsupported("option --si", "use -h, or numfmt --to=si");
  if (isLong(ctx)) await useZone(ctx);
  const names = ctx.operands.length > 0 ? ctx.operands : ["."];
  if (isLong(ctx) || (["blocks", "bySize", "sort"] as const).some((name) => options.has(name))) {
    await loadOperands(ctx.process, names, options.has("recursive") ? Infinity : 1);
  }
  const entersLinks = !isLong(ctx) && !options.has("itself") && !options.has("classify");
  const given: Entry[] = [];
  await ctx.each(names, (name) => {
    const target = ctx.find(name);
    const follows = target &&
      (options.has("follow") || (entersLinks && target.kind === "directory"));
    given.push({ name, node: follows ? target : ctx.stat(name, false) });
  }, "cannot access");
  if (ctx.status !== 0) ctx.status = 2;

  const isListed = ({ node }: Entry): boolean =>
    node.kind === "directory" && !options.has("itself");
  const files = sorted(ctx, given).filter((entry) => !isListed(entry));
  const pending = given.filter(isListed).map(({ name }) => name).reverse();
  printEntries(ctx, files);
  for (let isFirst = files.length === 0; pending.length > 0; isFirst = false) {
    const directory = pending.pop()!;
    const entries = sorted(ctx, entriesIn(ctx, directory));
    if (names.length > 1 || options.has("recursive")) {
      ctx.printLine(`${isFirst ? "" : "\n"}${directory}:`);
    }
    if (isLong(ctx) || options.has("blocks")) {
      const total = entries.reduce((sum, { node }) => sum + diskSizeOf(node), 0);
      ctx.printLine(`total ${sizeText(ctx, total)}`);
    }
    printEntries(ctx, entries);
    for (const entry of options.has("recursive") ? entries.reverse().filter(isListed) : []) {
      if (entry.name !== "." && entry.name !== "..") pending.push(childPath(directory, entry.name));
    }
    if (ctx.spend(1000)) await ctx.pause();
  }
});
