import { decodeText } from "../../process/text.ts";
import { UNICODE_CLASSES, wordClass } from "./classes.ts";
import { CONTROLS, Parser } from "./parser.ts";
import { combine, type Edge, escapeChar, literalNode, type Node, RegexError } from "./syntax.ts";

const EDGES: ReadonlyMap<string, Edge> = new Map<string, Edge>([
  ["<", "wordStart"],
  [">", "wordEnd"],
  ["b", "boundary"],
  ["y", "boundary"],
  ["B", "inside"],
  ["`", "start"],
  ["'", "end"],
]);
const AWK_BYTE = /\\(?:x(?<hex>[0-9a-fA-F]{1,2})|(?<octal>[0-7]{1,3}))/y;
const SED_BYTE = /\\(?:x(?<hex>[0-9a-fA-F]{1,2})|o(?<octal>[0-7]{1,3})|d(?<decimal>\d{1,3}))/y;
const OPEN_BRACKET = "Unmatched [, [^, [:, [., or [=";
const MAX_STACKED_REPEATS = 8;

/** GNU's basic and extended expressions, and gawk's. */
export class PosixParser extends Parser {
  readonly #basic = this.options.syntax === "basic";
  readonly #awk = this.options.syntax === "awk";
  /** What comes before `(`, `)`, `|`, `+`, `?` and `{` when they are operators. */
  readonly #mark = this.#basic ? "\\" : "";
  readonly #closed = new Set<number>();

  parse(): Node {
    const node = this.#choice();
    if (!this.done) throw new RegexError("Unmatched ) or \\)");
    return node;
  }

  #choice(): Node {
    const items = [this.#sequence()];
    while (this.eat(`${this.#mark}|`)) items.push(this.#sequence());
    return combine("choice", items);
  }

  #atBranchEnd(): boolean {
    const closes = this.depth > 0 || this.#basic || this.options.sed === true;
    return this.done || this.sees(`${this.#mark}|`) || (closes && this.sees(`${this.#mark})`));
  }

  #sequence(): Node {
    const items: Node[] = [];
    while (!this.#atBranchEnd()) {
      if (items.length === 0 && !this.#basic && this.#repetition()) {
        // grep alone ignores an operator that has nothing to repeat.
        if (this.options.sed || this.#awk) {
          throw new RegexError("Invalid preceding regular expression");
        }
        continue;
      }
      let node = this.#atom(items.length === 0);
      const repeats = node.kind !== "edge" || !this.#basic;
      for (let bounds, stacked = 0; repeats && (bounds = this.#repetition());) {
        if (++stacked > MAX_STACKED_REPEATS) throw new RegexError("Regular expression too big");
        node = { kind: "repeat", body: node, min: bounds[0], max: bounds[1], lazy: false };
      }
      items.push(node);
    }
    return combine("sequence", items);
  }

