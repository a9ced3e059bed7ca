// The values of one page, as Parquet's physical types.
import type { DataReader, DecodedArray, Encoding, SchemaElement } from "hyparquet";
import { alpDecode } from "hyparquet/src/alp.js";
import { deltaBinaryUnpack, deltaByteArray, deltaLengthByteArray } from "hyparquet/src/delta.js";
import { byteStreamSplit } from "hyparquet/src/encoding.js";
import { readPlain } from "hyparquet/src/plain.js";
import { readVarInt } from "hyparquet/src/thrift.js";
import { damaged, FormatError } from "../io/errors.ts";

export function readerOf(bytes: Uint8Array): DataReader {
  return { view: new DataView(bytes.buffer, bytes.byteOffset, bytes.length), offset: 0 };
}

/**
 * Fills `output` from runs of equal or bit-packed numbers. hyparquet's own decoder believes a run's
 * length, so that one damaged byte can make it fill all memory.
 */
export function readRuns<T extends Uint8Array | Int32Array>(
  bytes: Uint8Array,
  width: number,
  output: T,
): T {
  if (width > 31) throw damaged(`a page has numbers of ${width} bits`);
  if (width === 0) return output;
  const reader = readerOf(bytes);
  const mask = 2 ** width - 1;
  for (let filled = 0; filled < output.length;) {
    const header = readVarInt(reader) >>> 0;
    let at = reader.offset;
    const end = Math.min(output.length, filled + (header >>> 1) * (header & 1 ? 8 : 1));
    if (header & 1) {
      reader.offset += (header >>> 1) * width;
      for (let bits = 0; filled < end; filled++) {
        const low = bytes[at] | bytes[at + 1] << 8 | bytes[at + 2] << 16 | bytes[at + 3] << 24;
        const high = bits + width > 32 ? bytes[at + 4] << (32 - bits) : 0;
        output[filled] = (low >>> bits | high) & mask;
        at += (bits + width) >> 3;
        bits = (bits + width) & 7;
      }
    } else {
      let value = 0;
      for (let shift = 0; shift < width; shift += 8) value |= bytes[at++] << shift;
      output.fill(value, filled, end);
      [filled, reader.offset] = [end, at];
    }
    if (at > bytes.length) throw damaged("a page ends early");
  }
  return output;
}

export function readValues(
  bytes: Uint8Array,
  { type, type_length: length }: SchemaElement,
  { encoding, count }: { encoding: Encoding; count: number },
): DecodedArray {
  if (count === 0) return [];
  // hyparquet makes views of the buffer, which may reach into the next page unless that is checked.
  const reader = readerOf(bytes);
  let values: DecodedArray;
  // hyparquet loses the day of an INT96 whose nanoseconds are negative.
  if (type === "INT96") values = readPlain(reader, "FIXED_LEN_BYTE_ARRAY", count, 12);
  else if (encoding === "PLAIN") values = readPlain(reader, type!, count, length);
  else if (encoding === "RLE") values = readRuns(bytes.subarray(4), 1, new Uint8Array(count));
  else if (encoding === "BYTE_STREAM_SPLIT") values = byteStreamSplit(reader, count, type!, length);
  else if (encoding === "ALP") values = alpDecode(reader, count, type!);
  else if (encoding === "DELTA_BINARY_PACKED") {
    const numbers = values = type === "INT32" ? new Int32Array(count) : new BigInt64Array(count);
    deltaBinaryUnpack(reader, count, numbers);
    return values;
  } else if (encoding === "DELTA_LENGTH_BYTE_ARRAY") {
    deltaLengthByteArray(reader, count, values = []);
  } else if (encoding === "DELTA_BYTE_ARRAY") deltaByteArray(reader, count, values = []);
  else throw new FormatError(`the Parquet encoding ${encoding} cannot be read`);
  if (reader.offset > bytes.length) throw damaged("a page ends early");
  return values;
}
