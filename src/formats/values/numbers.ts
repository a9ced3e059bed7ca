// Numbers as JSON spells them, which is how cells hold them.
import { textAt } from "../io/byte_buffer.ts";
import { Kind } from "../table/vector.ts";

const [MINUS, PLUS, POINT, ZERO, LOWER_E] = [0x2d, 0x2b, 0x2e, 0x30, 0x65];

/** The bytes of the two decimal marks. */
export const DECIMAL_MARKS = [POINT, 0x2c] as const;

/** A double holds any number of this many digits. */
export const EXACT_DIGITS = 15;
const POWERS = Float64Array.from({ length: EXACT_DIGITS + 1 }, (_, n) => Number(`1e${n}`));

/** Reads numbers from bytes. It keeps what it found in fields, so that reading allocates nothing. */
export class NumberLexer {
  /** The digits after the point, or -1 when there is an exponent. */
  places = 0;
  /** The nearest double. A field of an array is a double from the start. */
  readonly #value = new Float64Array(1);

  get value(): number {
    return this.#value[0];
  }

  /** The kind of number that the range spells with this decimal mark, or Null. */
  read(bytes: Uint8Array, start: number, end: number, mark = POINT): Kind {
    const first = bytes[start] === MINUS ? start + 1 : start;
    let at = first;
    let digits = 0;
    for (let digit; at < end && (digit = bytes[at] - ZERO) >>> 0 <= 9; at++) {
      digits = digits * 10 + digit;
    }
    const whole = at - first;
    if (whole === 0 || (whole > 1 && bytes[first] === ZERO)) return Kind.Null;
    let places = 0;
    if (at < end && bytes[at] === mark) {
      for (let digit; ++at < end && (digit = bytes[at] - ZERO) >>> 0 <= 9; places++) {
        digits = digits * 10 + digit;
      }
      if (places === 0) return Kind.Null;
    }
    if (at < end && !isExponent(bytes, at, end)) return Kind.Null;
    this.places = at < end ? -1 : places;
    if (at < end || whole + places > EXACT_DIGITS) return this.#readLong(bytes, start, end);
    // Both are exact, so the division rounds correctly.
    const size = places === 0 ? digits : digits / POWERS[places];
    this.#value[0] = first > start ? -size : size;
    return places === 0 ? Kind.Integer : Kind.Decimal;
  }

  #readLong(bytes: Uint8Array, start: number, end: number): Kind {
    const value = this.#value[0] = Number(textAt(bytes, start, end).replace(",", "."));
    if (this.places !== 0) return Kind.Decimal;
    return Number.isSafeInteger(value) ? Kind.Integer : Kind.BigInteger;
  }
}

function isExponent(bytes: Uint8Array, at: number, end: number): boolean {
  if ((bytes[at++] | 32) !== LOWER_E) return false;
  if (bytes[at] === MINUS || bytes[at] === PLUS) at++;
  // Longer ones are codes and hashes, such as 12e4567.
  if (at >= end || end - at > 3) return false;
  while (at < end && (bytes[at] - ZERO) >>> 0 <= 9) at++;
  return at === end;
}

/** A number as a sign, digits with no zero at either end, and the power of ten of the last digit. */
export interface Digits {
  sign: string;
  digits: string;
  exponent: number;
  /** How many places it was written to. */
  places: number;
}

export function digitsOf(text: string): Digits {
  const [, sign, whole, fraction = "", power = "0"] = /^(-?)(\d+)(?:\.(\d+))?(?:e(.+))?$/i
    .exec(text)!;
  const all = whole + fraction;
  let [start, end] = [0, all.length];
  while (end > 0 && all[end - 1] === "0") end--;
  while (start < end && all[start] === "0") start++;
  const exponent = end === 0 ? 0 : Number(power) + whole.length - end;
  const places = Math.max(0, fraction.length - Number(power));
  return { sign, digits: all.slice(start, end), exponent, places };
}

/** Writes a number with no exponent, to `places` or as many more as it needs. */
export function withPlaces({ sign, digits, exponent }: Digits, places: number): string {
  const scale = Math.max(places, -exponent);
  const all = (digits && digits + "0".repeat(exponent + scale)).padStart(scale + 1, "0");
  return sign + (scale === 0 ? all : `${all.slice(0, -scale)}.${all.slice(-scale)}`);
}

/** Whether a number comes back from a double with the same digits. */
export function fitsDouble(text: string): boolean {
  if (text.length <= EXACT_DIGITS && !/e/i.test(text)) return true;
  const value = Number(text);
  if (!Number.isFinite(value)) return false;
  if (String(value) === text) return true;
  const [given, kept] = [digitsOf(text), digitsOf(String(value))];
  return given.digits === kept.digits && given.exponent === kept.exponent;
}

/** The kind of a number that is spelled as JSON spells it. */
export function kindOfNumber(text: string): Kind {
  if (/[.eE]/.test(text)) return Kind.Decimal;
  return Number.isSafeInteger(Number(text)) ? Kind.Integer : Kind.BigInteger;
}
