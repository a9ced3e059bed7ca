// Pixels as a PNG file.
import { crc32 } from "node:zlib";
import { concat, toBytes } from "../../../../src/core/bytes.ts";
import type { Meter } from "../../../../src/formats/io/meter.ts";
import { deflate } from "../../../../src/formats/io/zlib.ts";

export interface Pixels {
  width: number;
  height: number;
  /** 1 for grey, and 3 for red, green and blue. */
  channels: number;
  row(y: number): Uint8Array;
}

const SIGNATURE = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a);
const BAND_BYTES = 1 << 18;

function words(...numbers: number[]): Uint8Array {
  const view = new DataView(new ArrayBuffer(4 * numbers.length));
  numbers.forEach((number, index) => view.setUint32(4 * index, number));
  return new Uint8Array(view.buffer);
}

function chunk(type: string, ...parts: Uint8Array[]): Uint8Array {
  const body = concat([toBytes(type), ...parts]);
  return concat([words(body.length - 4), body, words(crc32(body))]);
}

/** Several rows at a time, each after a 0, which says that it is not filtered. */
async function* bandsOf({ width, height, channels, row }: Pixels): AsyncGenerator<Uint8Array> {
  const length = 1 + width * channels;
  for (let y = 0; y < height;) {
    const band = new Uint8Array(length * Math.min(height - y, Math.ceil(BAND_BYTES / length)));
    for (let at = 1; at < band.length; at += length) band.set(row(y++), at);
    yield band;
  }
}

export async function* pngOf(pixels: Pixels, meter: Meter): AsyncGenerator<Uint8Array> {
  const { width, height, channels } = pixels;
  yield SIGNATURE;
  yield chunk("IHDR", words(width, height), Uint8Array.of(8, channels === 1 ? 0 : 2, 0, 0, 0));
  for await (const data of deflate(bandsOf(pixels), { wrapper: "zlib", meter })) {
    yield chunk("IDAT", data);
  }
  yield chunk("IEND");
}
