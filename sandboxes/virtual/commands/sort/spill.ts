// Sorts more than fits in memory. Sorted batches wait in a scratch file, and are then merged a few
// kilobytes of each at a time, by the same code that sorts in memory.
import { concat } from "../../../../src/core/bytes.ts";
import { CHUNK_BYTES, type Context } from "../../command/mod.ts";
import { ScratchFile } from "../../process/scratch.ts";
import { NO_BYTES } from "../../process/sources.ts";
import { boundsOf, costOf, linesOf, type Rules, textOf, withoutRepeats } from "./lines.ts";
import { mergeRuns } from "./merge.ts";

/** How many runs are merged at once. Each read of one may be a request to the store. */
const FAN_IN = 16;
const LARGEST_READ = 1 << 20;

type Write = (bytes: Uint8Array) => Promise<void>;

/** Sorted lines in a scratch file, and the next of them in memory. */
class Run {
  #buffer: Uint8Array = NO_BYTES;

  constructor(readonly file: ScratchFile, private at: number, readonly end: number) {}

  get heldBytes(): number {
    return this.#buffer.length;
  }

  /** The whole lines that start within the next `size` bytes. Empty at the end. */
  async peek(size: number, readBytes: number, separator: number): Promise<Uint8Array> {
    while (true) {
      const end = this.#buffer.indexOf(separator, size - 1) + 1;
      if (end > 0) return this.#buffer.subarray(0, end);
      if (this.at === this.end) return this.#buffer;
      // Reads end where the store's pages do, and double for a very long line.
      const length = Math.max(readBytes - this.at % readBytes, this.#buffer.length);
      const more = await this.file.read(this.at, Math.min(length, this.end - this.at));
      this.at += more.length;
      this.#buffer = concat([this.#buffer, more]);
    }
  }

  skip(bytes: number): void {
    this.#buffer = this.#buffer.subarray(bytes);
  }
}

/** The sorted batches of one command. */
export class Spill {
  readonly #ctx: Context;
  readonly #rules: Rules;
  readonly #readBytes: number;
  readonly #windowBytes: number;
  #file: ScratchFile;
  #runs: Run[] = [];

  /** Half of `maxBytes` holds what has been read of the runs, and half what is being merged. */
  constructor(ctx: Context, rules: Rules, maxBytes: number) {
    const share = maxBytes / 2 / FAN_IN;
    this.#ctx = ctx;
    this.#rules = rules;
    this.#readBytes = Math.min(2 ** Math.floor(Math.log2(share)), LARGEST_READ);
    this.#windowBytes = Math.min(Math.ceil(share / costOf(rules, 1, 1)), CHUNK_BYTES);
    this.#file = new ScratchFile(ctx.process);
  }

  /** Adds a run, whose lines come after those of the earlier ones where they are equal. */
  async add(fill: (write: Write) => Promise<void>): Promise<void> {
    const [ctx, file, start] = [this.#ctx, this.#file, this.#file.size];
    await fill(async (bytes) => {
      for (let at = 0; at < bytes.length; at += CHUNK_BYTES) {
        const chunk = bytes.subarray(at, at + CHUNK_BYTES);
        file.write(chunk);
        if (ctx.spend(chunk.length >> 4)) await ctx.pause();
      }
    });
    this.#runs.push(new Run(file, start, file.size));
  }

  /** Writes all lines in order. */
  async drain(write: Write): Promise<void> {
    while (this.#runs.length > FAN_IN) {
      const [file, runs] = [this.#file, this.#runs.splice(0)];
      this.#file = new ScratchFile(this.#ctx.process);
      while (runs.length > 0) await this.add((write) => this.#merge(runs.splice(0, FAN_IN), write));
      file.clear();
    }
    await this.#merge(this.#runs, write);
  }

  async #merge(runs: Run[], write: Write): Promise<void> {
    const [ctx, rules] = [this.#ctx, this.#rules];
    // It leads each round, so that `-u` sees a repeat of it.
    let previous: Uint8Array = NO_BYTES;
    while (true) {
      const windows = await this.#windowsOf(runs);
      if (windows.length === 0) return;
      const parts = [previous, ...windows.map(({ bytes }) => bytes)];
      const bounds = boundsOf(rules, parts);
      const size = parts.reduce((sum, part) => sum + part.length, 0);
      const held = runs.reduce((sum, run) => sum + run.heldBytes, size);
      ctx.process.memory.resize(held + costOf(rules, size, bounds.at(-1)!));
      const lines = await linesOf(ctx, rules, parts);
      const { starts, compare } = lines;

      // No line can go out that comes after the end of a window, since its run may have more.
      const isAfter = (a: number, b: number): boolean => (compare(a, b) || a - b) > 0;
      const limit = bounds.slice(2).map((end) => end - 1).reduce((a, b) => isAfter(a, b) ? b : a);
      const taken: number[] = [];
      const takenBounds = [0];
      windows.forEach(({ run }, i) => {
        let [line, end] = [bounds[i + 1], bounds[i + 2]];
        for (; line < end && (end - 1 === limit || !isAfter(line, limit)); line++) taken.push(line);
        takenBounds.push(taken.length);
        run.skip(starts[line] - starts[bounds[i + 1]]);
      });
      const { budget } = ctx.process;
      const merged = await mergeRuns(
        Uint32Array.from(taken),
        Uint32Array.from(takenBounds),
        compare,
        budget,
      );
      const kept = withoutRepeats(rules, lines, merged);
      const isRepeat = previous.length > 0 && compare(0, kept[0]) === 0;
      await write(await textOf(ctx, lines, isRepeat ? kept.subarray(1) : kept));
      const last = kept.at(-1)!;
      if (rules.isUnique) previous = lines.bytes.slice(starts[last], starts[last + 1]);
    }
  }

  /** The next lines of each run, but for those that start after another's end, as in sorted input. */
  async #windowsOf(runs: Run[]): Promise<{ run: Run; bytes: Uint8Array }[]> {
    const { separator } = this.#rules;
    const windows = [];
    for (const run of runs) {
      const bytes = await run.peek(this.#windowBytes, this.#readBytes, separator);
      if (bytes.length > 0) windows.push({ run, bytes });
    }
    if (windows.length < 2) return windows;
    const ends = windows.flatMap(({ bytes }) => [
      bytes.subarray(0, bytes.indexOf(separator) + 1),
      bytes.subarray(bytes.subarray(0, -1).lastIndexOf(separator) + 1),
    ]);
    const { compare } = await linesOf(this.#ctx, this.#rules, ends);
    const limit = windows.map((_, i) => 2 * i + 1).reduce((a, b) => compare(a, b) > 0 ? b : a);
    return windows.filter((_, i) =>
      2 * i + 1 === limit || (compare(2 * i, limit) || 2 * i - limit) < 0
    );
  }
}
