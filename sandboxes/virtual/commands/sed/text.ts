// The escapes of the texts in a script: replacements, and the arguments of `a`, `i`, `c` and `y`.
import type { Codec } from "../../command/mod.ts";
import { C_ESCAPES } from "../../lib/escapes.ts";
import { replaceCharacters } from "../../process/text.ts";
import type { Groups } from "./script.ts";

const BYTE = String.raw`\\(?:x[\da-fA-F]{1,2}|o[0-7]{1,3}|d\d{1,3})`;
const ESCAPE = String.raw`(?:${BYTE})+|\\c[@-~]|\\.`;
const RADIXES: Record<string, number> = { x: 16, o: 8, d: 10 };

function expand(escape: string, codec: Codec): string {
  const letter = escape[1];
  if (escape.length === 2) return letter === "b" ? letter : C_ESCAPES[letter] ?? letter;
  if (letter === "c") return String.fromCharCode(escape.charCodeAt(2) & 31);
  const codes = escape.split("\\").slice(1);
  return codec.decode(Uint8Array.from(codes, (code) => parseInt(code.slice(1), RADIXES[code[0]])));
}

/** Replaces each escape with what it stands for. */
export function unescape(text: string, codec: Codec): string {
  return text.replace(new RegExp(ESCAPE, "gs"), (escape) => expand(escape, codec));
}

/** Literal text, a group's number, or one of the escapes that change case. */
type Part = string | number | { letter: string };

/** As C's `towupper` does, leaves a character whose other case is longer, such as `ß`. */
function recase(text: string, letter: string): string {
  const change = (part: string): string =>
    /u/i.test(letter) ? part.toUpperCase() : part.toLowerCase();
  return replaceCharacters(
    text,
    /[ -~]+|./gsu,
    (part) => change(part).length === part.length ? change(part) : part,
  );
}

function withCases(parts: Part[], match: Groups): string {
  let [result, mode, once] = ["", "E", ""];
  for (const part of parts) {
    if (typeof part === "object") {
      [mode, once] = /[ul]/.test(part.letter) ? [mode, part.letter] : [part.letter, ""];
      continue;
    }
    const text = typeof part === "string" ? part : match.group(part) ?? "";
    const cased = mode === "E" ? text : recase(text, mode);
    result += once ? cased.replace(/^./su, (first) => recase(first, once)) : cased;
    if (text) once = "";
  }
  return result;
}

/** What the right side of an `s` command makes of a match, and the highest group it names. */
export function parseReplacement(
  text: string,
  codec: Codec,
): { replacement: (match: Groups) => string; addsBytes: boolean; highestGroup: number } {
  const parts = (text.match(new RegExp(`${ESCAPE}|&|[^\\\\&]+`, "gs")) ?? []).map((token): Part => {
    if (token === "&") return 0;
    if (/^\\\d$/.test(token)) return Number(token[1]);
    if (/^\\[ULEul]$/.test(token)) return { letter: token[1] };
    return token[0] === "\\" ? expand(token, codec) : token;
  });
  const highestGroup = parts.reduce<number>(
    (n, one) => typeof one === "number" && one > n ? one : n,
    0,
  );
  const addsBytes = parts.some((part) => typeof part === "string" && !part.isWellFormed());
  if (parts.some((part) => typeof part === "object")) {
    return { replacement: (match) => withCases(parts, match), addsBytes, highestGroup };
  }
  const replacement = (match: Groups): string => {
    let result = "";
    for (const part of parts) result += typeof part === "number" ? match.group(part) ?? "" : part;
    return result;
  };
  return { replacement, addsBytes, highestGroup };
}
