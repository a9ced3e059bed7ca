// Gives a program its process, and deals with how it ends.
import { LimitError } from "../../limits.ts";
import { Stopped } from "../../process/budget.ts";
import { Input } from "../../process/input.ts";
import { CommandMemory } from "../../process/memory.ts";
import { Output } from "../../process/output.ts";
import { BrokenPipe, Pipe } from "../../process/pipe.ts";
import {
  CommandError,
  type Process,
  type Program,
  type RunOptions,
  Unsupported,
} from "../../process/process.ts";
import { CallbackSink, Collector } from "../../process/sinks.ts";
import { ByteSource, MemorySource } from "../../process/sources.ts";
import { initialVariables, scalarsOf } from "../state/session.ts";
import type { Shell } from "../state/shell.ts";
import { complain } from "./failures.ts";
import { isAnswer, scriptState } from "./handling.ts";
import { launchCommand } from "./launch.ts";
import { runSource, runSubshell, runToEnd } from "./script.ts";

const STEPS_TO_START = 2500;
const TIMED_OUT = 124;
const BROKEN_PIPE = 141;

/** The shell that a child process starts with. */
export function childShell(shell: Shell, options: RunOptions = {}): Shell {
  const { cwd = shell.cwd, env = scalarsOf(shell.variables, "x"), stdin } = options;
  const child = shell.spawn(initialVariables(shell.system.limits, env));
  child.cwd = cwd;
  if (shell.isLauncher) shell.successor = child;
  child.exportedFunctions = shell.exportedFunctions;
  child.functions = new Map(
    [...shell.functions].filter(([name]) => shell.exportedFunctions.includes(name)),
  );
  if (stdin instanceof ByteSource) child.descriptors[0] = { source: stdin };
  else if (stdin) child.descriptors[0] = { source: new MemorySource(stdin), idle: !stdin.length };
  return child;
}

function flush(shell: Shell): void {
  for (const fd of [2, 1]) shell.output(fd)?.flush();
}

async function runCommand(shell: Shell, [name, ...args]: readonly string[], options: RunOptions) {
  const child = childShell(shell, options);
  const run = () => runSubshell(child, async () => await launchCommand(child, name, args));
  child.isLauncher = true;
  flush(shell);
  if (shell.budget.spend(STEPS_TO_START)) await shell.budget.pause();
  const { timeout, signal } = options;
  if (timeout !== undefined) child.ending = { signal, budget: shell.budget, outer: shell.ending };
  const status = await (timeout === undefined ? run() : within(child, timeout, run));
  if (status === undefined) shell.failures.report(shell.origin, `timed out after ${timeout} ms`);
  else if (status !== 0) shell.failures.childStatus = status;
  if (status !== 0) shell.failures.adopt(child.failures.current);
  return status ?? TIMED_OUT;
}

/** Runs `body` with a timeout of its own. Undefined when that ends it. */
export async function within(
  shell: Shell,
  timeout: number,
  body: () => Promise<number>,
): Promise<number | undefined> {
  const outer = shell.budget;
  shell.budget = outer.child(timeout);
  try {
    return await body();
  } catch (error) {
    outer.signal.throwIfAborted();
    if (!(error instanceof Stopped)) throw error;
  } finally {
    shell.budget.close();
    shell.budget = outer;
  }
}

function closed(): never {
  throw new CommandError("Bad file descriptor");
}

class ClosedSource extends ByteSource {
  take = closed;
}

