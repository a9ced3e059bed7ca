import type { FsNode } from "../../fs/nodes.ts";
import { descriptorNumber, deviceBytes, isEndlessDevice } from "../../process/devices.ts";
import type { Process } from "../../process/process.ts";
import type { Input, Output } from "../../process/streams.ts";
import { Errno } from "./errno.ts";

/** A stream, such as standard output or `/dev/null`. */
export interface Device {
  readonly kind: "device";
  /** Set after `< file`. It has a size, and its own position. */
  readonly redirected?: Input;
  read?(max: number): Uint8Array;
  /** `bytes` is a view of the guest's memory. */
  write?(bytes: Uint8Array): void;
}

/** What a descriptor refers to. Duplicates share it. */
export interface OpenFile {
  readonly node: FsNode | Device;
  readonly path: string;
  flags: number;
  /** In bytes, or in a directory's entries. */
  position: number;
  /** A directory's names, as they were when the listing began. */
  listing?: string[];
}

/** What a C program sees of its process. */
export type GuestProcess = Pick<
  Process,
  | "env"
  | "cwd"
  | "umask"
  | "fs"
  | "stdin"
  | "stdout"
  | "stderr"
  | "descriptor"
  | "budget"
  | "limits"
  | "memory"
>;

/** The flags of `open(2)`. */
export const Open = {
  access: 3,
  readOnly: 0,
  writeOnly: 1,
  readWrite: 2,
  create: 0o100,
  exclusive: 0o200,
  truncate: 0o1000,
  append: 0o2000,
  directory: 0o200000,
  noFollow: 0o400000,
} as const;

const AT_FDCWD = -100;
const MAX_DESCRIPTORS = 1 << 14;

/** Fills an array of any length with random bytes. */
export function fillRandom(bytes: Uint8Array): Uint8Array {
  bytes.set(deviceBytes("/dev/urandom", bytes.length));
  return bytes;
}

function streamDevice({ input, output }: { input?: Input; output?: Output }): Device {
  return {
    kind: "device",
    redirected: input?.isFile ? input : undefined,
    read: input && ((max) => input.read(max)),
    write: output && ((bytes) => output.write(bytes)),
  };
}

/** A process's open files and working directory. */
export class Descriptors {
  cwd: string;
  readonly #guest: GuestProcess;
  readonly #mounts: Readonly<Record<string, FsNode | Device>>;
  readonly #open: (OpenFile | undefined)[];

  /** `mounts` are read-only files and devices that lie outside the workspace. */
  constructor(guest: GuestProcess, mounts: Readonly<Record<string, FsNode | Device>>) {
    this.#guest = guest;
    this.#mounts = mounts;
    this.cwd = guest.cwd;
    this.#open = [{ input: guest.stdin }, { output: guest.stdout }, { output: guest.stderr }]
      .map((streams, fd) => ({
        node: streamDevice(streams),
        path: `/dev/fd/${fd}`,
        flags: streams.input ? Open.readOnly : Open.writeOnly,
        position: 0,
      }));
  }

  get(fd: number): OpenFile {
    const file = this.#open[fd];
    if (!file) throw new Errno("EBADF");
    return file;
  }

  /** Gives a file the first free descriptor from `lowest` on. */
  add(file: OpenFile, lowest = 0): number {
    let fd = lowest;
    while (this.#open[fd]) fd++;
    return this.set(fd, file);
  }

  set(fd: number, file: OpenFile): number {
    if (fd < 0 || fd >= MAX_DESCRIPTORS) throw new Errno("EMFILE");
    this.#open[fd] = file;
    return fd;
  }

  close(fd: number): void {
    this.get(fd);
    this.#open[fd] = undefined;
  }

  /** Makes a path absolute, from the working directory or from an open one. */
  resolve(path: string, directory = AT_FDCWD): string {
    if (path === "" || path.startsWith("/")) return path;
    return `${directory === AT_FDCWD ? this.cwd : this.get(directory).path}/${path}`;
  }

  stat(path: string, follow = true): FsNode | Device {
    return this.#special(path) ?? this.#guest.fs.stat(path, follow);
  }

  open(path: string, flags: number, mode: number): number {
    const { fs } = this.#guest;
    const special = this.#special(path);
    const writes = (flags & Open.access) !== Open.readOnly;
    if (special?.kind === "file" && writes) throw new Errno("EACCES");
    if (flags & Open.noFollow && fs.find(path, false)?.kind === "symlink") throw new Errno("ELOOP");
    const mayBeDirectory = flags & Open.directory || !(writes || flags & Open.create);
    const node = special ?? (mayBeDirectory ? fs.stat(path) : fs.open(path, {
      create: (flags & Open.create) !== 0,
      exclusive: (flags & Open.exclusive) !== 0,
      truncate: (flags & Open.truncate) !== 0,
      mode: mode & ~this.#guest.umask,
    }));
    if (flags & Open.directory && node.kind !== "directory") throw new Errno("ENOTDIR");
    if (node.kind === "directory" && writes) throw new Errno("EISDIR");
    const realPath = node.kind === "directory" ? fs.realPath(path) : path;
    return this.add({ node, path: realPath, flags, position: 0 });
  }

  #special(path: string): FsNode | Device | undefined {
    if (!path.startsWith("/dev/")) return this.#mounts[path];
    if (path === "/dev/null") return { kind: "device", read: () => new Uint8Array(), write() {} };
    if (isEndlessDevice(path)) return { kind: "device", read: (max) => deviceBytes(path, max) };
    const fd = descriptorNumber(path);
    const streams = fd === undefined || this.#guest.fs.find(path)
      ? undefined
      : this.#guest.descriptor(fd);
    return streams && streamDevice({ ...streams, input: streams.input?.reopen() });
  }
}
