// bc's numbers: decimals of any size, whose results are cut rather than rounded.

/** The number `units / 10 ** scale`. */
export interface Decimal {
  units: bigint;
  scale: number;
}

/** Ends the current line of input, but not the program. */
export class BcError extends Error {
  override readonly name = "BcError";
}

/** One operation on this many digits takes a moment, and JavaScriptCore allows few more. */
export const MAX_DIGITS = 100_000;

const SMALL = 1n << 64n;

export const whole = (value: number | bigint | boolean): Decimal => ({
  units: BigInt(value),
  scale: 0,
});
export const abs = (units: bigint): bigint => units < 0n ? -units : units;

function admit(digits: number): void {
  if (!(digits <= MAX_DIGITS)) throw new RangeError(`a number of over ${MAX_DIGITS} digits`);
}

/** About how many digits a number has. */
export function sizeOf({ units, scale }: Decimal): number {
  return Math.max(scale, abs(units) < SMALL ? 20 : Math.ceil(units.toString(16).length * 1.2));
}

export function tenTo(power: number): bigint {
  admit(power / 2);
  return 10n ** BigInt(power);
}

/** The units of a number at another scale. */
export function unitsAt({ units, scale }: Decimal, wanted: number): bigint {
  if (wanted === scale) return units;
  return wanted > scale ? units * tenTo(wanted - scale) : units / tenTo(scale - wanted);
}

const cut = (value: Decimal, scale: number): Decimal => ({ units: unitsAt(value, scale), scale });

export function add(a: Decimal, b: Decimal): Decimal {
  const scale = Math.max(a.scale, b.scale);
  return { units: unitsAt(a, scale) + unitsAt(b, scale), scale };
}

export const negate = ({ units, scale }: Decimal): Decimal => ({ units: -units, scale });
export const subtract = (a: Decimal, b: Decimal): Decimal => add(a, negate(b));

export function multiply(a: Decimal, b: Decimal, scale: number): Decimal {
  admit(sizeOf(a) + sizeOf(b));
  const exact = { units: a.units * b.units, scale: a.scale + b.scale };
  return cut(exact, Math.min(exact.scale, Math.max(scale, a.scale, b.scale)));
}

export function divide(a: Decimal, b: Decimal, scale: number): Decimal {
  if (b.units === 0n) throw new BcError("Divide by zero");
  return { units: unitsAt(a, scale + b.scale) / b.units, scale };
}

export function remainder(a: Decimal, b: Decimal, scale: number): Decimal {
  return subtract(a, multiply(divide(a, b, scale), b, Infinity));
}

export function power(base: Decimal, exponent: Decimal, scale: number): Decimal {
  const signed = unitsAt(exponent, 0);
  const times = Number(abs(signed));
  const digits = abs(base.units) < SMALL ? Math.log10(Number(abs(base.units)) || 1) : sizeOf(base);
  admit(Math.max(digits, base.scale) * times);
  const exact = { units: base.units ** abs(signed), scale: base.scale * times };
  if (signed < 0n) return divide(whole(1), exact, scale);
  return cut(exact, Math.min(exact.scale, Math.max(scale, base.scale)));
}

/** The integer square root, by Newton's method from the root of the upper half. */
export function wholeRoot(units: bigint): bigint {
  if (units < 2n) return units;
  const quarter = BigInt(units.toString(16).length);
  let root = units < SMALL
    ? 1n << 2n * quarter
    : (wholeRoot(units >> 2n * quarter) + 1n) << quarter;
  for (let next; (next = (root + units / root) >> 1n) < root;) root = next;
  return root;
}

export function squareRoot(value: Decimal, least: number): Decimal {
  if (value.units < 0n) throw new BcError("Square root of a negative number");
  if (value.units === tenTo(value.scale)) return whole(1);
  const scale = Math.max(least, value.scale);
  return { units: wholeRoot(unitsAt(value, 2 * scale)), scale };
}

/** Reads a constant. A lone digit keeps its value, and other digits stay below the base. */
export function parseDecimal(text: string, base: number): Decimal {
  admit(text.length);
  if (text.length === 1 && text !== ".") return whole(parseInt(text, 36));
  const [integer, fraction = ""] = text.split(".");
  const scale = fraction.length;
  if (base === 10 && !/[A-Z]/.test(text)) return { units: BigInt(integer + fraction), scale };
  const units = [...integer + fraction]
    .reduce(
      (sum, digit) => sum * BigInt(base) + BigInt(Math.min(parseInt(digit, 36), base - 1)),
      0n,
    );
  return divide(whole(units), whole(BigInt(base) ** BigInt(scale)), scale);
}

function digitsIn(units: bigint, base: number, least: number): string[] {
  if (base <= 16) {
    return [...(units === 0n ? "" : units.toString(base).toUpperCase()).padStart(least, "0")];
  }
  const digits: string[] = [];
  for (; units > 0n || digits.length < least; units /= BigInt(base)) {
    digits.push(` ${String(units % BigInt(base)).padStart(String(base - 1).length, "0")}`);
  }
  return digits.reverse();
}

export function formatDecimal({ units, scale }: Decimal, base: number): string {
  if (units === 0n) return "0";
  const one = tenTo(scale);
  const integer = (units < 0n ? "-" : "") + digitsIn(abs(units) / one, base, 0).join("");
  if (scale === 0) return integer;
  let places = Math.floor(scale / Math.log10(base));
  if (BigInt(base) ** BigInt(places) < one) places++;
  const fraction = abs(units) % one * BigInt(base) ** BigInt(places) / one;
  return `${integer}.${digitsIn(fraction, base, places).join("").trimStart()}`;
}
