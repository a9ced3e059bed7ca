// deno-lint-ignore-file no-control-regex
import { decodeText } from "../../../process/text.ts";
import { BLOB, NULL, TEXT } from "../binding/api.ts";
import type { Statement } from "../binding/statement.ts";
import { quoteName, quoteText } from "../query/syntax/tokens.ts";
import type { BlobForm, Mode, Quoting } from "./mode.ts";

const ENTITIES: Record<string, string> = {
  "<": "&lt;",
  ">": "&gt;",
  "&": "&amp;",
  '"': "&quot;",
  "'": "&#39;",
};

const BACKSLASHED: Record<string, string> = {
  '"': '\\"',
  "\\": "\\\\",
  "\b": "\\b",
  "\f": "\\f",
  "\n": "\\n",
  "\r": "\\r",
  "\t": "\\t",
};

const CONTROLS = /[\x01-\x08\x0b\x0c\x0e-\x1f]|\r(?!\n)/g;

const octalEscape = (code: number): string => `\\${code.toString(8).padStart(3, "0")}`;
const unicodeEscape = (code: number): string => `\\u${code.toString(16).padStart(4, "0")}`;

/** Text as a C string. */
export function quoteC(text: string, escape = octalEscape): string {
  return `"${text.replace(/["\\\x00-\x1f]/g, (c) => BACKSLASHED[c] ?? escape(c.charCodeAt(0)))}"`;
}

function sqlLiteral(text: string, mode: Mode): string {
  if (mode.escape === "off" || !/[\x01-\x1f]/.test(text)) return quoteText(text);
  const spell = (c: string): string => c === "\\" ? "\\\\" : unicodeEscape(c.charCodeAt(0));
  return `unistr(${quoteText(text.replace(/[\\\x01-\x1f]/g, spell))})`;
}

function csvField(text: string, mode: Mode): string {
  const isPlain = /^[!#-&(-~]+$/.test(text) && !text.includes(mode.columnSeparator);
  return isPlain ? text : quoteName(text);
}

const QUOTERS: Record<Quoting, (text: string, mode: Mode) => string> = {
  off: (text) => text,
  sql: sqlLiteral,
  csv: csvField,
  html: (text) => text.replace(/[<>&"']/g, (c) => ENTITIES[c]),
  tcl: (text) => quoteC(text),
  json: (text) => quoteC(text, unicodeEscape),
};

/** The visible symbol for a control character. */
export function controlPicture(character: string): string {
  return String.fromCharCode(0x2400 + character.charCodeAt(0));
}

const caretForm = (c: string): string => `^${String.fromCharCode(0x40 + c.charCodeAt(0))}`;

/** Text as the mode prints it. The real shell handles C strings, so a NUL ends the text. */
export function formatText(text: string, mode: Mode, quoting: Quoting = mode.quoting): string {
  if (!/[\x00-\x1f]/.test(text)) return QUOTERS[quoting](text, mode);
  const quoted = QUOTERS[quoting](text.split("\0", 1)[0], mode);
  if (mode.escape === "off") return quoted;
  return quoted.replace(CONTROLS, mode.escape === "ascii" ? caretForm : controlPicture);
}

function spellBytes(bytes: Uint8Array, spell: (byte: number) => string): string {
  const pieces: string[] = [];
  for (let at = 0; at < bytes.length; at += 4096) {
    pieces.push(Array.from(bytes.subarray(at, at + 4096), spell).join(""));
  }
  return pieces.join("");
}

const hexByte = (byte: number): string => byte.toString(16).padStart(2, "0");

const BLOB_FORMS: Partial<Record<BlobForm | Quoting, (bytes: Uint8Array) => string>> = {
  sql: (bytes) => `x'${spellBytes(bytes, hexByte)}'`,
  hex: (bytes) => spellBytes(bytes, hexByte),
  tcl: (bytes) => `"${spellBytes(bytes, octalEscape)}"`,
  json: (bytes) => `"${spellBytes(bytes, unicodeEscape)}"`,
};

/** One column of the current row as the mode prints it. SQLite itself spells the numbers. */
export function formatCell(row: Statement, column: number, mode: Mode): string {
  switch (row.type(column)) {
    case NULL:
      return mode.nullText;
    case TEXT:
      return formatText(row.text(column), mode);
    case BLOB: {
      const form = BLOB_FORMS[mode.blobs === "auto" ? mode.quoting : mode.blobs];
      return form ? form(row.blob(column)) : formatText(decodeText(row.blob(column)), mode);
    }
    default:
      return row.text(column);
  }
}

/** The column names as the mode prints them. */
export function formatTitles(row: Statement, mode: Mode): string[] {
  return row.names().map((name) => formatText(name, mode, mode.titleQuoting));
}
