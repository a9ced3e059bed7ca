import { command, CommandError, type Program, unsupported } from "../../command/mod.ts";
import { formatFloat, specOf } from "../../lib/printf/conversions.ts";
import { nearest } from "../../lib/printf/long_double.ts";

const OPTIONS = {
  format: { short: "f", long: "format", value: "FORMAT", help: "such as %03g" },
  separator: { short: "s", long: "separator", value: "TEXT", help: "in place of newline" },
  equalWidth: { short: "w", long: "equal-width", help: "pad with zeros" },
};
const NUMBER = /^\s*([-+]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([-+]?\d{1,3}))?$/i;
const FORMAT = /^((?:[^%]|%%)*)%([-+ #0']*)(\d{0,6})(?:\.(\d{0,6}))?L?([aefg])((?:[^%]|%%)*)$/i;
/** Stands in front of a negative number while the options are parsed. */
const NOT_AN_OPTION = "\0";

/** The number `units / 10 ** places`, and how many characters came before its point. */
interface Operand {
  units: bigint;
  places: number;
  width: number;
}

function parseOperand(word: string): Operand {
  const found = NUMBER.exec(word);
  if (/^[-+]?(inf|0x)/i.test(word)) throw unsupported(`the number ${word}`, "write it in decimal");
  if (!found) throw new CommandError(`invalid floating point argument: '${word}'`);
  const [, sign, whole, fraction = "", exponent = "0"] = found;
  const places = fraction.length - Number(exponent);
  const units = BigInt(sign + whole + fraction + "0".repeat(Math.max(0, -places)));
  const width = Math.max(1, whole.length + Number(exponent)) + Number(sign === "-");
  return { units, places: Math.max(0, places), width };
}

function plainFormat(scale: number, places: number, wholeWidth: number): (units: bigint) => string {
  if (scale === 0 && wholeWidth === 0) return String;
  return (units) => {
    const sign = units < 0n ? "-" : "";
    const digits = String(sign ? -units : units).padStart(
      scale + Math.max(1, wholeWidth - sign.length),
      "0",
    );
    const point = digits.length - scale;
    return sign + digits.slice(0, point) +
      (places > 0 ? `.${digits.slice(point, point + places)}` : "");
  };
}

function givenFormat(format: string, scale: number): (units: bigint) => string {
  const found = FORMAT.exec(format);
  if (!found) throw new CommandError(`format '${format}' needs exactly one of %e, %f and %g`);
  const [, , flags, width, precision = "-1", letter] = found;
  const [before, after] = [found[1], found[6]].map((text) => text.replaceAll("%%", "%"));
  const spec = specOf(flags, Number(width), Number(precision), letter);
  const one = 10n ** BigInt(scale);
  return (units) =>
    before + formatFloat(spec, units < 0n, nearest(units < 0n ? -units : units, one)) + after;
}

/** It counts in decimal, so no error builds up. */
export const seq: Program = command({
  summary: "Print a sequence of numbers.",
  usage: "[OPTION]... [FIRST [STEP]] LAST",
  options: OPTIONS,
  ordered: true,
  rewrite: (args) => args.map((arg) => /^-[\d.]/.test(arg) ? NOT_AN_OPTION + arg : arg),
}, async (ctx) => {
  const { options, output, process: { budget } } = ctx;
  const unmarked = (word: string): string => word.replace(NOT_AN_OPTION, "");
  const words = ctx.required(1, 3).map(unmarked);
  const operands = [
    words.length > 1 ? words[0] : "1",
    words.length > 2 ? words[1] : "1",
    words.at(-1)!,
  ]
    .map(parseOperand);
  const scale = Math.max(...operands.map(({ places }) => places));
  const [first, step, last] = operands.map(({ units, places }) =>
    units * 10n ** BigInt(scale - places)
  );
  if (step === 0n) throw new CommandError(`invalid Zero increment value: '${words[1]}'`);

  const format = options.get("format");
  const width = options.has("equalWidth") ? Math.max(operands[0].width, operands[2].width) : 0;
  if (format !== undefined && width > 0) throw new CommandError("-f and -w cannot be combined");
  const show = format === undefined
    ? plainFormat(scale, Math.max(operands[0].places, operands[1].places), width)
    : givenFormat(unmarked(format), scale);
  const separator = unmarked(options.get("separator") ?? "\n");
  let units = first;
  for (; step > 0n ? units <= last : units >= last; units += step) {
    const text = units === first ? show(units) : separator + show(units);
    output.write(text);
    if (budget.spend((format ? 400 : 20) + text.length)) await budget.pause();
  }
  if (units !== first) output.write("\n");
});
