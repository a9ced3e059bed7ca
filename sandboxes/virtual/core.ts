import type {
  BashExecResult,
  BashOptions,
  CustomCommand,
  ExecOptions as BashExecOptions,
} from "just-bash";
import { toBytes } from "../../src/core/bytes.ts";
import { messageOf } from "../../src/core/errors.ts";
import { Mutex } from "../../src/core/mutex.ts";
import { dirname, resolve } from "../../src/core/paths.ts";
import { quote } from "../../src/core/quote.ts";
import type { ExecOptions, ExecResult } from "../../src/core/sandbox.ts";
import { EngineLoader } from "./engines/loader/loader.ts";
import { ENGINES } from "./engines/mod.ts";
import type { Backing } from "./fs/backing.ts";
import { Mirror } from "./fs/mirror.ts";
import { Workspace } from "./fs/workspace.ts";
import { checkType, type VirtualSandboxOptions } from "./options.ts";
import type { Turn } from "./process/allowance.ts";
import { MemorySource } from "./process/sources.ts";
import { CommandTable } from "./registry.ts";
import { type Outcome, runCall } from "./shell/call.ts";
import { type BashHost, SandboxBash } from "./shell/just_bash/bash.ts";
import { bashTextToBytes, bundledProgram, customProgram } from "./shell/just_bash/command.ts";
import { ShellFilesystem } from "./shell/just_bash/filesystem.ts";
import {
  executionLimitsOf,
  limitsFrom,
  timeoutOf,
  toExecutionLimits,
} from "./shell/just_bash/options.ts";
import { guardedFetch } from "./shell/just_bash/stock.ts";
import type { Bash } from "./shell/just_bash/types.ts";
import { describeRejections } from "./shell/run/failures.ts";
import { failuresOf } from "./shell/run/handling.ts";
import { DEFAULT_PATH } from "./shell/run/lookup.ts";
import type { SandboxState } from "./shell/saved.ts";
import {
  exportAll,
  initialVariables,
  restoreSession,
  scalarsOf,
  type Session,
} from "./shell/state/session.ts";
import type { Shell } from "./shell/state/shell.ts";
import type { System } from "./shell/state/system.ts";

type InitialFile = NonNullable<BashOptions["files"]>[string];

function failure(error: unknown): ExecResult {
  return {
    stdout: "",
    stderr: `bash: ${messageOf(error)}\n`,
    exitCode: 1,
    durationMs: 0,
    interrupted: false,
  };
}

/** The parts of one sandbox, put together: its files, commands and session, used in turns. */
export class SandboxCore {
  readonly home: string;
  /** The environment that the options give. */
  readonly env: Readonly<Record<string, string>>;
  readonly system: System & { commands: CommandTable };
  session: Session;
  /** Set for a sandbox that serves one request. */
  turn?: Turn;
  readonly bash: Bash & Pick<SandboxBash, "sandbox">;
  readonly #settings: BashOptions;
  readonly #turns = new Mutex(() => this.#forgetCall());
  readonly #mirror?: Mirror;
  /** The files that wait for the first turn, because they go to the application's filesystem. */
  #lateFiles: [string, InitialFile][] = [];
  #running?: Shell;
  #destroyed = false;

