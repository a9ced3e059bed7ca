import { resolve } from "../../../../src/core/paths.ts";
import type { FsNode } from "../../fs/nodes.ts";
import type { FileReader } from "../../fs/reader.ts";
import { checkWritable, streamsOf } from "../../process/files.ts";
import type { Output } from "../../process/output.ts";
import type { Process } from "../../process/process.ts";
import type { ByteSource } from "../../process/sources.ts";
import type { Stage } from "../../process/stage.ts";
import { Errno } from "./errno.ts";

/** A stream, such as standard output or `/dev/null`. */
export interface Device {
  readonly kind: "device";
  /** One that has a size, as after `< file`, looks like a file. */
  readonly source?: ByteSource;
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
  /** For a file that is only read: the stage whose view of it counts. */
  readonly stage?: Stage;
  reader?: FileReader;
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
  | "stage"
  | "onExit"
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

function streamDevice({ source, output }: { source?: ByteSource; output?: Output }): Device {
  return { kind: "device", source, write: output && ((bytes) => output.write(bytes)) };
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
    this.#open = [{ source: guest.stdin.source }, { output: guest.stdout }, {
      output: guest.stderr,
    }]
      .map((streams, fd) => ({
        node: streamDevice(streams),
        path: `/dev/fd/${fd}`,
        flags: streams.source ? Open.readOnly : Open.writeOnly,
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
    const { fs, stage } = this.#guest;
    const special = this.#special(path);
    const writes = (flags & Open.access) !== Open.readOnly;
    if (special?.kind === "file" && writes) throw new Errno("EACCES");
    if (flags & Open.noFollow && fs.find(path, false)?.kind === "symlink") throw new Errno("ELOOP");
    if (!special && !(flags & Open.exclusive) && (writes || flags & Open.truncate)) {
      checkWritable(fs, path);
    }
    const mayBeDirectory = flags & Open.directory || !(writes || flags & Open.create);
    const node = special ?? (mayBeDirectory ? fs.stat(path) : fs.open(path, {
      create: (flags & Open.create) !== 0,
      exclusive: (flags & Open.exclusive) !== 0,
      mode: mode & ~this.#guest.umask,
    }));
    if (flags & Open.directory && node.kind !== "directory") throw new Errno("ENOTDIR");
    if (node.kind === "directory" && writes) throw new Errno("EISDIR");
    if (node.kind === "file" && !(flags & Open.truncate)) {
      // Once it is open, no call on the descriptor has to wait for it to load.
      const seen = writes ? node : stage.view(node);
      seen.lazy?.refuse(seen);
    }
    if (node.kind === "file" && !special && (writes || flags & Open.truncate)) {
      this.#guest.onExit(stage.beginWrite(node));
      if (flags & Open.truncate) fs.open(path, { truncate: true });
    }
    const realPath = node.kind === "directory" && !special ? fs.realPath(path) : path;
    return this.add({
      node,
      path: realPath,
      flags,
      position: 0,
      stage: writes ? undefined : stage,
    });
  }

  #special(path: string): FsNode | Device | undefined {
    // A package finds its own files by paths like `dirname(__file__)/../data/`.
    if (path.startsWith("/usr/lib/")) return this.#mounts[resolve(path)];
    if (!path.startsWith("/dev/")) return this.#mounts[path];
    const streams = streamsOf(this.#guest, path);
    return streams && streamDevice({ ...streams, source: streams.source?.reopen() });
  }
}
