import { fileTime, instantOf } from "../../fs/clock.ts";
import { type FsNode, isReadOnly } from "../../fs/nodes.ts";
import { checkWritable } from "../../process/files.ts";
import { encodeText } from "../../process/text.ts";
import type { Heap } from "../heap.ts";
import type { HostFunctions } from "../instance.ts";
import type { Descriptors, Device, GuestProcess } from "./descriptors.ts";
import { Errno, withErrno } from "./errno.ts";
import { BLOCK, FORMATS, statusOf } from "./open_file.ts";

const AT_SYMLINK_NOFOLLOW = 0x100;
const AT_REMOVEDIR = 0x200;
const X_OK = 1;
const W_OK = 2;
const UTIME_NOW = 2 ** 30 - 1;
const UTIME_OMIT = 2 ** 30 - 2;
const STEPS_PER_PATH = 400;
/** `struct dirent`: inode, offset, size, type and name. */
const Entry = { size: 280, name: 19, maxName: 255 } as const;

function writeStat(heap: Heap, out: number, node: FsNode | Device): void {
  const { mode, size, mtime, ino, links } = statusOf(node);
  const { seconds, nanoseconds } = instantOf(mtime);
  heap.span(out, 96).fill(0);
  heap.setInt(out, 1);
  heap.setInt(out + 4, mode);
  heap.setInt(out + 8, links);
  heap.setLong(out + 24, size);
  // The size that C and Python choose for their buffers.
  heap.setInt(out + 32, 4 * BLOCK);
  heap.setInt(out + 36, Math.ceil(size / 512));
  for (const time of [out + 40, out + 56, out + 72]) {
    heap.setLong(time, seconds);
    heap.setInt(time + 8, nanoseconds);
  }
  heap.setLong(out + 88, ino);
}

function changeMode(node: FsNode | Device, mode: number): void {
  if (node.kind !== "device") node.mode = mode & 0o7777;
}

