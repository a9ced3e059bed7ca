// The backslash escapes of bash's printf, and their inverse, `%q`.
import { toLatin1 } from "../../../../src/core/bytes.ts";
import { encodeText } from "../../process/text.ts";

const LETTERS = "abeEfnrtv";
const CONTROLS = "\x07\b\x1b\x1b\f\n\r\t\v";
const CODES = String.raw`x[\da-fA-F]{1,2}|u[\da-fA-F]{1,4}|U[\da-fA-F]{1,8}`;
const WIDE = /[^\0-\x7f]/;
const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Cn}\u2028\u2029]/u;

/** An escape in a format. */
export const FORMAT_ESCAPE: string = String.raw`\\(?:[0-7]{1,3}|${CODES}|[${LETTERS}\\"'?])`;
const ARGUMENT_ESCAPE = new RegExp(
  String.raw`\\(?:0?[0-7]{1,3}|${CODES}|[${LETTERS}\\]|c[^]*)`,
  "g",
);

/** A text as one character for each of its bytes, which is what printf counts. */
export function toByteText(text: string): string {
  return WIDE.test(text) ? toLatin1(encodeText(text)) : text;
}

/** The bytes that one escape stands for. */
export function expandEscape(escape: string): string {
  const letter = escape[1];
  if (/\d/.test(letter)) return String.fromCharCode(parseInt(escape.slice(1), 8) & 0xff);
  if (escape.length === 2) return CONTROLS[LETTERS.indexOf(letter)] ?? letter;
  const code = parseInt(escape.slice(2), 16);
  if (letter === "x") return String.fromCharCode(code);
  return toByteText(code <= 0x10ffff ? String.fromCodePoint(code).toWellFormed() : "\ufffd");
}

/** The argument of `%b`. `\c` in it ends all output. */
export function expandArgument(bytes: string): { text: string; stops: boolean } {
  let stops = false;
  const text = bytes.replace(ARGUMENT_ESCAPE, (escape) => {
    stops = escape[1] === "c";
    return stops ? "" : expandEscape(escape);
  });
  return { text, stops };
}

function escapeChar(char: string): string {
  if (char === "'" || char === "\\") return `\\${char}`;
  if (!UNPRINTABLE.test(char)) return char;
  const letter = LETTERS[CONTROLS.lastIndexOf(char)];
  if (letter) return `\\${letter}`;
  return Array.from(encodeText(char), (byte) => `\\${byte.toString(8).padStart(3, "0")}`).join("");
}

/** Quotes a text as bash's `%q` does. */
export function quoteAsBash(text: string): string {
  if (text === "") return "''";
  if (UNPRINTABLE.test(text)) return `$'${Array.from(text, escapeChar).join("")}'`;
  return text.replace(/[ !"$&'()*,;<>?[\\\]^`{|}]|^#|(?<=^|[:=])~/g, "\\$&");
}
