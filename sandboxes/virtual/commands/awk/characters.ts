import type { Budget } from "../../process/budget.ts";
import { replaceCharacters } from "../../process/text.ts";

const PAIR = /[\ud800-\udbff][\udc00-\udfff]/;

const LONG = 1024;
const MAX_RECENT = 64;

/** How many characters the latest long texts have. */
class RecentCounts {
  readonly #recent: { text: string; count: number }[] = [];
  #size = 0;
  #longest = 0;

  find(text: string): number | undefined {
    return this.#recent.findLast((entry) => entry.text === text)?.count;
  }

  keep(text: string, count: number): number {
    const recent = this.#recent;
    recent.push({ text, count });
    this.#size += text.length;
    this.#longest = Math.max(this.#longest, text.length);
    // They may be all that keeps their texts in memory.
    while (recent.length > MAX_RECENT || this.#size > (1 << 20) + 4 * this.#longest) {
      this.#size -= recent.shift()!.text.length;
    }
    return count;
  }
}

/** Counts in characters where JavaScript counts in UTF-16 units. */
export class Characters {
  // A loop over one string asks about it again and again, so the last answer is kept.
  #text = "";
  #offsets: number[] | undefined;
  #hasPairs = false;
  readonly #counts = new RecentCounts();

  constructor(readonly budget: Budget) {}

  /** Every text that enters the program passes here. Until one has a pair, no text need be read. */
  admit(text: string): string {
    this.#hasPairs ||= PAIR.test(text);
    return text;
  }

  length(text: string): number {
    if (!this.#hasPairs) return text.length;
    if (text.length < LONG) return this.#count(text);
    return this.#counts.find(text) ?? this.#counts.keep(text, this.#count(text));
  }

  /** Carries a count over to a text that has grown, so that it need not be read again. */
  noteJoin(left: string, right: string, joined: string): void {
    const isAppended = left.length >= right.length;
    const count = left && right ? this.#counts.find(isAppended ? left : right) : undefined;
    if (count !== undefined) {
      this.#counts.keep(joined, count + this.#count(isAppended ? right : left));
    }
  }

  #count(text: string): number {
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
    if (text.length < (this.#hasPairs ? 2 : LONG)) return undefined;
    if (text === this.#text) return this.#offsets;
    this.#text = text;
    // To reach a character of a text that has grown, the runtime copies all of it.
    this.budget.spend(text.length >> (this.#hasPairs ? 2 : 5));
    if (!this.#hasPairs || !PAIR.test(text)) return this.#offsets = undefined;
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

export const lowerCase = (text: string): string => text.toLowerCase();
export const upperCase = (text: string): string => text.toUpperCase();
