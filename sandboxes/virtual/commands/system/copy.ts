// `cp`, `mv` and `ln`, which share the rules for where a file goes.
import { basename, dirname, isInside, relative } from "../../../../src/core/paths.ts";
import { FsError } from "../../fs/errors.ts";
import { contentOf } from "../../fs/nodes.ts";
import { readOperand, writeOperand } from "../../process/files.ts";
import { CommandError, type Program, unsupported } from "../../process/process.ts";
import { childPath } from "../text/common/walk.ts";
import { changeMode } from "./metadata.ts";
import { type Task, tool, type Visit } from "./tool.ts";

const COMMON = {
  into: "t target-directory =",
  exact: "T no-target-directory",
  force: "f force",
  verbose: "v verbose",
};
const REPLACING = {
  ...COMMON,
  keep: "n no-clobber",
  update: "u update",
  ask: "i interactive",
  backup: "b",
  control: "backup ?",
};
const CP = {
  ...REPLACING,
  recursive: "r R recursive",
  archive: "a archive",
  preserve: "p",
  attributes: "preserve ?",
  follow: "L dereference",
  physical: "P d no-dereference",
  parents: "parents",
  hard: "l link",
  symbolic: "s symbolic-link",
  ignored: "reflink sparse ?",
};

/** Calls `work` with each source and the name that it is to have. */
function eachPair(task: Task, work: (from: string, to: string) => unknown): Promise<void> {
  const { options, fs } = task;
  const sources = [...task.required(options.has("into") ? 1 : 2)];
  const target = options.get("into") ?? sources.pop()!;
  const isDirectory = !options.has("exact") &&
    fs.find(task.path(target), !options.has("unfollowed"))?.kind === "directory";
  if (!isDirectory && (sources.length > 1 || options.has("into"))) {
    throw new CommandError(`target '${target}' is not a directory`);
  }
  const nameOf = (from: string): string => options.has("parents") ? from : basename(from);
  return task.each(
    sources,
    (from) => work(from, isDirectory ? childPath(target, nameOf(from)) : target),
  );
}

function backupName(task: Task, name: string): string {
  const control = task.options.get("control") || "existing";
  if (!/^(numbered|t|existing|simple)$/.test(control)) {
    throw unsupported(`--backup=${control}`, "use numbered, existing or simple");
  }
  let number = 1;
  while (task.fs.find(task.path(`${name}.~${number}~`), false)) number++;
  const isSimple = control === "simple" || (control === "existing" && number === 1);
  return isSimple ? `${name}~` : `${name}.~${number}~`;
}

/** Whether `to` may be written. It is moved aside first, if a backup is wanted. */
function makeWay(task: Task, mtime: number, to: string): boolean {
  const { options, fs } = task;
  const old = fs.find(task.path(to), false);
  if (!old) return true;
  // The last of them counts, but cp's -f is about something else.
  const rivals = task.process.name === "mv" ? ["keep", "ask", "force"] : ["keep", "ask"];
  const manner = options.list.findLast(({ name }) => rivals.includes(name))?.name;
  if (manner === "keep" || (options.has("update") && old.mtime >= mtime)) return false;
  if (manner === "ask" && !task.confirm(`overwrite '${to}'`)) return false;
  if (options.has("backup") || options.has("control")) {
    fs.rename(task.path(to), task.path(backupName(task, to)));
  }
  return true;
}

function preserves({ options }: Task<keyof typeof CP>): boolean {
  return options.has("archive") || options.has("preserve") || options.has("attributes");
}

function copyNode(task: Task<keyof typeof CP>, { path, node }: Visit, to: string): void {
  const { fs, options, process } = task;
  const target = task.path(to);
  const mode = node.mode & ~process.umask;
  if (node.kind === "directory") {
    fs.mkdir(target, { recursive: fs.find(target) !== undefined, mode });
  } else if (fs.find(target, node.kind === "file") === node) {
    return task.fail(`'${path}' and '${to}' are the same file`);
  } else if (!makeWay(task, node.mtime, to)) {
    return;
  } else if (node.kind === "symlink") {
    if (fs.find(target, false)) fs.remove(target);
    fs.symlink(node.target, target);
  } else if (options.has("hard") || options.has("symbolic")) {
    if (options.has("force") && fs.find(target, false)) fs.remove(target);
    if (options.has("hard")) fs.link(task.path(path), target);
    else fs.symlink(path, target);
  } else {
    const isNew = !fs.find(target);
    process.budget.spend(node.size >> 3);
    fs.writeFile(target, contentOf(node));
    if (isNew) fs.stat(target).mode = mode;
  }
  if (preserves(task)) {
    Object.assign(fs.stat(target, node.kind !== "symlink"), { mode: node.mode, mtime: node.mtime });
  }
  if (options.has("verbose")) task.print(`'${path}' -> '${to}'`);
}