/** The system calls on names and directories. */
export function pathCalls(guest: GuestProcess, heap: Heap, files: Descriptors): HostFunctions {
  const { fs, budget, limits } = guest;
  const pathAt = (name: number, directory?: number): string => {
    budget.spend(STEPS_PER_PATH);
    return files.resolve(heap.text(name), directory);
  };
  const nodeAt = (name: number, directory?: number, flags = 0): FsNode | Device =>
    directory !== undefined && directory >= 0 && heap.bytes[name] === 0
      ? files.get(directory).node
      : files.stat(pathAt(name, directory), !(flags & AT_SYMLINK_NOFOLLOW));

  function changeDirectory(path: string): void {
    if (files.stat(path).kind !== "directory") throw new Errno("ENOTDIR");
    files.cwd = fs.realPath(path);
  }

  function remove(path: string, wantsDirectory: boolean): void {
    if ((files.stat(path, false).kind === "directory") !== wantsDirectory) {
      throw new Errno(wantsDirectory ? "ENOTDIR" : "EISDIR");
    }
    if (/\/\.\/*$/.test(path)) throw new Errno("EINVAL");
    fs.remove(path);
  }

  function listDirectory(fd: number, out: number, room: number): number {
    const file = files.get(fd);
    if (file.node.kind !== "directory") throw new Errno("ENOTDIR");
    if (file.position === 0) file.listing = [...file.node.entries.keys()].sort();
    const names = file.listing ?? [];
    let at = out;
    while (file.position < names.length && at + Entry.size <= out + room) {
      const name = names[file.position++];
      const node = file.node.entries.get(name);
      if (!node) continue;
      if (encodeText(name).length > Entry.maxName) throw new Errno("ENAMETOOLONG");
      heap.setLong(at, node.ino);
      heap.setLong(at + 8, file.position);
      heap.view.setUint16(at + 16, Entry.size, true);
      heap.bytes[at + 18] = FORMATS[node.kind] >> 12;
      heap.setText(at + Entry.name, name);
      budget.spend(STEPS_PER_PATH);
      at += Entry.size;
    }
    return at - out;
  }

  function describeFilesystem(_target: number, _size: number, out: number): void {
    const blocks = Math.floor(Math.min(limits.maxWorkspaceBytes, 2 ** 50) / BLOCK);
    const free = blocks - Math.floor(fs.usedBytes / BLOCK);
    heap.span(out, 68).fill(0);
    for (const field of [4, 60]) heap.setInt(out + field, BLOCK);
    [blocks, free, free].forEach((count, i) => heap.setLong(out + 8 + 8 * i, count));
    heap.setInt(out + 56, Entry.maxName);
  }

  return withErrno(-1, {
    __syscall_openat: (directory: number, name: number, flags: number, args: number) =>
      files.open(pathAt(name, directory), flags, args && heap.int(args)),
    __syscall_stat64: (name: number, out: number) => writeStat(heap, out, nodeAt(name)),
    __syscall_lstat64: (name: number, out: number) =>
      writeStat(heap, out, files.stat(pathAt(name), false)),
    __syscall_fstat64: (fd: number, out: number) => writeStat(heap, out, files.get(fd).node),
    __syscall_newfstatat: (directory: number, name: number, out: number, flags: number) =>
      writeStat(heap, out, nodeAt(name, directory, flags)),
    __syscall_statfs64: describeFilesystem,
    __syscall_fstatfs64: describeFilesystem,
    __syscall_faccessat(directory: number, name: number, wanted: number) {
      const node = nodeAt(name, directory);
      if (wanted & W_OK && node.kind === "file" && isReadOnly(node)) throw new Errno("EACCES");
      if (wanted & X_OK && (node.kind === "device" || !(node.mode & 0o111))) {
        throw new Errno("EACCES");
      }
    },
    __syscall_getcwd(out: number, room: number) {
      const path = fs.realPath(files.cwd);
      if (encodeText(path).length >= room) throw new Errno("ERANGE");
      return heap.setText(out, path);
    },
    __syscall_chdir: (name: number) => changeDirectory(pathAt(name)),
    __syscall_fchdir: (fd: number) => changeDirectory(files.get(fd).path),
    __syscall_getdents64: listDirectory,
    __syscall_mkdirat: (directory: number, name: number, mode: number) =>
      fs.mkdir(pathAt(name, directory), { mode: mode & ~guest.umask }),
    __syscall_rmdir: (name: number) => remove(pathAt(name), true),
    __syscall_unlinkat: (directory: number, name: number, flags: number) =>
      remove(pathAt(name, directory), (flags & AT_REMOVEDIR) !== 0),
    __syscall_renameat: (fromDirectory: number, from: number, toDirectory: number, to: number) =>
      fs.rename(pathAt(from, fromDirectory), pathAt(to, toDirectory)),
    __syscall_symlinkat: (target: number, directory: number, name: number) =>
      fs.symlink(heap.text(target), pathAt(name, directory)),
    __syscall_readlinkat(directory: number, name: number, out: number, room: number) {
      const node = nodeAt(name, directory, AT_SYMLINK_NOFOLLOW);
      if (node.kind !== "symlink") throw new Errno("EINVAL");
      const target = encodeText(node.target).subarray(0, room);
      heap.bytes.set(target, out);
      return target.length;
    },
    __syscall_truncate64(name: number, size: bigint) {
      if (size < 0) throw new Errno("EINVAL");
      checkWritable(fs, pathAt(name));
      fs.truncate(fs.open(pathAt(name)), Number(size));
    },
    __syscall_chmod: (name: number, mode: number) => changeMode(nodeAt(name), mode),
    __syscall_fchmod: (fd: number, mode: number) => changeMode(files.get(fd).node, mode),
    __syscall_fchmodat2: (directory: number, name: number, mode: number, flags: number) =>
      changeMode(nodeAt(name, directory, flags), mode),
    // The workspace has one owner.
    __syscall_fchown32: (fd: number) => void files.get(fd),
    __syscall_fchownat: (directory: number, name: number) => void nodeAt(name, directory),
    __syscall_utimensat(directory: number, name: number, times: number, flags: number) {
      const node = name ? nodeAt(name, directory, flags) : files.get(directory).node;
      const nanoseconds = times ? heap.int(times + 24) : UTIME_NOW;
      if (node.kind === "device" || nanoseconds === UTIME_OMIT) return;
      node.mtime = nanoseconds === UTIME_NOW
        ? fs.clock.stamp()
        : fileTime({ seconds: heap.long(times + 16), nanoseconds });
    },
  });
}
