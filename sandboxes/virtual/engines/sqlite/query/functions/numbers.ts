// Arithmetic on decimals of any length, which SQL holds as text.
import { digitsOf, withPlaces } from "../../../../../../src/formats/values/numbers.ts";
import { SqliteError, type Value } from "../../binding/api.ts";

/** A number of `units`, each of which is 10 to the power of minus `places`. */
export interface Decimal {
  units: bigint;
  places: number;
}

const NUMBER = /^\s*\+?(-?)(?=\.?\d)(\d*)(?:\.(\d*))?(e[+-]?\d{1,3})?\s*$/i;
/** Work on longer ones would not be counted. */
const MAX_DIGITS = 2000;

/** Whether the digits of a whole number fit SQLite's 64 bits. */
export function fitsInteger(text: string): boolean {
  return text.length < 19 || (text.length < 30 && BigInt.asIntN(64, BigInt(text)) === BigInt(text));
}

/** The number that a text is, as JSON spells it. */
export function spelledNumber(text: string): string | undefined {
  const match = text.length <= MAX_DIGITS && NUMBER.exec(text);
  if (!match) return undefined;
  const [, sign, whole, fraction, power = ""] = match;
  return `${sign}${whole.replace(/^0+/, "") || "0"}${fraction ? `.${fraction}` : ""}${power}`;
}

/** The number that a text is, as SQLite would hold it. */
export function numberIn(text: string): bigint | number | undefined {
  const spelled = spelledNumber(text);
  if (spelled === undefined) return undefined;
  return /^-?\d+$/.test(spelled) && fitsInteger(spelled) ? BigInt(spelled) : Number(spelled);
}

export function toDecimal(value: Value): Decimal | undefined {
  const spelled = spelledNumber(String(value));
  if (spelled === undefined) return undefined;
  const digits = digitsOf(spelled);
  return {
    units: BigInt(withPlaces(digits, digits.places).replace(".", "")),
    places: digits.places,
  };
}

export function formatDecimal({ units, places }: Decimal): string {
  const digits = String(units < 0n ? -units : units);
  if (digits.length + places > MAX_DIGITS) throw new SqliteError("a number has too many digits");
  return withPlaces({ sign: units < 0n ? "-" : "", digits, exponent: -places, places }, places);
}

export function add(a: Decimal, b: Decimal, sign = 1n): Decimal {
  const places = Math.max(a.places, b.places);
  const scaled = (one: Decimal) => one.units * 10n ** BigInt(places - one.places);
  return { units: scaled(a) + sign * scaled(b), places };
}

/** Half goes away from zero. Places below zero round to tens, hundreds and so on. */
export function roundDecimal(decimal: Decimal, places: number): Decimal {
  if (places >= decimal.places) return decimal;
  const unit = 10n ** BigInt(Math.min(decimal.places - places, 2 * MAX_DIGITS));
  const units = (decimal.units + (decimal.units < 0n ? -unit : unit) / 2n) / unit;
  return places >= 0
    ? { units, places }
    : { units: units && units * 10n ** BigInt(-places), places: 0 };
}

/** Rounds the decimal that a double stands for, so that 1.005 gives 1.01 as it does on paper. */
export function round(value: number, places: number): number {
  const scaled = Math.abs(value) * 10 ** places;
  const isClear = places >= 0 && places <= 15 && scaled < 1e12 && Math.abs(scaled % 1 - 0.5) > 1e-3;
  if (isClear) return Math.sign(value) * Math.round(scaled) / 10 ** places + 0;
  const decimal = toDecimal(scaled < 1e14 ? value.toPrecision(15) : value);
  return decimal ? Number(formatDecimal(roundDecimal(decimal, places))) : value;
}

/** Numbers by their values, and after them any other text. */
export function compareByValue(a: string, b: string): number {
  const rough = Number(a) - Number(b);
  if (a === b) return 0;
  if (rough && NUMBER.test(a) && NUMBER.test(b)) return Math.sign(rough);
  const [x, y] = [toDecimal(a), toDecimal(b)];
  if (!x || !y) return x ? -1 : y || a > b ? 1 : -1;
  return Math.sign(Number(add(x, y, -1n).units));
}

/** The collation that orders text by the number that it spells. */
export const BY_VALUE = "by_value";
