// `cp`, `mv` and `ln`, which share the rules for where a file goes.
import { basename, dirname, isInside, relative } from "../../../../src/core/paths.ts";
import {
  childPath,
  command,
  CommandError,
  type Context,
  copyFile,
  openInput,
  type Program,
  replaceFile,
  unsupported,
  type Visit,
} from "../../command/mod.ts";
import { FsError } from "../../fs/errors.ts";
import { type FsNode, isReadOnly } from "../../fs/nodes.ts";
import { changeMode } from "../../lib/modes.ts";
import { confirm } from "./files.ts";
import { keepTime } from "./times.ts";

const COMMON = {
  into: { short: "t", long: "target-directory", value: "DIR", help: "put them in DIR" },
  exact: { short: "T", long: "no-target-directory", help: "the target is the new name itself" },
  force: { short: "f", long: "force", help: "replace what is there" },
  verbose: { short: "v", long: "verbose", help: "name each file" },
};
const REPLACING = {
  ...COMMON,
  keep: { short: "n", long: "no-clobber", help: "replace nothing" },
  update: { short: "u", long: "update", help: "replace only older files" },
  ask: { short: "i", long: "interactive", help: "ask before replacing" },
  backup: { short: "b", help: "keep a replaced file as NAME~" },
  control: { long: "backup", value: "HOW", optional: true, help: "numbered, existing or simple" },
};
const CP = {
  ...REPLACING,
  recursive: { short: ["r", "R"], long: "recursive", help: "copy directories" },
  archive: { short: "a", long: "archive", help: "the same as -rp" },
  preserve: { short: "p", help: "keep modes and times" },
  attributes: { long: "preserve", value: "LIST", optional: true, help: "the same as -p" },
  follow: { short: "L", long: "dereference", help: "follow all links" },
  physical: { short: ["P", "d"], long: "no-dereference", help: "follow no links" },
  parents: { long: "parents", help: "keep the source's whole path" },
  hard: { short: "l", long: "link", help: "make hard links" },
  symbolic: { short: "s", long: "symbolic-link", help: "make symbolic links" },
  ignored: { long: ["reflink", "sparse"], value: "WHEN", optional: true, help: "ignored" },
};

/** What changes when a file or a link is written or replaced. Directories merge, so they have none. */
function editionOf(node: FsNode | undefined): string {
  return node?.kind === "file"
    ? `${node.ino}.${node.version}`
    : node?.kind === "symlink"
    ? `${node.ino}`
    : "";
}

/** Calls `work` with each source and the name that it is to have. */
function eachPair(ctx: Context, work: (from: string, to: string) => unknown): Promise<void> {
  const { options } = ctx;
  const sources = [...ctx.required(options.has("into") ? 1 : 2)];
  const target = options.get("into") ?? sources.pop()!;
  const isDirectory = !options.has("exact") &&
    ctx.find(target, !options.has("unfollowed"))?.kind === "directory";
  if (!isDirectory && (sources.length > 1 || options.has("into"))) {
    throw new CommandError(`target '${target}' is not a directory`);
  }
  const nameOf = (from: string): string => options.has("parents") ? from : basename(from);
  // Of two sources with one name, the second would destroy the first.
  const madeFrom = new Map<string, string>();
  const keepsBoth = options.has("keep") || /^(numbered|t)$/.test(options.get("control") ?? "");
  return ctx.each(sources, async (from) => {
    const to = isDirectory ? childPath(target, nameOf(from)) : target;
    if (madeFrom.get(to) === from) return ctx.notice(`'${from}' is given more than once`);
    if (madeFrom.has(to) && !keepsBoth) {
      return ctx.fail(`will not overwrite just-created '${to}' with '${from}'`);
    }
    const before = editionOf(ctx.find(to, false));
    await work(from, to);
    if (editionOf(ctx.find(to, false)) !== before) madeFrom.set(to, from);
  });
}

function backupName(ctx: Context, name: string): string {
  const control = ctx.options.get("control") || "existing";
  if (!/^(numbered|t|existing|simple)$/.test(control)) {
    throw unsupported(`--backup=${control}`, "use numbered, existing or simple");
  }
  let number = 1;
  while (ctx.find(`${name}.~${number}~`, false)) number++;
  const isSimple = control === "simple" || (control === "existing" && number === 1);
  return isSimple ? `${name}~` : `${name}.~${number}~`;
}

