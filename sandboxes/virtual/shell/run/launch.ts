// Starts the function, builtin, program or script that a name leads to.
import { pathOf } from "../../process/files.ts";
import { CommandError, Unsupported } from "../../process/process.ts";
import { BrokenPipe } from "../../process/streams.ts";
import { decodeText } from "../../process/text.ts";
import { type Builtin, builtins } from "../builtins/mod.ts";
import { FatalError } from "../errors.ts";
import type { Shell } from "../state/shell.ts";
import type { FunctionDefinition } from "../syntax/tree.ts";
import { execute } from "./execute.ts";
import { complain } from "./failures.ts";
import { commandAt, searchPath } from "./lookup.ts";
import { runProgram } from "./program.ts";
import { deeper, runTrap } from "./script.ts";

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
  const builtin = shell.machine.commands.isCustom(name) ? undefined : builtins().get(name);
  if (builtin) return runBuiltin(shell, name, builtin, args);
  return launchFile(shell, name, args).catch((error) => fail(shell, "bash", error));
}

export function runBuiltin(
  shell: Shell,
  name: string,
  builtin: Builtin,
  args: string[],
): number | Promise<number> {
  try {
    const status = builtin(shell, args, name);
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

async function callFunction(
  shell: Shell,
  { name, body }: FunctionDefinition,
  args: string[],
): Promise<number> {
  const { args: outerArgs, functionNames, loops } = shell;
  const outerTrap = shell.traps.get("RETURN");
  shell.args = args;
  shell.functionNames = [name, ...functionNames];
  shell.loops = 0;
  shell.variables.push(true);
  try {
    await deeper(shell, () => execute(shell, body));
    if (shell.jump?.kind === "return") shell.jump = undefined;
    if (shell.traps.get("RETURN") !== outerTrap) await runTrap(shell, "RETURN");
    return shell.status;
  } finally {
    shell.variables.pop();
    shell.args = outerArgs;
    shell.functionNames = functionNames;
    shell.loops = loops;
  }
}

async function launchFile(shell: Shell, name: string, args: string[]): Promise<number> {
  const { fs, commands } = shell.machine;
  const path = name.includes("/") ? name : searchPath(shell, name);
  if (path === undefined) {
    const advice = commands.adviceFor(name);
    const message = `${name}: command not found`;
    throw advice ? new Unsupported(`${message}; ${advice}`, 127) : new CommandError(message, 127);
  }
  const own = commandAt(shell, path);
  if (own !== undefined) {
    if (commands.has(own)) return await runProgram(shell, own, args);
    return await runBuiltin(shell, own, builtins().get(own)!, args);
  }
  const node = fs.find(pathOf(shell, path));
  if (!node) throw new CommandError(`${path}: No such file or directory`, 127);
  if (node.kind !== "file") throw new CommandError(`${path}: Is a directory`, 126);
  if (!(node.mode & 0o111)) throw new CommandError(`${path}: Permission denied`, 126);
  const start = decodeText(fs.readFile(pathOf(shell, path)).subarray(0, 256));
  if (/^[^\n]*\0/.test(start)) throw new CommandError(`${path}: cannot execute binary file`, 126);
  const [, interpreter = "bash", option] = /^#![ \t]*(\S+)[ \t]*(.*\S)?/.exec(start) ?? [];
  const words = option === undefined
    ? []
    : option.split(interpreter.endsWith("/env") ? /\s+/ : "\n");
  return await deeper(shell, () => launchFile(shell, interpreter, [...words, path, ...args]));
}
