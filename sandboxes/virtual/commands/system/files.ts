// The tools that create, remove or change single files.
import { dirname } from "../../../../src/core/paths.ts";
import { FsError } from "../../fs/errors.ts";
import { CommandError, type Program } from "../../process/process.ts";
import { parseSize } from "../text/common/values.ts";
import { changeMode } from "./metadata.ts";
import { tool } from "./tool.ts";

const LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

export const mkdir: Program = tool(
  { parents: "p parents", mode: "m mode =", verbose: "v verbose" },
  (task) => {
    const { fs, options, process: { umask } } = task;
    const change = options.get("mode");
    const mode = change
      ? changeMode(change, { kind: "directory", mode: 0o777 }, umask)
      : 0o777 & ~umask;
    return task.each(task.required(), (name) => {
      const parts = name.split(/(?<=[^/])(?=\/+[^/])/);
      for (let count = options.has("parents") ? 1 : parts.length; count <= parts.length; count++) {
        const directory = parts.slice(0, count).join("");
        if (options.has("parents") && fs.find(task.path(directory))?.kind === "directory") continue;
        fs.mkdir(task.path(directory), { mode: count === parts.length ? mode : 0o777 & ~umask });
        if (options.has("verbose")) task.print(`mkdir: created directory '${directory}'`);
      }
    }, "cannot create directory");
  },
);

export const rmdir: Program = tool(
  { parents: "p parents", calm: "ignore-fail-on-non-empty", verbose: "v verbose" },
  (task) =>
    task.each(task.required(), (name) => {
      do {
        const node = task.fs.stat(task.path(name), false);
        if (node.kind !== "directory") throw new FsError("ENOTDIR", name);
        if (node.entries.size > 0 && task.options.has("calm")) return;
        if (task.options.has("verbose")) task.print(`rmdir: removing directory, '${name}'`);
        task.fs.remove(task.path(name));
        name = dirname(name);
      } while (task.options.has("parents") && name !== "." && name !== "/");
    }, "failed to remove"),
);

const RM = {
  recursive: "r R recursive",
  force: "f force",
  empty: "d dir",
  ask: "i",
  ignored: "preserve-root one-file-system",
  verbose: "v verbose",
};

export const rm: Program = tool(RM, (task) => {
  const { fs, options } = task;
  const recursive = options.has("recursive");
  return task.each(task.required(options.has("force") ? 0 : 1), (name) => {
    if (options.has("force") && !fs.find(task.path(name), false)) return;
    const isDirectory = fs.stat(task.path(name), false).kind === "directory";
    if (isDirectory && !recursive && !options.has("empty")) throw new FsError("EISDIR", name);
    if (/(^|\/)\.\.?\/*$|^\/+$/.test(name)) return task.fail(`refusing to remove '${name}'`);
    // With a slash the name would lead through a link, to a directory that was not meant.
    if (
      fs.stat(task.path(name.replace(/\/+$/, "")), false).kind === "symlink" && name.endsWith("/")
    ) {
      throw new FsError("ENOTDIR", name);
    }
    if (options.has("ask") && !options.has("force") && !task.confirm(`remove '${name}'`)) return;
    const doomed = options.has("verbose") ? [...task.walk(name, { childrenFirst: true })] : [];
    fs.remove(task.path(name), { recursive });
    for (const { path, node } of doomed) {
      task.print(`removed ${node.kind === "directory" ? "directory " : ""}'${path}'`);
    }
  }, "cannot remove");
});

const TOUCH = {
  existing: "c no-create",
  date: "d date =",
  stamp: "t =",
  reference: "r reference =",
  access: "a",
  modification: "m",
  unfollowed: "h no-dereference",
};

/** Turns the `[[CC]YY]MMDDhhmm[.ss]` of `-t` into a date string. */
function stampDate(stamp: string): string {
  const match = /^(\d\d|\d{4})??(\d\d)(\d\d)(\d\d)(\d\d)(?:\.(\d\d))?$/.exec(stamp);
  if (!match) throw new CommandError(`invalid date format '${stamp}'`);
  const [, year, month, day, hour, minute, second = "00"] = match;
  return `${month}/${day}${year ? `/${year}` : ""} ${hour}:${minute}:${second}`;
}

export const touch: Program = tool(TOUCH, async (task) => {
  const { fs, options, process } = task;
  const [date, stamp, reference] = [
    options.get("date"),
    options.get("stamp"),
    options.get("reference"),
  ];
  let time = reference ? fs.stat(task.path(reference)).mtime : fs.clock.stamp();
  if (date !== undefined) time = await task.timeOf(date, time);
  if (stamp !== undefined) time = await task.timeOf(stampDate(stamp));
  await task.each(task.required(), (name) => {
    const found = options.has("unfollowed")
      ? fs.stat(task.path(name), false)
      : fs.find(task.path(name));
    if (!found && (options.has("existing") || name === "/dev/null")) return;
    const node = found ?? fs.open(task.path(name), { create: true, mode: 0o666 & ~process.umask });
    if (options.has("modification") || !options.has("access")) node.mtime = time;
  }, "cannot touch");
});

export const unlink: Program = tool({}, (task) =>
  task.each(task.required(), (name) => {
    if (task.fs.stat(task.path(name), false).kind === "directory") {
      throw new FsError("EISDIR", name);
    }
    task.fs.remove(task.path(name));
  }, "cannot unlink"));

const TRUNCATE = { size: "s size =", existing: "c no-create" };

export const truncate: Program = tool(TRUNCATE, (task) => {
  const { fs, options, process } = task;
  const [, sign, amount] = /^([-+<>]?)(.*)$/s.exec(options.get("size") ?? "")!;
  const size = parseSize(amount, "size");
  return task.each(task.required(), (name) => {
    if (options.has("existing") && !fs.find(task.path(name))) return;
    const file = fs.open(task.path(name), { create: true, mode: 0o666 & ~process.umask });
    const changed = {
      "+": file.size + size,
      "-": Math.max(0, file.size - size),
      "<": Math.min(file.size, size),
      ">": Math.max(file.size, size),
    }[sign];
    fs.truncate(file, changed ?? size);
  });
});

const MKTEMP = {
  directory: "d directory",
  dry: "u dry-run",
  quiet: "q quiet",
  suffix: "suffix =",
  parent: "p =",
  temporary: "t",
  tmpdir: "tmpdir ?",
};

export const mktemp: Program = tool(MKTEMP, (task) => {
  const { fs, options, process, operands: [given] } = task;
  const [, start, marks, end] = /^(.*?)(X{3,})([^X/]*)$/s.exec(given ?? "tmp.XXXXXXXXXX") ?? [];
  if (!marks) throw new CommandError(`too few X's in template '${given}'`);
  const inTemporary = given === undefined || options.has("temporary") || options.has("tmpdir");
  const parent = options.get("parent") || options.get("tmpdir") ||
    (inTemporary ? process.env.TMPDIR || "/tmp" : "");
  let name: string;
  do {
    const random = Array.from(marks, () => LETTERS[Math.floor(Math.random() * LETTERS.length)]);
    name = `${parent.replace(/(?<=[^/])$/, "/")}${start}${random.join("")}${end}${
      options.get("suffix") ?? ""
    }`;
    process.budget.spend(1000);
  } while (fs.find(task.path(name), false));
  if (!options.has("dry")) {
    if (options.has("directory")) fs.mkdir(task.path(name), { mode: 0o700 });
    else fs.open(task.path(name), { create: true, mode: 0o600 });
  }
  task.print(name);
});
