import {
  command,
  CommandError,
  type Options,
  type Program,
  type ValuedName,
} from "../../command/mod.ts";
import { divideToEven } from "../../lib/printf/decimal.ts";

const OPTIONS = {
  delimiter: { short: "d", long: "delimiter", value: "CHAR", help: "split at CHAR" },
  field: { long: "field", value: "LIST", help: "the fields to convert" },
  format: { long: "format", value: "FORMAT", help: "such as %8.2f" },
  from: { long: "from", value: "SCALE", help: "read units: auto, si, iec or iec-i" },
  fromUnit: { long: "from-unit", value: "N", help: "the size of an input unit" },
  grouping: { long: "grouping", help: "ignored" },
  header: { long: "header", value: "N", optional: true, help: "leave the first lines" },
  invalid: { long: "invalid", value: "HOW", help: "abort, fail, warn or ignore" },
  padding: { long: "padding", value: "N", help: "pad to N, or on the right with -N" },
  round: { long: "round", value: "HOW", help: "up, down, from-zero, towards-zero or nearest" },
  suffix: { long: "suffix", value: "TEXT", help: "follows each number" },
  to: { long: "to", value: "SCALE", help: "write units: si, iec or iec-i" },
  toUnit: { long: "to-unit", value: "N", help: "the size of an output unit" },
};
const UNITS = "KMGTPEZY";
const SCALES = ["none", "si", "iec", "iec-i"];
const NUMBER = /^\s*(-?)(?=\.?\d)(\d{0,27})(?:\.(\d{1,27}))?(?:([KMGTPEZY])(i?))?$/;
const FORMAT = /^((?:[^%]|%%)*)%([-'0 ]*)(\d{0,4})(?:\.(\d{0,3}))?f((?:[^%]|%%)*)$/;

type Name = ValuedName<typeof OPTIONS>;

/** A number that cannot be read. `--invalid` says what becomes of it. */
class BadNumber extends Error {}

/** The value of an option that is one of a few words. The first is the default. */
function choice(options: Options<typeof OPTIONS>, name: Name, words: string[]): string {
  const word = options.get(name) ?? words[0];
  if (words.includes(word)) return word;
  throw new CommandError(`invalid argument '${word}' for '--${name}'; use ${words.join(", ")}`);
}

function unitSize(word = "1"): bigint {
  const [, digits, unit, binary] = /^(?=.)([1-9]\d*)?(?:([KMGTPEZY])(i?))?$/.exec(word) ?? [];
  if (!digits && !unit) throw new CommandError(`invalid unit size: '${word}'`);
  return BigInt(digits ?? 1) * (binary ? 1024n : 1000n) ** BigInt(UNITS.indexOf(unit) + 1);
}

function fieldTest(list = "1"): (field: number) => boolean {
  const ranges = list.split(",").map((range) => {
    const found = /^(?=.)([1-9]\d*)?(?:(-)(\d*))?$/.exec(range);
    if (!found) throw new CommandError(`invalid field value '${range}'`);
    return [Number(found[1] ?? 1), found[2] ? Number(found[3] || Infinity) : Number(found[1])];
  });
  return (field) => ranges.some(([low, high]) => field >= low && field <= high);
}

/** Converts one number, in exact fractions. */
class Converter {
  readonly #from: string;
  readonly #to: string;
  readonly #method: string;
  readonly #units: bigint[];
  readonly #suffix: string;
  readonly #around: string[];
  readonly #zeroWidth: number;
  readonly #padding: number;
  readonly #precision: number | undefined;

  constructor(options: Options<typeof OPTIONS>) {
    const format = FORMAT.exec(options.get("format") ?? "%f");
    if (!format) {
      throw new CommandError("invalid format: the directive must be %[0]['][-][N][.][N]f");
    }
    const [, before, flags, width, precision, after] = format;
    this.#from = choice(options, "from", [...SCALES, "auto"]);
    this.#to = choice(options, "to", SCALES);
    this.#method = choice(options, "round", ["from-zero", "up", "down", "towards-zero", "nearest"]);
    this.#units = [unitSize(options.get("fromUnit")), unitSize(options.get("toUnit"))];
    this.#suffix = options.get("suffix") ?? "";
    this.#around = [before, after].map((text) => text.replaceAll("%%", "%"));
    this.#precision = precision === undefined ? undefined : Number(precision);
    const isLeft = flags.includes("-");
    this.#zeroWidth = flags.includes("0") && !isLeft ? Number(width) : 0;
    const padding = width && !this.#zeroWidth
      ? (isLeft ? "-" : "") + width
      : options.get("padding");
    if (!/^-?\d{1,4}$/.test(padding ?? "0")) {
      throw new CommandError(`invalid padding value '${padding}'`);
    }
    this.#padding = Number(padding ?? 0);
  }

  /** `width` is that of the field, which is kept when no padding was asked for. */
  convert(word: string, width: number): string {
    const suffix = this.#suffix;
    const found = NUMBER.exec(
      suffix && word.endsWith(suffix) ? word.slice(0, -suffix.length) : word,
    );
    if (!found) throw new BadNumber(`invalid number: '${word}'`);
    const [, sign, whole, fraction = "", unit, binary] = found;
    if (
      unit &&
      (this.#from === "none" || (this.#from !== "auto" && !binary === (this.#from === "iec-i")))
    ) {
      throw new BadNumber(`rejecting suffix in input: '${word}' (consider using --from=auto)`);
    }
    const base = binary || this.#from === "iec" ? 1024n : 1000n;
    const top = BigInt(whole + fraction) * base ** BigInt(UNITS.indexOf(unit) + 1) * this.#units[0];
    const bottom = 10n ** BigInt(fraction.length) * this.#units[1];
    const text = this.#to === "none"
      ? this.#digits(sign, top, bottom, this.#precision ?? (unit ? 0 : fraction.length))
      : this.#scaled(sign, top, bottom);
    const padding = this.#padding || width;
    const padded = padding < 0
      ? (text + suffix).padEnd(-padding)
      : (text + suffix).padStart(padding);
    return this.#around.join(padded);
  }

  #round(sign: string, top: bigint, bottom: bigint): bigint {
    if (this.#method === "nearest") return (2n * top + bottom) / (2n * bottom);
    const isOutwards = this.#method === "from-zero" || this.#method === (sign ? "down" : "up");
    return (top + (isOutwards ? bottom - 1n : 0n)) / bottom;
  }

  #digits(sign: string, top: bigint, bottom: bigint, places: number): string {
    const digits = String(this.#round(sign, top * 10n ** BigInt(places), bottom)).padStart(
      places + 1,
      "0",
    );
    const text = places > 0 ? `${digits.slice(0, -places)}.${digits.slice(-places)}` : digits;
    return sign + text.padStart(this.#zeroWidth - sign.length, "0");
  }

  #scaled(sign: string, top: bigint, bottom: bigint): string {
    const base = this.#to === "si" ? 1000n : 1024n;
    let power = 0;
    for (; top >= bottom * base; power++) bottom *= base;
    const usual = top < bottom * 10n ? 1 : 0;
    const one = 10n **
      BigInt(this.#precision === undefined ? usual : Math.min(this.#precision, 3 * power));
    [top, bottom] = [this.#round(sign, top * one, bottom), one];
    if (top >= bottom * base) [bottom, power] = [bottom * base, power + 1];
    if (power > UNITS.length) throw new BadNumber("value too large to be printed");
    const places = this.#precision ?? (power > 0 && top < bottom * 10n ? 1 : 0);
    const shown = divideToEven(top * 10n ** BigInt(places), bottom);
    const unit = power === 0 ? "" : UNITS[power - 1] + (this.#to === "iec-i" ? "i" : "");
    return this.#digits(sign, shown, 10n ** BigInt(places), places) + unit;
  }
}

export const numfmt: Program = command({
  summary: "Convert numbers to and from forms such as 1.5K.",
  usage: "[OPTION]... [NUMBER]...",
  options: OPTIONS,
}, (ctx) => {
  const { options } = ctx;
  const converter = new Converter(options);
  const isWanted = fieldTest(options.get("field"));
  const onInvalid = choice(options, "invalid", ["abort", "fail", "warn", "ignore"]);
  const delimiter = options.get("delimiter");
  const convert = (word: string, at: number): string => {
    if (!isWanted(at + 1)) return word;
    const keepsWidth = delimiter === undefined && (at > 0 || /^[ \t]/.test(word));
    try {
      return converter.convert(word, keepsWidth ? word.length : 0);
    } catch (error) {
      if (!(error instanceof BadNumber)) throw error;
      if (onInvalid === "abort") throw new CommandError(error.message, 2);
      if (onInvalid !== "ignore") ctx.warn(error.message);
      if (onInvalid === "fail") ctx.status = 2;
      return word;
    }
  };
  const { operands } = options;
  let headers = options.has("header") && operands.length === 0
    ? Number(options.get("header") || 1)
    : 0;
  const print = (line: string, end = "\n"): void => {
    const fields = line.split(delimiter ?? /(?<=[^ \t])[ \t]/);
    ctx.print((headers-- > 0 ? line : fields.map(convert).join(delimiter ?? " ")) + end);
    ctx.spend(200 + line.length * 20);
  };
  return operands.length > 0 ? ctx.each(operands, print) : ctx.eachLine(print);
});
