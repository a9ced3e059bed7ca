// The tools that create, remove or change single files.
import { dirname } from "../../../../src/core/paths.ts";
import {
  checkWritable,
  command,
  CommandError,
  type Context,
  loadNode,
  parseSize,
  type Program,
} from "../../command/mod.ts";
import { FsError } from "../../fs/errors.ts";
import { changeMode } from "../../lib/modes.ts";
import { decodeText } from "../../process/text.ts";
import { timeOf } from "./times.ts";

const LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

/** Asks a question, and takes the next line of standard input as the answer. */
export async function confirm({ process }: Context, question: string): Promise<boolean> {
  process.stderr.write(`${process.name}: ${question}? `);
  return /^y/i.test(decodeText(await process.stdin.readLine()));
}

export const mkdir: Program = command({
  summary: "Make directories.",
  usage: "[OPTION]... DIRECTORY...",
  options: {
    parents: { short: "p", long: "parents", help: "make missing parents, and accept what exists" },
    mode: { short: "m", long: "mode", value: "MODE", help: "as chmod takes it" },
    verbose: { short: "v", long: "verbose", help: "name each one" },
  },
}, (ctx) => {
  const { fs, options, process: { umask } } = ctx;
  const change = options.get("mode");
  const mode = change
    ? changeMode(change, { kind: "directory", mode: 0o777 }, umask)
    : 0o777 & ~umask;
  return ctx.each(ctx.required(), (name) => {
    const parts = name.split(/(?<=[^/])(?=\/+[^/])/);
    for (let count = options.has("parents") ? 1 : parts.length; count <= parts.length; count++) {
      const directory = parts.slice(0, count).join("");
      if (options.has("parents") && ctx.find(directory)?.kind === "directory") continue;
      fs.mkdir(ctx.path(directory), { mode: count === parts.length ? mode : 0o777 & ~umask });
      if (options.has("verbose")) ctx.printLine(`mkdir: created directory '${directory}'`);
    }
  }, "cannot create directory");
});

export const rmdir: Program = command({
  summary: "Remove empty directories.",
  usage: "[OPTION]... DIRECTORY...",
  options: {
    parents: { short: "p", long: "parents", help: "remove their parents too" },
    calm: { long: "ignore-fail-on-non-empty", help: "pass over those that are not empty" },
    verbose: { short: "v", long: "verbose", help: "name each one" },
  },
}, (ctx) =>
  ctx.each(ctx.required(), (name) => {
    do {
      const node = ctx.stat(name, false);
      if (node.kind !== "directory") throw new FsError("ENOTDIR", name);
      if (node.entries.size > 0 && ctx.options.has("calm")) return;
      if (ctx.options.has("verbose")) ctx.printLine(`rmdir: removing directory, '${name}'`);
      ctx.fs.remove(ctx.path(name));
      name = dirname(name);
    } while (ctx.options.has("parents") && name !== "." && name !== "/");
  }, "failed to remove"));

const RM = {
  recursive: { short: ["r", "R"], long: "recursive", help: "remove directories with all in them" },
  force: { short: "f", long: "force", help: "pass over missing files" },
  empty: { short: "d", long: "dir", help: "remove empty directories" },
  ask: { short: "i", help: "ask first" },
  ignored: { long: ["preserve-root", "one-file-system"], help: "ignored" },
  verbose: { short: "v", long: "verbose", help: "name each one" },
};

