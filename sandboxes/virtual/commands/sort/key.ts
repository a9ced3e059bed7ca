// What `sort -k` means: which part of a line is compared, and how.
import { CommandError } from "../../command/mod.ts";

/** A part of each line, with the letters that say how it is ordered. */
export interface Key {
  /** Counted from 0. */
  startField: number;
  startChar: number;
  /** Infinity for the end of the line. */
  endField: number;
  /** How many characters of the last field count, or 0 for all. */
  endChar: number;
  /** As on the command line, but `B` is the `b` of the key's end. */
  letters: string;
}

/** The whole line. */
export const WHOLE_LINE: Key = {
  startField: 0,
  startChar: 0,
  endField: Infinity,
  endChar: 0,
  letters: "",
};

const POSITION = String.raw`(\d+)(?:\.(\d+))?([bdfgiMhnRrV]*)`;
const KEY = new RegExp(`^${POSITION}(?:,${POSITION})?$`);

/** Parses `F[.C][OPTS][,F[.C][OPTS]]`. */
export function parseKey(text: string): Key {
  const [, field, char = "1", letters, endField = "Infinity", endChar = "0", more = ""] =
    KEY.exec(text) ?? [];
  if (!(+field > 0 && +char > 0 && +endField > 0)) {
    throw new CommandError(`invalid field specification '${text}'`, 2);
  }
  return {
    startField: +field - 1,
    startChar: +char - 1,
    endField: +endField - 1,
    endChar: +endChar,
    letters: letters + more.replaceAll("b", "B"),
  };
}

/** Gives a key without letters the global ones, and rejects orderings that exclude each other. */
export function inherit(key: Key, globalLetters: string): Key {
  const letters = key.letters || globalLetters;
  if ([/n/, /g/, /h/, /M/, /[VRdi]/].filter((kind) => kind.test(letters)).length > 1) {
    throw new CommandError(`options '-${letters.replace(/[bBr]/g, "")}' are incompatible`, 2);
  }
  return { ...key, letters };
}

/** Whether a byte separates fields by default. */
export function isBlank(byte: number): boolean {
  return byte === 32 || byte === 9 || byte === 10;
}

/** Finds a key in the lines of one buffer. */
export class KeyFinder {
  /** The offsets of the key that was found last. */
  start = 0;
  end = 0;
  readonly #bytes: Uint8Array;
  readonly #key: Key;
  readonly #tab: number;
  readonly #trimsStart: boolean;
  readonly #trimsEnd: boolean;

  /** `tab` is the byte between fields, or -1 when a run of blanks starts each. */
  constructor(bytes: Uint8Array, key: Key, tab: number) {
    this.#bytes = bytes;
    this.#key = key;
    this.#tab = tab;
    this.#trimsStart = key.letters.includes("b");
    this.#trimsEnd = key.letters.includes("B");
  }

  /** Finds the key in the line from `from` to `to`. */
  find(from: number, to: number): void {
    const { startField, startChar, endField, endChar } = this.#key;
    const first = this.#skipFields(from, to, startField);
    this.start = Math.min((this.#trimsStart ? this.#skipBlanks(first, to) : first) + startChar, to);
    let end = to;
    if (endField !== Infinity) {
      const last = endField === startField ? first : this.#skipFields(from, to, endField);
      end = endChar === 0
        ? this.#fieldEnd(last, to)
        : Math.min((this.#trimsEnd ? this.#skipBlanks(last, to) : last) + endChar, to);
    }
    this.end = Math.max(end, this.start);
  }

  #skipBlanks(at: number, to: number): number {
    while (at < to && isBlank(this.#bytes[at])) at++;
    return at;
  }

  #fieldEnd(at: number, to: number): number {
    const bytes = this.#bytes;
    const tab = this.#tab;
    if (tab >= 0) { while (at < to && bytes[at] !== tab) at++; }
    else for (at = this.#skipBlanks(at, to); at < to && !isBlank(bytes[at]);) at++;
    return at;
  }

  #skipFields(at: number, to: number, count: number): number {
    for (; count > 0 && at < to; count--) {
      at = this.#fieldEnd(at, to);
      if (this.#tab >= 0 && at < to) at++;
    }
    return at;
  }
}
