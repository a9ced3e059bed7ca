// How a tool sees its input: as bytes or as the locale's characters. Each way is lossless.
import { fromLatin1, toLatin1 } from "../../../src/core/bytes.ts";
import { type Codec, UTF8 } from "../process/codec.ts";
import { type Process, unsupported } from "../process/process.ts";
import { replaceCharacters } from "../process/text.ts";

/** One code unit for each byte, so that strings compare in byte order. */
export const BYTES: Codec = { decode: toLatin1, encode: fromLatin1 };

/** The C locale gives a high byte no class and no case. Neither has a private-use character. */
const PRIVATE_USE = 0xe000;

/** The characters of the C locale. */
export const ASCII: Codec = {
  decode: (bytes) =>
    replaceCharacters(
      toLatin1(bytes),
      /[\x80-\xff]/g,
      (byte) => String.fromCharCode(PRIVATE_USE + byte.charCodeAt(0)),
    ),
  // Latin-1 encoding keeps the low byte of each code unit.
  encode: fromLatin1,
};

/** A lone surrogate, which stands for a byte that is not UTF-8. */
export const INVALID_BYTE = /[\udc80-\udcff]/u;

function localeOf({ env }: Process, category: string): string {
  return env.LC_ALL || env[category] || env.LANG || "C.UTF-8";
}

/** Whether each byte is a character in the process's locale. */
export function countsBytes(process: Process): boolean {
  return /^(C|POSIX)$/.test(localeOf(process, "LC_CTYPE"));
}

/** The characters of the process's locale. */
export function localeCodec(process: Process): Codec {
  if (countsBytes(process)) return ASCII;
  const locale = localeOf(process, "LC_CTYPE");
  if (/utf-?8/i.test(locale)) return UTF8;
  throw unsupported(`the locale ${locale}`, "convert with iconv and use LC_ALL=C.UTF-8");
}

/** Refuses a locale that would order text, or write numbers, otherwise than C does. */
export function requirePlainLocale(process: Process, category: "LC_COLLATE" | "LC_NUMERIC"): void {
  const locale = localeOf(process, category);
  if (!/^(C|POSIX)(\.|$)/.test(locale)) {
    throw unsupported(`the locale ${locale}`, "use LC_ALL=C (sort -f ignores case), or python3");
  }
}

/** Upper case for ASCII alone, which is how byte-wise tools ignore case. */
export function foldAscii(text: string): string {
  return text.replace(/[a-z]+/g, (letters) => letters.toUpperCase());
}

/** Orders two strings by code unit. */
export function compareText(a: string, b: string): number {
  return a === b ? 0 : a < b ? -1 : 1;
}
