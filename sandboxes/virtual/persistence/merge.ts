// Puts one writer's changes on top of another's, when both started from the same save.
import { equalBytes } from "../../../src/core/bytes.ts";
import { dirname, extname } from "../../../src/core/paths.ts";
import type { FileNode, FsNode } from "../fs/nodes.ts";
import { PAGE_BYTES, pieceOf } from "../fs/pages.ts";
import { readRange } from "../fs/reader.ts";
import type { Workspace } from "../fs/workspace.ts";
import { randomName } from "./format.ts";
import type { Snapshot } from "./snapshot.ts";

/** For each path, a text that changes when what is there does. */
export type Versions = Map<string, string>;

/**
 * A path that two writers changed at once.
 * @internal
 */
export interface Conflict {
  /** It now holds the version that was saved last. */
  path: string;
  /** Where the other version is. */
  keptAs: string;
}

/** `stored` tells the content of the files that were loaded, so that none has to be read. */
export function versionsOf(fs: Workspace, stored?: Snapshot<unknown>["files"]): Versions {
  const versionOf = (node: FsNode): string => {
    if (node.kind === "directory") return node.kind;
    if (node.kind === "symlink") return `-> ${node.target}`;
    const saved = stored?.get(node);
    const content = saved?.version === node.version
      ? saved.content.map(({ sha256 }) => sha256).join()
      : `new ${node.ino}.${node.version}`;
    return `${node.mode} ${content}`;
  };
  return new Map(Array.from(fs.walk(), ([path, node]) => [path, versionOf(node)]));
}

/** The paths that are new or changed, parents first, and then those that are gone, parents last. */
export function changedPaths(before: Versions, after: Versions): string[] {
  return [
    ...[...after.keys()].filter((path) => before.get(path) !== after.get(path)),
    ...[...before.keys()].filter((path) => !after.has(path)).reverse(),
  ];
}

async function hasSameContent(a: FileNode, b: FileNode): Promise<boolean> {
  if (a.size !== b.size) return false;
  const [ours, theirs] = [a, b].map(({ pages }) =>
    pages?.list.map((page) => pieceOf(page)?.sha256)
  );
  if (ours?.every((hash, i) => hash && hash === theirs?.[i])) return true;
  for (let at = 0; at < a.size; at += PAGE_BYTES) {
    const [one, other] = await Promise.all([a, b].map((file) => readRange(file, at, PAGE_BYTES)));
    if (!equalBytes(one, other)) return false;
  }
  return true;
}

function isAlike(a: FsNode, b: FsNode): boolean | Promise<boolean> {
  if (a.kind === "file") return b.kind === "file" && hasSameContent(a, b);
  return a.kind === "symlink" ? b.kind === "symlink" && a.target === b.target : a.kind === b.kind;
}

/** One writer's workspace. */
export interface Side {
  fs: Workspace;
  versions: Versions;
}

/** Makes our changes in their workspace. Whatever they wrote stays, if need be under a new name. */
export async function mergeInto(theirs: Side, ours: Side, base: Versions): Promise<Conflict[]> {
  const { fs } = theirs;
  const conflicts: Conflict[] = [];
  const isUntouched = (path: string): boolean => {
    const isFilled = fs.stat(path, false).kind === "directory" && fs.readDir(path).length > 0;
    return !isFilled && theirs.versions.get(path) === base.get(path);
  };
  async function place(path: string): Promise<void> {
    if (path === "/") return;
    const node = ours.fs.stat(path, false);
    // They may have removed the directory, or put a file in its place.
    await place(dirname(path));
    const old = fs.find(path, false);
    if (old && await isAlike(old, node)) return void (old.mode = node.mode);
    if (old && isUntouched(path)) fs.remove(path);
    else if (old) {
      const extension = extname(path);
      const stem = path.slice(0, path.length - extension.length);
      const keptAs = `${stem}.other-${randomName().slice(-6)}${extension}`;
      fs.rename(path, keptAs);
      conflicts.push({ path, keptAs });
    }
    if (node.kind === "directory") fs.mkdir(path);
    else if (node.kind === "symlink") fs.symlink(node.target, path);
    else fs.copyFile(node, path);
    Object.assign(fs.stat(path, false), { mode: node.mode, mtime: node.mtime });
  }

  const changed = changedPaths(base, ours.versions);
  for (const path of changed.filter((path) => !ours.versions.has(path))) {
    if (theirs.versions.has(path) && isUntouched(path)) fs.remove(path);
  }
  for (const path of changed.filter((path) => ours.versions.has(path))) await place(path);
  return conflicts;
}
