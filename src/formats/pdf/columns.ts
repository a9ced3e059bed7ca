// The columns of a table: the strips in which its phrases stand.
import { isFigure, type Line, type Phrase } from "./lines.ts";
import { centreOf, overlapOf, shareOf, type Span, widthOf } from "./page.ts";
import type { Rules } from "./rules.ts";
import { type Column, roomsOf, walledColumns } from "./walls.ts";

/** The phrases of one line in one cell. */
export interface Entry {
  phrases: Phrase[];
  first: number;
  last: number;
}

const MAX_HEADER_LINES = 4;

/** The indexes of the spans that a phrase is over. */
export function touched(spans: readonly Span[], phrase: Span): number[] {
  const indexes: number[] = [];
  spans.forEach((span, index) => overlapOf(span, phrase) > 0 && indexes.push(index));
  return indexes;
}

/** Whether two spans start, end or have their centres at about one place. */
export function isAligned(a: Span, b: Span, size: number): boolean {
  return [a.left - b.left, a.right - b.right, centreOf(a) - centreOf(b)]
    .some((distance) => Math.abs(distance) < 0.4 * size);
}

/** The fullest lines come first, so that a phrase over two columns does not make one of them. */
function stripsOf(lines: readonly Line[], seed: readonly Span[]): Span[] {
  const strips = seed.map((span) => ({ ...span }));
  for (
    const { phrases } of lines.toReversed().sort((a, b) => b.phrases.length - a.phrases.length)
  ) {
    for (const phrase of phrases) {
      const [index, another] = touched(strips, phrase);
      const { left, right } = phrase;
      if (index === undefined) strips.push({ left, right });
      else if (another === undefined) strips[index] = spanOf(strips[index], phrase);
    }
  }
  return strips.sort((a, b) => a.left - b.left);
}

const spanOf = (a: Span, b: Span): Span => ({
  left: Math.min(a.left, b.left),
  right: Math.max(a.right, b.right),
});

/** Whether a rule parts two neighbouring columns in any line. */
function isRuledOff(a: Span, b: Span, lines: readonly Line[], rules: Rules): boolean {
  return lines.some(({ baseline }) =>
    rules.uprightAt(baseline - 2, a.right - 1, b.left + 1).length > 0
  );
}

/** With a `seed`, the columns of the page before, it gives those and any more that it needs. */
export function columnsOf(
  lines: readonly Line[],
  rules: Rules,
  seed: readonly Span[] = [],
): Column[] {
  const walled = walledColumns(lines, rules);
  const fitsSeed = walled?.length === seed.length &&
    walled.every((one, i) => overlapOf(one, seed[i]) > 0);
  if (walled && (seed.length === 0 || fitsSeed)) return walled;
  const body = stripsOf(lines.slice(1), seed);
  // A name may be centred far from numbers that are not.
  const names = lines[0].phrases;
  const isNamed = names.length === body.length &&
    names.every((name, i) => touched(body, name).every((index) => index === i));
  if (isNamed) {
    return body.map((strip, i) =>
      touched(names, strip).length > 0 ? spanOf(strip, names[i]) : strip
    );
  }
  const columns = stripsOf(lines, seed);
  const values = lines.findIndex(({ phrases }) => phrases.some(isFigure));
  const headerCount = values >= 0 && values <= MAX_HEADER_LINES ? values : 1;
  const ruled = columns.slice(1).map((next, i) => isRuledOff(columns[i], next, lines, rules));
  const isGrid = shareOf(ruled, Boolean) >= 0.5;

  /** How well two neighbours would make one column. The lowest goes first. */
  function costOfJoining(a: Span, b: Span): number {
    let [both, across, isNamedA, isNamedB, isNarrow] = [0, 0, false, false, true];
    lines.forEach(({ phrases, size }, index) => {
      const [inA, inB] = [touched(phrases, a), touched(phrases, b)];
      if (inA.some((one) => inB.includes(one))) return void (index >= headerCount && across++);
      if (inA.length > 0 && inB.length > 0) {
        both++;
        isNarrow &&= phrases[inB[0]].left - phrases[inA.at(-1)!].right < size / 2;
      }
      isNamedA ||= index < headerCount && inA.length > 0;
      isNamedB ||= index < headerCount && inB.length > 0;
    });
    // A wide space in one cell, or a name at the left above numbers at the right.
    const isOne = both > 0
      ? (isNarrow || across > 2 * both) && !(isNamedA && isNamedB)
      : isNamedA !== isNamedB || isGrid && !isNamedA;
    return isOne &&
        !(seed.some((s) => overlapOf(s, a) > 0) && seed.some((s) => overlapOf(s, b) > 0))
      ? b.left - a.right
      : Infinity;
  }

  const costAt = (i: number) => ruled[i] ? Infinity : costOfJoining(columns[i], columns[i + 1]);
  const costs = ruled.map((_, index) => costAt(index));
  for (let least; (least = Math.min(...costs)) < Infinity;) {
    const index = costs.indexOf(least);
    columns.splice(index, 2, spanOf(columns[index], columns[index + 1]));
    for (const list of [ruled, costs]) list.splice(index, 1);
    for (const i of [index - 1, index]) if (i >= 0 && i < costs.length) costs[i] = costAt(i);
  }
  return columns;
}

