// QuickJS's own serialisation (`JS_WriteObject`), for the few types that cross to the host. Unlike
// a C string it keeps NULs and lone surrogates, and it needs no parsing.
import { Buffer } from "node:buffer";
import { toLatin1 } from "../../../../src/core/bytes.ts";
import { Reader, Writer } from "../../wasm/format/binary.ts";
import type { Value } from "./host/services.ts";

/** The format's version, the checksum that means none, and a count of no property names. */
const HEADER = [29, 255, 255, 255, 255, 0];
const Tag = {
  null: 1,
  undefined: 2,
  false: 3,
  true: 4,
  integer: 5,
  float: 6,
  string: 7,
  array: 9,
  bytes: 15,
} as const;
const CONSTANTS = [null, undefined, false, true];
/** The largest size of an ArrayBuffer that has a fixed one. */
const NOT_RESIZABLE = [255, 255, 255, 255, 15];
const SHORT = 64;

const float = new Float64Array(1);
const floatBytes = new Uint8Array(float.buffer);

function take(reader: Reader, size: number): Uint8Array {
  return reader.bytes.subarray(reader.at, reader.at += size);
}

function readString(reader: Reader): string {
  const header = reader.number();
  const [length, isWide] = [header >>> 1, header & 1];
  if (length > SHORT) {
    const bytes = take(reader, length << isWide);
    return isWide ? Buffer.from(bytes).toString("utf16le") : toLatin1(bytes);
  }
  let text = "";
  for (let i = 0; i < length; i++) {
    text += String.fromCharCode(reader.byte() | (isWide && reader.byte() << 8));
  }
  return text;
}

function read(reader: Reader): Value {
  const tag = reader.byte();
  switch (tag) {
    case Tag.integer: {
      const zigzag = reader.number();
      return zigzag >>> 1 ^ -(zigzag & 1);
    }
    case Tag.float:
      floatBytes.set(take(reader, 8));
      return float[0];
    case Tag.string:
      return readString(reader);
    case Tag.array: {
      const items = [];
      for (let left = reader.number(); left > 0; left--) items.push(read(reader));
      return items;
    }
    case Tag.bytes: {
      const [size] = [reader.number(), reader.number()];
      return take(reader, size).slice();
    }
  }
  if (tag <= Tag.true) return CONSTANTS[tag - Tag.null];
  throw new TypeError("Expected a string, a number or a boolean");
}

function write(writer: Writer, value: Value): void {
  if (typeof value === "number") {
    float[0] = value;
    writer.number(Tag.float).raw(floatBytes);
  } else if (typeof value === "string") {
    const isWide = /[\u0100-\uffff]/.test(value);
    writer.number(Tag.string).number(value.length * 2 + Number(isWide))
      .raw(Buffer.from(value, isWide ? "utf16le" : "latin1"));
  } else if (value instanceof Uint8Array) {
    writer.number(Tag.bytes).number(value.length).raw(NOT_RESIZABLE).raw(value);
  } else if (value && value !== true) {
    writer.number(Tag.array).number(value.length);
    for (const item of value) write(writer, item);
  } else {
    writer.number(Tag.null + CONSTANTS.indexOf(value));
  }
}

/** Reads what the guest serialised. The result shares no memory with `bytes`. */
export function decode(bytes: Uint8Array): Value {
  const reader = new Reader(bytes);
  reader.at = HEADER.length;
  return read(reader);
}

/** Serialises a value for the guest. */
export function encode(value: Value): Uint8Array {
  const writer = new Writer().raw(HEADER);
  write(writer, value);
  return writer.bytes;
}
