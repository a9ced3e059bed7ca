// Glyphs into phrases, which have no gap wider than a space, and phrases into lines.
import { inline } from "../document/content.ts";
import type { Inline } from "../document/types.ts";
import { inLogicalOrder } from "./bidi.ts";
import { UNSPACED } from "./glyphs.ts";
import { type Box, boxAround, type Glyph, runsOf, shareOf } from "./page.ts";
import type { Rules } from "./rules.ts";

export interface Phrase extends Box {
  baseline: number;
  size: number;
  /** As it is seen, from left to right. */
  content: Inline[];
  text: string;
  /** When it was drawn. */
  order: number;
}

export interface Line extends Box {
  baseline: number;
  size: number;
  /** From left to right. */
  phrases: Phrase[];
}

// Gaps, as shares of the font's size.
const TOUCHING = 0.1;
const LETTER_SPACING = 0.4;
const WIDEST_UNWRITTEN_SPACE = 0.5;
const WIDEST_SPACE = 0.75;
const WIDEST_SPREAD = 3;

const MAX_SPREAD_WORDS = 30;

/** What parts a glyph from the one before it. */
type Joint = "nothing" | "space" | "gap";

function jointOf(last: Glyph, glyph: Glyph, phrase: Phrase, writesSpaces: boolean): Joint {
  const size = Math.max(glyph.pen.size, last.pen.size);
  const gap = (glyph.left - last.right) / size;
  const shift = Math.abs(glyph.baseline - phrase.baseline) / Math.max(size, phrase.size);
  if (shift > 0.55 || glyph.left < last.left - 0.3 * size || gap > WIDEST_SPACE) return "gap";
  if (glyph.space === "written") {
    return gap > TOUCHING / 4 || glyph.pen === last.pen ? "space" : "nothing";
  }
  if (gap < TOUCHING && !glyph.space) return "nothing";
  const isSamePen = glyph.pen === last.pen;
  // The box of a slanted letter reaches into the space after it, which the engine is not misled by.
  const seenFrom = isSamePen || last.pen.style.isItalic ? 0 : TOUCHING;
  const isUnspaced = UNSPACED.test(last.text) && UNSPACED.test(glyph.text);
  const least = isUnspaced
    ? LETTER_SPACING
    : glyph.space
    ? seenFrom
    : isSamePen
    ? LETTER_SPACING
    : 1.5 * TOUCHING;
  if (gap < least) return "nothing";
  if (isSamePen) return gap < WIDEST_UNWRITTEN_SPACE || glyph.pen.style.isCode ? "space" : "gap";
  // A browser leaves no more than a space between two cells, but it writes every real space.
  return writesSpaces || gap > WIDEST_UNWRITTEN_SPACE ? "gap" : "space";
}

function startPhrase({ left, right, baseline, pen: { size } }: Glyph, order: number): Phrase {
  return { left, right, top: 0, bottom: 0, baseline, size, content: [], text: "", order };
}

function addGlyph(phrase: Phrase, { text, right, baseline, pen }: Glyph, isSpaced: boolean): void {
  const { content } = phrase;
  const rise = (phrase.baseline - baseline) / phrase.size;
  const isScript = pen.size < 0.9 * phrase.size && Math.abs(rise) > 0.12;
  const script = !isScript ? undefined : rise > 0 ? "sup" : "sub";
  if (pen.size > phrase.size) {
    // What came first was the mark of a footnote.
    const isRaised = baseline - phrase.baseline > 0.2 * pen.size && phrase.text.length < 4;
    if (isRaised) { for (const one of content) one.style = { ...one.style, script: "sup" }; }
    [phrase.size, phrase.baseline] = [pen.size, baseline];
  }
  const last = content.at(-1);
  if (isSpaced) last!.text += " ";
  if (last && (script ? last.style.script === script : last.style === pen.style)) last.text += text;
  else content.push(inline(text, script ? { ...pen.style, script } : pen.style));
  phrase.text += isSpaced ? ` ${text}` : text;
  phrase.right = Math.max(phrase.right, right);
}

