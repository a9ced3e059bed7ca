import { forReading, overlay } from "../core/changes.ts";
import { Mutex } from "../core/mutex.ts";
import { isAbsolute, resolve } from "../core/paths.ts";
import { quote } from "../core/quote.ts";
import type { Sandbox } from "../core/sandbox.ts";
import { currentDirectory } from "../core/sandbox_files.ts";

/** One queue for each sandbox, however many sets of tools work in it. */
const queues = new WeakMap<Sandbox, Mutex>();

const REQUIRED = ["exec", "readFile", "writeFile", "readDir", "fileExists", "isDirectory"] as const;

/** A sandbox, and the directory in it where one set of tools works. */
export class Site {
  /** For commands that change nothing. */
  readonly reader: Sandbox;
  /** Commands and writes take turns here, so that parallel calls act in the order of their making. */
  readonly queue: Mutex;
  readonly #start?: string;
  #current?: string;
  #askedStart?: string;
  #exists = false;

  constructor(readonly sandbox: Sandbox, workingDirectory?: string) {
    const missing = REQUIRED.find((name) => typeof sandbox?.[name] !== "function");
    if (missing) throw new TypeError(`Expected a Sandbox, but it has no method "${missing}"`);
    this.reader = forReading(sandbox);
    this.queue = queues.get(sandbox) ?? new Mutex();
    queues.set(sandbox, this.queue);
    if (workingDirectory === undefined) return;
    if (!isAbsolute(workingDirectory) && sandbox.workingDirectory === undefined) {
      throw new TypeError(`workingDirectory must be absolute here, not "${workingDirectory}"`);
    }
    this.#current = this.#start = resolve(sandbox.workingDirectory ?? "/", workingDirectory);
  }

  /** The directory that relative paths resolve against. */
  async directory(): Promise<string> {
    return this.#current ?? await currentDirectory(this.reader);
  }

  /** The directory that the tools started in. No `cd` moves it. */
  async start(): Promise<string> {
    return this.#start ?? this.sandbox.workingDirectory ??
      (this.#askedStart ??= await this.directory());
  }

  async resolve(path: string): Promise<string> {
    if (path.includes("\0")) throw new Error("A path cannot hold a NUL character");
    if (/^~(\/|$)/.test(path)) throw new Error(`Only Bash expands ~. Spell out the path ${path}`);
    return isAbsolute(path) ? resolve(path) : resolve(await this.directory(), path);
  }

  /** The sandbox for other features, which then resolve paths as these tools do. */
  view(): Sandbox {
    if (this.#start === undefined) return this.sandbox;
    const members = { workingDirectory: this.#start };
    const cwd = { get: () => this.#current };
    return overlay(this.sandbox, Object.defineProperty(members, "cwd", cwd));
  }

  /** Runs a command where these tools are, and follows its `cd`. Call it in one's turn. */
  async inShell<Result>(run: (cwd?: string) => Promise<Result>): Promise<Result> {
    const { sandbox } = this;
    const directory = this.#current;
    if (directory === undefined) return await run();
    const isPersistent = sandbox.cwd !== undefined;
    if (isPersistent ? sandbox.cwd !== directory : !this.#exists) {
      const path = quote(directory);
      const enter = isPersistent ? ` && cd ${path}` : "";
      const { exitCode, stderr } = await sandbox.exec(`mkdir -p ${path}${enter}`);
      if (exitCode !== 0) throw new Error(`Cannot work in ${directory}: ${stderr.trim()}`);
      this.#exists = true;
    }
    try {
      return await run(isPersistent ? undefined : directory);
    } finally {
      this.#current = sandbox.cwd ?? directory;
    }
  }
}
