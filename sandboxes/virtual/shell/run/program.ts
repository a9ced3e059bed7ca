// Gives a program its process, and deals with how it ends.
import { Stopped } from "../../process/budget.ts";
import { Demand } from "../../process/demand.ts";
import { CommandMemory } from "../../process/memory.ts";
import { CommandError, type Process, type RunOptions, Unsupported } from "../../process/process.ts";
import { BrokenPipe, Input, Output } from "../../process/streams.ts";
import { timeoutOf } from "../just_bash/options.ts";
import { initialVariables, scalarsOf } from "../state/session.ts";
import { idleInput, type Shell } from "../state/shell.ts";
import { complain } from "./failures.ts";
import { isAnswer, scriptState } from "./handling.ts";
import { launchCommand } from "./launch.ts";
import { inputOf } from "./redirect.ts";
import { runSource, runSubshell, runToEnd } from "./script.ts";

const STEPS_TO_START = 2500;
const TIMED_OUT = 124;
const BROKEN_PIPE = 141;

/** The shell that a child process starts with. */
export function childShell(shell: Shell, options: RunOptions = {}): Shell {
  const { cwd = shell.cwd, env = scalarsOf(shell.variables, "x"), stdin } = options;
  const child = shell.spawn(initialVariables(shell.machine.limits, env));
  child.cwd = cwd;
  if (shell.isLauncher) shell.successor = child;
  child.exportedFunctions = shell.exportedFunctions;
  child.functions = new Map(
    [...shell.functions].filter(([name]) => shell.exportedFunctions.includes(name)),
  );
  if (stdin) child.descriptors[0] = stdin.length > 0 ? inputOf(stdin) : idleInput();
  return child;
}

function settle({ descriptors }: Shell): void {
  descriptors[2]?.output?.settle();
  descriptors[1]?.output?.settle();
}

async function runCommand(shell: Shell, [name, ...args]: readonly string[], options: RunOptions) {
  const child = childShell(shell, options);
  const run = () => runSubshell(child, async () => await launchCommand(child, name, args));
  child.isLauncher = true;
  settle(shell);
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
async function within(shell: Shell, timeout: number, body: () => Promise<number>) {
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

/** What a program that this shell starts can reach. */
export function processOf(shell: Shell, name: string, args: string[]): Process {
  const { fs, limits, engines, javascript, fetch, sleep } = shell.machine;
  const [stdin, stdout, errors] = shell.descriptors;
  const stderr = shell.watched(errors?.output ?? new Output(limits, () => {}));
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
    stdin: stdin?.input ?? new Input(closed),
    piped: stdin !== undefined && !stdin.idle,
    stdout: stdout?.output ?? new Output(limits, closed),
    stderr,
    notice: (text) => stderr.unwatched.write(text),
    flag: (problem) => shell.failures.report(shell.origin, `${problem}\n`),
    budget: shell.budget,
    script: scriptState(shell),
    memory: new CommandMemory(fs.ledger),
    limits,
    engines,
    javascript,
    fetch,
    sleep,
    descriptor: (fd) => fd === 2 && errors ? { ...errors, output: stderr } : shell.descriptors[fd],
    run: (argv, options = {}) => runCommand(shell, argv, options),
    async shell(command, options = {}) {
      const child = childShell(shell, options);
      const [out, errors] = [new Output(limits, fs.ledger), new Output(limits, fs.ledger)];
      child.descriptors[1] = { output: out };
      child.descriptors[2] = { output: errors };
      const exitCode = await runToEnd(child, () => runSource(child, command));
      if (exitCode !== 0) shell.failures.adopt(child.failures.current);
      return { stdout: out.take(), stderr: errors.take(), exitCode };
    },
  };
}

/** Only a sample of an endless input exists. What is made of all of it must end in a `head`. */
function checkEndless({ name, args, stdin, stdout }: Process): void {
  if (stdin.ranDry && !Demand.of(name, args)?.add(stdin.taken())) stdout.endless = true;
  if (!stdout.endless || stdout.reader) return;
  stdout.endless = false;
  throw new Unsupported("the input has no end; bound it first with head -n or head -c");
}

/** Runs one of the sandbox's commands, with the application's timeout and trace for it. */
export async function runCommandProgram(
  shell: Shell,
  name: string,
  args: string[],
): Promise<number> {
  const { executionLimits, trace } = shell.machine;
  const timeout = timeoutOf(executionLimits, name);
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

/** Runs a program. The broken pipe of a builtin ends the shell too. */
export async function runProgram(
  shell: Shell,
  name: string,
  args: string[],
  { isBuiltin = false } = {},
): Promise<number> {
  const { fs, commands } = shell.machine;
  const process = processOf(shell, name, args);
  const { lastRefusal } = fs;
  const { failures } = shell;
  try {
    shell.budget.spend(STEPS_TO_START);
    const program = await commands.load(name);
    fs.ledger.variables = shell.variables.bytes;
    let status: number;
    try {
      status = await program(process);
    } finally {
      process.memory.resize(0);
      settle(shell);
    }
    // A program may have turned a stop or a full workspace into a status of its own.
    shell.budget.signal.throwIfAborted();
    if (status !== 0 && fs.lastRefusal !== lastRefusal) throw fs.lastRefusal;
    checkEndless(process);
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
