import { CommandError, type Program, unsupported } from "../../process/process.ts";
import { requirePlainLocale } from "./shared/codec.ts";
import type { Job } from "./shared/job.ts";
import { textTool } from "./shared/tool.ts";
import { parseChoice, parseCount } from "./shared/values.ts";

const OPTIONS = {
  from: "from =",
  to: "to =",
  fromUnit: "from-unit =",
  round: "round =",
  format: "format =",
  padding: "padding =",
  suffix: "suffix =",
  field: "field =",
  delimiter: "d delimiter =",
  header: "header ?",
  // The C locale has no thousands separator.
  ignored: "grouping",
};
type NumfmtJob = Job<keyof typeof OPTIONS>;

const UNITS = "KMGTPEZY";
const SCALES = ["none", "si", "iec", "iec-i"] as const;

/** An exact fraction that is not negative. */
type Ratio = [numerator: bigint, denominator: bigint];

/** A number with some decimals, as a count of its last place. */
function rounded([top, bottom]: Ratio, decimals: number, way: string): bigint {
  const nudge = way === "from-zero" ? bottom - 1n : way === "nearest" ? bottom / 2n : 0n;
  return (top * 10n ** BigInt(decimals) + nudge) / bottom;
}

function spell(count: bigint, decimals: number): string {
  const digits = `${count}`.padStart(decimals + 1, "0");
  return decimals ? `${digits.slice(0, -decimals)}.${digits.slice(-decimals)}` : digits;
}

/** A number in the largest unit that it fills, by default with a decimal when it is below ten. */
function scaled([top, bottom]: Ratio, scale: string, way: string, decimals?: number): string {
  const base = scale === "si" ? 1000n : 1024n;
  for (let power = 0;; power++, bottom *= base) {
    let places = power === 0 ? 0 : decimals ?? (top < 10n * bottom ? 1 : 0);
    let count = rounded([top, bottom], places, way);
    if (count >= base * 10n ** BigInt(places) && power < UNITS.length) {
      if (top < base * bottom) top = base * bottom;
      continue;
    }
    if (decimals === undefined && places === 1 && count === 100n) [count, places] = [10n, 0];
    const shown = decimals ?? places;
    const unit = power === 0 ? "" : UNITS[power - 1] + (scale === "iec-i" ? "i" : "");
    return spell(count * 10n ** BigInt(shown - places), shown) + unit;
  }
}

function converter(job: NumfmtJob): (text: string, width: number) => string {
  const { options } = job;
  const from = parseChoice(options.get("from") ?? "none", "--from", [...SCALES, "auto"]);
  const to = parseChoice(options.get("to") ?? "none", "--to", SCALES);
  const ways = ["from-zero", "towards-zero", "nearest", "up", "down"];
  const round = parseChoice(options.get("round") ?? "from-zero", "--round", ways);
  const factor = BigInt(parseCount(options.get("fromUnit") ?? "1", "unit size", 1));
  const suffix = job.textOption("suffix") ?? "";
  const format = job.textOption("format") ?? "%f";
  const [, before, size, precision, after] =
    /^([^%]*)%'?(-?[1-9]\d{0,2})?(?:\.(\d\d?))?f([^%]*)$/.exec(format) ?? [];
  if (before === undefined) throw unsupported(`the format '${format}'`, "use one like %8.2f");
  const padding = parseCount(size ?? options.get("padding") ?? "0", "padding", -Infinity);
  const decimals = precision === undefined ? undefined : Number(precision);
  job.reserve(Math.abs(padding));
  return (text, width) => {
    const bare = suffix && text.endsWith(suffix) ? text.slice(0, -suffix.length) : text;
    const [, sign, whole, part = "", unit = "", binary] =
      /^(-?)(?=\.?\d)(\d{0,30})(?:\.(\d{1,30}))?(?:([KMGTPEZY])(i?))?$/.exec(bare) ?? [];
    const isForeign = unit &&
      (from === "none" || (from !== "auto" && !binary === (from === "iec-i")));
    if (sign === undefined || isForeign) throw new CommandError(`invalid number: '${text}'`, 2);
    const base = binary || from === "iec" ? 1024n : 1000n;
    const power = BigInt(unit ? UNITS.indexOf(unit) + 1 : 0);
    const value: Ratio = [
      BigInt(whole + part) * base ** power * factor,
      10n ** BigInt(part.length),
    ];
    const way = round === (sign ? "down" : "up") ? "from-zero" : round;
    const places = decimals ?? (unit ? 0 : part.length);
    const number = to === "none"
      ? spell(rounded(value, places, way), places)
      : scaled(value, to, way, decimals);
    const result = sign + number + suffix;
    return before + (padding < 0 ? result.padEnd(-padding) : result.padStart(padding || width)) +
      after;
  };
}

/** Converts numbers to and from forms such as `1.5K`. */
export const numfmt: Program = textTool({ options: OPTIONS }, (job) => {
  const { options } = job;
  requirePlainLocale(job.process, "LC_NUMERIC");
  const convert = converter(job);
  const fields = (options.get("field") ?? "1").split(",").map((one) => parseCount(one, "field", 1));
  const delimiter = job.textOption("delimiter");
  const convertLine = (line: string): string => {
    const cells = delimiter ? line.split(delimiter) : line.split(/(?<![ \t]|^)[ \t]/);
    return cells.map((cell, i) => {
      const keepsWidth = !delimiter && (i > 0 || /^[ \t]/.test(cell));
      return fields.includes(i + 1)
        ? convert(cell.trimStart(), keepsWidth ? cell.length : 0)
        : cell;
    }).join(delimiter ?? " ");
  };
  if (options.operands.length > 0) {
    return options.operands.forEach((operand) => job.print(`${convertLine(job.text(operand))}\n`));
  }
  let headers = parseCount((options.get("header") ?? "0") || "1", "header count");
  return job.eachLine((line) => job.print(`${headers-- > 0 ? line : convertLine(line)}\n`));
});
