// The values that options take.
import { C_ESCAPES } from "../../../process/escapes.ts";
import { CommandError } from "../../../process/process.ts";

/** A whole number from `min` up. `what` names it in the error. */
export function parseCount(text: string, what: string, min = 0, exitCode = 1): number {
  if (/^\s*[+-]?\d+$/.test(text) && Number(text) >= min) return Number(text);
  throw new CommandError(`invalid ${what}: '${text}'`, exitCode);
}

/** A count that may end in a unit: `b` is 512, `K` and `KiB` are 1024, `KB` is 1000, and so on. */
export function parseSize(text: string, what: string, min = 0): number {
  const [, digits, block, unit, base] = /^\s*\+?(\d+)(?:(b)|([kKmMGTPE])(B|iB)?)?$/.exec(text) ??
    [];
  const power = unit ? "KMGTPE".indexOf(unit.toUpperCase()) + 1 : 0;
  const size = Number(digits) * (block ? 512 : (base === "B" ? 1000 : 1024) ** power);
  if (size >= min) return size;
  throw new CommandError(`invalid ${what}: '${text}'`);
}

/** A size that may also be written in hexadecimal or octal, as the dump tools allow. */
export function parseOffset(text: string, what: string, min = 0): number {
  const based = /^0x[\da-f]+$/i.test(text) ? text : text.replace(/^0(?=[0-7]+$)/, "0o");
  return parseSize(/^0[xo]/i.test(based) && +based >= 0 ? `${+based}` : text, what, min);
}

/** One of a few words. */
export function parseChoice<Word extends string>(
  text: string,
  what: string,
  words: readonly Word[],
  exitCode = 1,
): Word {
  if (words.includes(text as Word)) return text as Word;
  throw new CommandError(`invalid ${what} '${text}'; use one of: ${words.join(", ")}`, exitCode);
}

/** The letter that escapes a control character in C, if there is one. */
export function escapeLetter(character: string): string | undefined {
  return Object.keys(C_ESCAPES).find((letter) => C_ESCAPES[letter] === character);
}

/** A number with leading zeros. */
export function padded(value: number | bigint, width: number, radix = 10): string {
  return value.toString(radix).padStart(width, "0");
}

/** A byte in the notation of `cat -v`. */
export function caretNotation(byte: number): string {
  if (byte > 127) return `M-${caretNotation(byte - 128)}`;
  const isControl = byte < 32 || byte === 127;
  return isControl ? `^${String.fromCharCode(byte ^ 64)}` : String.fromCharCode(byte);
}
