import type { DirectoryNode, FsNode } from "../../../fs/nodes.ts";
import type { Job } from "./job.ts";

/** A file or directory that a walk has come to. */
export interface Entry {
  /** As it is printed: the operand, then the names below it. */
  path: string;
  name: string;
  node: FsNode;
  /** 1 directly below the operand. */
  depth: number;
}

/** A name's path, where the empty directory is the current one. */
export function childPath(directory: string, name: string): string {
  return directory === "" || directory.endsWith("/") ? directory + name : `${directory}/${name}`;
}

/** The sorted names in any of some directories. */
export function namesIn(...nodes: (FsNode | undefined)[]): string[] {
  const names = nodes.flatMap((node) => node?.kind === "directory" ? [...node.entries.keys()] : []);
  return [...new Set(names)].sort();
}

/** The files below a directory, in name order. What `admits` turns down is not entered. */
export function* filesBelow(
  job: Job,
  root: string,
  { followsLinks, admits }: { followsLinks: boolean; admits(entry: Entry): boolean },
): Generator<Entry> {
  function* below(directory: string, ancestors: DirectoryNode[]): Generator<Entry> {
    const parent = ancestors.at(-1)!;
    for (const name of namesIn(parent)) {
      const path = childPath(directory, name);
      const direct = parent.entries.get(name)!;
      const node = direct.kind === "symlink" && followsLinks ? job.find(path) ?? direct : direct;
      const entry = { path, name, node, depth: ancestors.length };
      job.due(200);
      if ((node.kind === "symlink" && !followsLinks) || !admits(entry)) continue;
      if (node.kind !== "directory") yield entry;
      else if (ancestors.includes(node)) job.warn(`${path}: warning: recursive directory loop`);
      else yield* below(path, [...ancestors, node]);
    }
  }
  yield* below(root, [job.find(root || ".") as DirectoryNode]);
}
