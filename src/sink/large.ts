// A delivery that is read from the store as it goes out.
import { EncodingError, TextFileDecoder } from "../core/decode.ts";
import { blocksOf, type FileHandle } from "../core/large_files.ts";
import { FormulaGuard } from "./cells.ts";

/** What must be known of a file before it is sent. */
export interface Survey {
  size: number;
  /** Its first bytes. */
  start: Uint8Array;
  /** How many cells get a quote. */
  formulas: number;
  /** The length of its text, or why it has none. */
  characters: number | EncodingError;
  isBlank: boolean;
}

async function* guarded(file: FileHandle, guard: FormulaGuard): AsyncGenerator<Uint8Array> {
  let read = 0;
  for await (const block of blocksOf(file)) {
    const safe = guard.write(block, (read += block.length) === file.size);
    if (safe.length > 0) yield safe;
  }
}

/** Reads through a file once, and holds a block of it at a time. */
export async function surveyLarge(
  path: string,
  file: FileHandle,
  { allowFormulas, signal }: { allowFormulas?: boolean; signal: AbortSignal },
): Promise<Survey & { chunks(): AsyncGenerator<Uint8Array> }> {
  const guard = new FormulaGuard(path);
  const decoder = new TextFileDecoder({ name: path, keepBom: true });
  let [size, isBlank] = [0, true];
  let characters: Survey["characters"] = 0;
  function count(decode: () => string): void {
    if (typeof characters !== "number") return;
    try {
      const text = decode();
      characters += text.length;
      isBlank &&= text.trim() === "";
    } catch (error) {
      if (!(error instanceof EncodingError)) throw error;
      characters = error;
    }
  }
  for await (const chunk of allowFormulas ? blocksOf(file) : guarded(file, guard)) {
    signal.throwIfAborted();
    size += chunk.length;
    count(() => decoder.write(chunk));
  }
  count(() => decoder.end());
  const formulas = guard.count;
  async function* chunks(): AsyncGenerator<Uint8Array> {
    const blocks = formulas > 0 ? guarded(file, new FormulaGuard(path)) : blocksOf(file);
    // A sink may change or transfer what it gets.
    for await (const block of blocks) yield block.slice();
  }
  return { chunks, size, start: await file.read(0, 16), formulas, characters, isBlank };
}
