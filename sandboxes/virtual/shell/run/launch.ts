// Starts the function, builtin, program or script that a name leads to.
import { FileSource } from "../../process/file_streams.ts";
import { pathOf } from "../../process/files.ts";
import { BrokenPipe } from "../../process/pipe.ts";
import { CommandError } from "../../process/process.ts";
import { decodeText } from "../../process/text.ts";
import { notFound } from "../absent.ts";
import { FatalError } from "../errors.ts";
import type { Frame, Shell } from "../state/shell.ts";
import type { Binding } from "../state/values.ts";
import type { FunctionDefinition } from "../syntax/tree.ts";
import { execute } from "./execute.ts";
import { complain } from "./failures.ts";
import { commandAt, searchPath } from "./lookup.ts";
import { runCommandProgram } from "./program.ts";
import { inputOf } from "./redirect.ts";
import { deeper, runSubshell, runTrap } from "./script.ts";

/** Runs the command that `name` leads to. */
export function launch(shell: Shell, name: string, args: string[]): number | Promise<number> {
  const definition = shell.functions.get(name);
  return definition ? callFunction(shell, definition, args) : launchCommand(shell, name, args);
}

/** Like {@linkcode launch}, but passes over functions. */
export function launchCommand(
  shell: Shell,
  name: string,
  args: string[],
): number | Promise<number> {
  const isBuiltin = shell.call.builtins.has(name) && !shell.system.commands.isCustom(name);
  if (isBuiltin) return runBuiltin(shell, name, args);
  return launchFile(shell, name, args).catch((error) => fail(shell, "bash", error));
}

export function runBuiltin(
  shell: Shell,
  name: string,
  args: string[],
  declared?: (string | Binding)[],
): number | Promise<number> {
  try {
    const status = shell.call.builtins.get(name)!(shell, args, name, declared);
    if (typeof status === "number") return status;
    return status.catch((error) => fail(shell, `bash: ${name}`, error));
  } catch (error) {
    return fail(shell, `bash: ${name}`, error);
  }
}

function fail(shell: Shell, who: string, error: unknown): number {
  if (error instanceof FatalError || error instanceof BrokenPipe) throw error;
  return complain(shell, who, error);
}

/** The traps that a function inherits only under an option. */
const TRACED = [["ERR", "errtrace"], ["RETURN", "functrace"]];

async function callFunction(
  shell: Shell,
  { name, body, file = "environment" }: FunctionDefinition,
  args: string[],
): Promise<number> {
  const { frames, loops, line, traps } = shell;
  const frame: Frame = { kind: "function", name, file, line };
  const hidden = TRACED.filter(([trap, option]) => traps.has(trap) && !shell.options.has(option))
    .map(([trap]) => trap);
  if (hidden.length > 0) {
    shell.traps = new Map([...traps].filter(([trap]) => !hidden.includes(trap)));
  }
  const restoreArgs = shell.lendArgs(args);
  shell.frames = [frame, ...frames];
  shell.loops = 0;
  shell.isLauncher = false;
  shell.variables.push(true);
  try {
    await deeper(shell, () => execute(shell, body));
    if (shell.jump?.kind === "return") shell.jump = undefined;
    if (!shell.jump && shell.traps.has("RETURN")) await runTrap(shell, "RETURN");
    return shell.status;
  } finally {
    shell.variables.pop();
    restoreArgs();
    shell.frames = frames;
    shell.loops = loops;
    shell.line = line;
    shell.options = frame.options ?? shell.options;
    for (const trap of hidden) shell.traps = new Map([[trap, traps.get(trap)!], ...shell.traps]);
  }
}

async function launchFile(shell: Shell, name: string, args: string[]): Promise<number> {
  const { fs, commands } = shell.system;
  const path = name.includes("/") ? name : searchPath(shell, name);
  if (path === undefined) {
    const handler = shell.functions.get("command_not_found_handle");
    if (!handler) throw notFound(name);
    const child = shell.fork();
    const status = await runSubshell(child, () => callFunction(child, handler, [name, ...args]));
    shell.failures.adopt(child.failures.current);
    return status;
  }
  const own = commandAt(shell, path);
  if (own !== undefined) {
    if (commands.has(own)) return await runCommandProgram(shell, own, args);
    return await runBuiltin(shell, own, args);
  }
  const node = fs.find(pathOf(shell, path));
  if (!node) throw new CommandError(`${path}: No such file or directory`, 127);
  if (node.kind !== "file") throw new CommandError(`${path}: Is a directory`, 126);
  if (!(node.mode & 0o111)) throw new CommandError(`${path}: Permission denied`, 126);
  const start = decodeText(await inputOf(shell, new FileSource(node)).readAll(256));
  if (/^[^\n]*\0/.test(start)) throw new CommandError(`${path}: cannot execute binary file`, 126);
  const [, interpreter = "bash", option] =
    /^#![ \t]*([^ \t\n]+)[ \t]*([^\n]*[^ \t\n])?/.exec(start) ?? [];
  if (`${interpreter}${option ?? ""}`.endsWith("\r")) {
    throw new CommandError(`${path}: cannot execute: its lines end in CRLF; use dos2unix`, 127);
  }
  const words = option === undefined
    ? []
    : option.split(interpreter.endsWith("/env") ? /[ \t]+/ : "\n");
  return await deeper(shell, () => launchFile(shell, interpreter, [...words, path, ...args]));
}
