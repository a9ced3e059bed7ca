// What every engine does with an open file, whatever its system calls look like.
import type { FileNode, FsNode } from "../../fs/nodes.ts";
import { FileReader } from "../../fs/reader.ts";
import type { Budget, Waitable } from "../../process/budget.ts";
import { FileSource } from "../../process/file_streams.ts";
import type { ByteSource } from "../../process/sources.ts";
import { awaitStore, keepPace } from "../../process/stored_files.ts";
import { encodeText } from "../../process/text.ts";
import { type Device, type GuestProcess, Open, type OpenFile } from "./descriptors.ts";
import { Errno } from "./errno.ts";

/** What `stat` tells. */
export interface Status {
  /** The format and the permissions. */
  mode: number;
  size: number;
  mtime: number;
  ino: number;
  links: number;
}

/** The bits of a mode that tell the kinds of file apart. */
export const FORMATS = { device: 0o010000, directory: 0o040000, file: 0o100000, symlink: 0o120000 };

/** The size of a directory, and of the filesystem's blocks. */
export const BLOCK = 4096;

export function statusOf(node: FsNode | Device): Status {
  if (node.kind === "device") {
    const size = node.source?.size;
    const mode = FORMATS[size === undefined ? "device" : "file"] | 0o666;
    return { mode, size: size ?? 0, mtime: 0, ino: 0, links: 1 };
  }
  const { kind, mtime, ino } = node;
  const status = { mode: FORMATS[kind] | node.mode, size: BLOCK, mtime, ino, links: 1 };
  if (kind === "symlink") return { ...status, size: encodeText(node.target).length };
  return kind === "file" ? { ...status, size: node.size, links: node.links } : status;
}

/** The workspace's file behind a descriptor. */
export function regular({ node, stage }: OpenFile): FileNode {
  if (node.kind === "file") return stage?.view(node) ?? node;
  throw new Errno(node.kind === "directory" ? "EISDIR" : "ESPIPE");
}

/** Moves a file's position, and gives it. `whence` is that of `lseek(2)`. */
export function seek(file: OpenFile, offset: number, whence: number): number {
  const input = file.node.kind === "device" ? file.node.source : undefined;
  const end = input?.size ?? (file.node.kind === "directory" ? 0 : regular(file).size);
  const cursor = input ?? file;
  const position = [0, cursor.position, end][whence] + offset;
  if (!(position >= 0)) throw new Errno("EINVAL");
  return cursor.position = position;
}

/** A read has to wait. It is no `Error`, because it is frequent and needs no stack. */
export class WouldBlock {
  /** `storedBytes` is how much must come from the store. For a pipe it is 0. */
  constructor(readonly source: Waitable, readonly storedBytes = 0) {}
}

function readStream(source: ByteSource | undefined, max: number): Uint8Array {
  if (!source) throw new Errno("EBADF");
  const { position } = source;
  const bytes = source instanceof FileSource ? source.take(max, max) : source.take(max);
  if (bytes) return bytes;
  if (!(source instanceof FileSource)) throw new WouldBlock(source);
  const wait = (budget: Budget) => source.wait(budget, max, position);
  throw new WouldBlock({ wait }, Math.min(max, (source.size ?? position) - position));
}

function readFile(file: OpenFile, max: number): Uint8Array {
  const [node, { position }] = [regular(file), file];
  const reader = file.reader ??= new FileReader();
  const bytes = reader.take(node, position, max);
  if (bytes) return bytes;
  const wait = (budget: Budget) => awaitStore(budget, reader.load(node, position, max));
  throw new WouldBlock({ wait }, Math.min(max, node.size - position));
}

/**
 * Takes up to `max` bytes, and from a file fewer only at its end. With `at`, the file's position
 * neither counts nor moves.
 * @throws {WouldBlock} When they are not at hand yet.
 */
export function read(file: OpenFile, max: number, at?: number): Uint8Array {
  const { node } = file;
  if ((file.flags & Open.access) === Open.writeOnly) throw new Errno("EBADF");
  if (at !== undefined) {
    const position = seek(file, 0, 1);
    seek(file, at, 0);
    try {
      return read(file, max);
    } finally {
      seek(file, position, 0);
    }
  }
  const bytes = node.kind === "device" ? readStream(node.source, max) : readFile(file, max);
  file.position += bytes.length;
  return bytes;
}

/** Writes all the bytes. With `at`, the file's position neither counts nor moves. */
export function write(guest: GuestProcess, file: OpenFile, bytes: Uint8Array, at?: number): void {
  const { node, flags } = file;
  if ((flags & Open.access) === Open.readOnly) throw new Errno("EBADF");
  if (node.kind === "device" && at === undefined) {
    if (!node.write) throw new Errno("EBADF");
    return node.write(bytes);
  }
  const start = flags & Open.append ? regular(file).size : at ?? file.position;
  guest.fs.write(regular(file), bytes, start);
  keepPace(guest);
  if (at === undefined) file.position = start + bytes.length;
}
