// The conversions of C's printf, which awk, printf, seq and numfmt share.
import { divideToEven, fixed, type Magnitude, significant, toBinary } from "./decimal.ts";

/** One conversion, such as `%-8.2f`. */
export interface Spec {
  letter: string;
  left: boolean;
  zero: boolean;
  alternate: boolean;
  /** What comes before a number that is not negative. */
  plus: string;
  width: number;
  /** -1 when none was given. */
  precision: number;
}

/** Builds a {@linkcode Spec}. A negative width aligns left, as it does when it comes from `*`. */
export function specOf(flags: string, width: number, precision: number, letter: string): Spec {
  return {
    letter,
    left: flags.includes("-") || width < 0,
    zero: flags.includes("0"),
    alternate: flags.includes("#"),
    plus: flags.includes("+") ? "+" : flags.includes(" ") ? " " : "",
    width: Math.abs(width),
    precision: Math.max(precision, -1),
  };
}

/** Pads with spaces. `length` is that of the text in the units that the width counts. */
export function pad(spec: Spec, text: string, length: number = text.length): string {
  if (length >= spec.width) return text;
  const spaces = " ".repeat(spec.width - length);
  return spec.left ? text + spaces : spaces + text;
}

function padNumber(spec: Spec, prefix: string, digits: string, zeros: boolean): string {
  if (!zeros || spec.left) return pad(spec, prefix + digits);
  return prefix + digits.padStart(spec.width - prefix.length, "0");
}

/** `%d`, `%i`, `%u`, `%o`, `%x` or `%X`. The last four wrap a negative number to 64 bits. */
export function formatInteger(spec: Spec, value: number | bigint): string {
  const { letter, precision } = spec;
  const isSigned = letter === "d" || letter === "i";
  let prefix = !isSigned ? "" : value < 0 ? "-" : spec.plus;
  if (value < 0) value = isSigned ? -value : BigInt.asUintN(64, BigInt(value));
  if (value > Number.MAX_SAFE_INTEGER) value = BigInt(value);
  let digits = isSigned || letter === "u" ? `${value}` : value.toString(letter === "o" ? 8 : 16);
  if (spec.alternate && digits !== "0" && (letter === "x" || letter === "X")) prefix = `0${letter}`;
  if (precision >= 0) digits = (digits === "0" ? "" : digits).padStart(precision, "0");
  if (spec.alternate && letter === "o" && digits[0] !== "0") digits = `0${digits}`;
  if (letter === "X") digits = digits.toUpperCase();
  return padNumber(spec, prefix, digits, spec.zero && precision < 0);
}

function withPoint(whole: string, fraction: string, { alternate }: Spec): string {
  return fraction || alternate ? `${whole}.${fraction}` : whole;
}

function exponential(digits: string, power: number, spec: Spec): string {
  const exponent = String(Math.abs(power)).padStart(2, "0");
  return `${withPoint(digits[0], digits.slice(1), spec)}e${power < 0 ? "-" : "+"}${exponent}`;
}

function withoutFinalZeros(digits: string): string {
  let end = digits.length;
  while (end > 1 && digits[end - 1] === "0") end--;
  return digits.slice(0, end);
}

function general(value: Magnitude, count: number, spec: Spec): string {
  const [all, power] = significant(value, count);
  const digits = spec.alternate ? all : withoutFinalZeros(all);
  if (power < -4 || power >= count) return exponential(digits, power, spec);
  if (power < 0) return `0.${"0".repeat(-power - 1)}${digits}`;
  return withPoint(all.slice(0, power + 1), digits.slice(power + 1), spec);
}

function hexadecimal(value: Magnitude, spec: Spec): string {
  const { mantissa, exponent } = toBinary(value);
  const places = typeof value === "number" ? 13 : 15;
  const kept = spec.precision < 0 ? places : Math.min(spec.precision, places);
  const all = divideToEven(mantissa, 16n ** BigInt(places - kept)).toString(16);
  const digits = spec.precision < 0 ? withoutFinalZeros(all) : all.padEnd(spec.precision + 1, "0");
  const power = mantissa === 0n ? 0 : exponent + 4 * places;
  return `${withPoint(digits[0], digits.slice(1), spec)}p${power < 0 ? "" : "+"}${power}`;
}

function floatDigits(value: Magnitude, letter: string, spec: Spec): string {
  const precision = spec.precision < 0 ? 6 : spec.precision;
  if (letter === "f") return fixed(value, precision) + (precision || !spec.alternate ? "" : ".");
  if (letter === "e") return exponential(...significant(value, precision + 1), spec);
  return letter === "g" ? general(value, precision || 1, spec) : hexadecimal(value, spec);
}

/** `%f`, `%e`, `%g` or `%a`, or their capitals. */
export function formatFloat(spec: Spec, negative: boolean, value: Magnitude): string {
  const isUpper = spec.letter < "a";
  const letter = isUpper ? spec.letter.toLowerCase() : spec.letter;
  const sign = negative ? "-" : spec.plus;
  const text = typeof value === "number" && !Number.isFinite(value)
    ? pad(spec, sign + (value > 0 ? "inf" : "nan"))
    : padNumber(
      spec,
      letter === "a" ? `${sign}0x` : sign,
      floatDigits(value, letter, spec),
      spec.zero,
    );
  return isUpper ? text.toUpperCase() : text;
}
