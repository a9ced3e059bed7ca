// Version 2 of Python's `marshal` format, which the guest reads and writes at the speed of C.
import { Buffer } from "node:buffer";
import { decodeText, encodeText } from "../../../process/text.ts";
import type { Value } from "../../sqlite/binding/api.ts";

/** What the two sides exchange. A bigint is an `int`, a number a `float` and an array a tuple. */
export type Data = Value | boolean | Utf8 | readonly Data[];

/** A `str` that is still encoded, which spares bulk text two conversions. */
export class Utf8 {
  constructor(readonly bytes: Uint8Array) {}

  toString(): string {
    return decodeText(this.bytes);
  }
}

const Tag = {
  none: 0x4e,
  true: 0x54,
  false: 0x46,
  int: 0x69,
  long: 0x6c,
  float: 0x67,
  bytes: 0x73,
  text: 0x75,
  tuple: 0x28,
  list: 0x5b,
} as const;

const DIGIT_BITS = 15n;

/** Reads one value. Text comes as {@linkcode Utf8}, and the bytes are views of the input. */
export function unmarshal(bytes: Uint8Array): Data {
  const view = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  let at = 0;
  const int = (): number => view.readInt32LE((at += 4) - 4);
  const span = (size: number): Uint8Array => bytes.subarray(at, at += size);
  const long = (size: number): bigint => {
    let value = 0n;
    for (let i = Math.abs(size) - 1; i >= 0; i--) {
      value = value << DIGIT_BITS | BigInt(view.readUInt16LE(at + 2 * i));
    }
    at += 2 * Math.abs(size);
    return size < 0 ? -value : value;
  };
  const read = (): Data => {
    const tag = bytes[at++];
    switch (tag) {
      case Tag.none:
        return null;
      case Tag.true:
      case Tag.false:
        return tag === Tag.true;
      case Tag.int:
        return BigInt(int());
      case Tag.long:
        return long(int());
      case Tag.float:
        return view.readDoubleLE((at += 8) - 8);
      case Tag.bytes:
        return span(int());
      case Tag.text:
        return new Utf8(span(int()));
      case Tag.tuple:
      case Tag.list: {
        const items: Data[] = [];
        for (let left = int(); left > 0; left--) items.push(read());
        return items;
      }
      default:
        throw new TypeError(`cannot pass a value of marshal type ${tag} to SQLite`);
    }
  };
  return read();
}

/** Writes values one after another. */
export class Marshaller {
  // Most replies are tiny, and these come from a pool.
  #buffer = Buffer.allocUnsafe(128);
  size = 0;

  get bytes(): Uint8Array {
    return this.#buffer.subarray(0, this.size);
  }

  /** Starts a tuple, whose `count` items must follow. */
  tuple(count: number): this {
    return this.#counted(Tag.tuple, count);
  }

  /** Adds bytes that are marshalled already. */
  raw(bytes: Uint8Array): this {
    const at = this.#reserve(bytes.length);
    this.#buffer.set(bytes, at);
    return this;
  }

  add(value: Data): this {
    if (value === null) return this.#tag(Tag.none);
    if (typeof value === "boolean") return this.#tag(value ? Tag.true : Tag.false);
    if (typeof value === "bigint") return this.#integer(value);
    if (typeof value === "string") return this.add(new Utf8(encodeText(value)));
    if (value instanceof Utf8) return this.#counted(Tag.text, value.bytes.length).raw(value.bytes);
    if (value instanceof Uint8Array) return this.#counted(Tag.bytes, value.length).raw(value);
    if (typeof value === "number") {
      const at = this.#tag(Tag.float).#reserve(8);
      this.#buffer.writeDoubleLE(value, at);
    } else {
      this.tuple(value.length);
      for (const item of value) this.add(item);
    }
    return this;
  }

  #integer(value: bigint): this {
    if (BigInt.asIntN(32, value) === value) return this.#counted(Tag.int, Number(value));
    const digits: number[] = [];
    for (let rest = value < 0 ? -value : value; rest > 0; rest >>= DIGIT_BITS) {
      digits.push(Number(rest & 0x7fffn));
    }
    const at = this.#counted(Tag.long, value < 0 ? -digits.length : digits.length)
      .#reserve(2 * digits.length);
    digits.forEach((digit, i) => this.#buffer.writeUInt16LE(digit, at + 2 * i));
    return this;
  }

  #tag(tag: number): this {
    const at = this.#reserve(1);
    this.#buffer[at] = tag;
    return this;
  }

  #counted(tag: number, count: number): this {
    const at = this.#tag(tag).#reserve(4);
    this.#buffer.writeInt32LE(count, at);
    return this;
  }

  #reserve(size: number): number {
    if (this.size + size > this.#buffer.length) {
      const larger = Buffer.allocUnsafe(2 * this.size + size);
      larger.set(this.bytes);
      this.#buffer = larger;
    }
    return (this.size += size) - size;
  }
}

/** Writes one value. */
export function marshal(value: Data): Uint8Array {
  return new Marshaller().add(value).bytes;
}
