// The fonts Symbol and Wingdings have pictures in the places of letters, or in the private area.

/** From the code 0x20 on, and from 0xa0 on. A NUL has no character. */
const SYMBOL = [
  " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
  "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…\0\0↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑",
];

/** Those that documents use as bullets, arrows and boxes to tick. */
const WINGDINGS: Readonly<Record<number, string>> = {
  0x28: "☎",
  0x2a: "✉",
  0x4a: "☺",
  0x4c: "☹",
  0x6c: "●",
  0x6e: "■",
  0x6f: "□",
  0x71: "❑",
  0x75: "◆",
  0x76: "❖",
  0x78: "⊠",
  0x9f: "•",
  0xa7: "▪",
  0xa8: "☐",
  0xd8: "➢",
  0xdf: "←",
  0xe0: "→",
  0xe8: "➔",
  0xfb: "✗",
  0xfc: "✓",
  0xfd: "☒",
  0xfe: "☑",
};

/** Stands for a glyph that has no known character. */
export const UNKNOWN = "\ufffd";

export const isSymbolFont = (font = ""): boolean =>
  /^(?:Symbol(?:MT)?$|W(?:ing|eb)dings)/.test(font);

/** The character that such a font shows for a code, which may have 0xf000 added to it. */
export function symbolOf(code: number, font: string): string {
  if (code >> 8 === 0xf0) code &= 0xff;
  if (code <= 0x20) return " ";
  if (/^Wingdings(?:-Regular)?$/.test(font)) return WINGDINGS[code] ?? UNKNOWN;
  const symbol = code < 0xa0 ? SYMBOL[0][code - 0x20] : SYMBOL[1][code - 0xa0];
  return font.startsWith("Symbol") && symbol > "\0" ? symbol : UNKNOWN;
}
