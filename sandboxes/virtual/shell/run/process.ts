// What a program gets from the shell that starts it.
import type { ScriptState } from "../../../../src/core/sandbox.ts";
import type { Workspace } from "../../fs/workspace.ts";
import type { Limits } from "../../limits.ts";
import { type Budget, Stopped } from "../../process/budget.ts";
import type { EngineParts } from "../../process/engines.ts";
import { FileSource } from "../../process/file_streams.ts";
import { Input } from "../../process/input.ts";
import { CommandMemory } from "../../process/memory.ts";
import { Output } from "../../process/output.ts";
import { Pipe } from "../../process/pipe.ts";
import {
  CommandError,
  type Finished,
  type Process,
  type RunOptions,
  type ShellOptions,
} from "../../process/process.ts";
import { CallbackSink, Collector } from "../../process/sinks.ts";
import { ByteSource, MemorySource } from "../../process/sources.ts";
import type { Stage } from "../../process/stage.ts";
import { initialVariables, scalarsOf } from "../state/session.ts";
import type { Shell } from "../state/shell.ts";
import { scriptState } from "./handling.ts";
import { launchCommand } from "./launch.ts";
import { runSource, runSubshell, runToEnd } from "./script.ts";

export const STEPS_TO_START = 2500;
export const TIMED_OUT = 124;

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

async function runCommand(shell: Shell, [name, ...args]: readonly string[], options: RunOptions) {
  const child = childShell(shell, options);
  const run = () => runSubshell(child, async () => await launchCommand(child, name, args));
  child.isLauncher = true;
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

/** One getter for all processes. A loop can start a million, and one for each is slow to make. */
const ENV: PropertyDescriptor & ThisType<ShellProcess> = {
  enumerable: true,
  get() {
    return this.exported();
  },
};

/** A running program. Its members are its own, so that `{ ...process, args }` is a process too. */
export class ShellProcess implements Process {
  readonly cwd: string;
  readonly umask: number;
  readonly fs: Workspace;
  readonly limits: Limits;
  readonly engines: EngineParts;
  readonly javascript: Process["javascript"];
  readonly fetch: Process["fetch"];
  readonly sleep: Process["sleep"];
  readonly budget: Budget;
  readonly stage: Stage;
  readonly memory: CommandMemory;
  readonly stdin: Input;
  readonly piped: boolean;
  readonly stdout: Output;
  readonly stderr: Output;
  readonly script: ScriptState;
  declare readonly env: Process["env"];
  readonly #parent: Shell;
  readonly #cleanUps: (() => void)[] = [];
  #env?: Process["env"];

  constructor(parent: Shell, readonly name: string, readonly args: string[]) {
    const { budget, system, descriptors: [stdin] } = parent;
    this.#parent = parent;
    Object.defineProperty(this, "env", ENV);
    this.script = scriptState(parent);
    this.cwd = parent.cwd;
    this.umask = parent.umask;
    this.fs = system.fs;
    this.limits = system.limits;
    this.engines = system.engines;
    this.javascript = system.javascript;
    this.fetch = system.fetch;
    this.sleep = system.sleep;
    this.budget = budget;
    this.stage = parent.stage;
    this.memory = new CommandMemory(system.fs.ledger);
    this.stdin = new Input("-", stdin?.source ?? new ClosedSource(), this);
    this.piped = stdin !== undefined && !stdin.idle;
    this.stdout = parent.output(1) ?? new Output(new CallbackSink(closed), budget);
    this.stderr = parent.output(2) ??
      new Output(new CallbackSink(), budget, parent.errorListener());
  }

  exported(): Process["env"] {
    return this.#env ??= scalarsOf(this.#parent.variables, "x");
  }

  readonly notice = (text: string): void => {
    this.#parent.notice(text);
  };

  readonly flag = (problem: string): void => {
    this.#parent.failures.report(this.#parent.origin, `${problem}\n`);
  };

  readonly descriptor = (fd: number): ReturnType<Process["descriptor"]> => {
    const descriptor = this.#parent.descriptors[fd];
    return descriptor && { source: descriptor.source, output: this.#parent.output(fd) };
  };

  readonly readAhead = async (): Promise<void> => {
    for (const descriptor of this.#parent.descriptors) {
      if (descriptor?.source instanceof Pipe) {
        await descriptor.source.readAhead(this.budget, () => true);
      } else if (descriptor?.source instanceof FileSource) {
        await descriptor.source.readAhead(this.budget, this.fs.ledger.room / 2);
      }
    }
  };

  readonly run = (argv: readonly string[], options: RunOptions = {}): Promise<number> => {
    this.#flush();
    return runCommand(this.#parent, argv, options);
  };

  readonly shell = async (command: string, options?: ShellOptions): Promise<Finished> => {
    const child = childShell(this.#parent, options);
    const [out, errors] = [new Collector(this.fs.ledger), new Collector(this.fs.ledger)];
    child.descriptors[1] = { sink: out };
    child.descriptors[2] = { sink: errors };
    const exitCode = await runToEnd(child, () => runSource(child, command));
    if (exitCode !== 0) this.#parent.failures.adopt(child.failures.current);
    return { stdout: out.take(), stderr: errors.take(), exitCode };
  };

  readonly onExit = (cleanUp: () => void): void => {
    this.#cleanUps.push(cleanUp);
  };

  /** Gives back all that it held. */
  exit(): void {
    this.memory.resize(0);
    for (const cleanUp of this.#cleanUps) cleanUp();
    this.#flush();
  }

  #flush(): void {
    this.stderr.flush();
    this.stdout.flush();
  }
}
