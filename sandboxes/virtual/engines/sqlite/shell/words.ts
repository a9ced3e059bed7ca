import { C_ESCAPES } from "../../../lib/escapes.ts";

/** A word of a dot command, and where in the line it starts. */
export interface Word {
  text: string;
  at: number;
}

function unescape(text: string): string {
  return text.replace(/\\(?:x([0-9a-fA-F]{0,2})|([0-7]{1,3})|(.))/gs, (_, hex, octal, other) => {
    if (other !== undefined) return Object.hasOwn(C_ESCAPES, other) ? C_ESCAPES[other] : other;
    const byte = (octal ? parseInt(octal, 8) : parseInt(`0${hex}`, 16)) & 0xff;
    return String.fromCharCode(byte < 0x80 ? byte : 0xdc00 + byte);
  });
}

const isBlank = (character: string): boolean => " \t\n\v\f\r".includes(character);

/** Splits a dot command, which may end in a semicolon. Only double quotes give `\` a meaning. */
export function splitWords(command: string): Word[] {
  const trimmed = command.trimEnd();
  const line = trimmed.endsWith(";") ? trimmed.slice(0, -1).trimEnd() : trimmed;
  const words: Word[] = [];
  for (let at = 1; at < line.length; at++) {
    const first = line[at];
    if (isBlank(first)) continue;
    const start = at;
    if (first === "'" || first === '"') {
      for (at++; at < line.length && line[at] !== first; at++) {
        if (first === '"' && line[at] === "\\") at++;
      }
      const inner = line.slice(start + 1, at);
      words.push({ text: first === '"' ? unescape(inner) : inner, at: start });
    } else {
      while (at < line.length && !isBlank(line[at])) at++;
      words.push({ text: line.slice(start, at), at: start });
    }
  }
  return words;
}

/** An option's name with one dash, however it was written; or undefined for an operand. */
export function optionName(word: string): string | undefined {
  return word.length > 1 && word.startsWith("-") ? word.replace(/^--/, "-") : undefined;
}
