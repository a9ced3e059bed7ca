// Puts right what keeps glyphs from reading as one run of characters from left to right.
import { RIGHT_TO_LEFT } from "./bidi.ts";
import { centreOf, type Glyph, overlapOf, type Pen, widthOf } from "./page.ts";

/** Scripts that have no spaces between words, and that may be written downwards. */
export const UNSPACED = /[\u2e80-\u30ff\u3400-\u9fff\uf900-\ufaff\ufe10-\ufe4f\uff00-\uffef]/;

/** TeX draws an accent as a glyph of its own. */
const ACCENTS = new Map(Object.entries({
  "`": "\u0300",
  "´": "\u0301",
  "ˆ": "\u0302",
  "˜": "\u0303",
  "¯": "\u0304",
  "˘": "\u0306",
  "˙": "\u0307",
  "¨": "\u0308",
  "˚": "\u030a",
  "˝": "\u030b",
  "ˇ": "\u030c",
  "¸": "\u0327",
  "˛": "\u0328",
}));

/** Ligatures, the joined forms of Arabic letters, and radicals that stand in for ideographs. */
const SHAPED = /[\u2f00-\u2fdf\ufb00-\ufdff\ufe10-\ufe19\ufe30-\ufe48\ufe70-\ufefc]/g;

const MIN_COLUMN_GLYPHS = 3;
const MIN_SPACED_LETTERS = 5;

const reversed = (text: string) => [...text].reverse().join("");

function unshaped(form: string): string {
  const letters = form.normalize("NFKC");
  return RIGHT_TO_LEFT.test(letters) ? reversed(letters) : letters;
}

/** The letters of an Arabic ligature come as they are seen, but for lam and alef in some files. */
const asSeen = (text: string) =>
  /^(?:\u0644[\u0622\u0623\u0625\u0627]|.\p{Mn}+)$/u.test(text) ? reversed(text) : text;

const isOnLine = (a: Glyph, b: Glyph) =>
  a.pen.angle === b.pen.angle && Math.abs(a.baseline - b.baseline) < 0.7 * a.pen.size;

/** Makes one glyph of a letter and its accents, and of the letters of a ligature. */
function clustered(glyphs: readonly Glyph[]): Glyph[] {
  const result: Glyph[] = [];
  for (let at = 0; at < glyphs.length; at++) {
    const [glyph, last] = [glyphs[at], result.at(-1)];
    if (glyph.text >= "\u2f00") glyph.text = glyph.text.replace(SHAPED, unshaped);
    const accent = glyph.text >= "`" ? ACCENTS.get(glyph.text) : undefined;
    const base = accent &&
      [glyphs[at + 1], last].find((one) =>
        one && /\p{L}/u.test(one.text) && isOnLine(one, glyph) &&
        overlapOf(one, glyph) > Math.min(widthOf(one), widthOf(glyph)) / 2
      );
    if (base) {
      base.text = (base.text.replace("ı", "i") + accent).normalize();
      if (base !== last) base.space = glyph.space;
    } else if (
      last && isOnLine(last, glyph) &&
      (last.left === glyph.left && last.right === glyph.right && last.pen === glyph.pen ||
        glyph.text >= "\u0300" && /^\p{Mn}/u.test(glyph.text))
    ) last.text += glyph.text;
    else result.push(glyph);
  }
  return result;
}

/** The engine has turned some of a line with Arabic or Hebrew round, so places decide. */
function inVisualOrder(glyphs: Glyph[]): Glyph[] {
  if (!glyphs.some(({ text }) => text >= "\u0590" && RIGHT_TO_LEFT.test(text))) return glyphs;
  const lines: Glyph[][] = [];
  for (const glyph of glyphs) {
    if (lines.length === 0 || !isOnLine(lines.at(-1)![0], glyph)) lines.push([]);
    lines.at(-1)!.push(glyph);
  }
  return lines.flatMap((line) => {
    if (!line.some(({ text }) => RIGHT_TO_LEFT.test(text))) return line;
    return line.sort((a, b) => centreOf(a) - centreOf(b)).map((glyph, index): Glyph => {
      const gap = index > 0 ? glyph.left - line[index - 1].right : 0;
      const text = RIGHT_TO_LEFT.test(glyph.text) ? asSeen(glyph.text) : glyph.text;
      const isSpace = gap > 0.15 * glyph.pen.size && gap < 0.6 * glyph.pen.size;
      return { ...glyph, text, space: isSpace ? "written" : undefined };
    });
  });
}

/** Closes the gaps in words whose letters are set apart, as in some headings. */
function withLettersClosed(glyphs: Glyph[]): Glyph[] {
  const isSpread = (a: Glyph, b?: Glyph) => {
    const gap = b ? (b.left - a.right) / a.pen.size : 0;
    return gap > 0.04 && gap < (b!.space === "written" ? 1 : 0.45) && isOnLine(a, b!) &&
      /^\p{L}+$/u.test(a.text + b!.text);
  };
  for (let start = 0, end = 1; start < glyphs.length; start = end++) {
    while (isSpread(glyphs[end - 1], glyphs[end])) end++;
    if (end - start < MIN_SPACED_LETTERS) continue;
    for (let at = start + 1; at < end; at++) {
      if (glyphs[at].space === "seen") glyphs[at].space = undefined;
      glyphs[at - 1].right = glyphs[at].left -
        (glyphs[at].space === "written" ? glyphs[at].pen.size / 4 : 0);
    }
  }
  return glyphs;
}

/** Upright glyphs that go down a column become a line of the page turned on its side. */
function withColumnsTurned(glyphs: Glyph[]): Glyph[] {
  if (!glyphs.some(({ text }) => text >= "\u2e80" && UNSPACED.test(text))) return glyphs;
  const isBelow = (above: Glyph, glyph?: Glyph) => {
    const { angle, size } = above.pen;
    const drop = glyph?.pen.angle === 0 ? (glyph.baseline - above.baseline) / size : 0;
    return angle === 0 && drop > 0.1 && drop < 1.9 &&
      Math.abs(above.left - glyph!.left) < 0.8 * size;
  };
  const pens = new Map<Pen, Pen>();
  let previous = { end: -1, left: 0, baseline: 0 };
  for (let start = 0, end = 1; start < glyphs.length; start = end++) {
    while (isBelow(glyphs[end - 1], glyphs[end])) end++;
    const { left, baseline, pen: { size } } = glyphs[start];
    const isNext = previous.end === start && left < previous.left &&
      left > previous.left - 3 * size &&
      Math.abs(baseline - previous.baseline) < 1.5 * size;
    const isDense = glyphs[end - 1].baseline - baseline < 1.12 * size * (end - start - 1);
    if (!isNext && (end - start < MIN_COLUMN_GLYPHS || !isDense)) continue;
    const column = glyphs.slice(start, end);
    if (!column.some(({ text }) => UNSPACED.test(text))) continue;
    const step = end - start > 1 ? (glyphs[end - 1].baseline - baseline) / (end - start - 1) : size;
    column.forEach(({ text, pen }, index) => {
      if (!pens.has(pen)) pens.set(pen, { ...pen, angle: 90 });
      const top = baseline - size + index * step;
      glyphs[start + index] = {
        text,
        left: top,
        right: top + step,
        baseline: -left,
        pen: pens.get(pen)!,
      };
    });
    previous = { end, left, baseline };
  }
  return glyphs;
}

export function tidied(glyphs: readonly Glyph[]): Glyph[] {
  return withLettersClosed(withColumnsTurned(inVisualOrder(clustered(glyphs))));
}
