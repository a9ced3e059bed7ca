import { WIDE_SPACES } from "./classes.ts";
import type { CharNode } from "./syntax.ts";

const MAX_REMEMBERED = 4096;
const ASCII = String.fromCharCode(...Array(128).keys());
const WIDE_SPACE_BIT = 1n << 128n;
const WIDE_BIT = 1n << 129n;

type Source = Omit<CharNode, "kind">;

/** The characters that one {@linkcode CharNode} matches. */
export class CharSet {
  /** 1 for each ASCII member. */
  readonly ascii: Uint8Array = new Uint8Array(128);
  /** Two sets whose masks share no bit share no character. */
  readonly mask: bigint = 0n;
  /** Absent for one plain ASCII character, the commonest set, which needs no compiling. */
  readonly #native: RegExp | undefined;
  #wide: Map<number, boolean> | undefined;

  constructor({ source, fold, literal }: Source) {
    const isPlain = literal !== undefined && literal < "\x80" && !fold;
    this.#native = isPlain ? undefined : new RegExp(source, fold ? "giv" : "gv");
    for (const char of isPlain ? literal : ASCII.match(this.#native!) ?? "") {
      this.ascii[char.charCodeAt(0)] = 1;
      this.mask |= 1n << BigInt(char.charCodeAt(0));
    }
    if (/\^|\\[pP]|\\u(?!\{[0-7]?[\da-f]\})/.test(source)) this.mask |= WIDE_BIT;
    if (this.#isIn(WIDE_SPACES)) this.mask |= WIDE_SPACE_BIT;
  }

  has(code: number): boolean {
    if (code < 128) return this.ascii[code] === 1;
    let isMember = (this.#wide ??= new Map()).get(code);
    if (isMember === undefined) {
      isMember = this.#isIn(String.fromCodePoint(code));
      if (this.#wide.size < MAX_REMEMBERED) this.#wide.set(code, isMember);
    }
    return isMember;
  }

  #isIn(text: string): boolean {
    return this.#native !== undefined && text.search(this.#native) >= 0;
  }
}

/** Makes each distinct set of one pattern once. */
export class CharSets {
  readonly #sets = new Map<string, CharSet>();

  of(node: Source): CharSet {
    const key = node.fold ? `i${node.source}` : `-${node.source}`;
    let set = this.#sets.get(key);
    if (!set) this.#sets.set(key, set = new CharSet(node));
    return set;
  }
}
