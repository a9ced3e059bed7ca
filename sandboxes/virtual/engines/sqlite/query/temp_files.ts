// What SQLite cannot keep in memory while it sorts, groups or indexes goes into the workspace.
import { ScratchFile } from "../../../process/scratch.ts";
import type { Process } from "../../../process/process.ts";
import type { HostFunctions } from "../../../wasm/instance.ts";
import { NOT_FOUND, OK, SHORT_READ } from "../binding/api.ts";
import type { Library } from "../binding/library.ts";

/** These take the place of the VFS's own, for a connection that opens no file by name. */
export function tempFiles(library: Library, process: Process): HostFunctions {
  const { heap } = library;
  const files = new Map<number, ScratchFile>();
  // deno-fmt-ignore
  const methods = library.struct([
    1, "close", "readAndWait", "write", "truncate", "sync", "fileSize", "lock", "unlock",
    "checkReservedLock", "fileControl", 0, "deviceCharacteristics",
  ]);
  return {
    open(_vfs: number, _name: number, handle: number, flags: number, granted: number) {
      files.set(handle, new ScratchFile(process));
      heap.setInt(handle, methods);
      if (granted) heap.setInt(granted, flags);
      return OK;
    },
    close(handle: number) {
      files.get(handle)!.clear();
      files.delete(handle);
      return OK;
    },
    readAndWait(handle: number, buffer: number, size: number, offset: bigint) {
      const give = (bytes: Uint8Array): number => {
        heap.bytes.fill(0, buffer + bytes.length, buffer + size).set(bytes, buffer);
        process.budget.spend(size >> 3);
        return bytes.length < size ? SHORT_READ : OK;
      };
      const read = files.get(handle)!.read(Number(offset), size);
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
