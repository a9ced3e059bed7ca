import type { Heap } from "../heap.ts";
import type { HostFunctions } from "../instance.ts";
import { type Descriptors, type GuestProcess, Open, type OpenFile } from "./descriptors.ts";
import { Errno, withErrno } from "./errno.ts";
import { read, regular, seek, WouldBlock, write } from "./open_file.ts";
import { type Waiting, waitingRead } from "./pipes.ts";

const STEPS_PER_CALL = 100;
const BYTES_PER_STEP = 16;
const Control = { duplicate: 0, getFlags: 3, setFlags: 4, duplicateForExec: 1030 } as const;
/** `POLLIN | POLLOUT`. */
const READ_OR_WRITE = 5;
const WASI_TYPES = { device: 0, directory: 3, file: 4, symlink: 7 } as const;

/** Moves bytes between a file and a buffer, and gives how many. */
type Move = (file: OpenFile, buffer: Uint8Array, position?: number) => number;

/** The system calls on open descriptors. */
export function streamCalls(
  guest: GuestProcess,
  heap: Heap,
  files: Descriptors,
  { waiting, sharesInput }: { waiting?: Waiting; sharesInput?: boolean },
): HostFunctions {
  const fill: Move = (file, buffer, position) => {
    let bytes = read(file, buffer.length, position);
    const source = sharesInput && file.node.kind === "device" ? file.node.source : undefined;
    if (source?.size !== undefined) {
      const end = bytes.indexOf(0x0a) + 1 || bytes.length;
      source.unread(bytes.subarray(end));
      bytes = bytes.subarray(0, end);
    }
    buffer.set(bytes);
    return bytes.length;
  };
  const drain: Move = (file, buffer, position) => {
    write(guest, file, buffer, position);
    return buffer.length;
  };

  /** Moves bytes for each of a list of buffers, and stores how many. */
  function transfer(
    move: Move,
    fd: number,
    list: number,
    count: number,
    out: number,
    start?: bigint,
  ): void {
    const file = files.get(fd);
    let total = 0;
    for (let at = list; at < list + 8 * count; at += 8) {
      const buffer = heap.span(heap.int(at), heap.int(at + 4));
      const position = start === undefined ? undefined : Number(start) + total;
      let moved = 0;
      try {
        moved = buffer.length && move(file, buffer, position);
      } catch (error) {
        if (total === 0 || !(error instanceof WouldBlock)) throw error;
      }
      total += moved;
      if (moved < buffer.length) break;
    }
    guest.budget.spend(STEPS_PER_CALL + Math.floor(total / BYTES_PER_STEP));
    heap.setInt(out, total);
  }

  return {
    ...withErrno(1, {
      fd_read: waitingRead(
        guest,
        waiting,
        (fd: number, list: number, count: number, out: number) =>
          transfer(fill, fd, list, count, out),
      ),
      fd_write: (fd: number, list: number, count: number, out: number) =>
        transfer(drain, fd, list, count, out),
      fd_pread: waitingRead(
        guest,
        waiting,
        (fd: number, list: number, count: number, position: bigint, out: number) =>
          transfer(fill, fd, list, count, out, position),
      ),
      fd_pwrite: (fd: number, list: number, count: number, position: bigint, out: number) =>
        transfer(drain, fd, list, count, out, position),
      fd_seek: (fd: number, offset: bigint, whence: number, out: number) =>
        heap.setLong(out, seek(files.get(fd), Number(offset), whence)),
      fd_close: (fd: number) => files.close(fd),
      fd_sync: (fd: number) => void files.get(fd),
      fd_fdstat_get(fd: number, out: number) {
        heap.span(out, 24).fill(0)[0] = WASI_TYPES[files.get(fd).node.kind];
      },
    }),
    ...withErrno(-1, {
      __syscall_fcntl64(fd: number, command: number, args: number) {
        const file = files.get(fd);
        if (command === Control.duplicate || command === Control.duplicateForExec) {
          return files.add(file, heap.int(args));
        }
        if (command === Control.setFlags) {
          file.flags = file.flags & Open.access | heap.int(args) & ~Open.access;
        }
        // With one process and no exec, locks and close-on-exec have nothing to do.
        return command === Control.getFlags ? file.flags : 0;
      },
      __syscall_ioctl(fd: number) {
        files.get(fd);
        throw new Errno("ENOTTY");
      },
      // Every descriptor counts as ready. A read that finds nothing waits by itself.
      __syscall_poll(list: number, count: number) {
        for (let at = list; at < list + 8 * count; at += 8) {
          files.get(heap.int(at));
          heap.view.setInt16(at + 6, heap.view.getInt16(at + 4, true) & READ_OR_WRITE, true);
        }
        return count;
      },
      __syscall_dup3: (fd: number, target: number) => files.set(target, files.get(fd)),
      __syscall_fdatasync: (fd: number) => void files.get(fd),
      __syscall_fadvise64: (fd: number) => void files.get(fd),
      __syscall_ftruncate64(fd: number, size: bigint) {
        const file = files.get(fd);
        if (size < 0 || (file.flags & Open.access) === Open.readOnly) throw new Errno("EINVAL");
        guest.fs.truncate(regular(file), Number(size));
      },
    }),
  };
}
