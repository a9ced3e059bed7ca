import { ByteBuffer, textAt } from "../io/byte_buffer.ts";

/** What a cell holds, and so where in its {@linkcode Vector} the value is. */
export const Kind = {
  Null: 0,
  /** 0 or 1, in `numbers`. */
  Boolean: 1,
  /** A safe integer, in `numbers`. */
  Integer: 2,
  /** A binary floating-point number, in `numbers`. It may be infinite, but is never NaN. */
  Float: 3,
  /** Any other integer: its digits in `bytes`, and the nearest double in `numbers`. */
  BigInteger: 4,
  /** A number as JSON spells it, such as `1.50`, in `bytes`, and the nearest double in `numbers`. */
  Decimal: 5,
  /** This and all later kinds are in `bytes` alone. Dates and times are ISO 8601. */
  Date: 6,
  DateTime: 7,
  Time: 8,
  Text: 9,
  /** An object or an array. */
  Json: 10,
} as const;
export type Kind = typeof Kind[keyof typeof Kind];

export function isNumber(kind: number): boolean {
  return kind >= Kind.Integer && kind <= Kind.Decimal;
}

/** Whether a cell's text is in `bytes`. */
export function hasBytes(kind: number): boolean {
  return kind >= Kind.BigInteger;
}

/** What a vector takes for each cell, besides text. */
export const CELL_BYTES = 17;

/**
 * The cells of one column in a batch of rows. The text of a cell is the UTF-8 in `bytes` from its
 * `starts` to its `ends`, so reading it takes no string.
 */
export class Vector {
  kinds: Uint8Array = new Uint8Array();
  numbers: Float64Array = new Float64Array();
  starts: Int32Array = new Int32Array();
  ends: Int32Array = new Int32Array();
  /** The vector's own text, or what a reader lends it. */
  bytes: Uint8Array = new Uint8Array();
  readonly #own = new ByteBuffer();

  /** Makes so many cells NULL, and forgets all text. */
  reset(length: number): this {
    if (length > this.kinds.length) {
      const capacity = length + (length >> 2);
      this.kinds = new Uint8Array(capacity);
      this.numbers = new Float64Array(capacity);
      this.starts = new Int32Array(capacity);
      this.ends = new Int32Array(capacity);
    } else this.kinds.fill(Kind.Null, 0, length);
    this.#own.length = 0;
    return this;
  }

  setNumber(row: number, kind: Kind, value: number): void {
    this.kinds[row] = kind;
    this.numbers[row] = value;
  }

  /** For every kind that {@linkcode hasBytes}, and for an integer's digits. */
  setText(row: number, kind: Kind, text: string): void {
    this.starts[row] = this.#own.length;
    this.#own.write(text);
    this.#end(row, kind);
    if (isNumber(kind)) this.numbers[row] = Number(text);
  }

  /** Copies UTF-8. A number's nearest double is for the caller to set. */
  setBytes(row: number, kind: Kind, bytes: Uint8Array, start: number, end: number): void {
    this.starts[row] = this.#own.length;
    this.#own.copy(bytes, start, end);
    this.#end(row, kind);
  }

  #end(row: number, kind: Kind): void {
    this.kinds[row] = kind;
    this.ends[row] = this.#own.length;
    this.bytes = this.#own.bytes;
  }

  /** A cell as CSV shows it. NULL gives "". */
  text(row: number): string {
    const kind = this.kinds[row];
    if (hasBytes(kind)) return textAt(this.bytes, this.starts[row], this.ends[row]);
    if (kind === Kind.Boolean) return this.numbers[row] ? "true" : "false";
    return kind === Kind.Null ? "" : String(this.numbers[row]);
  }
}
