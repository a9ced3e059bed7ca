// How YAML spells a single value.
import { Literal, type Value } from "./values.ts";

const NULL = /^(~|null|Null|NULL|)$/;
const BOOLEAN = /^(true|True|TRUE|false|False|FALSE)$/;
const DECIMAL = /^([-+]?)(\d*)(?:\.(\d*))?([eE][-+]?\d{1,8})?$/;
const OTHER_BASE = /^(0x[\da-fA-F]{1,100}|0o[0-7]{1,100})$/;

/** What some parser, of YAML 1.1 or 1.2, would read as something other than text. */
const NOT_TEXT =
  /^(~|null|true|false|y|n|yes|no|on|off|<<|=|[-+]?\.(inf|nan)|[-+]?(0[box][\da-f_]+|[\d.][\d_:.]*(e[-+]?\d+)?)|\d{4}-\d\d?-\d\d?([t ].*)?)$/i;
/** What may not start a plain scalar, stand in it or end it. */
const NOT_PLAIN = /^$|^[\s,[\]{}#&*!|>'"%@`]|^[-?:](\s|$)|^(---|\.\.\.)|:\s|\s#|[\s:]$|[\n\t]/;
const UNPRINTABLE = /(?![\n\t])[\p{Cc}\p{Cs}\u2028\u2029\ufeff\ufffe\uffff]/u;

/**
 * Reads a plain scalar as YAML 1.2 does. But `007`, `.inf` and `.nan` stay text: the first is a
 * code more often than a number, and JSON has no way to say the others.
 */
export function resolvePlain(text: string): Value {
  if (NULL.test(text)) return null;
  if (BOOLEAN.test(text)) return text.length === 4;
  if (OTHER_BASE.test(text)) return new Literal(String(BigInt(text)));
  const [, sign, whole, fraction, exponent = ""] = DECIMAL.exec(text) ?? [];
  if (!(whole || fraction) || (/^0\d/.test(whole) && fraction === undefined)) return text;
  const digits = whole.replace(/^0+/, "") || "0";
  const decimals = fraction === undefined ? "" : `.${fraction || 0}`;
  return new Literal(`${sign === "-" ? sign : ""}${digits}${decimals}${exponent}`);
}

export function doubleQuoted(text: string): string {
  const escape = (one: string): string => `\\u${one.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(text).replace(new RegExp(UNPRINTABLE, "gu"), escape);
}

export function singleQuoted(text: string): string {
  return /\n/.test(text) || UNPRINTABLE.test(text)
    ? doubleQuoted(text)
    : `'${text.replaceAll("'", "''")}'`;
}

/** Text on one line, in quotes only if it needs them. */
export function inline(text: string, isInFlow = false): string {
  const needsQuotes = NOT_TEXT.test(text) || NOT_PLAIN.test(text) || UNPRINTABLE.test(text) ||
    (isInFlow && /[,[\]{}:?]/.test(text));
  return needsQuotes ? doubleQuoted(text) : text;
}

/** Text of several lines as a literal block, header first, if that holds it exactly. */
export function literalBlock(text: string): string[] | undefined {
  if (!text.includes("\n") || /^\s|\n\s*\n$|\n[ \t]+$/.test(text) || UNPRINTABLE.test(text)) {
    return undefined;
  }
  return text.endsWith("\n")
    ? ["|", ...text.slice(0, -1).split("\n")]
    : ["|-", ...text.split("\n")];
}
