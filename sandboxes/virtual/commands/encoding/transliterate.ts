// ASCII stand-ins, as glibc's C.UTF-8 locale has them for Latin text and common symbols.

/** Each entry is a character and its stand-in, where dropping accents does not give that. */
const ENTRIES = [
  "¡! ¢c £GBP ¥JPY ¦| ¨? ©(C) «<< ¬! \xad- ®(R) ¯? ±+- ´' µu ·. ¸, »>> ×x ÷/",
  "ÆAE ÐD ØO ÞTH ßss æae ðd øo þth ĐD đd ĦH ħh ıi ĸq ĿL ŀl ŁL łl ŉ'n ŊN ŋn ŒOE œoe ŦT ŧt",
  "\u2007? \u200b \u2060 \ufeff ‐- ‑- ‒- –- —-- ―- ‗? ‘' ’' ‚, ‛' “\" ”\" „,, ‟\" †+ •o ‹< ›> ‾? ⁄/",
  "₣Fr. ₤L. ₧Pts ₩KRW ₪ILS ₫Dong €EUR ₯GRD ₱PHP ₴UAH ₸KZT ₹INR ₺TL ₽RUB ₾GEL",
  "ƁB ɓb ƊD ɗd ƉD ɖd ƐE ɛe ƑF ƒf ƗI ɨi ƘK ƙk ƝN ɲn ƳY ƴy ƲV ʋv ƵZ ƶz ǤG ǥg ẞSS μu ʼ' ˆ^ ˜~ ː:",
  "֏AMD ℮e ⇐<= ⇔<=> ∕/ ∗* ∣| ∶: ∼~ ≪<< ≫>> ⟨< ⟩> 〈< 〉> ◦o ☺:) ┌+ ┐+ └+ ┘+ ├+ ┤+ ┬+ ┴+ ┼+",
  "™(TM) ←<- →-> ↔<-> ⇒=> −- ≤<= ≥>= ≠!= ─- │|",
];
const STAND_INS = new Map(ENTRIES.join(" ").split(" ").map((entry) => [entry[0], entry.slice(1)]));

/** Accents, vowel points and variation selectors, which are dropped. */
const MARKS = /[[\p{Mn}&&[\p{sc=Inherited}\p{sc=Hebrew}\p{sc=Arabic}]]--\u0338]/gv;
const CIRCLED = /[①-⑳Ⓐ-⓪㉑-㉟㊱-㊿]/;

/** The nearest ASCII to a character, if there is any. */
export function transliterate(character: string): string | undefined {
  const parts = character.normalize("NFKD").replace(MARKS, "");
  if (CIRCLED.test(character)) return `(${parts})`;
  if (/^\d+⁄\d+$/.test(parts)) return ` ${parts.replace("⁄", "/")} `;
  const spelt = parts.replace(/[^ -~]/gu, (part) => STAND_INS.get(part) ?? part);
  return STAND_INS.get(character) ?? (/^[ -~]*$/.test(spelt) ? spelt : undefined);
}
