import { WIDE_SPACES } from "./classes.ts";
import type { CharNode } from "./syntax.ts";

const MAX_REMEMBERED = 4096;
const WIDE_SPACE_BIT = 1n << 128n;
const WIDE_BIT = 1n << 129n;

/** The characters that one {@linkcode CharNode} matches. */
export class CharSet {
  /** 1 for each ASCII member. */
  readonly ascii: Uint8Array = new Uint8Array(128);
  /** Two sets whose masks share no bit share no character. */
  readonly mask: bigint = 0n;
  readonly #native: RegExp;
  readonly #wide = new Map<number, boolean>();

  constructor({ source, fold }: Pick<CharNode, "source" | "fold">) {
    this.#native = new RegExp(source, fold ? "isv" : "sv");
    for (let code = 0; code < 128; code++) {
      if (!this.#native.test(String.fromCharCode(code))) continue;
      this.ascii[code] = 1;
      this.mask |= 1n << BigInt(code);
    }
    if (this.#native.test(WIDE_SPACES)) this.mask |= WIDE_SPACE_BIT;
    if (/\^|\\[pP]|\\u(?!\{[0-7]?[\da-f]\})/.test(source)) this.mask |= WIDE_BIT;
  }

  has(code: number): boolean {
    if (code < 128) return this.ascii[code] === 1;
    let isMember = this.#wide.get(code);
    if (isMember === undefined) {
      isMember = this.#native.test(String.fromCodePoint(code));
      if (this.#wide.size < MAX_REMEMBERED) this.#wide.set(code, isMember);
    }
    return isMember;
  }
}

/** Makes each distinct set of one pattern once. */
export class CharSets {
  readonly #sets = new Map<string, CharSet>();

  of(node: Pick<CharNode, "source" | "fold">): CharSet {
    const key = node.fold ? `i${node.source}` : `-${node.source}`;
    let set = this.#sets.get(key);
    if (!set) this.#sets.set(key, set = new CharSet(node));
    return set;
  }
}
