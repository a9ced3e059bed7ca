import { FsError } from "./errors.ts";
import type { FsNode } from "./nodes.ts";
import type { Workspace } from "./workspace.ts";

/** A node that a walk has come to. */
export interface Visit {
  /** As it is printed: the root as it was given, then the names below it. */
  path: string;
  name: string;
  node: FsNode;
  depth: number;
  /** Set it to leave out what is below a directory. */
  pruned?: boolean;
}

export interface WalkOptions {
  /** What a relative root is relative to. */
  cwd?: string;
  /** Links are followed down to this depth. */
  followDepth?: number;
  maxDepth?: number;
  /** Whether a directory comes after what is in it. */
  childrenFirst?: boolean;
  /** Is told of a link that leads back to a directory above it, which is then left out. */
  onLoop?(path: string): void;
}

/** A name's path, where the empty directory is the current one. */
export function childPath(directory: string, name: string): string {
  return directory === "" || directory.endsWith("/") ? directory + name : `${directory}/${name}`;
}

/** A root and all below it, in name order. What is removed meanwhile is left out. */
export function walk(fs: Workspace, root = "/", options: WalkOptions = {}): Generator<Visit> {
  const { cwd = "/", followDepth = -1, maxDepth = Infinity, childrenFirst, onLoop } = options;
  const absolute = (path: string): string => path[0] === "/" ? path : `${cwd}/${path}`;
  const ancestors: FsNode[] = [];

  function isThere(path: string, depth: number): boolean {
    try {
      return Boolean(fs.stat(absolute(path), depth <= followDepth));
    } catch (error) {
      if (error instanceof FsError && /^ENO(ENT|TDIR)$/.test(error.code)) return false;
      throw error;
    }
  }

  function* visit(path: string, name: string, direct: FsNode): Generator<Visit> {
    const depth = ancestors.length;
    const follows = direct.kind === "symlink" && depth <= followDepth;
    const node = follows && fs.find(absolute(path)) || direct;
    if (ancestors.includes(node)) return onLoop?.(path);
    const here: Visit = { path, name, node, depth };
    if (!childrenFirst) yield here;
    if (node.kind === "directory" && depth < maxDepth && !here.pruned && isThere(path, depth)) {
      ancestors.push(node);
      for (const name of [...node.entries.keys()].sort()) {
        const child = node.entries.get(name);
        if (child) yield* visit(childPath(path, name), name, child);
      }
      ancestors.pop();
    }
    if (childrenFirst) yield here;
  }

  return visit(root, root, fs.stat(absolute(root), false));
}
