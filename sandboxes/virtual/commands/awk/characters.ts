import type { Budget } from "../../process/budget.ts";
import { decodeText, encodeText, replaceCharacters } from "../../process/text.ts";

const PAIR = /[\ud800-\udbff][\udc00-\udfff]/;

/** Counts in characters where JavaScript counts in UTF-16 units. */
export class Characters {
  // A loop over one string asks about it again and again, so the last answer is kept.
  #text = "";
  #offsets: number[] | undefined;

  constructor(readonly budget: Budget) {}

  length(text: string): number {
    const offsets = this.#offsetsOf(text);
    return offsets ? offsets.length - 1 : text.length;
  }

  /** The characters from `start` up to `end`, counted from 0. */
  slice(text: string, start: number, end: number): string {
    const offsets = this.#offsetsOf(text);
    if (!offsets) return text.slice(start, end);
    return text.slice(offsets[start] ?? text.length, offsets[end] ?? text.length);
  }

  /** How many characters come before a UTF-16 offset. */
  before(text: string, offset: number): number {
    return this.#offsetsOf(text)?.indexOf(offset) ?? offset;
  }

  /** Where each character starts and the last one ends, unless each is one unit long. */
  #offsetsOf(text: string): number[] | undefined {
    if (text.length < 2) return undefined;
    if (text === this.#text) return this.#offsets;
    this.#text = text;
    this.budget.spend(text.length >> 4);
    if (!PAIR.test(text)) return this.#offsets = undefined;
    this.budget.spend(text.length * 2);
    const offsets = [0];
    for (const char of text) offsets.push(offsets[offsets.length - 1] + char.length);
    return this.#offsets = offsets;
  }
}

/** Changes case as C does, one character for one: `ß` stays `ß`. */
export function changeCase(text: string, change: (text: string) => string): string {
  // No character gets shorter, and only Σ depends on its neighbours.
  const whole = change(text);
  if (whole.length === text.length && !text.includes("Σ")) return whole;
  return replaceCharacters(text, /[\0-\x7f]+|[^]/gu, (part) => {
    const changed = change(part);
    return changed.length === part.length ? changed : part === "İ" ? "i" : part;
  });
}

/** Spells a text with one character for each byte, in the way that invalid bytes always travel. */
export function asBytes(text: string): string {
  return replaceCharacters(
    text,
    /[^\0-\x7f]+/g,
    (wide) => Array.from(encodeText(wide), (byte) => String.fromCharCode(0xdc00 + byte)).join(""),
  );
}

/** Turns bytes that spell a character back into that character. */
export function normalText(text: string): string {
  return text.isWellFormed() ? text : decodeText(encodeText(text));
}

export const lowerCase = (text: string): string => text.toLowerCase();
export const upperCase = (text: string): string => text.toUpperCase();
