import {
  BYTES,
  command,
  CommandError,
  type Context,
  countsBytes,
  type Process,
  type Program,
  UTF8,
} from "../../command/mod.ts";
import {
  formatFloat,
  formatInteger,
  pad,
  type Spec,
  specOf,
} from "../../lib/printf/conversions.ts";
import {
  expandArgument,
  expandEscape,
  FORMAT_ESCAPE,
  quoteAsBash,
  toByteText,
} from "../../lib/printf/escapes.ts";
import { parseLongDouble } from "../../lib/printf/long_double.ts";
import { MAX_SECONDS, strftime } from "../../lib/time/strftime.ts";
import { loadZone, UTC, type Zone } from "../../lib/time/zones.ts";
import { asBytes } from "../../process/text.ts";
import { LimitError } from "../../limits.ts";

const CONVERSION = String
  .raw`%([-+ #0']*)(\*|\d*)(?:\.(\*|\d*))?[hjlLtz]*(?:\((.{0,256}?)\)(?=T))?([^]?)`;
const PIECE = new RegExp(String.raw`[^%\\]+|%%|${CONVERSION}|${FORMAT_ESCAPE}|\\`, "g");
const INTEGER = /^\s*([-+]?)(0[xX][\da-fA-F]+|0[0-7]*|\d+)/;
const MAX_SIGNED = 2n ** 63n - 1n;
const MAX_UNSIGNED = 2n ** 64n - 1n;

/** The code of the character after a quote, as in `printf %d "'A"`. */
function quotedCode(word: string, process: Process): number | undefined {
  if (word[0] !== "'" && word[0] !== '"') return undefined;
  const code = (countsBytes(process) ? asBytes(word) : word).codePointAt(1) ?? 0;
  return code >= 0xdc80 && code <= 0xdcff ? code & 0xff : code;
}

/** One run of the command. Its texts have one character for each byte. */
class Printer {
  /** How many arguments have been used. */
  taken = 0;
  isStopped = false;

  constructor(readonly ctx: Context, readonly words: readonly string[], readonly zone: Zone) {}

  piece([text, flags, width, precision = "-1", timeFormat, letter]: RegExpExecArray): string {
    if (text === "%%") return "%";
    if (letter === undefined) {
      return text[0] === "\\" && text.length > 1 ? expandEscape(text) : text;
    }
    const size = (written: string): number => Number(written === "*" ? this.#integer() : written);
    const spec = specOf(flags, size(width), size(precision), letter);
    const { limits } = this.ctx.process;
    if (Math.max(spec.width, letter === "s" ? 0 : spec.precision) > limits.maxOutputBytes) {
      throw new LimitError("maxOutputBytes", limits);
    }
    if (letter === "") throw new CommandError(`\`${text}': missing format character`);
    if ("di".includes(letter)) return formatInteger(spec, this.#integer());
    if ("ouxX".includes(letter)) return formatInteger(spec, this.#integer(MAX_UNSIGNED));
    if ("aAeEfFgG".includes(letter)) return this.#float(spec);
    const bytes = timeFormat === undefined ? this.#text(spec) : this.#time(timeFormat);
    return pad(
      spec,
      spec.precision < 0 || "cQ".includes(letter) ? bytes : bytes.slice(0, spec.precision),
    );
  }

  #next(): string {
    return this.words[this.taken++] ?? "";
  }

  #complain(word: string): void {
    this.ctx.fail(`${word}: invalid number`);
  }

  #text({ letter, precision }: Spec): string {
    const word = this.#next();
    switch (letter) {
      case "s":
        return toByteText(word);
      case "c":
        return toByteText(word)[0] ?? "\0";
      case "q":
      case "Q":
        return toByteText(
          quoteAsBash(letter === "Q" && precision >= 0 ? word.slice(0, precision) : word),
        );
      case "b": {
        const { text, stops } = expandArgument(toByteText(word));
        this.isStopped = stops;
        return text;
      }
      default:
        throw new CommandError(`\`${letter}': invalid format character`);
    }
  }

  #integer(max = MAX_SIGNED): bigint {
    const word = this.#next();
    const code = quotedCode(word, this.ctx.process);
    if (code !== undefined) return BigInt(code);
    const [read = "", sign, digits = "0"] = INTEGER.exec(word) ?? [];
    if (read !== word) this.#complain(word);
    const size = BigInt(digits.replace(/^0(?=\d)/, "0o").replace(/^([1-9]\d{20})\d+/, "$1"));
    const value = sign === "-" ? -size : size;
    if (value <= max && value >= -max - 1n) return value;
    this.ctx.warn(`warning: ${word}: Numerical result out of range`);
    return value > 0 ? max : -max - 1n;
  }

  #float(spec: Spec): string {
    const word = this.#next();
    const code = quotedCode(word, this.ctx.process);
    const { negative, value, length } = parseLongDouble(String(code ?? word));
    if (code === undefined && length < word.length) this.#complain(word);
    this.ctx.spend(1000);
    return formatFloat(spec, negative, value);
  }

  #time(format: string): string {
    const given = this.taken < this.words.length ? Number(this.#integer()) : -1;
    const isNow = given === -1 || given === -2;
    const seconds = isNow
      ? Math.floor(Date.now() / 1000)
      : Math.abs(given) < MAX_SECONDS
      ? given
      : 0;
    return strftime(format || "%X", { seconds, ...this.zone.at(seconds) });
  }
}

/** bash's builtin. The shell sees to `-v`. */
export const printf: Program = command({
  summary: "Print arguments in a format.",
  usage: "[-v NAME] FORMAT [ARG]...",
}, async (ctx) => {
  const { process, operands: args } = ctx;
  const [format, ...words] = args[0] === "--" ? args.slice(1) : args;
  if (format === undefined) throw new CommandError("usage: printf [-v var] format [arguments]", 2);
  if (/^-./.test(args[0]) && args[0] !== "--") {
    throw new CommandError(`${format.slice(0, 2)}: invalid option; put -- before the format`, 2);
  }
  const zone = format.includes(")T") ? await loadZone(process.env.TZ) : UTC;
  const printer = new Printer(ctx, words, zone);
  const pieces = [...toByteText(format).matchAll(PIECE)];
  do {
    for (const piece of pieces) {
      const bytes = printer.piece(piece);
      ctx.output.write(bytes, /[\x80-\xff]/.test(bytes) ? BYTES : UTF8);
      if (printer.isStopped) return;
      if (ctx.spend(100 + bytes.length)) await ctx.pause();
    }
  } while (printer.taken > 0 && printer.taken < words.length);
});
