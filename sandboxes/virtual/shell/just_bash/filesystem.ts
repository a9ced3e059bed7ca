// deno-lint-ignore-file require-await -- IFileSystem is asynchronous, and its failures reject.
import { Buffer } from "node:buffer";
import type { BufferEncoding, FileContent, FsStat, IFileSystem } from "just-bash";
import { dirname, resolve } from "../../../../src/core/paths.ts";
import { FsError } from "../../fs/errors.ts";
import { loadFile } from "../../fs/lazy.ts";
import type { FsNode } from "../../fs/nodes.ts";
import type { Workspace } from "../../fs/workspace.ts";
import { openInput, openOutput, streamsOf, writeFile } from "../../process/files.ts";
import type { Process } from "../../process/process.ts";

type Encoding = BufferEncoding | { encoding?: BufferEncoding | null } | undefined;

/** What a device or `<(...)` looks like. */
const STREAM = { kind: "file", mode: 0o666, size: 0, mtime: 0, ino: 0 } as FsNode;

function nameOf(encoding: Encoding): BufferEncoding {
  return (typeof encoding === "string" ? encoding : encoding?.encoding) ?? "utf8";
}

function bytesOf(content: FileContent, encoding: Encoding): Uint8Array {
  return typeof content === "string" ? Buffer.from(content, nameOf(encoding)) : content;
}

function statOf(node: FsNode): FsStat {
  return {
    isFile: node.kind === "file",
    isDirectory: node.kind === "directory",
    isSymbolicLink: node.kind === "symlink",
    mode: node.mode,
    size: node.kind === "file" ? node.size : node.kind === "symlink" ? node.target.length : 0,
    mtime: new Date(node.mtime),
    dev: 1,
    ino: node.ino,
  };
}

/** The workspace as just-bash sees it. */
export class ShellFilesystem implements IFileSystem {
  readonly #workspace: Workspace;
  readonly #process?: Process;

  /** For a `process`, its devices work, and it reaches no file once it has been stopped. */
  constructor(workspace: Workspace, process?: Process) {
    this.#workspace = workspace;
    this.#process = process;
  }

  get #fs(): Workspace {
    this.#process?.budget.spend(500);
    return this.#workspace;
  }

  #isStream(path: string): boolean {
    return this.#process !== undefined && streamsOf(this.#process, path) !== undefined;
  }

  async #load(path: string, follow = true): Promise<void> {
    const node = this.#fs.find(path, follow);
    if (node?.kind === "file") await loadFile(node);
  }

  async #read(path: string): Promise<Uint8Array> {
    const fs = this.#fs;
    if (this.#process) return await openInput(this.#process, path).readAll();
    return await fs.readWhole(path);
  }

  #write(path: string, bytes: Uint8Array, append: boolean): void {
    const fs = this.#fs;
    if (!path.startsWith("/dev/")) fs.mkdir(dirname(path), { recursive: true });
    if (!this.#process) fs[append ? "appendFile" : "writeFile"](path, bytes);
    else if (append) openOutput(this.#process, path, "end").write(bytes);
    else writeFile(this.#process, path, bytes);
  }

  async readFile(path: string, encoding?: Encoding): Promise<string> {
    const { buffer, byteOffset, length } = await this.#read(path);
    return Buffer.from(buffer, byteOffset, length).toString(nameOf(encoding));
  }
  async readFileBuffer(path: string): Promise<Uint8Array> {
    return (await this.#read(path)).slice();
  }
  async writeFile(path: string, content: FileContent, encoding?: Encoding): Promise<void> {
    this.#write(path, bytesOf(content, encoding), false);
  }
  async appendFile(path: string, content: FileContent, encoding?: Encoding): Promise<void> {
    await this.#load(path);
    this.#write(path, bytesOf(content, encoding), true);
  }
  async exists(path: string): Promise<boolean> {
    return this.#isStream(path) || this.#fs.find(path) !== undefined;
  }
  async stat(path: string): Promise<FsStat> {
    await this.#load(path);
    return statOf(this.#isStream(path) ? STREAM : this.#fs.stat(path));
  }
  async lstat(path: string): Promise<FsStat> {
    await this.#load(path, false);
    return statOf(this.#fs.stat(path, false));
  }
  async mkdir(path: string, options?: { recursive?: boolean }): Promise<void> {
    this.#fs.mkdir(path, options);
  }
  async readdir(path: string): Promise<string[]> {
    return this.#fs.readDir(path);
  }
  async rm(path: string, options: { recursive?: boolean; force?: boolean } = {}): Promise<void> {
    if (!options.force || this.#fs.find(path, false)) this.#fs.remove(path, options);
  }
  async cp(from: string, to: string, options: { recursive?: boolean } = {}): Promise<void> {
    const node = this.#fs.stat(from, !options.recursive);
    if (node.kind === "symlink") return this.#fs.symlink(node.target, to);
    if (node.kind === "file") {
      await loadFile(node);
      this.#fs.open(to, { create: true, mode: node.mode });
      return this.#fs.copyFile(node, to);
    }
    if (!options.recursive) throw new FsError("EISDIR", from);
    const names = this.#fs.readDir(from);
    this.#fs.mkdir(to, { recursive: true, mode: node.mode });
    for (const name of names) await this.cp(`${from}/${name}`, `${to}/${name}`, options);
  }
  async mv(from: string, to: string): Promise<void> {
    this.#fs.rename(from, to);
  }
  resolvePath(base: string, path: string): string {
    return resolve(base, path);
  }
  getAllPaths(): string[] {
    return ["/", ...Array.from(this.#fs.walk(), ([path]) => path)];
  }
  async chmod(path: string, mode: number): Promise<void> {
    this.#fs.stat(path).mode = mode & 0o7777;
  }
  async symlink(target: string, path: string): Promise<void> {
    this.#fs.symlink(target, path);
  }
  async link(existing: string, path: string): Promise<void> {
    this.#fs.link(existing, path);
  }
  async readlink(path: string): Promise<string> {
    return this.#fs.readLink(path);
  }
  async realpath(path: string): Promise<string> {
    this.#fs.stat(path);
    return this.#fs.realPath(path);
  }
  async utimes(path: string, _atime: Date, mtime: Date): Promise<void> {
    this.#fs.stat(path).mtime = mtime.getTime();
  }
}
