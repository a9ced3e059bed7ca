import { toBytes, toText } from "../../../../src/core/bytes.ts";

/** A cursor over the WebAssembly binary format. */
export class Reader {
  at = 0;

  constructor(readonly bytes: Uint8Array) {}

  get done(): boolean {
    return this.at >= this.bytes.length;
  }

  byte(): number {
    return this.bytes[this.at++];
  }

  /** An unsigned LEB128 number. */
  number(): number {
    for (let value = 0, shift = 0;; shift += 7) {
      const byte = this.bytes[this.at++];
      value |= (byte & 0x7f) << shift;
      if (!(byte & 0x80)) return value >>> 0;
    }
  }

  /** Bytes that follow their count. */
  sized(): Uint8Array {
    const size = this.number();
    return this.bytes.subarray(this.at, this.at += size);
  }

  name(): string {
    return toText(this.sized());
  }

  /** Items that follow their count. */
  list<T>(item: () => T): T[] {
    return Array.from({ length: this.number() }, item);
  }

  rest(): Uint8Array {
    return this.bytes.subarray(this.at);
  }
}

/** A growing buffer in the WebAssembly binary format. */
export class Writer {
  #buffer = new Uint8Array(256);
  length = 0;

  get bytes(): Uint8Array {
    return this.#buffer.subarray(0, this.length);
  }

  raw(bytes: ArrayLike<number>): this {
    this.#reserve(bytes.length);
    this.#buffer.set(bytes, this.length);
    this.length += bytes.length;
    return this;
  }

  /** An unsigned LEB128 number. */
  number(value: number): this {
    this.#reserve(5);
    for (; value > 0x7f; value >>>= 7) this.#buffer[this.length++] = value & 0x7f | 0x80;
    this.#buffer[this.length++] = value;
    return this;
  }

  sized(bytes: ArrayLike<number>): this {
    return this.number(bytes.length).raw(bytes);
  }

  name(text: string): this {
    return this.sized(toBytes(text));
  }

  #reserve(size: number): void {
    if (this.length + size <= this.#buffer.length) return;
    const larger = new Uint8Array(2 * (this.length + size));
    larger.set(this.bytes);
    this.#buffer = larger;
  }
}

/** The opcodes that the meter and the patches read or write. */
export const Op = {
  block: 0x02,
  loop: 0x03,
  if: 0x04,
  end: 0x0b,
  br: 0x0c,
  brIf: 0x0d,
  brTable: 0x0e,
  return: 0x0f,
  call: 0x10,
  callIndirect: 0x11,
  localGet: 0x20,
  localSet: 0x21,
  globalGet: 0x23,
  globalSet: 0x24,
  memorySize: 0x3f,
  const: 0x41,
  eq: 0x46,
  ltS: 0x48,
  ltU: 0x49,
  add: 0x6a,
  sub: 0x6b,
  shrU: 0x76,
  refFunc: 0xd2,
  prefix: 0xfc,
} as const;

/** The block type of no results. */
export const VOID = 0x40;

/** Encodes an unsigned LEB128 number. */
export function unsigned(value: number): number[] {
  return [...new Writer().number(value).bytes];
}

/** Encodes `i32.const` of a number that is not negative. */
export function constant(value: number): number[] {
  const digits = unsigned(value);
  const last = digits.pop()!;
  // The encoding is signed, so a set top bit needs one more digit.
  return [Op.const, ...digits, ...(last & 0x40 ? [last | 0x80, 0] : [last])];
}

/** The instruction that calls a function. */
export function call(index: number): number[] {
  return [Op.call, ...unsigned(index)];
}