  constructor(
    options: VirtualSandboxOptions,
    state: SandboxState | undefined,
    sandbox: BashHost["sandbox"],
    backing?: Backing,
  ) {
    const { bashOptions = {} } = options;
    const wheels = typeof options.python === "object" ? options.python.wheels : [];
    const engines = new EngineLoader(ENGINES, options.engines, wheels);
    const executionLimits = executionLimitsOf(bashOptions);
    const limits = limitsFrom(options.limits, bashOptions);
    const python = bashOptions.python ?? options.python ?? true;
    const javascript = bashOptions.javascript ?? options.javascript ?? true;
    const fs = state?.workspace ?? new Workspace(limits, backing);
    const home = this.home = resolve(bashOptions.cwd ?? options.cwd ?? "/workspace");
    this.#mirror = bashOptions.fs && new Mirror(fs, bashOptions.fs, [home, "/tmp"]);
    const settings = this.#settings = {
      ...bashOptions,
      executionLimits: { ...toExecutionLimits(limits), ...executionLimits },
    };
    const network = bashOptions.network ?? options.network;
    const fetch = bashOptions.fetch ?? (network && guardedFetch(network));
    const commands = new CommandTable({
      python: !!python,
      javascript: !!javascript,
      network: !!fetch,
      engines,
      only: bashOptions.commands,
      foreign: bundledProgram(settings),
    });
    const register = (command: CustomCommand): void =>
      commands.define(command.name, customProgram(command, settings, commands));
    bashOptions.customCommands?.forEach(register);
    // The private fields of `Bash` make it a type that only its own instances have.
    this.bash = new SandboxBash(bashOptions.fs ?? new ShellFilesystem(fs), {
      sandbox,
      exec: (script, options) => this.#execApart(script, options),
      environment: () => scalarsOf(this.session.variables),
      register,
    }) as never;
    const script = typeof javascript === "object" ? javascript : undefined;
    const { sleep, trace, processInfo = {} } = bashOptions;
    const hooks = {
      fetch,
      sleep,
      trace,
      processInfo,
      mirror: this.#mirror,
      timeoutOf: (name: string) => timeoutOf(executionLimits, name),
    };
    this.system = { fs, limits, engines, commands, executionLimits, javascript: script, ...hooks };

    this.env = { HOME: home, PATH: DEFAULT_PATH, ...options.env, ...bashOptions.env };
    const variables = initialVariables(limits, { PWD: home, ...this.env });
    this.session = state
      ? restoreSession(state.session, variables)
      : { cwd: home, variables, functions: new Map(), exportedFunctions: [] };
    if (!state) { for (const path of [home, "/tmp"]) fs.mkdir(path, { recursive: true }); }
    const files = { ...options.files, ...!state && bashOptions.files };
    for (const [name, file] of Object.entries(files)) {
      const path = resolve(home, name);
      if (this.#mirror) this.#lateFiles.push([path, file]);
      else this.write(path, file);
    }
  }

  /** Writes a file, and creates its parent directories. */
  write(path: string, file: InitialFile): void {
    const { fs } = this.system;
    fs.mkdir(dirname(path), { recursive: true });
    if (typeof file === "function") return fs.writeLazily(path, file);
    const { content, mode, mtime } = typeof file === "string" || file instanceof Uint8Array
      ? { content: file, mode: undefined, mtime: undefined }
      : file;
    fs.writeFile(path, toBytes(content));
    if (mode !== undefined) fs.stat(path).mode = mode;
    if (mtime !== undefined) fs.stat(path).mtime = mtime.getTime();
  }

