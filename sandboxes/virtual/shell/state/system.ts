// What the shells of a sandbox, and those of a call, have in common.
import type { BashOptions } from "just-bash";
import type { Mirror } from "../../fs/mirror.ts";
import type { Budget } from "../../process/budget.ts";
import type { Listener } from "../../process/output.ts";
import type { Process, Program } from "../../process/process.ts";
import type { ByteSink } from "../../process/sinks.ts";
import { type ByteSource, MemorySource } from "../../process/sources.ts";
import type { Command, Part } from "../syntax/tree.ts";
import type { FailureLog } from "./failure_log.ts";
import type { Shell } from "./shell.ts";
import type { Binding } from "./values.ts";

/** A command that can reach the shell's own state. It throws to fail with a message. */
export type Builtin = (
  shell: Shell,
  args: string[],
  name: string,
  /** For `declare` and its like: the arguments, with the assignments among them expanded. */
  declared?: (string | Binding)[],
) => number | Promise<number>;

/** The programs of a sandbox, by name. */
export interface Programs {
  has(name: string): boolean;
  /** Whether it is the application's. */
  isCustom(name: string): boolean;
  load(name: string): Program | Promise<Program>;
  names(): string[];
}

/** What a layer of the shell needs of those above it, which it may not import. */
export interface Callbacks {
  builtins: ReadonlyMap<string, Builtin>;
  substituteCommand(shell: Shell, body: Command): Promise<string>;
  substituteProcess(shell: Shell, part: Part & { kind: "process" }): Promise<string>;
  trace(shell: Shell, text: string): Promise<void>;
  evaluate(shell: Shell, expression: string): bigint;
  expandSubscript(shell: Shell, subscript: string): string;
  changeCase(shell: Shell, text: string, operator: string): string;
}

/** What every shell and process of one sandbox shares. */
export interface System
  extends Pick<Process, "fs" | "limits" | "engines" | "javascript" | "fetch" | "sleep"> {
  readonly commands: Programs;
  /** Present when the files are those of the application's own filesystem. */
  readonly mirror?: Mirror;
  /** What the application set in `bashOptions`. */
  readonly executionLimits: NonNullable<BashOptions["executionLimits"]>;
  readonly processInfo: NonNullable<BashOptions["processInfo"]>;
  readonly trace?: BashOptions["trace"];
  /** The time that the application allows a command, and the option that says so. */
  timeoutOf(name: string): { milliseconds: number; option: string } | undefined;
}

/** What every shell of one `exec` call shares. */
export interface Call extends Callbacks {
  /** The whole script. */
  readonly source: string;
  readonly budget: Budget;
  /** The next process id to give out. */
  nextPid: number;
  /** How many simple commands have run. */
  commands: number;
  /** The ends of the running jobs and process substitutions. */
  readonly jobs: Set<Promise<unknown>>;
  /** The running shells that a signal can reach, by process id. */
  readonly processes: Map<number, { shell: Shell; job?: Job }>;
  /** The shells of the `>(...)` that have not ended. */
  readonly readers: Set<Shell>;
  /** The last long text whose characters were counted. */
  lastSplit?: { text: string; inBytes: boolean; units: string | string[] | Uint8Array };
  /** The command that passed a limit. */
  culprit?: string;
  /** The limit that a job or a stage passed. */
  failure?: unknown;
  /** Set when we lacked something that a command needed, and the script has not looked. */
  refusal?: Refusal;
}

/** A command that failed because we lack something. */
export interface Refusal {
  message: string;
  exitCode: number;
  /** The first one before it that the script has not looked at. */
  earlier?: Refusal;
}

/** An open file or pipe. */
export interface Descriptor {
  source?: ByteSource;
  sink?: ByteSink;
  /** Set on a copy of standard error, whose messages are failures. */
  listener?: Listener;
  /** Set on the standard input that nothing feeds. */
  idle?: boolean;
}

/** A standard input with nothing in it. */
export function idleInput(): Descriptor {
  return { source: new MemorySource(), idle: true };
}

/** A command that runs in the background. */
export interface Job {
  pid: number;
  source: string;
  budget: Budget;
  ending: Ending;
  failures: FailureLog;
  done: Promise<unknown>;
  status?: number;
}

/** What lets the shells of a job, or of a command under `timeout`, clean up when they are stopped. */
export interface Ending {
  /** The signal that stops them. */
  signal?: string;
  /** The budget around theirs, on which their traps then run. */
  budget: Budget;
  outer?: Ending;
}

/** An open `<(...)` or `>(...)`. */
export interface Substitution {
  /** The number under which its command finds the pipe. */
  fd: number;
  descriptor: Descriptor;
  child: Shell;
  /** Closes the pipe, and waits for the child. */
  finish(): Promise<void>;
}