/** The room that rules give a name which stands over several columns, if they do. */
function roomOf(phrase: Phrase, line: Line, table: Span, rules: Rules): Span | undefined {
  const walls = rules.uprightAt(phrase.baseline - 0.3 * phrase.size).map(centreOf);
  const x = centreOf(phrase);
  const [underline] = rules.levelIn(phrase.baseline, phrase.baseline + phrase.size, x);
  const room = walls.length > 0
    ? {
      left: walls.findLast((wall) => wall < x) ?? table.left,
      right: walls.find((wall) => wall > x) ?? table.right,
    }
    : underline && widthOf(underline) < 0.9 * widthOf(table) && underline;
  return room && touched(line.phrases, room).length === 1 ? room : undefined;
}

/** Puts each line's phrases into columns. */
export function entriesOf(
  lines: readonly Line[],
  columns: readonly Column[],
  rules: Rules,
): Entry[][] {
  const table = spanOf(columns[0], columns.at(-1)!);
  return lines.map((line, number): Entry[] => {
    const places = columns[0].isWalled &&
      roomsOf(line, rules)?.map((room) => touched(columns, room));
    if (places && places.every((own, i) => own[0] > (places[i - 1]?.at(-1) ?? -1))) {
      return places.map((own, i) => ({
        phrases: [line.phrases[i]],
        first: own[0],
        last: own.at(-1)!,
      }));
    }
    const isAtTop = number < MAX_HEADER_LINES - 1 && line.phrases.length < columns.length;
    const touches = line.phrases.map((phrase) => touched(columns, phrase));
    if (
      touches.length === columns.length &&
      touches.every((own, i) => own.length === 0 || own.includes(i))
    ) {
      return line.phrases.map((phrase, index) => ({
        phrases: [phrase],
        first: index,
        last: index,
      }));
    }
    const entries: Entry[] = [];
    line.phrases.forEach((phrase, index) => {
      const isFree = (column: number) =>
        column > (entries.at(-1)?.last ?? -1) && `${touches[index + 1]}` !== `${column}`;
      let own = touches[index].some(isFree) ? touches[index].filter(isFree) : touches[index];
      const isValue = isFigure(phrase) && !(number === 0 && /^\d{4}$/.test(phrase.text));
      const room = isAtTop && !isValue && roomOf(phrase, line, table, rules);
      if (room && touched(columns, room).length > 0) own = touched(columns, room);
      if (isValue) {
        own = own.sort((a, b) => overlapOf(columns[b], phrase) - overlapOf(columns[a], phrase))
          .slice(0, 1);
      }
      const [first = 0, last = first] = [own[0], own.at(-1)];
      const before = entries.at(-1);
      if (!before || first > before.last) entries.push({ phrases: [phrase], first, last });
      else {
        before.phrases.push(phrase);
        before.last = Math.max(before.last, last);
      }
    });
    return entries;
  });
}
