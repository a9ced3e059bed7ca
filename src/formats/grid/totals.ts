// Tells a row of totals from data. Its label is not enough: its figures must add up.
import { Kind } from "../table/vector.ts";
import { parseLocal } from "../values/local.ts";
import { digitsOf } from "../values/numbers.ts";
import type { Profile } from "./profile.ts";
import type { Row } from "./row.ts";

const WORDS = "(?:grand[ -]?|sub[ -]?)?total[se]?|sum|summa|(?:gesamt|zwischen)?summe|gesamt|" +
  "totaal|итого|всего|[合小総总][計计]";
const PLAIN_LABEL = new RegExp(
  `^(?:${WORDS})(?: ?\\(.*\\))?[:.]?$|\\s(?:(?:sub-?)?total|summe|gesamt):?$|^sub-?total\\s`,
  "iu",
);
/** "Total sales" is a total, and "Total Energies" a company. pandas calls its totals "All". */
const LOOSE_LABEL = new RegExp(`^(?:${WORDS})[\\s:]|^all$|^all [a-z]+s$|^overall$`, "iu");
/** Below a total it is one too. In a table of statistics it is data. */
const MEAN_LABEL = /^(?:average|avg|mean)[:.]?$/i;

const trigramAt = (bytes: Uint8Array, at: number) =>
  (bytes[at] << 16 | bytes[at + 1] << 8 | bytes[at + 2]) | 0x202020;
const trigrams = (words: string) =>
  new Set(words.split(" ").map((word) => trigramAt(new TextEncoder().encode(word), 0)));
const OPENINGS = trigrams("tot gra sub sum ges zwi ave avg mea all ove");
const ENDINGS = trigrams("tal al: mme me: amt mt:");

/** A quick test that lets every label through, and few other cells. */
export function mayBeLabel(bytes: Uint8Array, start: number, end: number): boolean {
  if (bytes[start] >= 0x80) return /^[\xd0\xe5\xe6\xe7]/.test(String.fromCharCode(bytes[start]));
  if (end - start < 3) return false;
  return (bytes[start] > 0x40 && OPENINGS.has(trigramAt(bytes, start))) ||
    (bytes[end - 2] > 0x40 && ENDINGS.has(trigramAt(bytes, end - 3)));
}

export function isPlainLabel(text: string): boolean {
  return PLAIN_LABEL.test(text);
}

export function isMeanLabel(text: string): boolean {
  return MEAN_LABEL.test(text);
}

/** A column's numbers so far: how many, and their sum for each decimal mark. */
interface Sums {
  count: number;
  sums: [number, number];
}

const NONE: Sums = { count: 0, sums: [0, 0] };

function sumsOf({ counts, sum, commaExtra }: Profile): Sums {
  const count = counts[Kind.Integer] + counts[Kind.Decimal] + counts[Kind.BigInteger];
  return { count, sums: [sum, sum + commaExtra] };
}

export class Totals {
  /** As they were at the last subtotal. */
  #base: Sums[] = [];
  #lastLine = NaN;

  constructor(private readonly profiles: readonly Profile[]) {}

  /** Whether a row sums up all rows so far, or those since the last total. */
  take(row: Row, isLast: boolean): boolean {
    const { texts, forms, first, line } = row;
    const label = forms[first] === "word" ? texts[first] : "";
    // With no label, the place for one must be empty.
    const hasRoom = this.profiles.slice(0, first).some(({ filled }) => filled > 0);
    const isMean = isMeanLabel(label) && line === this.#lastLine + 1;
    const isPlain = isMean || isPlainLabel(label);
    if (label ? !isPlain && !LOOSE_LABEL.test(label) : !(isLast && hasRoom)) return false;
    const figures = forms.flatMap((form, column) => form === "number" ? [column] : []);
    const others = forms.filter((form) => form !== "empty" && form !== "missing").length -
      figures.length - Number(label !== "");
    if (others > 0 || figures.length === 0) return false;

    const now = this.profiles.map(sumsOf);
    // With a weaker label, or none, a match must be less likely to be chance.
    const fewest = isPlain ? 1 : label || row.isApart ? 2 : figures.length > 1 ? 3 : 6;
    const matches = (base: readonly Sums[]) =>
      figures.filter((column) => {
        const [to, from] = [now[column] ?? NONE, base[column] ?? NONE];
        const count = to.count - from.count;
        return count >= fewest && parseLocal(texts[column])?.readings.some((reading, way) => {
          const sum = to.sums[way] - from.sums[way];
          if (!reading || (!isPlain && sum === 0)) return false;
          return isMean ? isNear(reading, sum / count, 1) : isNear(reading, sum, count);
        });
      }).length;
    // The last row may also have averages and shares.
    const needed = isPlain && isLast ? 1 : figures.length;
    if (matches([]) < needed && matches(this.#base) < needed) return false;
    [this.#base, this.#lastLine] = [now, line];
    return true;
  }
}

/** Each of the `count` figures that went into `expected` may have been rounded. */
export function isNear(reading: string, expected: number, count: number): boolean {
  const { places } = digitsOf(reading);
  const rounding = places === 0 ? 0.5 : 0.5 * 10 ** -places * Math.ceil(Math.sqrt(count) + 1);
  return Math.abs(Number(reading) - expected) < rounding + 1e-10 * Math.abs(expected);
}
