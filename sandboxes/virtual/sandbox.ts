import { Bash, type BashOptions, getCommandNames, type JavaScriptConfig } from "just-bash";
import { toBytes, toText } from "../../src/core/bytes.ts";
import { Mutex } from "../../src/core/mutex.ts";
import { dirname, resolve } from "../../src/core/paths.ts";
import type { ExecOptions, ExecResult, HostCommand, Sandbox } from "../../src/core/sandbox.ts";
import { PROGRAMS } from "./commands/programs.ts";
import { Workspace } from "./fs/workspace.ts";
import { type Limits, resolveLimits } from "./limits.ts";
import { Budget } from "./process/budget.ts";
import { toCommand } from "./shell/command.ts";
import { ShellFilesystem } from "./shell/filesystem.ts";
import { hostProgram } from "./shell/host_command.ts";
import type { SavedSession } from "./shell/saved.ts";
import type { Engines } from "./wasm/engines.ts";

/** Options of {@linkcode createVirtualSandbox}. */
export interface VirtualSandboxOptions {
  /** The files to start with. Relative paths resolve against `cwd`. */
  files?: Record<string, string | Uint8Array>;
  /** The directory that the shell starts in. Default: `/workspace`. */
  cwd?: string;
  /** Variables to export. The host's own are never visible. */
  env?: Record<string, string>;
  /** The engines that `./prepare` wrote. Needed on Workers and in bundles. */
  engines?: Engines;
  /** Limits to change from this runtime's defaults. */
  limits?: Partial<Limits>;
  /** Whether `python3` exists. Default: true. */
  python?: boolean;
  /** Whether `js-exec` exists, or its settings. Default: true. */
  javascript?: boolean | JavaScriptConfig;
  /** What `curl` and `fetch` may reach. Default: nothing. */
  network?: BashOptions["network"];
  /** Further just-bash options, merged last. */
  bashOptions?: BashOptions;
}

/** A sandbox that lives in this process's memory. */
export interface VirtualSandbox extends Sandbox {
  /** The shell underneath. */
  readonly bash: Bash & { readonly sandbox: Sandbox };
  readonly workingDirectory: string;
  readonly cwd: string;
  readonly commands: readonly string[];
  readBytes(path: string): Promise<Uint8Array>;
  writeBytes(path: string, content: Uint8Array): Promise<void>;
  realPath(path: string): Promise<string>;
  nextNumber(series: string): number;
  defineCommand(name: string, run: HostCommand): void;
}

/** All that a sandbox remembers. */
export interface SandboxState {
  workspace: Workspace;
  session: SavedSession;
}

/** A sandbox with access to its state. */
export interface OpenSandbox {
  sandbox: VirtualSandbox;
  /** Runs `task` between two calls. The workspace is the live one, and no call changes it meanwhile. */
  withState<T>(task: (state: SandboxState) => T | Promise<T>): Promise<T>;
}

/** Creates an in-memory workspace with a bash shell. */
export function createVirtualSandbox(options: VirtualSandboxOptions = {}): VirtualSandbox {
  return openSandbox(options).sandbox;
}

/** Creates a sandbox, which goes on from `state` if that is given. */
export function openSandbox(options: VirtualSandboxOptions, state?: SandboxState): OpenSandbox {
  const limits = resolveLimits(options.limits);
  const fs = state?.workspace ?? new Workspace(limits);
  const home = resolve(options.cwd ?? "/workspace");
  const counts = new Map(state?.session.counts);
  const defined = new Set<string>();
  let cwd = state?.session.cwd ?? home;
  const turns = new Mutex();
  const javascript = typeof options.javascript === "object" ? options.javascript : undefined;
  let budget = new Budget(limits);
  const bash = new Bash({
    cwd,
    env: options.env,
    fs: new ShellFilesystem(fs),
    network: options.network,
    defenseInDepth: false,
    ...options.bashOptions,
    customCommands: Object.entries(PROGRAMS).map(([name, load]) =>
      toCommand(name, load, () => ({ fs, budget, limits, engines: options.engines, javascript }))
    ),
  });
  const write = (path: string, content: string | Uint8Array): void => {
    fs.mkdir(dirname(resolve(cwd, path)), { recursive: true });
    fs.writeFile(resolve(cwd, path), toBytes(content));
  };
  fs.mkdir(cwd, { recursive: true });
  fs.mkdir("/tmp", { recursive: true });
  for (const [path, content] of Object.entries(options.files ?? {})) write(path, content);

  async function exec(command: string, call: ExecOptions = {}): Promise<ExecResult> {
    const started = performance.now();
    budget = new Budget(limits, call);
    const result = await bash.exec(command, {
      cwd: resolve(cwd, call.cwd ?? "."),
      signal: budget.signal,
      rawScript: true,
    })
      .finally(() => budget.close());
    if (!call.cwd) cwd = result.env.PWD ?? cwd;
    const { stopped } = budget;
    return {
      stdout: result.stdout,
      stderr: stopped ? `${result.stderr}bash: ${stopped.message}\n` : result.stderr,
      exitCode: stopped?.exitCode ?? result.exitCode,
      durationMs: Math.round(performance.now() - started),
      interrupted: stopped !== undefined,
    };
  }

  const sandbox: VirtualSandbox = {
    get bash() {
      return Object.assign(bash, { sandbox });
    },
    get cwd() {
      return cwd;
    },
    workingDirectory: home,
    get commands() {
      return [...new Set([...getCommandNames(), ...Object.keys(PROGRAMS), ...defined])].sort();
    },
    realPath: (path) =>
      turns.run(() => fs.canonicalPath(path.startsWith("/") ? path : `${cwd}/${path}`)),
    nextNumber: (series) => counts.set(series, (counts.get(series) ?? 0) + 1).get(series)!,
    defineCommand(name, run) {
      defined.add(name);
      const load = () => Promise.resolve(hostProgram(run));
      bash.registerCommand(toCommand(name, load, () => ({ fs, budget, limits })));
    },
    exec: (command, call) => turns.run(() => exec(command, call)),
    readFile: (path) => turns.run(() => toText(fs.readFile(resolve(cwd, path)))),
    readBytes: (path) => turns.run(() => fs.readFile(resolve(cwd, path)).slice()),
    writeFile: (path, content) => turns.run(() => write(path, content)),
    writeBytes: (path, content) => turns.run(() => write(path, content)),
    readDir: (path) => turns.run(() => fs.readDir(resolve(cwd, path))),
    fileExists: (path) => turns.run(() => fs.find(resolve(cwd, path)) !== undefined),
    isDirectory: (path) => turns.run(() => fs.find(resolve(cwd, path))?.kind === "directory"),
    destroy: () => turns.run(() => {}),
  };
  const session = (): SavedSession => ({ cwd, variables: [], functions: [], counts: [...counts] });
  return {
    sandbox,
    withState: (task) => turns.run(() => task({ workspace: fs, session: session() })),
  };
}
