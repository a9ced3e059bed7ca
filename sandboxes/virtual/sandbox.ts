import { toBytes } from "../../src/core/bytes.ts";
import { fileContent } from "../../src/core/decode.ts";
import { LARGE_FILES } from "../../src/core/large_files.ts";
import type { HostCommand, Sandbox } from "../../src/core/sandbox.ts";
import { checkOptions, checkType, type VirtualSandboxOptions } from "./options.ts";
import type { Backing } from "./fs/backing.ts";
import { memoOf } from "./fs/memos.ts";
import { largeFilesIn, TURN_BYTES, writeInParts, writeInTurns } from "./large_files.ts";
import { pathOf } from "./process/files.ts";
import { Reentry } from "./reentry.ts";
import { SandboxCore } from "./core.ts";
import { hostProgram } from "./shell/host_command.ts";
import type { Bash } from "./shell/just_bash/types.ts";
import type { SandboxState } from "./shell/saved.ts";
import { saveSession } from "./shell/state/session.ts";

export type { SandboxState, VirtualSandboxOptions };

/** A sandbox that lives in this process's memory. */
export interface VirtualSandbox extends Sandbox {
  /** The same files and commands as a just-bash `Bash`. Its `exec` keeps no variables. */
  readonly bash: Bash & { readonly sandbox: Sandbox };
  /** The directory that the shell started in. */
  readonly workingDirectory: string;
  /** The directory that the shell is in now. */
  readonly cwd: string;
  /** The commands that work on this runtime, with these engines and options. */
  readonly commands: readonly string[];
  /** Reads a file's exact bytes. */
  readBytes(path: string): Promise<Uint8Array<ArrayBuffer>>;
  /** Writes exact bytes, and creates the parent directories. */
  writeBytes(path: string, content: Uint8Array): Promise<void>;
  /** Resolves `..` and links. The end of the path need not exist yet. */
  realPath(path: string): Promise<string>;
  /** A number that grows whenever a file changes. */
  revision(): number;
  /** Counts from 1 in each series. */
  nextNumber(series: string): number;
  /** Makes a function of the application a shell command. */
  defineCommand(name: string, run: HostCommand): void;
}

/** A sandbox with access to its state. */
export interface OpenSandbox {
  sandbox: VirtualSandbox;
  /** Makes all calls from now on share one `maxSteps`. */
  shareSteps(): void;
  /** Runs `task` between two calls. The workspace is the live one, and no call changes it meanwhile. */
  withState<T>(task: (state: SandboxState) => T | Promise<T>): Promise<T>;
}

/**
 * Creates an in-memory workspace with a bash shell. It keeps its directory, variables and functions
 * between calls, runs calls one at a time, and has no network unless `network` allows one.
 *
 * @example
 * ```ts
 * import assert from "node:assert";
 * import { createVirtualSandbox } from "@sluice/sluice";
 *
 * const sandbox = createVirtualSandbox({ files: { "names.txt": "Zoë\nAda\n" } });
 * await sandbox.exec("first=$(sort names.txt | head -n 1)");
 * const { stdout } = await sandbox.exec('echo "Hello, $first"');
 * assert.equal(stdout, "Hello, Ada\n");
 * ```
 *
 * @throws {TypeError} When an option is unknown or of the wrong type.
 */
export function createVirtualSandbox(options: VirtualSandboxOptions = {}): VirtualSandbox {
  return openSandbox(options).sandbox;
}

/** Creates a sandbox, which goes on from `state` if that is given. */
export function openSandbox(
  options: VirtualSandboxOptions,
  state?: SandboxState,
  backing?: Backing,
): OpenSandbox {
  checkOptions(options);
  const core: SandboxCore = new SandboxCore(options, state, () => sandbox, backing);
  const { fs, commands } = core.system;
  const counts = new Map(state?.session.counts);

  const reentry = new Reentry();

  const at = <T>(path: string, task: (path: string) => T | Promise<T>): Promise<T> => {
    const { command } = reentry;
    const run = (): T | Promise<T> => {
      checkType("The path", path, "string");
      return task(pathOf(command ?? core.session, path));
    };
    // A host command has the turn already.
    return command ? new Promise((resolve) => resolve(run())) : core.inTurn(run);
  };
  const write = (path: string, content: string | Uint8Array): Promise<void> =>
    at(path, (path) => {
      if (!(content instanceof Uint8Array)) checkType("The content", content, "string");
      if (fs.spills && content.length > fs.ledger.room / 4) {
        return writeInParts(fs, path, toBytes(content));
      }
      const isLong = content.length > TURN_BYTES && content.length <= fs.ledger.room;
      if (isLong && !fs.spills) return writeInTurns(fs, path, toBytes(content));
      core.write(path.endsWith("/") ? path : fs.canonicalPath(path), content);
    });

  const sandbox: VirtualSandbox = {
    get bash() {
      return core.bash;
    },
    get cwd() {
      return core.session.cwd;
    },
    get commands() {
      return commands.names();
    },
    pythonPackages: core.system.engines.wheels.map(({ name }) => name),
    workingDirectory: core.home,
    exec: (command, options) => reentry.outside("exec", () => core.exec(command, options)),
    readFile: (path) => at(path, async (path) => fileContent(await fs.readWhole(path), path)),
    readBytes: (path) => at(path, (path) => fs.readWhole(path, { asCopy: true })),
    writeFile: write,
    writeBytes: write,
    readDir: (path) => at(path, (path) => fs.readDir(path)),
    fileExists: (path) => at(path, (path) => fs.find(path) !== undefined),
    isDirectory: (path) => at(path, (path) => fs.find(path)?.kind === "directory"),
    realPath: (path) => at(path, (path) => fs.canonicalPath(path)),
    revision: () => fs.revision,
    memoOf(path) {
      const node = fs.find(pathOf(core.session, path));
      return node?.kind === "file" ? memoOf(node) : undefined;
    },
    readPdf: async (...args) => (await import("./read_pdf.ts")).readPdfApart(core.system, ...args),
    nextNumber: (series) => counts.set(series, (counts.get(series) ?? 0) + 1).get(series)!,
    defineCommand(name, run) {
      if (!/^[^\s/]+$/.test(name)) throw new TypeError(`"${name}" cannot be the name of a command`);
      checkType("The command", run, "function");
      commands.define(name, hostProgram(reentry.watch(name, run)));
    },
    destroy: () => core.destroy(),
  };
  if (fs.spills) Object.defineProperty(sandbox, LARGE_FILES, { value: largeFilesIn(fs, at) });
  const session = () => ({ ...saveSession(core.session, core.env), counts: [...counts] });
  return {
    sandbox,
    shareSteps: () => core.turn = { stepsLeft: core.system.limits.maxSteps },
    withState: (task) =>
      reentry.outside(
        "save",
        () => core.inTurn(() => task({ workspace: fs, session: session() })),
      ),
  };
}
