// Programs need files without waiting, so an application's own filesystem is copied in and back.
import type { FsStat, IFileSystem } from "just-bash";
import { Mutex } from "../../../src/core/mutex.ts";
import { dirname, isInside, join } from "../../../src/core/paths.ts";
import { contentOf, type FsNode } from "./nodes.ts";
import type { Workspace } from "./workspace.ts";

/** What one side looked like when the two last agreed. */
interface Agreement {
  theirs: string;
  ours: string;
  node: FsNode;
}

/** A change that the other filesystem did not take. */
export interface Rejection {
  path: string;
  error: unknown;
}

/** A file this new could change again within the resolution of its time. */
const RECENT_MS = 2000;

function stampOfNode(node: FsNode): string {
  return node.kind === "file"
    ? `${node.ino} ${node.mode} ${node.version} ${node.mtime}`
    : `${node.ino} ${node.mode}`;
}

function stampOfStat({ isDirectory, mode, size, mtime }: FsStat): string {
  return isDirectory ? `directory ${mode}` : `${mode} ${size} ${mtime.getTime()}`;
}

/** Keeps a workspace and another filesystem alike. Only what changed is copied. */
export class Mirror {
  readonly #agreed = new Map<string, Agreement>();
  /** The files that have been written back once since the last pull. */
  readonly #accepted = new Map<string, FsNode>();
  readonly #turns = new Mutex();

  /** The `standing` directories are always in the workspace, and go back only with content. */
  constructor(
    readonly ours: Workspace,
    readonly theirs: IFileSystem,
    readonly standing: string[],
  ) {}

  /** Brings the other filesystem's changes in. */
  async pull(): Promise<void> {
    const missing = new Set(this.#agreed.keys());
    const directories = ["/"];
    for (const directory of directories) {
      for (const name of await this.theirs.readdir(directory)) {
        const path = join(directory, name);
        const stat = await this.theirs.lstat(path);
        missing.delete(path);
        if (stat.isDirectory) directories.push(path);
        const isRecent = stat.isFile && Date.now() - stat.mtime.getTime() < RECENT_MS;
        if (isRecent || this.#agreed.get(path)?.theirs !== stampOfStat(stat)) {
          await this.#copyIn(path, stat);
        }
      }
    }
    for (const path of missing) {
      if (this.ours.find(path, false)) this.ours.remove(path, { recursive: true });
      this.#agreed.delete(path);
    }
    for (const path of this.standing) this.ours.mkdir(path, { recursive: true });
    this.ours.touched = new Set();
  }

  /** Writes all of the workspace's changes back. Those that are refused are undone. */
  push(): Promise<Rejection[]> {
    return this.#turns.run(() => {
      const nodes = new Map(this.ours.walk());
      const removed = [...this.#agreed.keys()].filter((path) => !nodes.has(path));
      this.ours.touched = undefined;
      this.#accepted.clear();
      return this.#writeBack([...nodes], removed);
    });
  }

