import type { Context } from "../../command/mod.ts";

const FILTER_BITS = 22;
const BASE = 31;

function slotOf(hash: number): number {
  return Math.imul(hash, 0x9e3779b1) >>> (32 - FILTER_BITS);
}

function hashOf(text: string, length: number): number {
  let hash = 0;
  for (let at = 0; at < length; at++) hash = (Math.imul(hash, BASE) + text.charCodeAt(at)) | 0;
  return hash;
}

/**
 * Finds any of thousands of strings in time that does not grow with their number. A rolling hash,
 * as long as the shortest string, picks the places that are worth a look-up.
 */
export class Literals<Value> {
  readonly #ctx: Context;
  readonly #values: Map<string, Value>;
  readonly #lengths: number[];
  readonly #filter = new Uint8Array(1 << FILTER_BITS);
  /** What the character that leaves the window has come to weigh. */
  readonly #weight: number;

  constructor(ctx: Context, values: Map<string, Value>) {
    const lengths = new Set(Array.from(values.keys(), ({ length }) => length));
    const [window] = this.#lengths = [...lengths].sort((a, b) => a - b);
    this.#ctx = ctx;
    this.#values = values;
    this.#weight = hashOf(`\x01${"\0".repeat(window)}`, window + 1);
    for (const string of values.keys()) this.#filter[slotOf(hashOf(string, window))] = 1;
  }

  /** Whether `accepts` says yes to some occurrence of a string. */
  some(text: string, accepts: (value: Value, start: number, end: number) => boolean): boolean {
    const [window] = this.#lengths;
    for (let at = 0, hash = hashOf(text, window); at + window <= text.length; at++) {
      if (this.#filter[slotOf(hash)]) {
        this.#ctx.due(this.#lengths.length * 20);
        for (const length of this.#lengths) {
          const value = this.#values.get(text.slice(at, at + length));
          if (value !== undefined && accepts(value, at, at + length)) return true;
        }
      }
      const leaving = Math.imul(text.charCodeAt(at), this.#weight);
      hash = (Math.imul(hash, BASE) - leaving + text.charCodeAt(at + window)) | 0;
    }
    return false;
  }
}