/** The glyphs must all have one angle. */
export function phrasesOf(glyphs: readonly Glyph[], rules: Rules): Phrase[] {
  const written = glyphs.filter(({ space }) => space === "written").length;
  const seen = glyphs.filter(({ space, pen }, i) => space === "seen" && pen === glyphs[i - 1]?.pen);
  const writesSpaces = written > seen.length;
  const phrases: Phrase[] = [];
  glyphs.forEach((glyph, index) => {
    const [last, phrase] = [glyphs[index - 1], phrases.at(-1)!];
    let joint = last ? jointOf(last, glyph, phrase, writesSpaces) : "gap";
    const mayBeRuled = joint === "space" || joint === "nothing" && glyph.pen !== last.pen;
    const y = glyph.baseline - 0.3 * glyph.pen.size;
    if (mayBeRuled && rules.uprightAt(y, last.right - 0.2, glyph.left + 0.2).length > 0) {
      joint = "gap";
    }
    if (joint === "gap") phrases.push(startPhrase(glyph, phrases.length));
    addGlyph(phrases.at(-1)!, glyph, joint === "space");
  });
  for (const phrase of phrases) {
    phrase.top = phrase.baseline - 0.8 * phrase.size;
    phrase.bottom = phrase.baseline + 0.2 * phrase.size;
  }
  return runsOf(phrases, (a, b) => Math.abs(a.baseline - b.baseline) > 1 || b.left < a.left)
    .flatMap((line) => isJustified(line) ? line.reduce((a, b) => joinPhrases(a, b)) : line);
}

/** Whether they are words that were spread evenly to fill a line. */
function isJustified(words: readonly Phrase[]): boolean {
  if (words.length < 3 || words.length > MAX_SPREAD_WORDS) return false;
  const [{ size }, gaps] = [words[0], words.slice(1).map(({ left }, i) => left - words[i].right)];
  return gaps[0] < WIDEST_SPREAD * size &&
    gaps.every((gap) => Math.abs(gap - gaps[0]) < 0.15 * size) &&
    shareOf(words, ({ text }) => /^\p{Ll}/u.test(text)) >= 0.5;
}

/** Two phrases of a line as one. */
export function joinPhrases(a: Phrase, b: Phrase, between = " "): Phrase {
  return {
    ...a.size > b.size ? a : b,
    ...boxAround([a, b]),
    content: [
      ...a.content,
      ...between ? [inline(between, a.content.at(-1)!.style)] : [],
      ...b.content,
    ],
    text: a.text + between + b.text,
    order: Math.min(a.order, b.order),
  };
}

/** Groups what stands on about one baseline, from the top down. */
export function byBaseline<T extends Pick<Line, "baseline" | "size">>(items: readonly T[]): T[][] {
  const groups: T[][] = [];
  for (const item of items.toSorted((a, b) => a.baseline - b.baseline)) {
    const [first] = groups.at(-1) ?? [];
    if (first && item.baseline - first.baseline < 0.45 * Math.min(first.size, item.size)) {
      groups.at(-1)!.push(item);
    } else groups.push([item]);
  }
  return groups;
}

const MAX_JOINED_LENGTH = 2000;

export function linesOf(phrases: readonly Phrase[], rules: Rules): Line[] {
  return byBaseline(phrases).map((group) => {
    const { baseline, size } = group.reduce((a, b) => b.text.length > a.text.length ? b : a);
    const joined: Phrase[] = [];
    for (const phrase of group.sort((a, b) => a.left - b.left)) {
      const last = joined.at(-1);
      // The parts of a word may be drawn at different times.
      const touches = last && Math.abs(phrase.left - last.right) < TOUCHING * phrase.size &&
        last.text.length < MAX_JOINED_LENGTH &&
        rules.uprightAt(baseline - 0.3 * size, last.right - 1, phrase.left + 1).length === 0;
      joined.push(touches ? joinPhrases(joined.pop()!, phrase, "") : phrase);
    }
    return { ...boxAround(joined), baseline, size, phrases: joined };
  });
}

/** What neighbours on a line say, in the order of reading. */
export function contentOf(phrases: readonly Phrase[]): Inline[] {
  return inLogicalOrder(
    phrases.flatMap(({ content }, index) =>
      index > 0 ? [inline(" ", content[0].style), ...content] : content
    ),
  );
}

/** The same as plain text. Without a sign, 10² would be 102. */
export function textOf(phrases: readonly Phrase[]): string {
  let all = "";
  for (const { text, style } of contentOf(phrases)) {
    all += style.script === "sup" && /^\d[\d−-]/.test(all.slice(-1) + text) ? `^${text}` : text;
  }
  return all;
}

/** A number, a date or an amount, by its looks. */
export function isFigure({ text }: Pick<Phrase, "text">): boolean {
  return /^[(+−–-]?\p{Sc}? ?[(+−–-]?[.,]?\d[\d.,:/'’\s–-]{0,40}(?:[%)*]|\p{Sc}|CR|DR){0,2}$/u.test(
    text,
  );
}
