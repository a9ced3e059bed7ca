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
  /** The content is `buffer[0..size]`. The rest is zeroed room for appends. */
  buffer: Uint8Array;
  size: number;
  /** How many names lead here. */
  links: number;
  /** Rises with every change of content. */
  version: number;
  /** The version at which all of it was last replaced at once. */
  replacedAt?: number;
  /** Set until the content has been loaded. Meanwhile `buffer` and `size` throw. */
  lazy?: { load(): Promise<Uint8Array>; refuse(): never };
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

/** A file's content without a copy. Only a write inside the file changes the view later. */
export function contentOf(file: FileNode): Uint8Array {
  return file.buffer.subarray(0, file.size);
}

/** Whether a node is a file that its owner may read and not write. */
export function isReadOnly(node: FsNode | undefined): boolean {
  return node?.kind === "file" && (node.mode & 0o600) === 0o400;
}

/** When a node last changed. A copy or an unpacked file is new, whatever time it was given. */
export function changeTimeOf({ mtime, born = mtime }: FsNode): number {
  return Math.max(mtime, born);
}