/** Whether `to` may be written. It is moved aside first, if a backup is wanted. */
async function makeWay(ctx: Context, mtime: number, to: string): Promise<boolean> {
  const { options, fs } = ctx;
  const old = ctx.find(to, false);
  if (!old) return true;
  // The last of them counts, but cp's -f is about something else.
  const rivals = ctx.process.name === "mv" ? ["keep", "ask", "force"] : ["keep", "ask"];
  const manner = options.list.findLast(({ name }) => rivals.includes(name))?.name;
  if (manner === "keep" || (options.has("update") && old.mtime >= mtime)) return false;
  if (manner === "ask" && !await confirm(ctx, `overwrite '${to}'`)) return false;
  if (options.has("backup") || options.has("control")) {
    fs.rename(ctx.path(to), ctx.path(backupName(ctx, to)));
  }
  return true;
}

/** `install` always makes a new file, and `cp -f` does when it cannot write into the old. */
function replacing(ctx: Context, to: string): { force: boolean } {
  return {
    force: ctx.process.name === "install" || (ctx.options.has("force") && isReadOnly(ctx.find(to))),
  };
}

function copyStream(ctx: Context, from: string, to: string): Promise<void> {
  const { process } = ctx;
  const input = openInput(process, from);
  return replaceFile(process, to, (output) => input.copyTo(output), replacing(ctx, to));
}

/** Whether `from` is a link to the file `to`, whose content is lost if the link takes its place. */
function leadsTo(ctx: Context, from: string, to: string): boolean {
  const old = ctx.find(to, false);
  return old?.kind === "file" && old.links === 1 && old === ctx.find(from);
}

function preserves({ options }: Context<typeof CP>): boolean {
  return options.has("archive") || options.has("preserve") || options.has("attributes");
}

async function copyNode(ctx: Context<typeof CP>, { path, node }: Visit, to: string): Promise<void> {
  const { fs, options, process } = ctx;
  const target = ctx.path(to);
  const mode = node.mode & ~process.umask;
  if (node.kind === "directory") {
    fs.mkdir(target, { recursive: fs.find(target) !== undefined, mode });
  } else if (fs.find(target, node.kind === "file") === node || leadsTo(ctx, path, to)) {
    return ctx.fail(`'${path}' and '${to}' are the same file`);
  } else if (!await makeWay(ctx, node.mtime, to)) {
    return;
  } else if (node.kind === "symlink") {
    if (fs.find(target, false)) fs.remove(target);
    fs.symlink(node.target, target);
  } else if (options.has("hard") || options.has("symbolic")) {
    if (options.has("force") && fs.find(target, false)) fs.remove(target);
    if (options.has("hard")) fs.link(ctx.path(path), target);
    else fs.symlink(path, target);
  } else {
    const isNew = !fs.find(target);
    await copyFile(process, node, target, replacing(ctx, to));
    if (isNew) fs.stat(target).mode = mode;
  }
  if (preserves(ctx)) {
    Object.assign(fs.stat(target, node.kind !== "symlink"), { mode: node.mode, mtime: node.mtime });
  }
  if (options.has("verbose")) ctx.printLine(`'${path}' -> '${to}'`);
}

