// Writes a zip archive as a stream. fflate lays it out, and zlib, which is faster, compresses.
import { crc32 } from "node:zlib";
import { Zip, type ZipInputFile } from "fflate";
import { toBytes } from "../../core/bytes.ts";
import { FormatError } from "./errors.ts";
import type { Meter } from "./meter.ts";
import { deflate } from "./zlib.ts";

/** The most that a zip archive holds without Zip64. */
const MAX_BYTES = 2 ** 32 - 2 ** 20;

export interface ZipFile {
  name: string;
  texts: AsyncIterable<string> | Iterable<string>;
}

export async function* zip(files: Iterable<ZipFile>, meter: Meter): AsyncGenerator<Uint8Array> {
  const output: Uint8Array[] = [];
  const archive = new Zip((error, chunk) => {
    if (error) throw error;
    output.push(chunk);
  });
  let total = 0;
  for (const { name, texts } of files) {
    // With a fixed time, the same tables give the same bytes.
    const mtime = new Date(2000, 0, 1);
    const file: ZipInputFile = { filename: name, compression: 8, size: 0, crc: 0, mtime };
    archive.add(file);
    const counted = async function* (): AsyncGenerator<Uint8Array> {
      for await (const text of texts) {
        const bytes = toBytes(text);
        if ((total += bytes.length) > MAX_BYTES) {
          throw new FormatError("the file would hold over 4 GB. Write CSV or Parquet instead");
        }
        file.size += bytes.length;
        file.crc = crc32(bytes, file.crc) >>> 0;
        yield bytes;
      }
    };
    for await (const chunk of deflate(counted(), { wrapper: "raw", meter })) {
      file.ondata!(null, chunk as Uint8Array<ArrayBuffer>, false);
      yield* output.splice(0);
    }
    file.ondata!(null, new Uint8Array(), true);
  }
  archive.end();
  yield* output;
}
