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
