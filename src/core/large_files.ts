// Files that need not fit in memory. Only a virtual sandbox with a store has them.
import type { Sandbox } from "./sandbox.ts";

/** Content that never changes, and that the sandbox keeps until `close`. */
export interface FileHandle {
  readonly size: number;
  /** The bytes must not be changed. */
  read(offset: number, length: number): Promise<Uint8Array>;
  close(): void;
}

export type Chunks = Iterable<Uint8Array> | AsyncIterable<Uint8Array>;

export interface LargeFiles {
  /** The most that may be held in memory at once. */
  readonly maxWholeBytes: number;
  /** A file as it is now. Undefined for a small one, and where there is no file. */
  open(path: string): Promise<FileHandle | undefined>;
  /** Stores a stream under no name. It copies each chunk before it asks for the next. */
  spool(chunks: Chunks): Promise<FileHandle>;
  /** Gives a file that content, and creates its parent directories. */
  write(path: string, content: FileHandle): Promise<void>;
  /** Runs work that reads through a file, once the process has memory for its buffers. */
  scan<T>(work: () => Promise<T>, signal?: AbortSignal): Promise<T>;
}

/** Up to this size, content is simply held. */
export const SMALL_FILE_BYTES = 1 << 20;

const BLOCK_BYTES = 1 << 18;

/** The member that has them. A copy of the sandbox lacks it, so no wrapper is passed by. */
export const LARGE_FILES = Symbol("largeFiles");

export function largeFilesOf(
  sandbox: Sandbox & { [LARGE_FILES]?: LargeFiles },
): LargeFiles | undefined {
  return sandbox[LARGE_FILES];
}

export async function* blocksOf(file: FileHandle): AsyncGenerator<Uint8Array> {
  for (let at = 0; at < file.size; at += BLOCK_BYTES) {
    yield await file.read(at, Math.min(BLOCK_BYTES, file.size - at));
  }
}

/** A stream's content. If it is large, `data` is only its start, and `file` has all of it. */
export interface Spooled {
  data: Uint8Array;
  file?: FileHandle;
}

export async function spool(files: LargeFiles, chunks: Chunks): Promise<Spooled> {
  const file = await files.spool(chunks);
  const isLarge = file.size > SMALL_FILE_BYTES;
  try {
    const data = (await file.read(0, isLarge ? BLOCK_BYTES / 4 : file.size)).slice();
    if (isLarge) return { data, file };
    file.close();
    return { data };
  } catch (error) {
    file.close();
    throw error;
  }
}

/** A stream that asks for each chunk only when its reader does. */
export function streamOf(chunks: AsyncIterator<Uint8Array>): ReadableStream<Uint8Array> {
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = await chunks.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: async () => void await chunks.return?.(),
  }, { highWaterMark: 0 });
}
