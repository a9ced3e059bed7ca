import type { FileNode } from "../../../fs/nodes.ts";
import type { HostFunctions } from "../../../wasm/instance.ts";
import { BUSY, OK } from "./api.ts";
import type { Library } from "./library.ts";
import type { OpenFile } from "./open_file.ts";

const UNLOCK = 1;
const EXCLUSIVE = 8;

interface Index {
  regions: number[];
  /** For each connection, the flags with which it holds each lock. */
  locks: Map<OpenFile, number[]>;
}

/** The memory that WAL mode shares between the connections of one process. */
export function walIndex(library: Library, fileAt: (handle: number) => OpenFile): HostFunctions {
  const indexes = new Map<FileNode, Index>();
  const indexOf = (file: OpenFile): Index => {
    const index: Index = indexes.get(file.node) ?? { regions: [], locks: new Map() };
    indexes.set(file.node, index);
    if (!index.locks.has(file)) index.locks.set(file, []);
    file.walOwner = library;
    return index;
  };
  return {
    shmMap(handle: number, region: number, size: number, extend: number, result: number) {
      const { regions } = indexOf(fileAt(handle));
      if (extend) regions[region] ??= library.allocate(size);
      library.heap.setInt(result, regions[region] ?? 0);
      return OK;
    },
    shmLock(handle: number, first: number, count: number, flags: number) {
      const file = fileAt(handle);
      const { locks } = indexOf(file);
      const conflicts = (held: number): boolean => held > 0 && ((held | flags) & EXCLUSIVE) !== 0;
      for (const [other, held] of flags & UNLOCK ? [] : locks) {
        if (other !== file && held.slice(first, first + count).some(conflicts)) return BUSY;
      }
      for (let i = first; i < first + count; i++) locks.get(file)![i] = flags & UNLOCK ? 0 : flags;
      return OK;
    },
    shmBarrier() {},
    shmUnmap(handle: number) {
      const file = fileAt(handle);
      const { locks, regions } = indexOf(file);
      locks.delete(file);
      file.walOwner = undefined;
      if (locks.size === 0) regions.splice(0).forEach((region) => library.api.free(region));
      return OK;
    },
  };
}
