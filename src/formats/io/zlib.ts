// Deflate and gzip as streams, through the runtime's own zlib.
import type { Transform } from "node:stream";
import {
  createDeflate,
  createDeflateRaw,
  createGunzip,
  createGzip,
  createInflateRaw,
} from "node:zlib";
import { messageOf } from "../../core/errors.ts";
import { damaged, FormatError } from "./errors.ts";
import { charge, type Meter } from "./meter.ts";
import { CHUNK_BYTES } from "./source.ts";

export type Wrapper = "gzip" | "raw";

/** Deflate expands by 1,032 times at most, so this bounds what one write can give. */
export const INFLATE_SLICE = 1 << 13;

const BOMB_BYTES = 16 << 20;
const BOMB_RATIO = 250;

/** @throws {FormatError} When data expands as only a file made to exhaust its reader does. */
export function refuseBomb(packed: number, unpacked: number): void {
  if (unpacked <= BOMB_BYTES || unpacked <= BOMB_RATIO * packed) return;
  throw new FormatError(
    `it expands to over ${BOMB_RATIO} times its size, as a zip bomb does. If it is none, unpack it first`,
  );
}

/** Passes chunks through one of zlib's streams. Its errors become a `FormatError`. */
export async function* through(
  stream: Transform,
  chunks: AsyncIterable<Uint8Array>,
): AsyncGenerator<Uint8Array> {
  const output: Uint8Array[] = [];
  const ended = new Promise((resolve, reject) => {
    stream.on("data", (chunk) => output.push(chunk)).on("end", resolve)
      .on("error", (error) => reject(damaged(messageOf(error))));
  });
  // Racing each write against `ended` would keep every one of them alive until the end.
  let [wake, isOver] = [(): void => {}, false];
  const stop = (): void => {
    isOver = true;
    wake();
  };
  ended.then(stop, stop);
  try {
    for await (const chunk of chunks) {
      if (isOver) break;
      await new Promise<void>((written) => {
        stream.write(chunk, () => written());
        wake = written;
      });
      yield* output.splice(0);
    }
    if (!isOver) stream.end();
    await ended;
    yield* output;
  } finally {
    stream.destroy();
  }
}

export async function* inflate(
  chunks: AsyncIterable<Uint8Array>,
  { wrapper, meter }: { wrapper: Wrapper; meter: Meter },
): AsyncGenerator<Uint8Array> {
  const create = wrapper === "gzip" ? createGunzip : createInflateRaw;
  let [packed, unpacked] = [0, 0];
  async function* slices(): AsyncGenerator<Uint8Array> {
    for await (const chunk of chunks) {
      for (let at = 0; at < chunk.length; at += INFLATE_SLICE) {
        const slice = chunk.subarray(at, at + INFLATE_SLICE);
        packed += slice.length;
        await charge(meter, slice.length);
        yield slice;
      }
    }
  }
  for await (const chunk of through(create({ chunkSize: CHUNK_BYTES }), slices())) {
    refuseBomb(packed, unpacked += chunk.length);
    await charge(meter, chunk.length / 2);
    yield chunk;
  }
}

export async function* deflate(
  chunks: AsyncIterable<Uint8Array>,
  { wrapper, meter }: { wrapper: Wrapper | "zlib"; meter: Meter },
): AsyncGenerator<Uint8Array> {
  const create = { gzip: createGzip, zlib: createDeflate, raw: createDeflateRaw }[wrapper];
  async function* charged(): AsyncGenerator<Uint8Array> {
    for await (const chunk of chunks) {
      await charge(meter, 3 * chunk.length);
      yield chunk;
    }
  }
  yield* through(create({ level: 4, chunkSize: CHUNK_BYTES }), charged());
}
