import type { JavaScriptConfig, SecureFetch } from "just-bash";
import type { Workspace } from "../fs/workspace.ts";
import type { Limits } from "../limits.ts";
import type { Engines } from "../wasm/engines.ts";
import type { Budget } from "./budget.ts";
import type { Input, Output } from "./streams.ts";

/** How a command that another command started ended. */
export interface Finished {
  stdout: Uint8Array;
  stderr: Uint8Array;
  exitCode: number;
}

/** What a command that another command starts gets in place of its parent's. */
export interface ShellOptions {
  stdin?: Uint8Array;
  cwd?: string;
  /** The whole environment. */
  env?: Readonly<Record<string, string>>;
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
  readonly fs: Workspace;
  readonly stdin: Input;
  /** Whether a pipe or a redirection feeds `stdin`, even an empty one. */
  readonly piped: boolean;
  readonly stdout: Output;
  readonly stderr: Output;
  readonly budget: Budget;
  readonly limits: Limits;
  /** The engines that the application passed in, if any. */
  readonly engines?: Engines;
  /** Present only when the application configured a network. */
  readonly fetch?: SecureFetch;
  /** The application's settings for js-exec. */
  readonly javascript?: JavaScriptConfig;
  /** Runs a command line in a subshell, on this process's budget. */
  shell(command: string, options?: ShellOptions): Promise<Finished>;
}

/** A command of our own. It gives its exit code, or throws and is reported by the shell. */
export type Program = (process: Process) => number | Promise<number>;

/** Commands by name. Each loads on first use. */
export type ProgramTable = Readonly<Record<string, () => Promise<Program>>>;

/** Ends a command with `NAME: message` on standard error. */
export class CommandError extends Error {
  override readonly name = "CommandError";

  constructor(message: string, readonly exitCode: number = 1) {
    super(message);
  }
}

/** The error for a feature of the real tool that ours lacks. */
export function unsupported(feature: string, wayRound: string): CommandError {
  return new CommandError(`${feature} is not supported here; ${wayRound}`, 2);
}
