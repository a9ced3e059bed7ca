// Backslash escapes and quotes, and other ways to write bytes.
import { quote } from "../../../src/core/quote.ts";
import { encodeText, normalText } from "../process/text.ts";

/** The letters of C's escapes, with their characters. */
export const C_ESCAPES: Readonly<Record<string, string>> = {
  a: "\x07",
  b: "\b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
};

const NAMED: Record<string, string> = { ...C_ESCAPES, e: "\x1b", E: "\x1b" };
const COMMON = String.raw`x[\da-fA-F]{1,2}|u[\da-fA-F]{1,4}|U[\da-fA-F]{1,8}|[abeEfnrtv\\]`;
const ESCAPES = {
  quote: new RegExp(String.raw`\\(${COMMON}|[0-7]{1,3}|c.|['"?])`, "gs"),
  echo: new RegExp(String.raw`\\(${COMMON}|0[0-7]{0,3}|c.*)`, "gs"),
};

/** A byte, as `decodeText` writes one that stands alone. */
function byteText(byte: number): string {
  return String.fromCharCode(byte < 0x80 ? byte : 0xdc00 + byte);
}

/** Decodes the escapes of `$'...'` or of `echo -e`, where `\c` stops all output. */
export function decodeEscapes(
  source: string,
  dialect: keyof typeof ESCAPES,
): string {
  const text = source.replace(ESCAPES[dialect], (whole, escape: string) => {
    const [letter] = escape;
    if (letter >= "0" && letter <= "7") return byteText(parseInt(escape, 8) & 0xff);
    if (letter === "x") return byteText(parseInt(escape.slice(1), 16));
    if (letter === "u" || letter === "U") {
      const code = parseInt(escape.slice(1), 16);
      return code <= 0x10ffff ? String.fromCodePoint(code) : whole;
    }
    if (letter !== "c") return NAMED[letter] ?? letter;
    return dialect === "echo" ? "" : byteText(escape === "c?" ? 127 : escape.charCodeAt(1) & 31);
  });
  // Bytes that form a character become that character.
  return normalText(text);
}

/** Writes text as `$'...'`, if it has characters that need that. */
export function escapedQuote(text: string): string | undefined {
  if (!/[\p{Cc}\p{Cs}]/u.test(text)) return undefined;
  const escaped = text.replace(/[\p{Cc}\p{Cs}'\\]/gu, (character) => {
    if (character === "'" || character === "\\") return `\\${character}`;
    const name = Object.keys(NAMED).findLast((name) => NAMED[name] === character);
    const octal = (byte: number): string => `\\${byte.toString(8).padStart(3, "0")}`;
    return name ? `\\${name}` : Array.from(encodeText(character), octal).join("");
  });
  return `$'${escaped}'`;
}

export function singleQuote(text: string): string {
  return escapedQuote(text) ?? quote(text);
}

/** Quotes only text that needs it. */
export function quoteIfNeeded(text: string): string {
  return /^[\p{L}\p{N}_@%+=:,./-]+$/u.test(text) ? text : singleQuote(text);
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
