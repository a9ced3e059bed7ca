// The builtins that steer a script, or run another.
import { FsError } from "../../fs/errors.ts";
import { describeError, readOperand } from "../../process/files.ts";
import { CommandError } from "../../process/process.ts";
import { decodeText } from "../../process/text.ts";
import { launchCommand } from "../run/launch.ts";
import { childShell, processOf } from "../run/program.ts";
import { deeper, runSource, runSubshell } from "../run/script.ts";
import type { Shell } from "../state/shell.ts";
import { setText } from "../state/values.ts";
import { applyOptions } from "./options.ts";

/** An argument that must be a whole number from zero up. */
export function count(text: string): number {
  if (!/^\s*\+?\d+\s*$/.test(text)) throw new CommandError(`${text}: numeric argument required`);
  return Number(text);
}

function readScript(shell: Shell, file: string, statusIfMissing: number): string {
  try {
    return decodeText(readOperand(processOf(shell, "bash", []), file));
  } catch (error) {
    if (!(error instanceof FsError)) throw error;
    throw new CommandError(describeError(error, shell.cwd), statusIfMissing);
  }
}

/** `exit` and `return`. */
export function leave(shell: Shell, [code]: string[], name: string): number {
  if (name === "return" && shell.functionNames.length === 0 && shell.sourceDepth === 0) {
    throw new CommandError("can only `return' from a function or sourced script", 2);
  }
  shell.jump = { kind: name === "return" ? "return" : "exit" };
  if (code === undefined) return shell.status;
  if (!/^\s*[-+]?\d+\s*$/.test(code)) {
    throw new CommandError(`${code}: numeric argument required`, 2);
  }
  return Number(BigInt(code) & 255n);
}

/** `break` and `continue`. */
export function leaveLoop(shell: Shell, [levels = "1"]: string[], name: string): number {
  if (shell.loops === 0) throw new CommandError("only meaningful in a loop", 0);
  if (count(levels) === 0) throw new CommandError("0: loop count out of range");
  const kind = name === "break" ? "break" : "continue";
  shell.jump = { kind, loops: Math.min(count(levels), shell.loops) };
  return 0;
}

export function shift(shell: Shell, [by = "1"]: string[]): number {
  if (count(by) > shell.argCount) return 1;
  shell.shift(count(by));
  return 0;
}

export function eval_(shell: Shell, args: string[]): Promise<number> {
  return deeper(shell, () => runSource(shell, args.slice(+(args[0] === "--")).join(" ")));
}

export async function exec(shell: Shell, args: string[]): Promise<number> {
  if (args[0] === "--") args.shift();
  if (args.length === 0) return 0;
  const status = await launchCommand(shell, args[0], args.slice(1));
  shell.traps = new Map();
  shell.jump = { kind: "exit" };
  return status;
}

export async function source(shell: Shell, [file, ...args]: string[]): Promise<number> {
  if (file === undefined) throw new CommandError("filename argument required", 2);
  const text = readScript(shell, file, 1);
  const { args: outerArgs, sourceNames } = shell;
  if (args.length > 0) shell.args = args;
  shell.sourceNames = [file, ...sourceNames];
  shell.sourceDepth++;
  try {
    return await deeper(shell, () => runSource(shell, text));
  } finally {
    if (shell.jump?.kind === "return") shell.jump = undefined;
    if (args.length > 0) shell.args = outerArgs;
    shell.sourceNames = sourceNames;
    shell.sourceDepth--;
  }
}

/** `bash` and `sh`: a new shell that runs `-c` text, a file or its standard input. */
export function bash(shell: Shell, args: string[], name: string): number | Promise<number> {
  if (args[0] === "--version") {
    shell.print("Sluice's shell, which follows bash 5.2\n");
    return 0;
  }
  while (/^--(norc|noprofile|login|posix)$/.test(args[0])) args.shift();
  const child = childShell(shell);
  const { operands, letters } = applyOptions(child, args, "cils");
  let script: string | undefined;
  child.name = name;
  if (letters.includes("c")) {
    script = operands.shift();
    if (script === undefined) throw new CommandError("-c: option requires an argument", 2);
    child.name = operands.shift() ?? name;
  } else if (operands.length > 0 && !letters.includes("s")) {
    child.sourceNames = [child.name = operands.shift()!];
  }
  const text = script ?? readScript(shell, child.sourceNames[0] ?? "-", 127);
  child.args = operands;
  setText(child, "PWD", child.cwd);
  return runSubshell(child, () => runSource(child, text));
}