export const cp: Program = command({
  summary: "Copy files and directories.",
  usage: "[OPTION]... SOURCE... TARGET",
  options: CP,
}, (ctx) => {
  const { fs, options } = ctx;
  const recursive = options.has("recursive") || options.has("archive");
  const followDepth = options.has("follow")
    ? Infinity
    : recursive || options.has("physical")
    ? -1
    : 0;
  return eachPair(ctx, async (from, to) => {
    if (from.startsWith("/dev/") || to.startsWith("/dev/")) {
      return await copyStream(ctx, from, to);
    }
    if (ctx.stat(from, followDepth >= 0).kind === "directory") {
      if (!recursive) return ctx.fail(`-r not specified; omitting directory '${from}'`);
      if (isInside(fs.canonicalPath(ctx.path(to)), fs.realPath(ctx.path(from)))) {
        return ctx.fail(`cannot copy a directory, '${from}', into itself, '${to}'`);
      }
    }
    if (options.has("parents")) fs.mkdir(dirname(ctx.path(to)), { recursive: true });
    await ctx.each(ctx.walk(from, { followDepth }), async (visit) => {
      const below = visit.path.slice(from.length).replace(/^\//, "");
      const name = below ? childPath(to, below) : to;
      await copyNode(ctx, visit, name);
      if (visit.node.kind === "directory" && preserves(ctx)) keepTime(ctx, name);
    });
  });
});

export const mv: Program = command({
  summary: "Move or rename files and directories.",
  usage: "[OPTION]... SOURCE... TARGET",
  options: REPLACING,
}, (ctx) =>
  eachPair(ctx, async (from, to) => {
    const node = ctx.stat(from, false);
    if (ctx.find(to, false) === node || leadsTo(ctx, from, to)) {
      return ctx.fail(`'${from}' and '${to}' are the same file`);
    }
    if (!await makeWay(ctx, node.mtime, to)) return;
    ctx.fs.rename(ctx.path(from), ctx.path(to));
    if (ctx.options.has("verbose")) ctx.printLine(`renamed '${from}' -> '${to}'`);
  }));

const INSTALL = {
  ...COMMON,
  directories: { short: "d", long: "directory", help: "the operands are directories to make" },
  leading: { short: "D", help: "make the target's directories" },
  mode: { short: "m", long: "mode", value: "MODE", help: "default 755" },
};

export const install: Program = command({
  summary: "Copy files, and set their mode.",
  usage: "[OPTION]... SOURCE... TARGET",
  options: INSTALL,
}, (ctx) => {
  const { fs, options } = ctx;
  const mode = changeMode(options.get("mode") ?? "755", { kind: "file", mode: 0 });
  const makeDirectory = (name: string) => fs.mkdir(ctx.path(name), { recursive: true });
  if (options.has("directories")) {
    return ctx.each(ctx.required(), (name) => {
      makeDirectory(name);
      ctx.stat(name).mode = mode;
    });
  }
  if (options.has("leading")) {
    makeDirectory(options.get("into") ?? dirname(ctx.required(2).at(-1)!));
  }
  return eachPair(ctx, async (from, to) => {
    if (leadsTo(ctx, from, to)) return ctx.fail(`'${from}' and '${to}' are the same file`);
    await copyStream(ctx, from, to);
    ctx.stat(to).mode = mode;
    if (options.has("verbose")) ctx.printLine(`'${from}' -> '${to}'`);
  });
});

const LN = {
  ...COMMON,
  symbolic: { short: "s", long: "symbolic", help: "make symbolic links" },
  unfollowed: { short: "n", long: "no-dereference", help: "a link to a directory is a file" },
  relative: { short: "r", long: "relative", help: "make the link relative" },
};

export const ln: Program = command({
  summary: "Make links.",
  usage: "[OPTION]... TARGET... [NAME]",
  options: LN,
}, (ctx) => {
  const { fs, options, operands } = ctx;
  const isSymbolic = options.has("symbolic");
  if (operands.length === 1 && !options.has("into")) operands.push(".");
  return eachPair(ctx, (from, to) => {
    const [source, path] = [ctx.path(from), ctx.path(to)];
    const old = fs.find(path, false);
    if (!isSymbolic) fs.stat(source);
    if (old && options.has("force")) {
      if (old.kind === "directory") throw new FsError("EISDIR", to);
      if (old.kind === "file" && fs.realPath(path) === fs.canonicalPath(source)) {
        return ctx.fail(`'${from}' and '${to}' are the same file`);
      }
      fs.remove(path);
    }
    if (!isSymbolic) fs.link(source, path);
    else if (!options.has("relative")) fs.symlink(from, path);
    else fs.symlink(relative(fs.realPath(dirname(path)), fs.canonicalPath(source)) || ".", path);
    if (options.has("verbose")) ctx.printLine(`'${to}' ${isSymbolic ? "->" : "=>"} '${from}'`);
  });
});
