import { notInMemory } from "./backing.ts";
import type { Pages } from "./pages.ts";

interface Inode {
  readonly ino: number;
  /** Permission bits. Commands obey only the execute bit, and {@linkcode isReadOnly}. */
  mode: number;
  /** Milliseconds since the epoch, to the microsecond. */
  mtime: number;
  /** When it came into this workspace. */
  readonly born?: number;
}

/** A regular file. Change it only through the workspace, which keeps the quota. */
export interface FileNode extends Inode {
  readonly kind: "file";
  /** Without `pages`, the content is `buffer[0..size]`. The rest is zeroed room for appends. */
  buffer: Uint8Array;
  /** The content of a file that is in the store, wholly or in part. */
  pages?: Pages;
  size: number;
  /** How many names lead here. */
  links: number;
  /** Rises with every change of content. */
  version: number;
  /** The version at which all of it was last replaced at once. */
  replacedAt?: number;
  /** Set until the content has been loaded. Meanwhile `buffer` and `size` throw. */
  lazy?: { load(): Promise<Uint8Array>; refuse(file: FileNode): never };
}

/** A directory. */
export interface DirectoryNode extends Inode {
  readonly kind: "directory";
  readonly entries: Map<string, FsNode>;
}

/** A symbolic link. */
export interface SymlinkNode extends Inode {
  readonly kind: "symlink";
  readonly target: string;
}

/** Whatever a path can name. */
export type FsNode = FileNode | DirectoryNode | SymlinkNode;

/**
 * What a file has of a range, if possible without a copy. Only a write inside the file changes the
 * view later.
 * @throws {StoreError} When some of it is only in the store.
 */
export function contentOf(file: FileNode, start = 0, length = Infinity): Uint8Array {
  const end = Math.min(file.size, start + length);
  if (!file.pages || end <= start) return file.buffer.subarray(start, end);
  const bytes = file.pages.peek(start, end);
  if (!bytes) throw notInMemory();
  return bytes.subarray(0, end - start);
}

/** An empty file that is in no directory. */
export function namelessFile(): FileNode {
  const inode = { ino: 0, mode: 0o600, mtime: 0, links: 0, version: 0 };
  return { kind: "file", buffer: new Uint8Array(), size: 0, ...inode };
}

/** Whether a node is a file that its owner may read and not write. */
export function isReadOnly(node: FsNode | undefined): boolean {
  return node?.kind === "file" && (node.mode & 0o600) === 0o400;
}

/** When a node last changed. A copy or an unpacked file is new, whatever time it was given. */
export function changeTimeOf({ mtime, born = mtime }: FsNode): number {
  return Math.max(mtime, born);
}
