import {
  createDeflateRaw,
  createGunzip,
  createGzip,
  createInflateRaw,
  deflateRawSync,
  inflateRawSync,
} from "node:zlib";
import { concat } from "../../../../src/core/bytes.ts";
import { messageOf } from "../../../../src/core/errors.ts";
import { damaged, FormatError } from "../../../../src/formats/io/errors.ts";
import { INFLATE_SLICE, through, type Wrapper } from "../../../../src/formats/io/zlib.ts";
import { CHUNK_BYTES, type Context, type Input } from "../../command/mod.ts";

type Chunks = AsyncIterable<Uint8Array>;

const STEPS_PER_BYTE = 6;

export async function isGzip(input: Input): Promise<boolean> {
  const [first, second] = await input.peek(2);
  return first === 0x1f && second === 0x8b;
}

/** Cuts chunks into slices of at most `size` bytes, with a checkpoint for each. */
async function* metered(ctx: Context, chunks: Chunks, size: number, stepsPerByte: number): Chunks {
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length; at += size) {
      const slice = chunk.subarray(at, at + size);
      if (ctx.spend(slice.length * stepsPerByte)) await ctx.pause();
      yield slice;
    }
  }
}

/** Joins small chunks, such as tar's headers, since each write to zlib waits for another thread. */
async function* gathered(chunks: Chunks): Chunks {
  const waiting: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    waiting.push(chunk);
    if ((size += chunk.length) < CHUNK_BYTES) continue;
    yield waiting.length === 1 ? waiting.pop()! : concat(waiting.splice(0));
    size = 0;
  }
  yield concat(waiting);
}

export function compress(ctx: Context, chunks: Chunks, wrapper: Wrapper, level = 6): Chunks {
  const stream = (wrapper === "gzip" ? createGzip : createDeflateRaw)({ level });
  return through(stream, metered(ctx, gathered(chunks), CHUNK_BYTES, STEPS_PER_BYTE));
}

export async function* expand(
  ctx: Context,
  chunks: Chunks,
  wrapper: Wrapper,
  name: string,
): AsyncGenerator<Uint8Array> {
  const stream = (wrapper === "gzip" ? createGunzip : createInflateRaw)({ chunkSize: CHUNK_BYTES });
  try {
    yield* metered(ctx, through(stream, metered(ctx, chunks, INFLATE_SLICE, 1)), CHUNK_BYTES, 1);
  } catch (error) {
    throw error instanceof FormatError ? ctx.error(`${name}: ${error.message}`) : error;
  }
}

/**
 * Compresses no more than a slice as raw data, or with a `name` expands it. A stream for so little
 * would cost more than the work.
 */
export async function* atOnce(ctx: Context, chunks: Chunks, name?: string): Chunks {
  const bytes = concat(await Array.fromAsync(chunks));
  let result: Uint8Array;
  try {
    result = name === undefined ? deflateRawSync(bytes) : inflateRawSync(bytes);
  } catch (error) {
    throw ctx.error(`${name}: ${damaged(messageOf(error)).message}`);
  }
  ctx.spend(STEPS_PER_BYTE * bytes.length + result.length);
  yield result;
}

/** An input's content, expanded if it is compressed. */
export async function expanded(ctx: Context, input: Input): Promise<Input> {
  return await isGzip(input) ? input.derive(expand(ctx, input, "gzip", input.name)) : input;
}

/** Prints all chunks. */
export async function writeAll(ctx: Context, chunks: Chunks): Promise<void> {
  for await (const chunk of chunks) await ctx.write(chunk);
}
