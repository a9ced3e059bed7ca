// ASCII stand-ins, as glibc's C.UTF-8 locale has them for Western text.

/** Each entry is a character and its stand-in, where dropping accents does not give that. */
const ENTRIES = [
  "¡! ¢c £GBP ¥JPY ¦| ¨? ©(C) «<< ¬! \xad- ®(R) ¯? ±+- ´' µu ·. ¸, »>> ×x ÷/",
  "ÆAE ÐD ØO ÞTH ßss æae ðd øo þth ĐD đd ĦH ħh ıi ĸq ĿL ŀl ŁL łl ŉ'n ŊN ŋn ŒOE œoe ŦT ŧt",
  "\u2007? \u200b \u2060 \ufeff ‐- ‑- ‒- –- —-- ―- ‗? ‘' ’' ‚, ‛' “\" ”\" „,, ‟\" †+ •o ‹< ›> ‾? ⁄/",
  "₣Fr. ₤L. ₧Pts ₩KRW ₪ILS ₫Dong €EUR ₯GRD ₱PHP ₴UAH ₸KZT ₹INR ₺TL ₽RUB ₾GEL",
  "™(TM) ←<- →-> ↔<-> ⇒=> −- ≤<= ≥>= ≠!= ─- │|",
];
const STAND_INS = new Map(ENTRIES.join(" ").split(" ").map((entry) => [entry[0], entry.slice(1)]));

/** The nearest ASCII to a character, or a question mark. */
export function transliterate(character: string): string {
  const parts = character.normalize("NFKD").replace(/[\u0300-\u036f]/g, "");
  if (/^\d+⁄\d+$/.test(parts)) return ` ${parts.replace("⁄", "/")} `;
  return STAND_INS.get(character) ?? (/^[ -~]*$/.test(parts) ? parts : "?");
}
