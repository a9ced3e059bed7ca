// The values that options take. Each parser can be an option's `parse`.
import { CommandError } from "../process/process.ts";

/** A whole number from `min` up. `what` names it in the error. */
export function parseCount(text: string, what: string, min = 0, exitCode = 1): number {
  if (/^\s*[+-]?\d+$/.test(text) && Number(text) >= min) return Number(text);
  throw new CommandError(`invalid ${what}: '${text}'`, exitCode);
}

/** A whole number from 1 up. */
export function parsePositive(text: string, what: string): number {
  return parseCount(text, what, 1);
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