  /**
   * Finds out whether the last command's changes are allowed, so that it can fail by itself. Only
   * a file's first change is tried, or a loop that appends would copy the file on every turn.
   */
  check(): Promise<Rejection[]> | undefined {
    const { ours } = this;
    const paths = [...ours.touched ?? []].filter((path) => !isInside(path, "/dev"));
    ours.touched?.clear();
    const [written, removed]: [[string, FsNode][], string[]] = [[], []];
    for (const path of paths.sort()) {
      const node = ours.find(path, false);
      if (!node) {
        if (this.#agreed.has(path)) removed.push(path);
      } else if (this.#isAgreed(path, node)) {
        // It is open, and may yet be written.
        if (this.#accepted.get(path) !== node) ours.touched?.add(path);
      } else if (this.#accepted.get(path) !== node) {
        written.push([path, node]);
        if (node.kind === "directory") { for (const entry of ours.walk(path)) written.push(entry); }
      }
    }
    if (written.length + removed.length === 0) return undefined;
    return this.#turns.run(() => this.#writeBack(written, removed));
  }

  #isAgreed(path: string, node: FsNode): boolean {
    const isBare = node.kind === "directory" && node.entries.size === 0;
    return this.#agreed.get(path)?.ours === stampOfNode(node) ||
      (isBare && this.standing.includes(path));
  }

  async #writeBack(written: [string, FsNode][], removed: string[]): Promise<Rejection[]> {
    const rejections: Rejection[] = [];
    for (const [path, node] of written) {
      if (this.ours.find(path, false) !== node || this.#isAgreed(path, node)) continue;
      try {
        await this.#copyOut(path, node);
        if (this.ours.touched) this.#accepted.set(path, node);
      } catch (error) {
        rejections.push({ path, error });
        await this.#revert(path);
      }
    }
    // What was removed may be the source of a move that did not happen.
    const isComplete = rejections.length === 0;
    const gone = new Set(removed);
    for (const path of removed.filter((path) => !gone.has(dirname(path)))) {
      try {
        if (isComplete) await this.#removeOut(path);
      } catch (error) {
        rejections.push({ path, error });
      }
      this.#restore(path);
    }
    return rejections;
  }

  /** What the two sides last agreed on, at a path and below it. Parents come first. */
  #agreedIn(path: string): [string, Agreement][] {
    const agreement = this.#agreed.get(path);
    if (agreement?.node.kind !== "directory") return agreement ? [[path, agreement]] : [];
    return [...this.#agreed].filter(([inner]) => isInside(inner, path))
      .sort(([a], [b]) => a.length - b.length);
  }

  /** Brings back what the other side still has, with any changes that it has not had yet. */
  #restore(top: string): void {
    const { ours } = this;
    for (const [path, agreement] of this.#agreedIn(top)) {
      const { node } = agreement;
      const wasAgreed = agreement.ours === stampOfNode(node);
      if (ours.find(path, false) || ours.find(dirname(path))?.kind !== "directory") continue;
      if (node.kind === "symlink") ours.symlink(node.target, path);
      else if (node.kind === "directory") ours.mkdir(path);
      else ours.writeFile(path, contentOf(node));
      agreement.node = Object.assign(ours.stat(path, false), {
        mode: node.mode,
        mtime: node.mtime,
      });
      if (wasAgreed) agreement.ours = stampOfNode(agreement.node);
    }
  }

  /** Makes a path as the other side has it. If that cannot be read, the next pull tries again. */
  async #revert(path: string): Promise<void> {
    try {
      await this.#copyIn(path, await this.theirs.lstat(path));
      this.#restore(path);
    } catch {
      if (this.ours.find(path, false)) this.ours.remove(path, { recursive: true });
      this.#forget(path);
    }
  }

  #forget(top: string): void {
    for (const [path] of this.#agreedIn(top)) this.#agreed.delete(path);
  }

  async #removeOut(path: string): Promise<void> {
    await this.theirs.rm(path, { recursive: true, force: true });
    this.#forget(path);
  }

  async #copyIn(path: string, stat: FsStat): Promise<void> {
    const { ours, theirs } = this;
    const old = ours.find(path, false);
    const stays = old?.kind === (stat.isDirectory ? "directory" : "file") && !stat.isSymbolicLink;
    if (old && !stays) ours.remove(path, { recursive: true });
    if (stat.isSymbolicLink) ours.symlink(await theirs.readlink(path), path);
    else if (stat.isDirectory) ours.mkdir(path, { recursive: true });
    else ours.writeFile(path, await theirs.readFileBuffer(path));
    const node = ours.stat(path, false);
    node.mode = stat.mode & 0o7777;
    node.mtime = stat.mtime.getTime();
    ours.clock.follow(node.mtime);
    this.#agreed.set(path, { theirs: stampOfStat(stat), ours: stampOfNode(node), node });
  }

  async #copyOut(path: string, node: FsNode): Promise<void> {
    const { theirs } = this;
    // Taken first, because a job may go on writing.
    const ours = stampOfNode(node);
    const [old, parent] = [this.#agreed.get(path)?.node, dirname(path)];
    if (old && old.kind !== node.kind) await this.#removeOut(path);
    if (parent !== "/" && !this.#agreed.has(parent)) {
      await this.#copyOut(parent, this.ours.stat(parent));
    }
    if (node.kind === "symlink") {
      await theirs.rm(path, { force: true });
      await theirs.symlink(node.target, path);
    } else {
      if (node.kind === "directory") await theirs.mkdir(path, { recursive: true });
      else await theirs.writeFile(path, contentOf(node).slice());
      if (((await theirs.lstat(path)).mode & 0o7777) !== node.mode) {
        await theirs.chmod(path, node.mode);
      }
    }
    this.#agreed.set(path, { theirs: stampOfStat(await theirs.lstat(path)), ours, node });
  }
}
