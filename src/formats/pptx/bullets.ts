// Whether a paragraph on a slide has a bullet or a number. Mostly its layout or its master says so.
import type { Element } from "../office/elements.ts";
import { numeral } from "../office/numerals.ts";

export type Bullet = { type: "none" | "dot" } | { type: "number"; scheme: string; start: number };

/** The bullets of the nine levels, as far as they are set. */
export type Bullets = readonly (Bullet | undefined)[];

export const LEVELS = 9;

/** What the properties of a paragraph or a level set. */
export function bulletIn(properties: Element | undefined): Bullet | undefined {
  const number = properties?.child("buAutoNum");
  if (number) {
    return {
      type: "number",
      scheme: number.get("type") ?? "",
      start: number.integer("startAt") ?? 1,
    };
  }
  if (properties?.child("buNone")) return { type: "none" };
  return (properties?.child("buChar") ?? properties?.child("buBlip")) && { type: "dot" };
}

/** What a list of levels sets, laid over what it inherits. */
export function bulletsIn(list: Element | undefined, inherited: Bullets = []): Bullets {
  return Array.from(
    { length: LEVELS },
    (_, level) => bulletIn(list?.child(`lvl${level + 1}pPr`)) ?? inherited[level],
  );
}

const FORMATS: Readonly<Record<string, string>> = {
  alphaLc: "lowerLetter",
  alphaUc: "upperLetter",
  romanLc: "lowerRoman",
  romanUc: "upperRoman",
  circleNum: "decimalEnclosedCircle",
};

/** Counts the numbered paragraphs of one text. */
export class Counter {
  #open: ({ scheme: string; start: number; next: number } | undefined)[] = [];

  /** The label of the next paragraph. Any other paragraph at its level or above ends a count. */
  label(level: number, bullet: Bullet | undefined): string | undefined {
    const before = this.#open[level];
    this.#open = this.#open.slice(0, level);
    if (bullet?.type !== "number") return undefined;
    const { scheme, start } = bullet;
    const number = before?.scheme === scheme && before.start === start ? before.next : start;
    this.#open[level] = { scheme, start, next: number + 1 };
    const [, format = "decimal"] = Object.entries(FORMATS).find(([s]) => scheme.startsWith(s)) ??
      [];
    const text = numeral(number, format)!;
    if (scheme.endsWith("ParenBoth")) return `(${text})`;
    return scheme.endsWith("ParenR") ? `${text})` : scheme.endsWith("Plain") ? text : `${text}.`;
  }
}
