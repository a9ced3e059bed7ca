import { eastAsianWidth } from "get-east-asian-width";

const NO_WIDTH = /(?![\xad\u0600-\u0605])[\p{Mn}\p{Me}\p{Cf}\p{Cc}\u1160-\u11ff]/u;

/** The columns that one character takes on a terminal: 0, 1 or 2. */
export function characterWidth(character: string): number {
  const isLatin = character >= " " && character < "\x7f" ||
    character >= "\xa0" && character < "\u0300";
  return isLatin ? 1 : NO_WIDTH.test(character) ? 0 : eastAsianWidth(character.codePointAt(0)!);
}

/** The columns that a text takes on a terminal. */
export function displayWidth(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  let width = 0;
  for (const character of text) width += characterWidth(character);
  return width;
}
