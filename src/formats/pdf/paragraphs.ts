// Lines of text into paragraphs, list items and code.
import { append, inline } from "../document/content.ts";
import type { Inline } from "../document/types.ts";
import type { Meter } from "../io/meter.ts";
import { median } from "../values/median.ts";
import { UNSPACED } from "./glyphs.ts";
import { contentOf, type Line, textOf } from "./lines.ts";
import { type Box, boxAround, middleOf, runsOf, type Span, widthOf } from "./page.ts";
import { BULLET, ENUMERATOR } from "./sections.ts";
import { isBrokenWord } from "./text.ts";

export interface Paragraph extends Box {
  content: Inline[];
  size: number;
  lines: readonly Line[];
  lineCount: number;
  isBold: boolean;
  /** Whether it is where a page has its header or footer. */
  isAtEdge?: boolean;
  /** Set for a list item. A bullet has the label "". */
  label?: string;
  /** Set if all of it is in a typewriter's font: its lines, with their indents. */
  code?: string;
}

interface MarkedLine extends Line {
  content: Inline[];
  text: string;
  isBold: boolean;
  isCode: boolean;
  /** How far it could have reached. */
  column: Span;
  label?: string;
}

/** Widths, as multiples of the font's size. */
const MIN_WRAPPED = 22;
const MIN_COLUMN = 12;

function withoutStart(content: readonly Inline[], length: number): Inline[] {
  return content.map((one) => {
    const text = one.text.slice(Math.max(length, 0));
    length -= one.text.length;
    return { ...one, text };
  });
}

function marked(line: Line, column: Span, dots: readonly Box[]): MarkedLine {
  const content = contentOf(line.phrases);
  const text = content.map(({ text }) => text).join("");
  const [first, second] = text.split(" ", 2);
  const isCode = content.every(({ style }) => style.isCode);
  const hasDot = dots.some((dot) =>
    dot.right < line.left && dot.right > line.left - 2 * line.size &&
    middleOf(dot) > line.top && middleOf(dot) < line.baseline
  );
  // Word's second bullet is the letter o.
  const isBullet = BULLET.test(first) || first === "o" && line.phrases[0].text === "o";
  const label = isCode || !second
    ? undefined
    : isBullet
    ? ""
    : ENUMERATOR.test(first)
    ? first
    : undefined;
  const isBold = content.every(({ text, style }) => style.isBold || text.trim() === "");
  return { ...line, column, content, text, isBold, isCode, label: hasDot ? "" : label };
}

/** Whether the first word of a line would have had room on the line above. */
function endsEarly(above: MarkedLine, line: MarkedLine): boolean {
  const hasGap = ({ phrases, size }: Line) =>
    phrases.some((one, i) => i > 0 && one.left - phrases[i - 1].right > 3 * size);
  if (hasGap(above) || hasGap(line)) return true;
  const { column } = above;
  const length = UNSPACED.test(line.text[0]) ? 2 : line.text.split(" ", 1)[0].length + 2;
  const room = Math.max(
    column.right - above.right,
    /[\u0590-\u08ff]/.test(above.text) ? above.left - column.left : 0,
  );
  return room > widthOf(line) * length / line.text.length + line.size;
}

/** Adds a line to the text above it, as that would run on. */
export function runOn(
  content: Inline[],
  next: readonly Inline[],
  meter: Meter,
  keepsHyphen = false,
): void {
  const [last, start] = [content.at(-1), next[0].text];
  if (last && !keepsHyphen && isBrokenWord(last.text, start)) last.text = last.text.slice(0, -1);
  else if (
    last && !/\S[-\u2010]$/.test(last.text.slice(-2)) &&
    !(UNSPACED.test(last.text.slice(-1)) && UNSPACED.test(start[0]))
  ) {
    append(content, inline(" ", last.style), meter);
  }
  for (const one of next) append(content, { ...one }, meter);
}

