const NO_WIDTH = /(?![\xad\u0600-\u0605])[\p{Mn}\p{Me}\p{Cf}\p{Cc}\u1160-\u11ff]/u;

// Unicode's East Asian Wide and Fullwidth blocks, for which JavaScript has no property.
const WIDE =
  /[\u1100-\u115f\u2329\u232a\u2e80-\u303e\u3041-\ua4cf\ua960-\ua97f\uac00-\ud7a3\uf900-\ufaff\ufe10-\ufe19\ufe30-\ufe6f\uff01-\uff60\uffe0-\uffe6\u{16fe0}-\u{1b2ff}\u{1f200}-\u{1f265}\u{20000}-\u{3fffd}]|(?!\p{Regional_Indicator})\p{Emoji_Presentation}/u;

/** The columns that a text takes on a terminal. */
export function displayWidth(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  let width = 0;
  for (const character of text) {
    const isLatin = character >= " " && character < "\x7f" ||
      character >= "\xa0" && character < "\u0300";
    width += isLatin ? 1 : NO_WIDTH.test(character) ? 0 : WIDE.test(character) ? 2 : 1;
  }
  return width;
}