  #repetition(): [min: number, max: number] | undefined {
    if (this.eat("*")) return [0, Infinity];
    if (this.eat(`${this.#mark}+`)) return [1, Infinity];
    if (this.eat(`${this.#mark}?`)) return [0, 1];
    if (!this.sees(`${this.#mark}{`) || (this.#awk && this.sees("{,"))) return undefined;
    const found = this.take(
      this.#basic ? /\\\{(?=[\d,])(\d*)(?:,(\d*))?\\\}/y : /\{(?=[\d,])(\d*)(?:,(\d*))?\}/y,
    );
    if (found) return this.bounds(found[1], found[2]);
    if (!this.#basic && !this.options.sed) return undefined;
    const isClosed = this.source.includes("}", this.at);
    throw new RegexError(isClosed ? "Invalid content of \\{\\}" : "Unmatched \\{");
  }

  #atom(isFirst: boolean): Node {
    const { multiline } = this.options;
    if (this.eat(`${this.#mark}(`)) return this.#group();
    const coded = this.#codedChar();
    if (coded !== undefined) return literalNode(coded, this.fold);
    const char = this.next("");
    if (char === "\\") return this.#escape();
    if (char === "[") return this.#bracket();
    if (char === ".") return this.dot(!multiline);
    if (char === "^" && (isFirst || !this.#basic)) {
      return { kind: "edge", edge: multiline ? "lineStart" : "start" };
    }
    if (char === "$" && (!this.#basic || this.#atBranchEnd())) {
      return { kind: "edge", edge: multiline ? "lineEnd" : "end" };
    }
    return literalNode(char, this.fold);
  }

  #group(): Node {
    const index = ++this.groups.count;
    const body = this.nested(() => this.#choice());
    if (!this.eat(`${this.#mark})`)) throw new RegexError("Unmatched ( or \\(");
    this.#closed.add(index);
    return { kind: "group", body, index };
  }

  #escape(): Node {
    const char = this.next("Trailing backslash");
    const edge = char === "y" && !this.#awk ? undefined : EDGES.get(char);
    if (edge) return { kind: "edge", edge };
    if (char === "w" || char === "W") return this.set(wordClass(this.options.syntax), char === "W");
    if (char === "s" || char === "S") return this.set(UNICODE_CLASSES.get("space")!, char === "S");
    if (this.#awk || char < "1" || char > "9") return literalNode(char, this.fold);
    const index = this.groupBase + Number(char);
    if (!this.#closed.has(index)) throw new RegexError("Invalid back reference");
    return { kind: "backreference", index, fold: this.fold };
  }

  /** Takes an escape such as `\t` or `\x41`, in the dialects that have them. */
  #codedChar(): string | undefined {
    if (!this.sees("\\") || !(this.#awk || this.options.sed)) return undefined;
    const letter = this.source[this.at + 1];
    const control = this.#awk && letter === "b" ? "\b" : CONTROLS.get(letter);
    if (control) {
      this.at += 2;
      return control;
    }
    const found = this.take(this.#awk ? /\\u(10[\da-fA-F]{4}|[\da-fA-F]{1,5})/y : /\\c([@-~])/y);
    if (!found) return this.#codedBytes();
    return String.fromCodePoint(this.#awk ? parseInt(found[1], 16) : found[1].charCodeAt(0) & 31);
  }

  /** Takes as many coded bytes as make up one character, as in `\xef\xbb\xbf`. */
  #codedBytes(): string | undefined {
    const bytes: number[] = [];
    const ends: number[] = [];
    while (bytes.length < (this.options.bytes ? 1 : 4)) {
      const digits = this.take(this.#awk ? AWK_BYTE : SED_BYTE)?.groups;
      if (!digits) break;
      const { hex, octal, decimal } = digits;
      bytes.push(hex ? parseInt(hex, 16) : octal ? parseInt(octal, 8) : Number(decimal));
      ends.push(this.at);
      const text = decodeText(Uint8Array.from(bytes));
      if (text.isWellFormed()) return text;
    }
    if (bytes.length === 0) return undefined;
    this.at = ends[0];
    return decodeText(Uint8Array.of(bytes[0]));
  }

  #bracket(): Node {
    if (!this.#awk && this.take(/:[a-z]+:\]/y)) {
      throw new RegexError("character class syntax is [[:space:]], not [:space:]");
    }
    const negated = this.eat("^");
    let members = negated && this.options.multiline ? "\\n" : "";
    do {
      const name = this.take(/\[:(.*?):\]/y)?.[1];
      if (name !== undefined) {
        if (!UNICODE_CLASSES.has(name)) throw new RegexError("Invalid character class name");
        members += UNICODE_CLASSES.get(name);
        continue;
      }
      const low = this.#bracketChar();
      const isRange = !this.sees("-]") && this.eat("-");
      const high = isRange ? this.#bracketChar() : undefined;
      if (high && !this.options.bytes && !(low.isWellFormed() && high.isWellFormed())) {
        throw new RegexError("a range of bytes is no range of characters; set LC_ALL=C for bytes");
      }
      members += high ? this.range(low, high) : escapeChar(low);
    } while (!this.eat("]"));
    return this.set(members, negated);
  }

  #bracketChar(): string {
    const char = this.take(/\[([.=])(.)\1\]/suy)?.[2] ?? this.#codedChar();
    if (char !== undefined) return char;
    if (this.#awk) this.eat("\\");
    // The second backslash of a pair must not start one of sed's escapes.
    else if (this.options.sed && this.eat("\\\\")) return "\\";
    return this.next(OPEN_BRACKET);
  }
}
