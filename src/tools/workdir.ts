import { forReading, forWriting } from "../core/changes.ts";
import { fromRoot, overlay } from "../core/overlay.ts";
import { isAbsolute, resolve } from "../core/paths.ts";
import { quote } from "../core/quote.ts";
import type { Sandbox } from "../core/sandbox.ts";
import { currentDirectory, resolvePath } from "../core/sandbox_files.ts";

const REQUIRED = ["exec", "readFile", "writeFile", "readDir", "fileExists", "isDirectory"] as const;

/** A sandbox, and the directory in it where one set of tools works. */
export class Workdir {
  /** For commands and writes. */
  readonly sandbox: Sandbox;
  /** For commands that change nothing. Its paths must be absolute. */
  readonly reader: Sandbox;
  readonly #start?: string;
  #current?: string;
  #askedStart?: string;
  #exists = false;

  constructor(sandbox: Sandbox, workingDirectory?: string) {
    const missing = REQUIRED.find((name) => typeof sandbox?.[name] !== "function");
    if (missing) throw new TypeError(`Expected a Sandbox, but it has no method "${missing}"`);
    this.reader = fromRoot(forReading(sandbox));
    this.sandbox = forWriting(sandbox);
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
    return await resolvePath(this.reader, path, this.#current);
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
