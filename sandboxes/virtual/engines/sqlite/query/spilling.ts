// What SQLite cannot keep in memory while it sorts, groups or indexes goes into the workspace.
import { CommandError, type Process } from "../../../process/process.ts";
import type { HostFunctions } from "../../../wasm/instance.ts";
import { NOT_FOUND, OK, SHORT_READ } from "../binding/api.ts";
import type { Library } from "../binding/library.ts";
import { TempFile } from "./temp_file.ts";

/** The flag with which SQLite opens a sort's files. Any other file holds B-trees. */
const SORTER = 0x1000;
/** B-trees may fetch so many bytes from the store, and past that so many times what they use. */
const WASTE = { bytes: 2 ** 31, ratio: 16 };

const TOO_SCATTERED = "this query looks up rows all over a table that is larger than memory. " +
  "Sorting has no such limit, so write DISTINCT or UNION as GROUP BY, and count(distinct x) as " +
  "SELECT count(*) FROM (SELECT x ... GROUP BY x). For a join or IN, first filter or group the " +
  "smaller side into a file of its own";

/** The pragmas that bound SQLite's memory. A sort spills at the size of the main cache. */
export function memorySettings({ fs }: Process): string[] {
  const { maxMemoryBytes } = fs.ledger.limits;
  // A store is slow to reach, whereas without one a spill only moves bytes within memory.
  const heap = fs.spills ? Math.floor(0.3 * Math.min(maxMemoryBytes, 2 ** 30)) : 12 << 20;
  const run = fs.spills ? Math.min(heap / 3, 16 << 20) : 4 << 20;
  return [
    `cache_size = ${-(run >> 10)}`,
    `temp.cache_size = ${-((fs.spills ? heap : run) >> 10)}`,
    `soft_heap_limit = ${heap}`,
  ];
}

/** These take the place of the VFS's own, for a connection that opens no file by name. */
export function tempFiles(library: Library, process: Process): HostFunctions {
  const { heap } = library;
  const files = new Map<number, TempFile>();
  let [used, fetched] = [0, 0];

  function readTree(file: TempFile, offset: number, size: number) {
    if (fetched > Math.max(WASTE.bytes, WASTE.ratio * used)) throw new CommandError(TOO_SCATTERED);
    const read = file.read(offset, size);
    used += size;
    if (read instanceof Promise) fetched += process.fs.pager.backing!.maxPieceBytes;
    return read;
  }

  // deno-fmt-ignore
  const methods = library.struct([
    1, "close", "readAndWait", "write", "truncate", "sync", "fileSize", "lock", "unlock",
    "checkReservedLock", "fileControl", 0, "deviceCharacteristics",
  ]);
  return {
    open(_vfs: number, _name: number, handle: number, flags: number, granted: number) {
      files.set(handle, new TempFile(process, flags & SORTER ? "runs" : "trees"));
      heap.setInt(handle, methods);
      if (granted) heap.setInt(granted, flags);
      return OK;
    },
    close(handle: number) {
      files.get(handle)!.close();
      files.delete(handle);
      return OK;
    },
    readAndWait(handle: number, buffer: number, size: number, offset: bigint) {
      const give = (bytes: Uint8Array): number => {
        heap.bytes.fill(0, buffer + bytes.length, buffer + size).set(bytes, buffer);
        process.budget.spend(size >> 3);
        return bytes.length < size ? SHORT_READ : OK;
      };
      const [file, start] = [files.get(handle)!, Number(offset)];
      const read = file.holds === "runs" ? file.read(start, size) : readTree(file, start, size);
      return read instanceof Promise ? read.then(give) : give(read);
    },
    write(handle: number, buffer: number, size: number, offset: bigint) {
      files.get(handle)!.write(heap.span(buffer, size), Number(offset));
      process.budget.spend(size >> 2);
      return OK;
    },
    fileSize(handle: number, result: number) {
      heap.setLong(result, files.get(handle)!.size);
      return OK;
    },
    truncate: () => OK,
    lock: () => OK,
    unlock: () => OK,
    fileControl: () => NOT_FOUND,
  };
}
