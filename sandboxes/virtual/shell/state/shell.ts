import type { Failure } from "../../../../src/core/sandbox.ts";
import type { Regex } from "../../lib/regex/regex.ts";
import { LimitError } from "../../limits.ts";
import type { Budget } from "../../process/budget.ts";
import { type Listener, Output } from "../../process/output.ts";
import { CommandError } from "../../process/process.ts";
import type { Stage } from "../../process/stage.ts";
import type { FunctionDefinition } from "../syntax/tree.ts";
import { FailureLog } from "./failure_log.ts";
import type { Call, Descriptor, Ending, Job, Substitution, System } from "./system.ts";
import type { Variables } from "./variables.ts";

/** A running function, sourced file or script file. */
export interface Frame {
  kind: "function" | "source" | "main";
  name: string;
  /** The file that its code is in. */
  file: string;
  /** The line that called it. */
  line: number;
  /** What `local -` saved. */
  options?: ReadonlySet<string>;
}

/** A jump that is under way. Lists end early until something takes it. */
export type Jump = { kind: "break" | "continue"; loops: number } | { kind: "return" | "exit" };

/** The state of one shell or subshell. */
export class Shell {
  functions: ReadonlyMap<string, FunctionDefinition> = new Map();
  /** The names of the options of `set -o` and `shopt` that are on. */
  options: ReadonlySet<string> = new Set([
    "braceexpand",
    "hashall",
    "interactive-comments",
    "patsub_replacement",
  ]);
  traps: ReadonlyMap<string, string> = new Map();
  /** The signals whose traps are running. A trap does not set itself off. */
  runningTraps: readonly string[] = [];
  aliases: ReadonlyMap<string, string> = new Map();
  exportedFunctions: readonly string[] = [];
  directoryStack: readonly string[] = [];
  descriptors: (Descriptor | undefined)[] = [];
  /** `$0`. */
  name = "bash";
  #args: readonly string[] = [];
  /** How many of them `shift` has dropped. Copying the rest each time would be quadratic. */
  #shifted = 0;
  /** Innermost first. */
  frames: readonly Frame[] = [];
  status = 0;
  /** The statuses of the last pipeline, when it had several stages. */
  stageStatuses?: readonly number[];
  /** The status of the running command's last `$(...)`. */
  substitutionStatus = 0;
  /** The failures behind that status. */
  substitutionFailures: readonly Failure[] = [];
  lastArgument = "";
  line = 1;
  /** The text of the running command. */
  command = "";
  /** The text of the command that started this shell. */
  #startedBy = "";
  /** How things stood when the running trap was set off. */
  interrupted?: Pick<Shell, "line" | "status" | "command">;
  pid: number;
  /** `$$`, which subshells keep. */
  mainPid: number;
  lastJobPid?: number;
  umask = 0o022;
  /** When `SECONDS` was zero. */
  startTime: number = Date.now();
  random: { seed: number; last: number } = { seed: 1 + Math.floor(Math.random() * 2e9), last: 0 };
  /** How far `getopts` is inside the argument that `OPTIND` names. */
  optionOffset = 0;
  jump?: Jump;
  depth = 0;
  arithmeticDepth = 0;
  subshells = 0;
  loops = 0;
  /** Above zero where a failure is being tested, and so does not trigger `set -e`. */
  tests = 0;
  /** What `=~` has compiled on this budget. */
  regexes: Map<string, Regex> = new Map();
  jobs: Job[] = [];
  runningJobs?: Set<Job>;
  /** The shell that this one is a subshell of. */
  parent?: Shell;
  /** The jobs that may still write to this shell's output, its subshells' among them. */
  writers: Set<Promise<unknown>> = new Set();
  substitutions: Substitution[] = [];
  /** Those whose command has ended, but that `exec` or a job still uses. */
  lastingSubstitutions: Substitution[] = [];
  /** For `wait`: the shells of the latest ones, by process id. */
  substitutionShells?: Map<number, Shell>;
  /** The signals that have come, and wait for the running command to end. */
  signals: string[] = [];
  /** Set during `wait`, which a signal ends. */
  onSignal?: () => void;
  ending?: Ending;
  /** Set when the shell exists only to run one program, which bash would run in its place. */
  isLauncher = false;
  /** The shell that has taken a launcher's place, and gets its signals. */
  successor?: Shell;
  /** How many substitutions and `eval`s deep `set -x` shows the shell to be. */
  traceLevel = 0;

  constructor(
    readonly system: System,
    readonly call: Call,
    public budget: Budget,
    public variables: Variables,
    public cwd: string,
    public stage: Stage,
    public failures: FailureLog = new FailureLog(),
  ) {
    this.pid = this.mainPid = call.nextPid++;
  }

