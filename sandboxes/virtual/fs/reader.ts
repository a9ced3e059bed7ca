import { type Limits, resolveLimits } from "../limits.ts";
import { contentOf, type FileNode } from "./nodes.ts";
import type { Pages } from "./pages.ts";

const EMPTY = new Uint8Array();

/** Reads ranges of a file. It keeps the page that it is on, whatever the cache drops meanwhile. */
export class FileReader {
  #last?: { pages: Pages; version: number; start: number; bytes: Uint8Array };

  /** Up to `max` bytes, and at least `min` where the file has them. Undefined means `load` first. */
  take(file: FileNode, position: number, max: number, min = max): Uint8Array | undefined {
    const { pages, version, size } = file;
    if (!pages) return contentOf(file).subarray(position, position + max);
    const end = Math.min(size, position + min);
    let last = this.#last;
    const isKept = last?.pages === pages && last.version === version && last.start <= position &&
      end <= last.start + last.bytes.length;
    if (position >= size) this.#last = undefined;
    if (end <= position) return EMPTY;
    if (!isKept) {
      const bytes = pages.peek(position, end);
      last = this.#last = bytes && { pages, version, start: position, bytes };
    }
    return last?.bytes.subarray(position - last.start, Math.min(size, position + max) - last.start);
  }

  /** Fetches what `take` needs for so many bytes. */
  async load(file: FileNode, position: number, min: number): Promise<void> {
    const { pages, version, size } = file;
    if (!pages || position >= size) return;
    const bytes = await pages.read(position, Math.min(size, position + min));
    this.#last = { pages, version, start: position, bytes };
  }
}

/** The largest file that may be held whole. Without a store, no file is larger by default. */
export function wholeFileBytes({ maxTotalBytes }: Limits): number {
  return Math.max(resolveLimits().maxFileBytes, Math.floor(maxTotalBytes / 3));
}

/** What a file has of a range, from the store if need be. The bytes must not be changed. */
export async function readRange(file: FileNode, start = 0, length = Infinity): Promise<Uint8Array> {
  const end = Math.min(file.size, start + length);
  if (!file.pages) return contentOf(file).subarray(start, end);
  return start < end ? (await file.pages.read(start, end)).subarray(0, end - start) : EMPTY;
}
