import { isInside, resolve } from "../../../../src/core/paths.ts";
import { FsError } from "../../fs/errors.ts";
import { pathOf } from "../../process/files.ts";
import { type Options, parseOptions } from "../../process/options.ts";
import { CommandError, unsupported } from "../../process/process.ts";
import type { Shell } from "../state/shell.ts";
import { setText, textOf } from "../state/values.ts";

const LINKS = { logical: "L", physical: "P" };

function enter(shell: Shell, target: string, physical = false): void {
  const { fs } = shell.machine;
  const path = physical ? fs.realPath(pathOf(shell, target)) : resolve(shell.cwd, target);
  const node = fs.find(path);
  if (node?.kind !== "directory") throw new FsError(node ? "ENOTDIR" : "ENOENT", target);
  setText(shell, "OLDPWD", shell.cwd);
  setText(shell, "PWD", shell.cwd = path);
}

/** Where `CDPATH` leads, if that is not below the current directory. */
function searchDirectories(shell: Shell, name: string): string | undefined {
  if (/^(\/|\.\.?(\/|$))/.test(name)) return undefined;
  const parent = textOf(shell, "CDPATH")?.split(":").find((parent) =>
    shell.machine.fs.find(resolve(shell.cwd, parent, name))?.kind === "directory"
  );
  return parent ? `${parent}/${name}` : undefined;
}

function isPhysical(shell: Shell, options: Options<keyof typeof LINKS>): boolean {
  return options.has("physical") || (shell.options.has("physical") && !options.has("logical"));
}

export function cd(shell: Shell, args: string[]): number {
  const options = parseOptions(args, LINKS);
  const [given, extra] = options.operands;
  if (extra !== undefined) throw new CommandError("too many arguments");
  const variable = given === undefined ? "HOME" : given === "-" ? "OLDPWD" : undefined;
  const target = variable ? textOf(shell, variable) : given;
  if (target === undefined) throw new CommandError(`${variable} not set`);
  const elsewhere = searchDirectories(shell, target);
  enter(shell, elsewhere ?? target, isPhysical(shell, options));
  if (given === "-" || elsewhere) shell.print(`${shell.cwd}\n`);
  return 0;
}

export function pwd(shell: Shell, args: string[]): number {
  const physical = isPhysical(shell, parseOptions(args, LINKS));
  shell.print(`${physical ? shell.machine.fs.realPath(shell.cwd) : shell.cwd}\n`);
  return 0;
}

export function dirs(shell: Shell, args: string[]): number {
  const options = parseOptions(args, { clear: "c", long: "l", lines: "p", numbered: "v" });
  const separator = options.has("lines") || options.has("numbered") ? "\n" : " ";
  const home = options.has("long") ? undefined : textOf(shell, "HOME");
  const shown = [shell.cwd, ...shell.directoryStack]
    .map((path) =>
      home && home !== "/" && isInside(path, home) ? `~${path.slice(home.length)}` : path
    )
    .map((path, i) => options.has("numbered") ? `${String(i).padStart(2)}  ${path}` : path);
  if (options.has("clear")) shell.directoryStack = [];
  else shell.print(`${shown.join(separator)}\n`);
  return 0;
}

export function pushd(shell: Shell, [given]: string[]): number {
  if (/^[-+]/.test(given)) throw unsupported(given, "name the directory");
  const stack = [...shell.directoryStack];
  const target = given ?? stack.shift();
  if (target === undefined) throw new CommandError("no other directory");
  stack.unshift(shell.cwd);
  enter(shell, target);
  shell.directoryStack = stack;
  return dirs(shell, []);
}

export function popd(shell: Shell, [given]: string[]): number {
  if (given !== undefined) throw unsupported(given, "use popd alone");
  const [target, ...rest] = shell.directoryStack;
  if (target === undefined) throw new CommandError("directory stack empty");
  enter(shell, target);
  shell.directoryStack = rest;
  return dirs(shell, []);
}
