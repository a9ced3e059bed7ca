import { isInside, resolve } from "../../../../src/core/paths.ts";
import type { Options } from "../../command/options.ts";
import { FsError } from "../../fs/errors.ts";
import { pathOf } from "../../process/files.ts";
import { CommandError, unsupported } from "../../process/process.ts";
import type { Shell } from "../state/shell.ts";
import type { Builtin } from "../state/system.ts";
import { setText, textOf } from "../state/values.ts";
import { withOptions } from "./builtin.ts";

const LINKS = {
  logical: { short: "L", help: "keep links in the path" },
  physical: { short: "P", help: "resolve links" },
};

function enter(shell: Shell, target: string, physical = false): void {
  const { fs } = shell.system;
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
    shell.system.fs.find(resolve(shell.cwd, parent, name))?.kind === "directory"
  );
  return parent ? `${parent}/${name}` : undefined;
}

function isPhysical(shell: Shell, options: Options<typeof LINKS>): boolean {
  return options.has("physical") || (shell.options.has("physical") && !options.has("logical"));
}

export const cd: Builtin = withOptions({
  summary: "Change the directory.",
  usage: "[-L|-P] [DIRECTORY|-]",
  options: LINKS,
}, (shell, options) => {
  const [given, extra] = options.operands;
  if (extra !== undefined) throw new CommandError("too many arguments");
  const variable = given === undefined ? "HOME" : given === "-" ? "OLDPWD" : undefined;
  const target = variable ? textOf(shell, variable) : given;
  if (target === undefined) throw new CommandError(`${variable} not set`);
  const elsewhere = searchDirectories(shell, target);
  enter(shell, elsewhere ?? target, isPhysical(shell, options));
  if (given === "-" || elsewhere) shell.print(`${shell.cwd}\n`);
  return 0;
});

export const pwd: Builtin = withOptions({
  summary: "Print the directory.",
  usage: "[-L|-P]",
  options: LINKS,
}, (shell, options) => {
  const physical = isPhysical(shell, options);
  shell.print(`${physical ? shell.system.fs.realPath(shell.cwd) : shell.cwd}\n`);
  return 0;
});

export const dirs: Builtin = withOptions({
  summary: "Print the stack of pushd.",
  usage: "[OPTION]...",
  options: {
    clear: { short: "c", help: "empty it" },
    long: { short: "l", help: "without ~" },
    lines: { short: "p", help: "one on a line" },
    numbered: { short: "v", help: "with numbers" },
  },
}, (shell, options) => {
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
});

export function pushd(shell: Shell, [given]: string[]): number | Promise<number> {
  if (/^[-+]/.test(given)) throw unsupported(given, "name the directory");
  const stack = [...shell.directoryStack];
  const target = given ?? stack.shift();
  if (target === undefined) throw new CommandError("no other directory");
  stack.unshift(shell.cwd);
  enter(shell, target);
  shell.directoryStack = stack;
  return dirs(shell, [], "dirs");
}

export function popd(shell: Shell, [given]: string[]): number | Promise<number> {
  if (given !== undefined) throw unsupported(given, "use popd alone");
  const [target, ...rest] = shell.directoryStack;
  if (target === undefined) throw new CommandError("directory stack empty");
  enter(shell, target);
  shell.directoryStack = rest;
  return dirs(shell, [], "dirs");
}
