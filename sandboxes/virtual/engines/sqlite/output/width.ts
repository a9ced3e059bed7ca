// Widths on a terminal, as the real shell counts them: East Asian text is wide, emoji are not.
import { characterWidth } from "../../../../../src/core/width.ts";
import { encodeText } from "../../../process/text.ts";
import { controlPicture } from "./cells.ts";

const PLAIN = /^[ -~]*$/;
/** The blocks of symbols, and the plane of emoji, in which the real shell knows nothing wide. */
const NEVER_WIDE = /[\u2300-\u2328\u232b-\u2bff\u{10000}-\u{1ffff}]/u;

/** The cells that a character takes when it starts at `column`. */
function advance(character: string, column: number): number {
  if (character === "\t") return 8 - column % 8;
  if (character < "\u0300") return 1;
  const width = characterWidth(character);
  return width === 2 && NEVER_WIDE.test(character) ? 1 : width;
}

/** The width of the widest line of a text. */
export function displayWidth(text: string): number {
  if (PLAIN.test(text)) return text.length;
  let widest = 0;
  let width = 0;
  for (const character of text) {
    if (character === "\n") width = 0;
    else if (character !== "\r") width += advance(character, width);
    widest = Math.max(widest, width);
  }
  return widest;
}

const isSpace = (character = ""): boolean => /[ \t\n\v\f\r]/.test(character);
const isAlphanumeric = (character = ""): boolean => /[0-9A-Za-z]/.test(character);

/** Moves a cut back to the edge of a word, if the second half of the line has one. */
function wordEdge(characters: string[], start: number, cut: number): number {
  if (isSpace(characters[cut])) return cut;
  const sizes = characters.slice(start, cut).map((character) => encodeText(character).length);
  let middle = start;
  // The real shell finds the middle by bytes.
  for (let left = Math.max(1, sizes.reduce((a, b) => a + b) >> 1); left > 0; middle++) {
    left -= sizes[middle - start];
  }
  for (let at = cut - 1; at >= middle; at--) if (isSpace(characters[at])) return at;
  for (let at = cut; at >= middle; at--) {
    if (isAlphanumeric(characters[at - 1]) !== isAlphanumeric(characters[at])) return at;
  }
  return cut;
}

function printable(characters: string[]): string {
  let line = "";
  let width = 0;
  for (const character of characters) {
    const cells = advance(character, width);
    if (character === "\t") line += " ".repeat(cells);
    else line += character < " " ? controlPicture(character) : character;
    width += cells;
  }
  return line;
}

/** Cuts a cell into lines of at most `limit` cells, with tabs expanded. */
export function wrapText(text: string, limit: number, byWord: boolean): string[] {
  if (text.length <= limit && PLAIN.test(text)) return [text];
  const characters = Array.from(text.replaceAll("\r\n", "\n"));
  const lines: string[] = [];
  for (let at = 0; at < characters.length;) {
    const start = at;
    for (let width = 0; at < characters.length && characters[at] !== "\n"; at++) {
      width += advance(characters[at], width);
      if (width > limit && (at > start || characters[at] === "\t")) break;
    }
    const isCut = at < characters.length && characters[at] !== "\n";
    if (isCut && byWord) at = wordEdge(characters, start, at);
    lines.push(printable(characters.slice(start, at)));
    if (!isCut) at++;
    else while (characters[at] === " " || characters[at] === "\t") at++;
  }
  return lines;
}
