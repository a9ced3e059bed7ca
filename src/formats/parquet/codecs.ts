// The index of hyparquet-compressors compiles WebAssembly as it loads, which Workers forbids.
import zlib from "node:zlib";
import { decompress as decompressZstd } from "fzstd";
import type { Compressors } from "hyparquet";
import { decompressLz4, decompressLz4Raw } from "hyparquet-compressors/src/lz4.js";

/** Snappy is built into hyparquet. None of these gives more than the length that it is told. */
export const CODECS: Compressors = {
  GZIP: (bytes, length) => zlib.gunzipSync(bytes, { maxOutputLength: length || 1 }),
  BROTLI: (bytes, length) => zlib.brotliDecompressSync(bytes, { maxOutputLength: length || 1 }),
  // The runtime's own is ten times as fast, but older ones have none.
  ZSTD: (bytes, length) =>
    zlib.zstdDecompressSync?.(bytes, { maxOutputLength: length || 1 }) ??
      decompressZstd(bytes, new Uint8Array(length)),
  LZ4: decompressLz4,
  LZ4_RAW: decompressLz4Raw,
};
