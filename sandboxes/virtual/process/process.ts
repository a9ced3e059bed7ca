import type { ScriptState } from "../../../src/core/sandbox.ts";
import type { Workspace } from "../fs/workspace.ts";
import type { Limits } from "../limits.ts";
import type { Budget } from "./budget.ts";
import type { EngineParts } from "./engines.ts";
import type { Input } from "./input.ts";
import type { CommandMemory } from "./memory.ts";
import type { Output } from "./output.ts";
import type { ByteSource } from "./sources.ts";
import type { Stage } from "./stage.ts";
import type { JavaScriptConfig, SecureFetch } from "just-bash";

/** How a command that another command started ended. */
export interface Finished {
  stdout: Uint8Array;
  stderr: Uint8Array;
  exitCode: number;
}

/** What a command that another command starts gets in place of its parent's. */
export interface ShellOptions {
  /** Without it, the command shares its parent's. */
  stdin?: Uint8Array | ByteSource;
  cwd?: string;
  /** The whole environment. */
  env?: Readonly<Record<string, string>>;
}

/** The options of {@linkcode Process.run}. */
export interface RunOptions extends ShellOptions {
  /** Milliseconds after which the command is stopped, with the status 124. */
  timeout?: number;
  /** The signal whose traps then run, such as `TERM`. */
  signal?: string;
}

/** Everything that a running command can reach. Its strings follow `decodeText`. */
export interface Process {
  /** The name that the command was called by. */
  readonly name: string;
  /** The arguments after the name. */
  readonly args: readonly string[];
  /** The exported variables. */
  readonly env: Readonly<Record<string, string>>;
  readonly cwd: string;
  /** The permission bits that new files lack. */
  readonly umask: number;
  readonly fs: Workspace;
  readonly stdin: Input;
  /** Whether a pipe or a redirection feeds `stdin`, even an empty one. */
  readonly piped: boolean;
  readonly stdout: Output;
  /** Whatever is written here holds back `send`, since it may mean that data is missing. */
  readonly stderr: Output;
  readonly budget: Budget;
  readonly stage: Stage;
  readonly script: ScriptState;
  readonly memory: CommandMemory;
  readonly limits: Limits;
  readonly engines: EngineParts;
  /** Present only when the application configured a network. */
  readonly fetch?: SecureFetch;
  /** The application's settings for js-exec. */
  readonly javascript?: JavaScriptConfig;
  /** The application's stand-in for the wait of `sleep`. */
  readonly sleep?: (milliseconds: number) => Promise<void>;
  /** Writes to standard error what is no sign of trouble, so that it does not hold back `send`. */
  notice(text: string): void;
  /** Holds back `send` for a failure that the real tool passes over without a word. */
  flag(problem: string): void;
  /** Runs a command line in a subshell, on this process's budget. */
  shell(command: string, options?: ShellOptions): Promise<Finished>;
  /** Runs a command on this process's own streams, and gives its status. */
  run(argv: readonly string[], options?: RunOptions): Promise<number>;
  /** The streams of an open descriptor. */
  descriptor(fd: number): { source?: ByteSource; output?: Output } | undefined;
  /**
   * For a command that cannot wait once it has started: lets the writers of its pipes run to their
   * end, or as far as memory allows.
   */
  readAhead(): Promise<void>;
  /** Has something done when the command ends, however it does. */
  onExit(cleanUp: () => void): void;
}

/** A command of our own. It gives its exit code, or throws and is reported by the shell. */
export type Program = (process: Process) => number | Promise<number>;

/** Commands by name. Each loads on first use. */
export type ProgramTable = Readonly<Record<string, () => Promise<Program>>>;

/** Ends a command with `NAME: message` on standard error. */
export class CommandError extends Error {
  override readonly name: string = "CommandError";

  constructor(message: string, readonly exitCode: number = 1) {
    super(message);
  }
}

/** We lack something that the real tool has. The call fails even if later commands succeed. */
export class Unsupported extends CommandError {
  override readonly name = "Unsupported";

  constructor(message: string, exitCode = 2) {
    super(message, exitCode);
  }
}

/** The error for a feature of the real tool that ours lacks. */
export function unsupported(feature: string, wayRound: string): CommandError {
  return new Unsupported(`${feature} is not supported here; ${wayRound}`);
}