/** What a program that this shell starts can reach. `cleanUps` collects what to do at its end. */
export function processOf(
  shell: Shell,
  name: string,
  args: string[],
  cleanUps: (() => void)[] = [],
): Process {
  const { budget, stage, system: { fs, limits, engines, javascript, fetch, sleep } } = shell;
  const [stdin] = shell.descriptors;
  const memory = new CommandMemory(fs.ledger);
  let env: Process["env"] | undefined;
  return {
    name,
    args,
    get env() {
      return env ??= scalarsOf(shell.variables, "x");
    },
    cwd: shell.cwd,
    umask: shell.umask,
    fs,
    stdin: new Input("-", stdin?.source ?? new ClosedSource(), { budget, memory }),
    piped: stdin !== undefined && !stdin.idle,
    stdout: shell.output(1) ?? new Output(new CallbackSink(closed), budget),
    stderr: shell.output(2) ?? new Output(new CallbackSink(), budget, shell.errorListener()),
    notice: (text) => shell.notice(text),
    flag: (problem) => shell.failures.report(shell.origin, `${problem}\n`),
    budget,
    stage,
    script: scriptState(shell),
    memory,
    limits,
    engines,
    javascript,
    fetch,
    sleep,
    descriptor: (fd) =>
      shell.descriptors[fd] && { source: shell.descriptors[fd].source, output: shell.output(fd) },
    onExit: (cleanUp) => cleanUps.push(cleanUp),
    async readAhead() {
      for (const { source } of shell.descriptors.filter((one) => one !== undefined)) {
        if (source instanceof Pipe) await source.readAhead(budget, () => true);
      }
    },
    run: (argv, options = {}) => runCommand(shell, argv, options),
    async shell(command, options = {}) {
      const child = childShell(shell, options);
      const [out, errors] = [new Collector(fs.ledger), new Collector(fs.ledger)];
      child.descriptors[1] = { sink: out };
      child.descriptors[2] = { sink: errors };
      const exitCode = await runToEnd(child, () => runSource(child, command));
      if (exitCode !== 0) shell.failures.adopt(child.failures.current);
      return { stdout: out.take(), stderr: errors.take(), exitCode };
    },
  };
}

/** Runs one of the sandbox's commands, with the application's timeout and trace for it. */
export async function runCommandProgram(
  shell: Shell,
  name: string,
  args: string[],
): Promise<number> {
  const { trace } = shell.system;
  const timeout = shell.system.timeoutOf(name);
  const run = () => runProgram(shell, name, args);
  const started = trace ? performance.now() : 0;
  const exitCode = await (timeout ? within(shell, timeout.milliseconds, run) : run());
  trace?.({
    category: "command",
    name,
    durationMs: performance.now() - started,
    details: { args },
  });
  if (exitCode !== undefined) return exitCode;
  const message = `timed out after ${timeout!.milliseconds} ms; raise it with the option ${
    timeout!.option
  }`;
  return complain(shell, name, new Unsupported(message, TIMED_OUT));
}

/** Runs a program, gives back all that it held, and waits for the reader of its last output. */
async function runToExit(shell: Shell, program: Program, name: string, args: string[]) {
  const cleanUps: (() => void)[] = [];
  const process = processOf(shell, name, args, cleanUps);
  const { budget, memory, stdout } = process;
  let status: number;
  try {
    status = await program(process);
  } catch (error) {
    // An engine that cannot wait overruns its pipe. That is no failure if the reader leaves early.
    if (!(error instanceof LimitError && stdout.sink.isFull)) throw error;
    await stdout.sink.wait(budget);
    throw error;
  } finally {
    memory.resize(0);
    for (const cleanUp of cleanUps) cleanUp();
    flush(shell);
  }
  if (budget.isBlocked) await budget.pause();
  return status;
}

/** Runs a program. The broken pipe of a builtin ends the shell too. */
export async function runProgram(
  shell: Shell,
  name: string,
  args: string[],
  { isBuiltin = false } = {},
): Promise<number> {
  const { fs, commands } = shell.system;
  const { lastRefusal } = fs;
  const { failures } = shell;
  try {
    shell.budget.spend(STEPS_TO_START);
    const program = await commands.load(name);
    fs.ledger.variables = shell.variables.bytes;
    const status = await runToExit(shell, program, name, args);
    // A program may have turned a stop or a full workspace into a status of its own.
    shell.budget.signal.throwIfAborted();
    if (status !== 0 && fs.lastRefusal !== lastRefusal) throw fs.lastRefusal;
    // A program such as xargs only passes on how its commands ended, and they have been judged.
    if (!isAnswer(name, status) && failures.childStatus === 0) failures.exit(shell.origin, status);
    return status;
  } catch (error) {
    if (error instanceof BrokenPipe) {
      if (isBuiltin) throw error;
      return error.exitCode;
    }
    const status = complain(shell, name, error);
    if (failures.childStatus === BROKEN_PIPE) failures.dismissOwn();
    return status;
  }
}
