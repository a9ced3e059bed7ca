import {
  type Chunks,
  type FileHandle,
  type LargeFiles,
  SMALL_FILE_BYTES,
} from "../../src/core/large_files.ts";
import { dirname } from "../../src/core/paths.ts";
import { loadFile } from "./fs/lazy.ts";
import { type FileNode, namelessFile } from "./fs/nodes.ts";
import { FileReader, readRange, wholeFileBytes } from "./fs/reader.ts";
import type { Workspace } from "./fs/workspace.ts";
import { CHUNK_BYTES } from "./process/sources.ts";

/** Runs `task` with an absolute path, between two calls or as a part of the one that is running. */
type AtPath = <T>(path: string, task: (path: string) => T | Promise<T>) => Promise<T>;

/** The page that a reader is on, and the block and the records of a parser. */
const SCAN_BYTES = 8 << 20;

/** Copying this much takes a few milliseconds. */
export const TURN_BYTES = 8 << 20;

/** Content without a name. */
class Handle implements FileHandle {
  #reader = new FileReader();

  constructor(private readonly fs: Workspace, readonly file: FileNode = namelessFile()) {
    fs.pager.handles.add(file);
  }

  get size(): number {
    return this.file.size;
  }

  async read(offset: number, length: number): Promise<Uint8Array> {
    const { file } = this;
    if (!this.fs.pager.handles.has(file)) {
      throw new Error("The file can no longer be read, since its sandbox has been destroyed");
    }
    return this.#reader.take(file, offset, length) ?? await readRange(file, offset, length);
  }

  close(): void {
    this.#reader = new FileReader();
    this.fs.pager.forget(this.file);
  }
}

async function spool(
  fs: Workspace,
  chunks: Chunks,
): Promise<Handle> {
  const handle = new Handle(fs);
  try {
    for await (const chunk of chunks) {
      for (let at = 0; at < chunk.length; at += CHUNK_BYTES) {
        fs.write(handle.file, chunk.subarray(at, at + CHUNK_BYTES), handle.size);
        if (fs.pager.isBehind) await fs.pager.relieve();
      }
    }
    await fs.pager.settle();
    return handle;
  } catch (error) {
    handle.close();
    throw error;
  }
}

/** Makes the directory for a file, and gives the file's path without links. */
function prepare(fs: Workspace, path: string): string {
  const real = path.endsWith("/") ? path : fs.canonicalPath(path);
  fs.mkdir(dirname(real), { recursive: true });
  return real;
}

function place(fs: Workspace, { file }: Handle, path: string): void {
  fs.copyFile(file, prepare(fs, path));
}

/** Writes bytes that would hold up the event loop if they were copied at once. */
export async function writeInTurns(fs: Workspace, path: string, bytes: Uint8Array): Promise<void> {
  const copy = new Uint8Array(bytes.length);
  for (let at = 0; at < bytes.length; at += TURN_BYTES) {
    copy.set(bytes.subarray(at, at + TURN_BYTES), at);
    await new Promise((resume) => setTimeout(resume, 0));
  }
  fs.adoptFile(prepare(fs, path), copy);
}

/** Writes bytes that the workspace may have no room to copy at once. */
export async function writeInParts(fs: Workspace, path: string, bytes: Uint8Array): Promise<void> {
  const handle = await spool(fs, [bytes]);
  handle.close();
  place(fs, handle, path);
}

/** For a workspace that spills. */
export function largeFilesIn(fs: Workspace, at: AtPath): LargeFiles {
  return {
    maxWholeBytes: wholeFileBytes(fs.ledger.limits),
    open: (path) =>
      at(path, async (path) => {
        const node = fs.find(path);
        if (node?.kind !== "file") return undefined;
        await loadFile(node);
        if (node.size <= SMALL_FILE_BYTES) return undefined;
        const pages = fs.pager.pagesOf(node).clone();
        return new Handle(fs, { ...namelessFile(), size: node.size, pages });
      }),
    spool: (chunks) => spool(fs, chunks),
    write: (path, content) => at(path, (path) => place(fs, content as Handle, path)),
    scan: (work, signal) => fs.ledger.holding(SCAN_BYTES, work, signal),
  };
}
