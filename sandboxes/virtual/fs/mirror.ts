// Programs need files without waiting, so an application's own filesystem is copied in and back.
import type { FsStat, IFileSystem } from "just-bash";
import { join } from "../../../src/core/paths.ts";
import { contentOf, type FsNode } from "./nodes.ts";
import type { Workspace } from "./workspace.ts";

/** What one side looked like when the two last agreed. */
interface Agreement {
  theirs: string;
  ours: string;
  kind: FsNode["kind"];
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
  }

  /** Writes the workspace's changes back. When that fails, the next pull starts afresh. */
  async push(): Promise<void> {
    try {
      await this.#writeBack();
    } catch (error) {
      this.#agreed.clear();
      this.ours.clear();
      throw error;
    }
  }

  async #writeBack(): Promise<void> {
    const nodes = new Map(this.ours.walk());
    for (const [path, { kind }] of [...this.#agreed].reverse()) {
      if (nodes.get(path)?.kind === kind) continue;
      await this.theirs.rm(path, { recursive: true, force: true });
      this.#agreed.delete(path);
    }
    for (const [path, node] of nodes) {
      if (node.kind === "directory" && node.entries.size === 0 && this.standing.includes(path)) {
        continue;
      }
      if (this.#agreed.get(path)?.ours !== stampOfNode(node)) await this.#copyOut(path, node);
    }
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
    this.#agree(path, node, stat);
  }

  async #copyOut(path: string, node: FsNode): Promise<void> {
    const { theirs } = this;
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
    this.#agree(path, node, await theirs.lstat(path));
  }

  #agree(path: string, node: FsNode, stat: FsStat): void {
    this.#agreed.set(path, { theirs: stampOfStat(stat), ours: stampOfNode(node), kind: node.kind });
  }
}
