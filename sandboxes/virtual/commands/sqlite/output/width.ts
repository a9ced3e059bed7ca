// Widths on a terminal, as the real shell counts them: East Asian text is wide, emoji are not.
import { encodeText } from "../../../process/text.ts";
import { controlPicture } from "./cells.ts";

const PLAIN = /^[ -~]*$/;
const ZERO_WIDTH = /(?!\xad)[\p{Mn}\p{Me}\p{Cf}\u1160-\u11ff]/u;
const WIDE =
  /[\u1100-\u115f\u2329\u232a\u2e80-\u303e\u3040-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe10-\ufe19\ufe30-\ufe6f\uff00-\uff60\uffe0-\uffe6\u{20000}-\u{3fffd}]/u;

/** The cells that a character takes when it starts at `column`. */
function advance(character: string, column: number): number {
  if (character === "\t") return 8 - column % 8;
  if (character < "\u0300") return 1;
  return ZERO_WIDTH.test(character) ? 0 : WIDE.test(character) ? 2 : 1;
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