function codeOf(lines: readonly MarkedLine[], left: number): string {
  return lines.map(({ phrases, size }) => {
    let text = "";
    for (const phrase of phrases) {
      const pitch = phrase.text.length > 3 ? widthOf(phrase) / phrase.text.length : 0.6 * size;
      const column = Math.min(Math.round((phrase.left - left) / pitch), 200);
      text = text.padEnd(Math.max(column, text ? text.length + 1 : 0)) + textOf([phrase]);
    }
    return text;
  }).join("\n");
}

export function paragraphsOf(
  given: readonly Line[],
  dots: readonly Box[],
  meter: Meter,
): Paragraph[] {
  meter.spend(given.length * (2000 + 5 * dots.length));
  const whole = boxAround(given);
  // Lines that are close together share a right edge, unless all of them are too short to wrap.
  const lines = runsOf(given, (a, b) => b.baseline - a.baseline > 2.2 * b.size).flatMap((block) => {
    const [own, { size }] = [boxAround(block), block[0]];
    const wraps = widthOf(own) > MIN_WRAPPED * size && widthOf(own) > 0.5 * widthOf(whole);
    const column = wraps
      ? own
      : { ...whole, right: Math.max(whole.right, own.left + MIN_COLUMN * size) };
    return block.map((line) => marked(line, column, dots));
  });
  const pitches = lines.slice(1).map((line, i) => (line.baseline - lines[i].baseline) / line.size);
  const wrapped = pitches.filter((_, i) => !endsEarly(lines[i], lines[i + 1]));
  const usual = Math.min(median(wrapped.length > 2 ? wrapped : [1.25]), 2.4);
  const isApart = (above: MarkedLine, line: MarkedLine) =>
    (line.baseline - above.baseline) / line.size > 1.2 * usual ||
    Math.abs(line.size - above.size) > 0.08 * line.size;
  lines.forEach((line, index) => {
    // A sentence may happen to go on with a dash or a number.
    const above = lines[index - 1];
    const isInSentence = above && above.label === undefined && !isApart(above, line) &&
      line.phrases.length === 1 && line.left < above.left + 1 && !endsEarly(above, line) &&
      !/[.:;!?]$/.test(above.text) && /^[^•◦▪■●]/.test(line.text) &&
      lines[index + 1]?.label === undefined &&
      line.left > above.left - 1;
    if (isInSentence) line.label = undefined;
  });
  const isCut = (above: MarkedLine, line: MarkedLine) => {
    if (isApart(above, line) || line.label !== undefined) return true;
    if (above.isCode && line.isCode) return false;
    const isIndented = above.label === undefined &&
      Math.abs(line.left - above.left) > 0.8 * line.size &&
      /[.!?:。”"]$/.test(above.text);
    const isOutOfItem = above.label !== undefined && line.left < above.left + 1;
    return endsEarly(above, line) &&
      (isIndented || isOutOfItem || above.isBold !== line.isBold || above.isCode !== line.isCode);
  };
  return runsOf(lines, isCut).map((run): Paragraph => {
    const [{ size, label, text }] = run;
    const content: Inline[] = [];
    run.forEach((line, index) => {
      const hasMarker = index === 0 && label !== undefined &&
        (label !== "" || /^\S /.test(text) && !/^[\p{Lu}\da]/u.test(text));
      const own = hasMarker ? withoutStart(line.content, text.indexOf(" ") + 1) : line.content;
      if (index === 0 || !endsEarly(run[index - 1], line)) {
        return runOn(content, own, meter);
      }
      for (const one of [inline("\n"), ...own]) append(content, { ...one }, meter);
    });
    const box = boxAround(run);
    const code = run.every(({ isCode }) => isCode) ? codeOf(run, box.left) : undefined;
    return {
      ...box,
      content,
      size,
      label,
      code,
      lines: run,
      lineCount: run.length,
      isBold: run.every(({ isBold }) => isBold),
    };
  });
}