export const rm: Program = command({
  summary: "Remove files.",
  usage: "[OPTION]... FILE...",
  options: RM,
}, (ctx) => {
  const { fs, options } = ctx;
  const recursive = options.has("recursive");
  return ctx.each(ctx.required(options.has("force") ? 0 : 1), async (name) => {
    if (options.has("force") && !ctx.find(name, false)) return;
    const isDirectory = ctx.stat(name, false).kind === "directory";
    if (isDirectory && !recursive && !options.has("empty")) throw new FsError("EISDIR", name);
    if (/(^|\/)\.\.?\/*$|^\/+$/.test(name)) return ctx.fail(`refusing to remove '${name}'`);
    // With a slash the name would lead through a link, to a directory that was not meant.
    if (
      fs.stat(ctx.path(name.replace(/\/+$/, "")), false).kind === "symlink" && name.endsWith("/")
    ) {
      throw new FsError("ENOTDIR", name);
    }
    if (options.has("ask") && !options.has("force") && !await confirm(ctx, `remove '${name}'`)) {
      return;
    }
    const doomed = options.has("verbose") ? [...ctx.walk(name, { childrenFirst: true })] : [];
    fs.remove(ctx.path(name), { recursive });
    for (const { path, node } of doomed) {
      ctx.printLine(`removed ${node.kind === "directory" ? "directory " : ""}'${path}'`);
    }
  }, "cannot remove");
});

const TOUCH = {
  existing: { short: "c", long: "no-create", help: "create no file" },
  date: { short: "d", long: "date", value: "DATE", help: "any that date -d takes" },
  stamp: { short: "t", value: "[[CC]YY]MMDDhhmm[.ss]", help: "the time" },
  reference: { short: "r", long: "reference", value: "FILE", help: "use the time of FILE" },
  access: { short: "a", help: "only the access time, which files lack here" },
  modification: { short: "m", help: "the modification time" },
  unfollowed: { short: "h", long: "no-dereference", help: "change a link itself" },
};

/** Turns the `[[CC]YY]MMDDhhmm[.ss]` of `-t` into a date string. */
function stampDate(stamp: string): string {
  const match = /^(\d\d|\d{4})??(\d\d)(\d\d)(\d\d)(\d\d)(?:\.(\d\d))?$/.exec(stamp);
  if (!match) throw new CommandError(`invalid date format '${stamp}'`);
  const [, year, month, day, hour, minute, second = "00"] = match;
  return `${month}/${day}${year ? `/${year}` : ""} ${hour}:${minute}:${second}`;
}

export const touch: Program = command({
  summary: "Set the time of files, and create those that are missing.",
  usage: "[OPTION]... FILE...",
  options: TOUCH,
}, async (ctx) => {
  const { fs, options, process } = ctx;
  const [date, stamp, reference] = [
    options.get("date"),
    options.get("stamp"),
    options.get("reference"),
  ];
  let time = reference ? ctx.stat(reference).mtime : fs.clock.stamp();
  if (date !== undefined) time = await timeOf(ctx, date, time);
  if (stamp !== undefined) time = await timeOf(ctx, stampDate(stamp));
  await ctx.each(ctx.required(), (name) => {
    const found = options.has("unfollowed") ? ctx.stat(name, false) : ctx.find(name);
    if (!found && (options.has("existing") || name === "/dev/null")) return;
    const node = found ?? fs.open(ctx.path(name), { create: true, mode: 0o666 & ~process.umask });
    if (options.has("modification") || !options.has("access")) node.mtime = time;
  }, "cannot touch");
});

export const unlink: Program = command({
  summary: "Remove a file.",
  usage: "FILE",
  options: {},
}, (ctx) =>
  ctx.each(ctx.required(), (name) => {
    if (ctx.stat(name, false).kind === "directory") {
      throw new FsError("EISDIR", name);
    }
    ctx.fs.remove(ctx.path(name));
  }, "cannot unlink"));

const TRUNCATE = {
  size: { short: "s", long: "size", value: "SIZE", help: "may start with +, -, < or >" },
  existing: { short: "c", long: "no-create", help: "create no file" },
};

export const truncate: Program = command({
  summary: "Cut or extend files.",
  usage: "-s SIZE FILE...",
  options: TRUNCATE,
}, (ctx) => {
  const { fs, options, process } = ctx;
  const [, sign, amount] = /^([-+<>]?)(.*)$/s.exec(options.get("size") ?? "")!;
  const size = parseSize(amount, "size");
  return ctx.each(ctx.required(), async (name) => {
    if (options.has("existing") && !ctx.find(name)) return;
    checkWritable(fs, ctx.path(name));
    const file = fs.open(ctx.path(name), { create: true, mode: 0o666 & ~process.umask });
    await loadNode(process, file);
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
  directory: { short: "d", long: "directory", help: "create a directory" },
  dry: { short: "u", long: "dry-run", help: "create nothing" },
  quiet: { short: "q", long: "quiet", help: "ignored" },
  suffix: { long: "suffix", value: "TEXT", help: "end the name with it" },
  parent: { short: "p", value: "DIR", help: "create it in DIR" },
  temporary: { short: "t", help: "create it in $TMPDIR" },
  tmpdir: { long: "tmpdir", value: "DIR", optional: true, help: "-p or -t" },
};

export const mktemp: Program = command({
  summary: "Create a file with a new name, and print the name.",
  usage: "[OPTION]... [TEMPLATE]",
  options: MKTEMP,
}, (ctx) => {
  const { fs, options, process, operands: [given] } = ctx;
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
  } while (ctx.find(name, false));
  if (!options.has("dry")) {
    if (options.has("directory")) fs.mkdir(ctx.path(name), { mode: 0o700 });
    else fs.open(ctx.path(name), { create: true, mode: 0o600 });
  }
  ctx.printLine(name);
});
