// o200k splits text into words, digit groups, punctuation and white space, and most such pieces are
// one token. So we split alike, and charge more for a piece that is long or rare. (A count by word
// length alone, as in tokenx, is a fifth too high on Python and on Japanese.)
const MARK = "[!-/:-@\\[-`{-~]";
const KANA = "\\p{sc=Hiragana}\\p{sc=Katakana}ー";
const PIECES = new RegExp(
  [
    `(?<base64>(?<![\\w+/])[-=,]?(?=[a-zA-Z+/]{0,24}\\d)[a-zA-Z\\d+/]{40,})`,
    ` ?(?<han>\\p{sc=Han}+)`,
    ` ?(?<syllables>[${KANA}\\p{sc=Hangul}]+)`,
    `(?<lead>[ \\t]|${MARK})?(?<word>[A-Z]{0,40}[a-z]{1,40}|[A-Z]{1,40})(?![À-ɏ])(?:'[a-z]{1,2}\\b)?`,
    ` ?(?<letters>(?:(?![\\p{sc=Han}${KANA}])[\\p{L}\\p{M}]){1,40})`,
    `\\d{1,3}`,
    ` ?(?<marks>${MARK}+)\\n*`,
    `\\s{0,80}\\n|\\s{1,80}(?!\\S)|[^]`,
  ].join("|"),
  "gu",
);

/** One match of megabytes, as in base64, would overflow the stack of the regex engine. */
const SLICE = 65_536;

function costOf(piece: RegExpMatchArray): number {
  const { base64, han, syllables, lead, word, letters, marks } = piece.groups!;
  if (word && lead === " ") return Math.max(1, word.length / 9);
  if (word) return Math.max(1, word.length / 7) + (lead ? 0.3 : 0);
  if (marks) {
    return Math.max(1, Math.min(marks.length / 2.8, new Set(marks).size + marks.length / 16));
  }
  if (han) return 0.45 + han.length * 0.64;
  if (syllables) return Math.max(1, syllables.length * 0.57);
  if (letters) return Math.max(1, letters.length / 3.8);
  return base64 ? base64.length * 0.68 : 1;
}

/** Estimates the o200k tokens in a text, without a vocabulary. */
export function estimateTokens(text: string): number {
  let tokens = 0;
  for (let at = 0; at < text.length; at += SLICE) {
    for (const piece of text.slice(at, at + SLICE).matchAll(PIECES)) tokens += costOf(piece);
  }
  return Math.ceil(tokens);
}
