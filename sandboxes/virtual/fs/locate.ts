import { FsError } from "./errors.ts";
import type { DirectoryNode, FsNode } from "./nodes.ts";

const MAX_LINKS = 40;
const MAX_NAME = 255;
const MAX_PATH = 4096;

/** Where a path leads. */
export interface Place {
  /** The directory that holds, or would hold, `name`. */
  parent: DirectoryNode;
  /** Empty for the root. */
  name: string;
  node: FsNode | undefined;
  /** The path without links, `.` or `..`. */
  path: string;
}

const NOWHERE: DirectoryNode = { kind: "directory", entries: new Map(), ino: 0, mode: 0, mtime: 0 };

/** The quick way for most paths: those with no link, no dots and no spare slash. */
function locatePlain(root: DirectoryNode, path: string): Place | undefined {
  for (let parent = root, start = 1;;) {
    const end = path.indexOf("/", start);
    const name = path.slice(start, end < 0 ? path.length : end);
    if (name === "" || name === "." || name === ".." || name.length > MAX_NAME) return undefined;
    const node = parent.entries.get(name);
    if (end < 0 && node?.kind !== "symlink") return { parent, name, node, path };
    if (node?.kind !== "directory") return undefined;
    parent = node;
    start = end + 1;
  }
}

/**
 * Walks an absolute path as the kernel does. Only its last name may be missing, unless `lenient`
 * is set, and then only the result's `path` means anything.
 */
export function locate(root: DirectoryNode, path: string, follow: boolean, lenient = false): Place {
  if (path === "") throw new FsError("ENOENT", path);
  if (path.includes("\0")) throw new FsError("EINVAL", path);
  if (path.length > MAX_PATH) throw new FsError("ENAMETOOLONG", path);
  const plain = path[0] === "/" && locatePlain(root, path);
  if (plain) return plain;
  const pending = path.split("/").filter(Boolean).reverse();
  const directories = [root];
  const names: string[] = [];
  const wantsDirectory = path.endsWith("/");
  let links = 0;

  for (let name = pending.pop(); name !== undefined; name = pending.pop()) {
    if (name === ".") continue;
    if (name === "..") {
      if (names.pop() !== undefined) directories.pop();
      continue;
    }
    if (name.length > MAX_NAME) throw new FsError("ENAMETOOLONG", path);
    const parent = directories[names.length];
    const node = parent.entries.get(name);
    const last = pending.length === 0;
    if (node?.kind === "symlink" && (follow || !last || wantsDirectory)) {
      if (++links > MAX_LINKS) throw new FsError("ELOOP", path);
      if (node.target.startsWith("/")) {
        names.length = 0;
        directories.length = 1;
      }
      pending.push(...node.target.split("/").filter(Boolean).reverse());
    } else if (node?.kind === "directory" || lenient) {
      directories.push(node?.kind === "directory" ? node : NOWHERE);
      names.push(name);
    } else if (last && !(node && wantsDirectory)) {
      return { parent, name, node, path: `/${[...names, name].join("/")}` };
    } else {
      throw new FsError(node ? "ENOTDIR" : "ENOENT", path);
    }
  }
  return {
    parent: directories.at(-2) ?? root,
    name: names.at(-1) ?? "",
    node: directories.at(-1),
    path: `/${names.join("/")}`,
  };
}
