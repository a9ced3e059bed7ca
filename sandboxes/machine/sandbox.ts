// What the local, Vercel and E2B sandboxes share: a bash that remembers, over any machine.
import { toBytes } from "../../src/core/bytes.ts";
import { fileContent } from "../../src/core/decode.ts";
import { inferFailures } from "../../src/core/infer_failures.ts";
import { Mutex } from "../../src/core/mutex.ts";
import { isAbsolute, join } from "../../src/core/paths.ts";
import type { ExecOptions, ExecResult, Sandbox, StreamingOptions } from "../../src/core/sandbox.ts";
import { checkNumber } from "../../src/core/values.ts";
import { abortedResult, runJob, type StartJob } from "./job.ts";
import { Lifetime } from "./lifetime.ts";
import { commandBody, parseNote } from "./scripts.ts";
import { runStreaming } from "./streaming.ts";

/** Options of every sandbox that runs real bash. */
export interface MachineSandboxOptions {
  /** The directory that the shell starts in. It is created when missing. */
  cwd?: string;
  /** Variables to export. */
  env?: Record<string, string>;
  /**
   * Characters kept of a command's stdout, and of its stderr. Past it the middle is dropped, and
   * stderr says so. Default: 16,000,000.
   */
  maxBuffer?: number;
}

/** A sandbox that runs real bash, and keeps its directory, variables and functions. */
export interface MachineSandbox extends Sandbox {
  /** The directory that the shell started in. */
  readonly workingDirectory: string;
  /** The directory that the shell is in now. Relative paths resolve against it. */
  readonly cwd: string;
  /** Runs a command beside any others, in a copy of the shell, and gives its exit code. */
  execStreaming(command: string, options: StreamingOptions): Promise<number>;
  /** Reads a file's exact bytes. */
  readBytes(path: string): Promise<Uint8Array>;
  /** Writes exact bytes, and creates the parent directories. */
  writeBytes(path: string, content: Uint8Array): Promise<void>;
  /** Resolves `..` and links. The end of the path need not exist yet. */
  realPath(path: string): Promise<string>;
}

/** The processes and files of one computer. Every path is absolute. */
export interface Machine {
  workingDirectory: string;
  /** A private directory for the sandbox's own files. */
  home: string;
  start: StartJob;
  read(path: string): Promise<Uint8Array>;
  write(path: string, content: Uint8Array): Promise<void>;
  list(path: string): Promise<string[]>;
  kind(path: string): Promise<"directory" | "file" | undefined>;
  realPath(path: string): Promise<string>;
  destroy(): Promise<void>;
}

export const DEFAULT_MAX_BUFFER = 16_000_000;

/** Gives up waiting for a turn when `signal` fires. Once begun, a command stops by itself. */
function inTurn(
  turns: Mutex,
  signal: AbortSignal,
  run: () => Promise<ExecResult>,
): Promise<ExecResult> {
  return new Promise((resolve, reject) => {
    const giveUp = () => resolve(abortedResult());
    if (signal.aborted) return giveUp();
    signal.addEventListener("abort", giveUp);
    turns.run(() => {
      signal.removeEventListener("abort", giveUp);
      return run();
    }).then(resolve, reject);
  });
}

export function createMachineSandbox(
  machine: Machine,
  { maxBuffer = DEFAULT_MAX_BUFFER }: MachineSandboxOptions,
): MachineSandbox {
  const { home, workingDirectory } = machine;
  const turns = new Mutex();
  const life = new Lifetime();
  let cwd = workingDirectory;
  let destroyed: Promise<void> | undefined;

  function locate(path: string): string {
    life.check();
    // Not normalised, because `link/..` is the parent of the link's target.
    return isAbsolute(path) ? path : join(cwd, "/") + path;
  }

  async function exec(command: string, options: ExecOptions = {}): Promise<ExecResult> {
    checkNumber("timeout", options.timeout, 0);
    locate(".");
    const signal = life.signalWith(options.signal);
    return await inTurn(turns, signal, async () => {
      if (signal.aborted) return abortedResult();
      const place = options.cwd === undefined
        ? { home, cwd, fallback: workingDirectory }
        : { home, cwd: locate(options.cwd), fallback: cwd };
      const limits = { timeout: options.timeout, signal, maxBuffer };
      const { note, ...result } = await runJob(machine.start, commandBody(command, place), limits);
      const { unhandled, cwd: endedIn } = parseNote(note);
      if (endedIn && options.cwd === undefined) cwd = endedIn;
      options.onFailures?.(inferFailures(command, result, unhandled));
      return result;
    });
  }

  const readBytes = async (path: string) => await machine.read(locate(path));
  const write = async (path: string, content: string | Uint8Array) =>
    await machine.write(locate(path), toBytes(content));

  return {
    workingDirectory,
    get cwd() {
      return cwd;
    },
    exec,
    execStreaming: async (command, options) =>
      await runStreaming(machine.start, command, {
        home,
        cwd: locate(options.cwd ?? "."),
        signal: life.signalWith(options.signal),
        onOutput: options.onOutput,
      }),
    readBytes,
    readFile: async (path) => fileContent(await readBytes(path), path),
    writeBytes: write,
    writeFile: write,
    readDir: async (path) => (await machine.list(locate(path))).sort(),
    fileExists: async (path) => await machine.kind(locate(path)) !== undefined,
    isDirectory: async (path) => await machine.kind(locate(path)) === "directory",
    realPath: async (path) => await machine.realPath(locate(path)),
    destroy() {
      void life.end();
      // A failure is not remembered, so that a paid machine can still be released by trying again.
      return destroyed ??= turns.run(machine.destroy).catch((error) => {
        destroyed = undefined;
        throw error;
      });
    },
  };
}
