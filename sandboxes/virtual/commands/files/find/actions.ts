// The actions of `find`.
import { basename, dirname } from "../../../../../src/core/paths.ts";
import { CommandError, type Context, unsupported } from "../../../command/mod.ts";
import { changeTimeOf } from "../../../fs/nodes.ts";
import { decodeEscapes } from "../../../lib/escapes.ts";
import { diskSizeOf, linksOf, modeText, padField, sizeOf, USER } from "../metadata.ts";
import { timeText } from "../times.ts";
import type { Found, Predicate, Search } from "./primaries.ts";

export const TYPE_LETTERS = { file: "f", directory: "d", symlink: "l" } as const;

/** The times whose seconds have a fraction, or that `date` does not know. */
const TIME_FORMATS: Record<string, string> = {
  "@": "%s.%N0",
  "+": "%F+%T.%N0",
  S: "%S.%N0",
  T: "%T.%N0",
};

const LISTING = "%9i %6k %M %3n %-8u %-8g %8s %Tb %Te %TH:%TM %p\n";

function fieldOf(
  ctx: Context,
  directive: string,
  { path, node, depth, root }: Found,
): string | number {
  if (directive.length === 2) {
    const time = directive[0] === "C" ? changeTimeOf(node) : node.mtime;
    return timeText(ctx, time, TIME_FORMATS[directive[1]] ?? `%${directive[1]}`);
  }
  const field = {
    "%": "%",
    d: depth,
    f: basename(path),
    g: USER,
    h: dirname(path),
    H: root,
    i: node.ino,
    k: diskSizeOf(node) / 1024,
    l: node.kind === "symlink" ? node.target : "",
    m: node.mode.toString(8),
    M: modeText(node),
    n: linksOf(node),
    p: path,
    P: path.slice(root.length).replace(/^\//, ""),
    s: sizeOf(node),
    u: USER,
    y: TYPE_LETTERS[node.kind],
  }[directive];
  if (field === undefined) throw unsupported(`-printf %${directive}`, "use -exec stat -c");
  return field;
}

function readExec({ ctx, args, finishers }: Search, word: string): Predicate {
  const end = args.findIndex((arg, i) => arg === ";" || (arg === "+" && args[i - 1] === "{}"));
  if (end < 1) throw new CommandError(`missing argument to '${word}'; end it with \\; or {} +`);
  const command = args.splice(0, end);
  const gathers = args.shift() === "+";
  if (gathers && command.slice(0, -1).some((arg) => arg.includes("{}"))) {
    throw new CommandError(`only one {} is possible with '${word} ... +'; end it with \\;`);
  }
  const placeOf = (path: string): [cwd: string, name: string] =>
    word === "-exec"
      ? [ctx.process.cwd, path]
      : [ctx.fs.realPath(ctx.path(dirname(path))), `./${basename(path)}`];
  const gathered = new Map<string, string[]>();
  finishers.push(async () => {
    for (const [cwd, names] of gathered) {
      if (await ctx.process.run([...command.slice(0, -1), ...names], { cwd }) !== 0) {
        ctx.status = 1;
      }
    }
  });
  return async ({ path }) => {
    const [cwd, name] = placeOf(path);
    if (!gathers) {
      return await ctx.process.run(command.map((arg) => arg.split("{}").join(name)), { cwd }) ===
        0;
    }
    if (!gathered.has(cwd)) gathered.set(cwd, []);
    return gathered.get(cwd)!.push(name) > 0;
  };
}

/** Reads the action that `word` starts, if it is one. */
export function readAction(
  search: Search,
  word: string,
  operand: () => string,
): Predicate | undefined {
  const { ctx } = search;
  if (word === "-quit") return () => !(search.quits = true);
  if (!/^-(print[0f]?|exec(dir)?|delete|ls)$/.test(word)) return undefined;
  search.acts = true;
  if (word.startsWith("-exec")) return readExec(search, word);
  if (word === "-delete") {
    search.walk.childrenFirst = true;
    return async ({ path, node }) => {
      if (path !== ".") {
        await ctx.each([path], () => ctx.fs.remove(ctx.path(path)), "cannot delete");
      }
      return ctx.find(path, false) !== node;
    };
  }
  const format = word === "-printf"
    ? decodeEscapes(operand(), "quote")
    : word === "-ls"
    ? LISTING
    : undefined;
  return (found) => {
    const fill = (_: string, width: string, most: string | undefined, directive: string) =>
      padField(String(fieldOf(ctx, directive, found)).slice(0, Number(most ?? Infinity)), width);
    if (format === undefined) ctx.print(found.path + (word === "-print" ? "\n" : "\0"));
    else ctx.print(format.replace(/%(-?\d*)(?:\.(\d+))?([TAC].|.)/g, fill));
    return true;
  };
}
