// Reads the input in batches of whole lines, each as large as can be sorted in memory.
import { CHUNK_BYTES, type Context, countByte } from "../../command/mod.ts";
import { costOf, type Rules } from "./lines.ts";

/** Some lines of the input. */
export interface Batch {
  parts: Uint8Array[];
  /** The number of the line at which each operand starts, and last the number of lines. */
  operands: number[];
  isLast: boolean;
}

/** Adds a chunk. Those of a file that is in memory join up again, so that it is not copied. */
function append(parts: Uint8Array[], chunk: Uint8Array): void {
  const last = parts.at(-1);
  if (last?.buffer !== chunk.buffer || last.byteOffset + last.length !== chunk.byteOffset) {
    return void parts.push(chunk);
  }
  parts[parts.length - 1] = new Uint8Array(
    last.buffer,
    last.byteOffset,
    last.length + chunk.length,
  );
}

/** A batch ends with the line at which its memory passes `maxBytes`. There is at least one. */
export async function* batchesOf(
  ctx: Context,
  rules: Rules,
  maxBytes: number,
): AsyncGenerator<Batch> {
  const { separator } = rules;
  const { budget, memory } = ctx.process;
  const step = Math.min(CHUNK_BYTES, Math.ceil(maxBytes / costOf(rules, 4, 4)));
  let [parts, operands, size, count] = [[] as Uint8Array[], [0], 0, 0];
  for (const name of ctx.operands.length > 0 ? ctx.operands : ["-"]) {
    const input = ctx.open(name);
    let isOpen = false;
    for (let chunk; (chunk = await input.read(step)).length > 0;) {
      // Other stages may have taken much of the room since the command started.
      const isFull = maxBytes < Infinity && memory.bytes > Math.min(maxBytes, 4 * memory.room);
      const end = isFull ? chunk.indexOf(separator) + 1 : 0;
      if (end > 0) {
        input.source.unread(chunk.subarray(end));
        chunk = chunk.subarray(0, end);
      }
      append(parts, chunk);
      size += chunk.length;
      count += countByte(chunk, separator);
      isOpen = chunk.at(-1) !== separator;
      const bytes = costOf(rules, size, count) + (parts.length > 1 ? size : 0);
      if (budget.expect(bytes - memory.bytes)) await ctx.pause();
      memory.resize(bytes);
      if (end === 0) continue;
      yield { parts, operands: [...operands, count], isLast: false };
      [parts, operands, size, count] = [[], [0], 0, 0];
      memory.resize(0);
    }
    if (isOpen) parts.push(Uint8Array.of(separator));
    operands.push(count += Number(isOpen));
  }
  yield { parts, operands, isLast: true };
}
