// The decimal digits of binary floating-point numbers, rounded as C does: exactly, ties to even.

/** The number `mantissa * 2 ** exponent`, which may be more precise than a double. */
export interface Binary {
  mantissa: bigint;
  exponent: number;
}

/** A finite number that is not negative. */
export type Magnitude = number | Binary;

/** The powers of ten that a double holds exactly. */
export const POWERS_OF_TEN: readonly number[] = Array.from({ length: 23 }, (_, n) => +`1e${n}`);

/** The exact value of a magnitude. */
export function toBinary(value: Magnitude): Binary {
  if (typeof value !== "number") return value;
  const [bits] = new BigUint64Array(Float64Array.of(Math.abs(value)).buffer);
  const biased = Number(bits >> 52n);
  const mantissa = BigInt.asUintN(52, bits) | (biased > 0 ? 1n << 52n : 0n);
  return { mantissa, exponent: Math.max(biased, 1) - 1075 };
}

/** Divides, and rounds a tie to the even neighbour. */
export function divideToEven(dividend: bigint, divisor: bigint): bigint {
  const quotient = dividend / divisor;
  const excess = (dividend % divisor) * 2n - divisor;
  return excess > 0n || (excess === 0n && quotient & 1n) ? quotient + 1n : quotient;
}

/** The digits of `value * 10 ** places`, rounded to an integer. */
function scaled(value: Magnitude, places: number): string {
  if (typeof value === "number" && Math.abs(places) < POWERS_OF_TEN.length) {
    const near = places < 0 ? value / POWERS_OF_TEN[-places] : value * POWERS_OF_TEN[places];
    const rounded = Math.round(near);
    // The product is off by far less than this, so only a near tie needs exact arithmetic.
    if (near < 1e12 && Math.abs(near - rounded) < 0.499) return String(rounded);
  }
  const { mantissa, exponent } = toBinary(value);
  const needed = Math.min(places, Math.max(0, -exponent));
  const dividend = (mantissa << BigInt(Math.max(exponent, 0))) * 10n ** BigInt(Math.max(needed, 0));
  const divisor = (1n << BigInt(Math.max(-exponent, 0))) * 10n ** BigInt(Math.max(-needed, 0));
  return divideToEven(dividend, divisor) + "0".repeat(places - needed);
}

/** What `%.{places}f` prints. */
export function fixed(value: Magnitude, places: number): string {
  if (places === 0) return scaled(value, 0);
  const digits = scaled(value, places).padStart(places + 1, "0");
  return `${digits.slice(0, -places)}.${digits.slice(-places)}`;
}

/** The first `count` significant digits, and the power of ten of the first. */
export function significant(value: Magnitude, count: number): [digits: string, power: number] {
  if (typeof value === "number" ? value === 0 : value.mantissa === 0n) {
    return ["0".repeat(count), 0];
  }
  const logarithm = typeof value === "number"
    ? Math.log10(value)
    : Math.log10(Number(value.mantissa)) + value.exponent * Math.log10(2);
  // Starts no higher than the true power, whatever the error in the logarithm.
  for (let power = Math.floor(logarithm - 1e-9);; power++) {
    const digits = scaled(value, count - 1 - power);
    if (digits.length <= count) return [digits, power];
  }
}
