// What tar and zip archives have in common.
import { dirname, isInside } from "../../../../../src/core/paths.ts";
import { contentOf, type FsNode } from "../../../fs/nodes.ts";
import { decodeText, encodeText } from "../../../process/text.ts";
import type { Task } from "../tool.ts";

/** Whose a tar member is. A name may be empty. */
export interface Owner {
  uid: number;
  gid: number;
  user: string;
  group: string;
}

/** A file, directory or link in an archive. */
export interface Member {
  /** A directory's ends in a slash. */
  name: string;
  kind: FsNode["kind"];
  mode: number;
  mtime: number;
  size: number;
  owner?: Owner;
  /** A file's content, or a link's target. */
  read(): Uint8Array;
}

export function memberOf(path: string, node: FsNode): Member {
  const { kind, mode, mtime } = node;
  const bytes = kind === "file"
    ? contentOf(node)
    : encodeText(kind === "symlink" ? node.target : "");
  const name = path.replace(/^(\/|\.\.\/)+|\/+$/g, "") + (kind === "directory" ? "/" : "");
  return { name, kind, mode, mtime, size: bytes.length, read: () => bytes };
}

/** Writes a member as `name` below `directory`. Neither `..` nor a link leads it elsewhere. */
export function extract(task: Task, member: Member, directory: string, name: string): void {
  const { fs } = task;
  const root = fs.realPath(task.path(directory));
  const path = `${root}/${name}`.replace(/\/+$/, "");
  const parent = fs.canonicalPath(member.kind === "directory" ? path : dirname(path));
  if (name.split("/").includes("..") || !isInside(parent, root)) {
    return task.fail(`${member.name}: not extracted, because it would leave the directory`, 2);
  }
  const bytes = member.read();
  fs.mkdir(parent, { recursive: true });
  if (member.kind !== "directory") {
    const old = fs.find(path, false);
    if (old && (old.kind !== "file" || member.kind !== "file")) fs.remove(path);
    if (member.kind === "symlink") return fs.symlink(decodeText(bytes), path);
    fs.writeFile(path, bytes);
  }
  Object.assign(fs.stat(path), { mode: member.mode & 0o777, mtime: member.mtime });
  if (member.kind === "directory") task.keepTime(path);
}
