// The builtins that steer a script, or run another.
import { FsError } from "../../fs/errors.ts";
import { describeError, openInput, pathOf } from "../../process/files.ts";
import { CommandError, unsupported } from "../../process/process.ts";
import { type ByteSource, MemorySource } from "../../process/sources.ts";
import { decodeText } from "../../process/text.ts";
import { raise } from "../run/handling.ts";
import { launchCommand } from "../run/launch.ts";
import { childShell, ShellProcess } from "../run/process.ts";
import { inputOf } from "../run/redirect.ts";
import { deeper, runSource, runSubshell, runTrap } from "../run/script.ts";
import type { Shell } from "../state/shell.ts";
import { setText, textOf } from "../state/values.ts";
import { applyOptions } from "./options.ts";

/** An argument that must be a whole number from zero up. */
export function count(text: string): number {
  if (!/^\s*\+?\d+\s*$/.test(text)) throw new CommandError(`${text}: numeric argument required`);
  return Number(text);
}

async function readScript(shell: Shell, file: string, statusIfMissing: number): Promise<string> {
  const process = new ShellProcess(shell, "bash", []);
  try {
    return decodeText(await openInput(process, file).readAll());
  } catch (error) {
    if (!(error instanceof FsError)) throw error;
    const status = statusIfMissing === 127 && error.code === "EISDIR" ? 126 : statusIfMissing;
    throw new CommandError(describeError(error, shell.cwd), status);
  } finally {
    process.exit();
  }
}

/** A script on standard input, which stays unread. */
async function peekScript(shell: Shell, source: ByteSource = new MemorySource()): Promise<string> {
  const input = inputOf(shell, source);
  return decodeText(await input.peek(Infinity).finally(() => input.hold(0)));
}

/** `exit` and `return`. */
export function leave(shell: Shell, [code]: string[], name: string): number {
  if (name === "return" && shell.frames.every(({ kind }) => kind === "main")) {
    throw new CommandError("can only `return' from a function or sourced script", 2);
  }
  shell.jump = { kind: name === "return" ? "return" : "exit" };
  // In a trap, though not in its subshells, the status is still the one from before the trap.
  const inTrap = name === "exit" && shell.interrupted !== shell.parent?.interrupted;
  if (code === undefined) {
    const { status } = inTrap && shell.interrupted || shell;
    if (name === "exit") return raise(shell, status);
    shell.failures.adopt(shell.failures.preceding);
    return status;
  }
  if (!/^\s*[-+]?\d+\s*$/.test(code)) {
    throw new CommandError(`${code}: numeric argument required`, 2);
  }
  return raise(shell, Number(BigInt(code) & 255n));
}

/** As the value of a flag, in `$verbose && ...`, it is only an answer. */
export function false_(shell: Shell): number {
  return /^"?\$/.test(shell.command) ? 1 : raise(shell, 1);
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

/** Runs the text of `eval` or `source` in this shell. */
function runInside(shell: Shell, text: string, line?: number): Promise<number> {
  shell.isLauncher = false;
  shell.traceLevel++;
  return deeper(shell, () => runSource(shell, text, { line })).finally(() => shell.traceLevel--);
}

export function eval_(shell: Shell, args: string[]): Promise<number> {
  return runInside(shell, args.slice(+(args[0] === "--")).join(" "), shell.line);
}

export async function exec(shell: Shell, args: string[]): Promise<number> {
  if (/^-[acl]/.test(args[0])) throw unsupported(args[0], "use env, or bash -c SCRIPT NAME");
  if (args[0] === "--") args.shift();
  if (args.length === 0) return 0;
  const status = await launchCommand(shell, args[0], args.slice(1));
  shell.traps = new Map();
  shell.jump = { kind: "exit" };
  return status;
}

/** A name without a slash is looked for in `PATH`, and then in the current directory. */
function findSource(shell: Shell, name: string): string {
  const directories = name.includes("/") ? [] : textOf(shell, "PATH")?.split(":") ?? [];
  return directories.map((directory) => `${directory || "."}/${name}`)
    .find((path) => shell.system.fs.find(pathOf(shell, path))?.kind === "file") ?? name;
}

export async function source(shell: Shell, [name, ...args]: string[]): Promise<number> {
  if (name === undefined) throw new CommandError("filename argument required", 2);
  const file = findSource(shell, name);
  const text = await readScript(shell, file, 1);
  const { frames, line } = shell;
  const restoreArgs = args.length > 0 ? shell.lendArgs(args) : undefined;
  shell.frames = [{ kind: "source", name: "source", file, line }, ...frames];
  try {
    shell.status = await runInside(shell, text);
  } finally {
    if (shell.jump?.kind === "return") shell.jump = undefined;
    restoreArgs?.();
    shell.frames = frames;
  }
  if (!shell.jump) await runTrap(shell, "RETURN");
  return shell.status;
}

export function caller(shell: Shell, [depth]: string[]): number {
  const [frame, outer] = shell.frames.slice(count(depth ?? "0"));
  if (!frame || (depth !== undefined && !outer)) return 1;
  const name = depth === undefined ? "" : `${outer.name} `;
  shell.print(`${frame.line} ${name}${outer?.file ?? "NULL"}\n`);
  return 0;
}

/** `bash` and `sh`: a new shell that runs `-c` text, a file or its standard input. */
export async function bash(shell: Shell, args: string[], name: string): Promise<number> {
  if (args[0] === "--version") {
    shell.print("Sluice's shell, which follows GNU bash, version 5.2\n");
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
    child.name = operands.shift()!;
    child.frames = [{ kind: "main", name: "main", file: child.name, line: 0 }];
    script = await readScript(shell, child.name, 127);
  }
  const input = script === undefined ? shell.descriptors[0]?.source : undefined;
  const text = script ?? await peekScript(shell, input);
  child.args = operands;
  setText(child, "PWD", child.cwd);
  if (shell.isLauncher) child.pid = child.mainPid = shell.pid;
  const { processes } = shell.call;
  const isNew = !processes.has(child.pid);
  if (isNew) processes.set(child.pid, { shell: child });
  const startup = textOf(child, "BASH_ENV");
  return await runSubshell(child, async () => {
    if (startup && child.system.fs.find(pathOf(child, startup))) await source(child, [startup]);
    return child.jump ? child.status : await runSource(child, text, { input });
  }).finally(() => {
    shell.successor = undefined;
    shell.failures.adopt(child.failures.current);
    if (isNew) processes.delete(child.pid);
  });
}