  get inFunction(): boolean {
    return this.frames.some(({ kind }) => kind === "function");
  }

  /** The command that a failure is put down to. */
  get origin(): string {
    return this.command || this.#startedBy;
  }

  /** The positional parameters. */
  get args(): readonly string[] {
    if (this.#shifted > 0) this.args = this.#args.slice(this.#shifted);
    return this.#args;
  }

  set args(args: readonly string[]) {
    this.#args = args;
    this.#shifted = 0;
  }

  /** `$#`. */
  get argCount(): number {
    return this.#args.length - this.#shifted;
  }

  /** `$0`, `$1` and so on. */
  arg(position: number): string | undefined {
    return position === 0 ? this.name : this.#args[this.#shifted + position - 1];
  }

  /** Sets the positional parameters, and gives what puts the old ones back. */
  lendArgs(args: readonly string[]): () => void {
    const [outer, shifted] = [this.#args, this.#shifted];
    this.args = args;
    return () => [this.#args, this.#shifted] = [outer, shifted];
  }

  shift(count: number): void {
    this.#shifted += count;
  }

  /** What `jobs` lists. In `$(jobs -p)` and `jobs | wc -l` they are the parent's. */
  get visibleJobs(): readonly Job[] {
    return this.jobs.length > 0 ? this.jobs : this.parent?.visibleJobs ?? [];
  }

  /** A subshell. A `concurrent` one runs while this shell goes on. */
  fork(concurrent = false): Shell {
    const child = this.spawn(this.variables.fork(concurrent));
    child.functions = this.functions;
    child.options = this.options;
    child.aliases = this.aliases;
    child.exportedFunctions = this.exportedFunctions;
    child.directoryStack = this.directoryStack;
    child.name = this.name;
    child.#args = this.#args;
    child.#shifted = this.#shifted;
    child.frames = this.frames;
    child.mainPid = this.mainPid;
    child.interrupted = this.interrupted;
    child.status = this.status;
    child.stageStatuses = this.stageStatuses;
    child.line = this.line;
    child.lastJobPid = this.lastJobPid;
    child.startTime = this.startTime;
    child.subshells = this.subshells + 1;
    if (!concurrent) child.regexes = this.regexes;
    child.parent = this;
    child.traceLevel = this.traceLevel;
    child.tests = this.tests;
    child.loops = this.loops;
    if (
      this.options.has("errtrace") && this.traps.has("ERR") && !this.runningTraps.includes("ERR")
    ) {
      child.traps = new Map([["ERR", this.traps.get("ERR")!]]);
    }
    return child;
  }

  /** A new shell that inherits only what a child process would. */
  spawn(variables: Variables): Shell {
    const { system, call, budget, cwd, stage, failures } = this;
    const child = new Shell(system, call, budget, variables, cwd, stage, new FailureLog(failures));
    child.#startedBy = this.origin;
    this.budget.spend(600);
    child.depth = this.depth;
    child.descend();
    child.descriptors = this.descriptors.slice();
    child.writers = this.writers;
    child.umask = this.umask;
    child.ending = this.ending;
    return child;
  }

  /** @throws {LimitError} Past `maxDepth`. */
  descend(): void {
    const { limits } = this.system;
    if (this.depth >= limits.maxDepth) throw new LimitError("maxDepth", limits);
    this.depth++;
  }

  setOption(name: string, on: boolean): void {
    const options = new Set(this.options);
    if (on) options.add(name);
    else options.delete(name);
    this.options = options;
  }

  /** What writes to a descriptor. Wherever standard error leads, each message is recorded. */
  output(fd: number): Output | undefined {
    const { sink, listener } = this.descriptors[fd] ?? {};
    return sink && new Output(sink, this.budget, fd === 2 ? this.errorListener() : listener);
  }

  errorListener(): Listener {
    const { failures } = this;
    return (message) => failures.report(this.origin, message);
  }

  /** Writes to standard output. */
  print(text: string): void {
    const output = this.output(1);
    if (!output) throw new CommandError("write error: Bad file descriptor");
    output.write(text);
    output.flush();
  }

  /** Writes a line to standard error, and records it as a failure. */
  warn(line: string): void {
    this.failures.report(this.origin, `${line}\n`);
    this.notice(`${line}\n`);
  }

  /** Writes text that is no sign of trouble to standard error, or to another descriptor. */
  notice(text: string, descriptor = this.descriptors[2]): void {
    const output = descriptor?.sink && new Output(descriptor.sink, this.budget);
    output?.write(text);
    output?.flush();
  }

  /** Makes the call fail. The real tool would have worked, so what follows is wrong. */
  refuse(message: string, exitCode: number): void {
    const { call } = this;
    call.refusal = { message, exitCode, earlier: call.refusal?.earlier ?? call.refusal };
  }
}
