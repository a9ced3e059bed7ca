// What tar and zip archives have in common.
import { dirname, isInside } from "../../../../src/core/paths.ts";
import { type Context, copyFile, loadNode, openInput, type Visit } from "../../command/mod.ts";
import type { FsNode } from "../../fs/nodes.ts";
import { keepTime } from "../files/times.ts";
import { writeAll } from "./deflate.ts";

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
  /** Where a symbolic link leads, or the earlier member that a file is a hard link to. */
  target?: string;
  /** A file's content. In a tar archive, it can be read only until the next member is. */
  content(): AsyncIterable<Uint8Array>;
}

export async function memberOf(ctx: Context, { path, node }: Visit, as: string): Promise<Member> {
  await loadNode(ctx.process, node);
  const { kind, mode, mtime } = node;
  const input = openInput(ctx.process, kind === "file" ? ctx.path(path) : "/dev/null");
  const name = as.replace(/^(\/|\.\.\/)+|\/+$/g, "") + (kind === "directory" ? "/" : "");
  const target = kind === "symlink" ? node.target : undefined;
  return { name, kind, mode, mtime, target, size: input.remaining ?? 0, content: () => input };
}

/** Writes a member as `name` below `directory`. Neither `..` nor a link leads it elsewhere. */
export async function extract(
  ctx: Context,
  member: Member,
  directory: string,
  name: string,
): Promise<void> {
  const { fs } = ctx;
  const root = fs.realPath(ctx.path(directory));
  const path = `${root}/${name}`.replace(/\/+$/, "");
  const parent = fs.canonicalPath(member.kind === "directory" ? path : dirname(path));
  if (name.split("/").includes("..") || !isInside(parent, root)) {
    return ctx.fail(`${member.name}: not extracted, because it would leave the directory`, 2);
  }
  fs.mkdir(parent, { recursive: true });
  if (member.kind !== "directory") {
    const old = fs.find(path, false);
    if (old && (old.kind !== "file" || member.kind !== "file")) fs.remove(path);
    const { target } = member;
    if (member.kind === "symlink") return fs.symlink(target!, path);
    if (target === undefined) {
      await ctx.printTo(path, () => writeAll(ctx, member.content()), { force: true });
    } else {
      const original = fs.realPath(`${root}/${target}`);
      if (!isInside(original, root)) {
        return ctx.fail(`${member.name}: its hard link leads outside`, 2);
      }
      await copyFile(ctx.process, fs.open(original), path, { force: true });
    }
  }
  Object.assign(fs.stat(path), { mode: member.mode & 0o777, mtime: member.mtime });
  if (member.kind === "directory") keepTime(ctx, path);
}