  /** Runs `task` when no other is running, on files that are up to date. */
  inTurn<T>(task: () => T | Promise<T>): Promise<T> {
    return this.#turns.run(async () => {
      if (this.#destroyed) throw new Error("The sandbox has been destroyed. Create a new one");
      await this.#mirror?.pull();
      for (; this.#lateFiles.length > 0; this.#lateFiles.shift()) {
        const [path, file] = this.#lateFiles[0];
        this.write(path, typeof file === "function" ? await file() : file);
      }
      try {
        return await task();
      } finally {
        await this.system.fs.pager.settle();
        await this.#push();
      }
    });
  }

  /** Runs a script in the session, which keeps what the script changes. */
  exec(script: string, given?: ExecOptions): Promise<ExecResult> {
    const options = given ?? {};
    const { signal } = options;
    const { promise, resolve: settle } = Promise.withResolvers<ExecResult>();
    // A call that is still waiting for its turn has nothing to wind up.
    const giveUp = (): void => settle({ ...failure("aborted"), exitCode: 130, interrupted: true });
    if (signal?.aborted) giveUp();
    signal?.addEventListener("abort", giveUp);
    this.inTurn(async () => {
      signal?.removeEventListener("abort", giveUp);
      const { cwd } = this.session;
      const { result, shell } = await this.#run(script, options, () => {});
      const { variables, functions, exportedFunctions } = shell;
      this.session = {
        cwd: options.cwd ? cwd : shell.cwd,
        variables,
        functions,
        exportedFunctions,
      };
      if (options.cwd) exportAll(variables, { PWD: cwd });
      options.onFailures?.(failuresOf(shell));
      // It may have been waiting for the store, which the end of the turn does too.
      if (result.interrupted && this.system.fs.pager.backing) settle(result);
      return result;
    }).catch(failure).then(settle);
    return promise;
  }

  /** Stops the running call, and lets go of the files. */
  destroy(): Promise<void> {
    this.#destroyed = true;
    this.#running?.budget.stop();
    return this.#turns.run(() => this.system.fs.clear());
  }

  /** Comes after a call whose request was ended in the middle, as a hang-up on Workers does. */
  #forgetCall(): void {
    this.#running = undefined;
    this.system.fs.ledger.abandonWork();
  }

  async #push(): Promise<void> {
    const [rejection] = await this.#mirror?.push() ?? [];
    if (rejection) throw rejection.error;
  }

  /** As in just-bash, the script's variables and directory do not outlast it. */
  #execApart(script: string, options: BashExecOptions): Promise<BashExecResult> {
    const { env = {}, replaceEnv, stdin, stdinKind, args = [] } = options;
    return this.inTurn(async () => {
      const whole = [args.length > 0 ? script.trimEnd() : script, ...args.map(quote)].join(" ");
      const { result, shell } = await this.#run(whole, options, (shell) => {
        shell.variables = replaceEnv
          ? initialVariables(shell.system.limits, {})
          : shell.variables.fork();
        exportAll(shell.variables, env);
        if (stdin !== undefined) {
          shell.descriptors[0] = { source: new MemorySource(bashTextToBytes(stdin, stdinKind)) };
        }
      });
      const { stdout, stderr, exitCode } = result;
      return { stdout, stderr, exitCode, env: scalarsOf(shell.variables) };
    });
  }

  async #run(
    script: string,
    options: ExecOptions,
    prepare: (shell: Shell) => void,
  ): Promise<Outcome> {
    const { system, session } = this;
    const { logger } = this.#settings;
    const { signal, cwd = session.cwd, timeout = Infinity } = options;
    checkType("The command", script, "string");
    if (!(timeout >= 0)) {
      throw new RangeError(`timeout must be a number of milliseconds, not ${timeout}`);
    }
    const directory = resolve(session.cwd, cwd);
    if (options.cwd && system.fs.find(directory)?.kind !== "directory") {
      throw new Error(`cd: ${cwd}: No such file or directory`);
    }
    const budget = {
      signal,
      turn: this.turn,
      timeout: Math.min(timeout, system.executionLimits.maxExecutionTimeMs ?? Infinity),
    };
    logger?.info("exec", { command: script });
    const outcome = await runCall(system, session, script, budget, (shell) => {
      prepare(this.#running = shell);
      if (options.cwd) exportAll(shell.variables, { PWD: shell.cwd = directory });
    });
    this.#running = undefined;
    // A change that no single command could be blamed for, such as that of a mode.
    const rejections = await this.#mirror?.push() ?? [];
    if (rejections.length > 0) {
      const message = describeRejections("bash", rejections);
      outcome.shell.failures.add([{ message }]);
      outcome.result.stderr += `${message}\n`;
      outcome.result.exitCode ||= 1;
    }
    const { stdout, stderr, exitCode } = outcome.result;
    if (stdout) logger?.debug("stdout", { output: stdout });
    if (stderr) logger?.info("stderr", { output: stderr });
    logger?.info("exit", { exitCode });
    return outcome;
  }
}
