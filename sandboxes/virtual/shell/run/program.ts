// Runs a program, and deals with how it ends.
import { LimitError } from "../../limits.ts";
import { BrokenPipe } from "../../process/pipe.ts";
import { type Program, Unsupported } from "../../process/process.ts";
import type { Shell } from "../state/shell.ts";
import { complain } from "./failures.ts";
import { isAnswer } from "./handling.ts";
import { ShellProcess, STEPS_TO_START, TIMED_OUT, within } from "./process.ts";

const BROKEN_PIPE = 141;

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
  const process = new ShellProcess(shell, name, args);
  const { budget, stdout } = process;
  let status: number;
  try {
    status = await program(process);
  } catch (error) {
    // An engine that cannot wait overruns its pipe. That is no failure if the reader leaves early.
    if (!(error instanceof LimitError && stdout.sink.isFull)) throw error;
    await stdout.sink.wait(budget);
    throw error;
  } finally {
    process.exit();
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
