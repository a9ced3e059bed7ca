// bash and coreutils read numbers as x86 long doubles, so `printf %.2f 2.675` is not what a double
// would give.
import { type Binary, divideToEven, type Magnitude } from "./decimal.ts";

const BITS = 64;
const MAX_POWER = 4932;
const HEX = String.raw`0x([\da-f]+)(?:\.([\da-f]*))?(?:p([-+]?\d{1,4}))?`;
const DECIMAL = String.raw`(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([-+]?\d+))?`;
const NUMBER = new RegExp(String.raw`^\s*([-+]?)(?:(inf(?:inity)?|nan)|${HEX}|${DECIMAL})`, "i");

/** The nearest long double to a fraction that is not negative. */
export function nearest(dividend: bigint, divisor: bigint): Binary {
  if (dividend === 0n) return { mantissa: 0n, exponent: 0 };
  for (
    let exponent = dividend.toString(2).length - divisor.toString(2).length - BITS;;
    exponent++
  ) {
    const mantissa = exponent < 0
      ? divideToEven(dividend << BigInt(-exponent), divisor)
      : divideToEven(dividend, divisor << BigInt(exponent));
    if (mantissa >> BigInt(BITS) === 0n) return { mantissa, exponent };
  }
}

/** Reads the number that a text starts with, as `strtold` does. `length` is how much it read. */
export function parseLongDouble(
  text: string,
): { negative: boolean; value: Magnitude; length: number } {
  const found = NUMBER.exec(text);
  if (!found) return { negative: false, value: 0, length: 0 };
  const [{ length }, sign, word, hex, hexFraction = "", shift = "0", ...decimal] = found;
  const [whole, fraction = "", exponent = "0"] = decimal;
  const read = { negative: sign === "-", length };
  if (word) return { ...read, value: /nan/i.test(word) ? NaN : Infinity };
  if (hex) {
    const value = nearest(BigInt(`0x${hex}${hexFraction}`), 16n ** BigInt(hexFraction.length));
    return { ...read, value: { ...value, exponent: value.exponent + Number(shift) } };
  }
  const all = (whole + fraction).replace(/^0+/, "");
  const size = all.length + Number(exponent) - fraction.length;
  if (all === "" || Math.abs(size) > MAX_POWER) {
    return { ...read, value: all && size > 0 ? Infinity : 0 };
  }
  const digits = all.slice(0, MAX_POWER);
  const power = BigInt(size - digits.length);
  const value = power < 0
    ? nearest(BigInt(digits), 10n ** -power)
    : nearest(BigInt(digits) * 10n ** power, 1n);
  return { ...read, value };
}
