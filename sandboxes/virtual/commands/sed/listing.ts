import { escapeLetter, padded } from "../../lib/escapes.ts";

function spell(byte: number): string {
  const character = String.fromCharCode(byte);
  const letter = character === "\\" ? character : escapeLetter(character);
  return letter ? `\\${letter}` : byte < 32 || byte > 126 ? `\\${padded(byte, 3, 8)}` : character;
}

/** What `l` prints for some bytes, wrapped at `width` unless that is 0. */
export function listing(bytes: Uint8Array, width: number, separator: string): string {
  let [text, column] = ["", 0];
  for (const byte of bytes) {
    const spelling = spell(byte);
    if (width > 0 && column + spelling.length >= width) {
      [text, column] = [`${text}\\${separator}`, 0];
    }
    text += spelling;
    column += spelling.length;
  }
  return `${text}$`;
}
