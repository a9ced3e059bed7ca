// What the operators of `${...}` do to one string.
import { type Pattern, stepOver } from "../../../../src/core/glob/pattern.ts";
import { decodeText, encodeText, replaceCharacters } from "../../process/text.ts";
import { ShellError } from "../errors.ts";
import type { Shell } from "../state/shell.ts";
import { countsBytes } from "../state/values.ts";
import { checkSize } from "../state/variables.ts";
import type { Piece } from "./fields.ts";

/** A loop may step through a text of this length, so its characters are not counted each time. */
const LONG_TEXT = 256;

/** What a character takes as a string of its own, in an array. */
const BYTES_PER_CHARACTER = 32;

type Units = string | string[] | Uint8Array;

function split(shell: Shell, text: string, inBytes: boolean): Units {
  shell.budget.spend(text.length >> 4);
  if (!(inBytes ? /[\x80-\uffff]/ : /[\ud800-\udbff]/).test(text)) return text;
  shell.budget.spend(text.length * 4);
  if (inBytes) return encodeText(text);
  shell.system.fs.ledger.admit(text.length * BYTES_PER_CHARACTER);
  return [...text];
}

/** What lengths and offsets count: characters, or bytes under `LC_ALL=C`. */
export function unitsOf(shell: Shell, text: string): Units {
  const inBytes = countsBytes(shell);
  if (text.length < LONG_TEXT) return split(shell, text, inBytes);
  const { call } = shell;
  if (call.lastSplit?.text !== text || call.lastSplit.inBytes !== inBytes) {
    call.lastSplit = { text, inBytes, units: split(shell, text, inBytes) };
  }
  return call.lastSplit.units;
}

/** `${text:offset:length}`. */
export function sliceText(shell: Shell, text: string, offset: number, length: number): string {
  const characters = unitsOf(shell, text);
  const start = offset < 0 ? offset + characters.length : offset;
  if (start < 0 || start > characters.length) return "";
  const end = length < 0 ? characters.length + length : start + length;
  if (end < start) throw new ShellError(`${length}: substring expression < 0`);
  const part = characters.slice(start, end);
  return typeof part === "string" ? part : Array.isArray(part) ? part.join("") : decodeText(part);
}

/** `#`, `##`, `%` and `%%`. */
export function removeEnd(text: string, pattern: Pattern, operator: string): string {
  const which = operator.length === 1 ? "shortest" : "longest";
  return operator[0] === "#"
    ? text.slice(pattern.end(text, 0, which))
    : text.slice(0, pattern.end(text, text.length, which, -1));
}

/** `^`, `,` and `~`, for the first character or, doubled, for all. */
export function changeCase(shell: Shell, text: string, operator: string, only?: Pattern): string {
  if (!only && (operator === "^^" || operator === ",,") && !/[\x80-\uffff]/.test(text)) {
    return operator === "^^" ? text.toUpperCase() : text.toLowerCase();
  }
  const inBytes = countsBytes(shell);
  const change = (character: string): string => {
    if ((inBytes && character > "\x7f") || (only && !only.matches(character))) return character;
    const upper = character.toUpperCase();
    const lowers = operator[0] === "," || (operator[0] === "~" && upper === character);
    // The C library maps one character to one, so ß stays, and İ loses its dot.
    if (lowers) return character.toLowerCase().slice(0, character.length);
    return upper.length === character.length ? upper : character;
  };
  if (operator.length === 1) return text.replace(/^./su, change);
  return replaceCharacters(text, /./gsu, change);
}

/** `/`, `//`, `/#` and `/%`. An unquoted `&` in the replacement stands for the match. */
export function replace(
  shell: Shell,
  text: string,
  pattern: Pattern,
  operator: string,
  replacement: Piece[],
): string {
  const isActive = ({ kind, text }: Piece): boolean =>
    kind !== "quoted" && /[&\\]/.test(text) && shell.options.has("patsub_replacement");
  const fill = (match: string): string =>
    replacement.map((piece) =>
      isActive(piece)
        ? piece.text.replace(/\\([&\\])|&/g, (_, escaped) => escaped ?? match)
        : piece.text
    ).join("");

  if (operator === "/%") {
    const start = pattern.end(text, text.length, "longest", -1);
    return start === undefined ? text : text.slice(0, start) + fill(text.slice(start));
  }
  const { literal } = pattern;
  if (operator === "/#" || (text === "" && literal !== "")) {
    const end = pattern.end(text, 0, "longest");
    return end === undefined ? text : fill(text.slice(0, end)) + text.slice(end);
  }
  if (literal === "") return text;
  let result = "";
  let copied = 0;
  for (let at = 0; at < text.length;) {
    if (at === copied && !pattern.mayOccur(text, at)) break;
    if (literal !== undefined && (at = text.indexOf(literal, at)) < 0) break;
    const end = pattern.end(text, at, "longest") ?? at;
    if (end === at) {
      at = stepOver(text, at);
      continue;
    }
    result += text.slice(copied, at) + fill(text.slice(at, end));
    checkSize(result.length, shell.system.limits);
    copied = at = end;
    if (operator === "/") break;
  }
  return result + text.slice(copied);
}