export const cp: Program = tool(CP, (task) => {
  const { fs, options, process } = task;
  const recursive = options.has("recursive") || options.has("archive");
  const followDepth = options.has("follow")
    ? Infinity
    : recursive || options.has("physical")
    ? -1
    : 0;
  return eachPair(task, async (from, to) => {
    if (from.startsWith("/dev/") || to.startsWith("/dev/")) {
      return writeOperand(process, to, readOperand(process, from));
    }
    if (fs.stat(task.path(from), followDepth >= 0).kind === "directory") {
      if (!recursive) return task.fail(`-r not specified; omitting directory '${from}'`);
      if (isInside(fs.canonicalPath(task.path(to)), fs.realPath(task.path(from)))) {
        return task.fail(`cannot copy a directory, '${from}', into itself, '${to}'`);
      }
    }
    if (options.has("parents")) fs.mkdir(dirname(task.path(to)), { recursive: true });
    await task.each(task.walk(from, { followDepth }), (visit) => {
      const below = visit.path.slice(from.length).replace(/^\//, "");
      const name = below ? childPath(to, below) : to;
      copyNode(task, visit, name);
      if (visit.node.kind === "directory" && preserves(task)) task.keepTime(name);
    });
  });
});

export const mv: Program = tool(REPLACING, (task) =>
  eachPair(task, (from, to) => {
    const node = task.fs.stat(task.path(from), false);
    if (task.fs.find(task.path(to), false) === node) {
      return task.fail(`'${from}' and '${to}' are the same file`);
    }
    if (!makeWay(task, node.mtime, to)) return;
    task.fs.rename(task.path(from), task.path(to));
    if (task.options.has("verbose")) task.print(`renamed '${from}' -> '${to}'`);
  }));

const INSTALL = { ...COMMON, directories: "d directory", leading: "D", mode: "m mode =" };

export const install: Program = tool(INSTALL, (task) => {
  const { fs, options, process } = task;
  const mode = changeMode(options.get("mode") ?? "755", { kind: "file", mode: 0 });
  const makeDirectory = (name: string) => fs.mkdir(task.path(name), { recursive: true });
  if (options.has("directories")) {
    return task.each(task.required(), (name) => {
      makeDirectory(name);
      fs.stat(task.path(name)).mode = mode;
    });
  }
  if (options.has("leading")) {
    makeDirectory(options.get("into") ?? dirname(task.required(2).at(-1)!));
  }
  return eachPair(task, (from, to) => {
    writeOperand(process, to, readOperand(process, from).slice());
    fs.stat(task.path(to)).mode = mode;
    if (options.has("verbose")) task.print(`'${from}' -> '${to}'`);
  });
});

const LN = {
  ...COMMON,
  symbolic: "s symbolic",
  unfollowed: "n no-dereference",
  relative: "r relative",
};

export const ln: Program = tool(LN, (task) => {
  const { fs, options, operands } = task;
  const isSymbolic = options.has("symbolic");
  if (operands.length === 1 && !options.has("into")) operands.push(".");
  return eachPair(task, (from, to) => {
    const [source, path] = [task.path(from), task.path(to)];
    const old = fs.find(path, false);
    if (!isSymbolic) fs.stat(source);
    if (old && options.has("force")) {
      if (old.kind === "directory") throw new FsError("EISDIR", to);
      if (old.kind === "file" && fs.realPath(path) === fs.canonicalPath(source)) {
        return task.fail(`'${from}' and '${to}' are the same file`);
      }
      fs.remove(path);
    }
    if (!isSymbolic) fs.link(source, path);
    else if (!options.has("relative")) fs.symlink(from, path);
    else fs.symlink(relative(fs.realPath(dirname(path)), fs.canonicalPath(source)) || ".", path);
    if (options.has("verbose")) task.print(`'${to}' ${isSymbolic ? "->" : "=>"} '${from}'`);
  });
});
