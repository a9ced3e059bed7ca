import { ASCII_CLASSES, wordClass } from "./classes.ts";
import { CONTROLS, Parser } from "./parser.ts";
import {
  combine,
  type Edge,
  escapeChar,
  literalNode,
  type Node,
  RegexError,
  widthOf,
} from "./syntax.ts";

const EDGES: ReadonlyMap<string, Edge> = new Map<string, Edge>([
  ["A", "start"],
  ["z", "end"],
  ["Z", "lastLineEnd"],
  ["b", "boundary"],
  ["B", "inside"],
]);
const OPEN_CLASS = "missing terminating ] for character class";
const MAX_LOOKBEHIND = 255;

/** The Perl-style expressions of `grep -P` and `rg`. */
export class PerlParser extends Parser {
  readonly #rust = this.options.syntax === "rust";
  #flags = new Set(this.options.multiline ? "m" : "");
  #highestReference = 0;

  parse(): Node {
    this.take(/(?:\(\*UTF8?\))*/y);
    const node = this.#choice();
    if (!this.done) throw new RegexError("unmatched closing parenthesis");
    if (this.#highestReference > this.groups.count) {
      throw new RegexError("reference to non-existent subpattern");
    }
    return node;
  }

  #choice(): Node {
    const items = [this.#sequence()];
    while (this.eat("|")) items.push(this.#sequence());
    return combine("choice", items);
  }

  #sequence(): Node {
    const items: Node[] = [];
    for (this.#skip(); !this.done && !this.sees("|") && !this.sees(")"); this.#skip()) {
      const quoted = this.take(/\\Q(.*?)(?:\\E|$)/sy)?.[1];
      if (quoted === "") continue;
      for (const char of quoted ?? "") items.push(literalNode(char, this.fold));
      items.push(this.#repeated(quoted ? items.pop()! : this.#atom()));
    }
    return combine("sequence", items);
  }

  #skip(): void {
    while (this.take(/\(\?#[^)]*\)|\\E/y) || (this.#flags.has("x") && this.take(/\s+|#.*/y)));
  }

  #repetition(): [min: number, max: number] | undefined {
    if (this.eat("*")) return [0, Infinity];
    if (this.eat("+")) return [1, Infinity];
    if (this.eat("?")) return [0, 1];
    const found = this.take(/\{(\d+)(?:,(\d*))?\}/y);
    return found ? this.bounds(found[1], found[2]) : undefined;
  }

  #repeated(body: Node): Node {
    this.#skip();
    const bounds = this.#repetition();
    if (!bounds) return body;
    const possessive = this.eat("+");
    const lazy = !possessive && this.eat("?") !== this.#flags.has("U");
    const node: Node = { kind: "repeat", body, min: bounds[0], max: bounds[1], lazy };
    return possessive ? { kind: "atomic", body: node } : node;
  }

  #atom(): Node {
    if (this.#repetition()) throw new RegexError("quantifier does not follow a repeatable item");
    const multiline = this.#flags.has("m");
    const char = this.next("");
    switch (char) {
      case "(":
        return this.#group();
      case "[":
        return { kind: "char", source: this.#class(), fold: this.fold };
      case ".":
        return this.dot(this.#flags.has("s"));
      case "^":
        return { kind: "edge", edge: multiline ? "lineStart" : "start" };
      case "$":
        return { kind: "edge", edge: multiline ? "lineEnd" : this.#rust ? "end" : "lastLineEnd" };
      case "\\":
        return this.#escape();
      default:
        return literalNode(char, this.fold);
    }
  }

  #group(): Node {
    const flags = this.take(/\?([imsxuU]*)(?:-([imsxuU]*))?([:)])/y);
    if (flags) {
      const apply = (): void => this.#setFlags(flags[1], flags[2] ?? "");
      if (flags[3] === ":") return this.#body(apply);
      apply();
      return combine("sequence", []);
    }
    if (this.eat("?>")) return { kind: "atomic", body: this.#body() };
    const look = this.take(/\?(<?)([=!])/y);
    if (look) {
      const body = this.#body();
      if (look[1] && widthOf(body)[1] > MAX_LOOKBEHIND) {
        throw new RegexError("lookbehind assertion is not fixed length; use \\K");
      }
      return { kind: "look", body, behind: look[1] !== "", negated: look[2] === "!" };
    }
    const reference = this.take(/\?P=(\w+)\)/y);
    if (reference) return this.#reference(reference[1]);
    const name = this.take(/\?(?:P?<|')([A-Za-z_]\w*)[>']/y)?.[1];
    if (name === undefined && (this.sees("?") || this.sees("*"))) {
      const opening = this.source.slice(this.at - 1, this.at + 2);
      throw new RegexError(`the group ${opening}...) is not supported here; use python3`);
    }
    const index = ++this.groups.count;
    if (name !== undefined) this.groups.names.set(name, index);
    return { kind: "group", body: this.#body(), index };
  }

  /** Parses up to the closing parenthesis, where flags that were set inside end. */
  #body(prepare?: () => void): Node {
    const [flags, fold] = [new Set(this.#flags), this.fold];
    prepare?.();
    const body = this.nested(() => this.#choice());
    if (!this.eat(")")) throw new RegexError("missing closing parenthesis");
    [this.#flags, this.fold] = [flags, fold];
    return body;
  }

  #setFlags(on: string, off: string): void {
    for (const flag of on) this.#flags.add(flag);
    for (const flag of off) this.#flags.delete(flag);
    this.fold = (this.fold || on.includes("i")) && !off.includes("i");
  }

  #reference(name: string): Node {
    const number = Number(name);
    const index = Number.isNaN(number)
      ? this.groups.names.get(name) ?? 0
      : number + (number < 0 ? this.groups.count + 1 : this.groupBase);
    if (index <= this.groupBase) throw new RegexError("reference to non-existent subpattern");
    this.#highestReference = Math.max(this.#highestReference, index);
    return { kind: "backreference", index, fold: this.fold };
  }

  #escape(): Node {
    const reference = this.take(/([1-9])(?!\d)|g(-?\d+)|[gk]\{(-?\w+)\}|k[<'](\w+)[>']/y);
    if (reference) return this.#reference(reference.slice(1).find(Boolean)!);
    if (this.#rust && this.take(/<|b\{start\}/y)) return { kind: "edge", edge: "wordStart" };
    if (this.#rust && this.take(/>|b\{end\}/y)) return { kind: "edge", edge: "wordEnd" };
    const edge = this.take(/[AzZbB]/y);
    if (edge) return { kind: "edge", edge: EDGES.get(edge[0])! };
    if (this.eat("K")) return { kind: "keep" };
    if (this.eat("N")) return this.dot(false);
    if (this.eat("R")) {
      const pair = combine("sequence", [..."\r\n"].map((char) => literalNode(char, this.fold)));
      return { kind: "atomic", body: combine("choice", [pair, this.set("\\n-\\r")]) };
    }
    const members = this.#shorthand();
    return members ? this.set(members) : literalNode(this.#escapedChar(), this.fold);
  }

  /** After a backslash, takes a class such as `d` or `p{Lu}`. */
  #shorthand(): string | undefined {
    const property = this.take(/([pP])(?:\{(\^?)([\w =&]+)\}|([A-Z]))/y);
    if (property) {
      const negated = (property[1] === "P") !== (property[2] === "^");
      return `\\${negated ? "P" : "p"}{${propertyName(property[3] ?? property[4])}}`;
    }
    const letter = this.take(/[dswh]/iy)?.[0];
    if (!letter) return undefined;
    const members = {
      d: this.#rust ? "\\p{Nd}" : "0-9",
      s: this.#rust ? "\\p{White_Space}" : ASCII_CLASSES.get("space")!,
      w: wordClass(this.options.syntax),
      h: "\\t\\p{Zs}",
    }[letter.toLowerCase()];
    return letter < "a" ? `[^${members}]` : members;
  }

  #escapedChar(): string {
    const hex = this.take(/[xu]\{([\da-fA-F]+)\}|x([\da-fA-F]{1,2})|u([\da-fA-F]{4})/y);
    if (hex) {
      const code = parseInt(hex.slice(1).find(Boolean)!, 16);
      if (code > 0x10ffff) throw new RegexError("character code point value is too large");
      return String.fromCodePoint(code);
    }
    const octal = this.take(/0[0-7]{0,2}|[1-3][0-7]{2}/y);
    if (octal) return String.fromCharCode(parseInt(octal[0], 8));
    const control = this.take(/c([@-~])/y);
    if (control) return String.fromCharCode(control[1].charCodeAt(0) & 31);
    const char = this.next("\\ at end of pattern");
    const coded = char === "e" ? "\x1b" : char === "b" ? "\b" : CONTROLS.get(char);
    if (!coded && /[a-z\d]/i.test(char)) {
      throw new RegexError(`the escape \\${char} is not supported here`);
    }
    return coded ?? char;
  }

  /** Parses what follows `[`. */
  #class(): string {
    const sign = this.eat("^") ? "^\\p{Cs}" : "";
    let members = "";
    let operation = "";
    do {
      const operator = this.#rust && members && this.take(/(?:&&|--)(?!\])/y);
      if (operator) {
        [operation, members] = [`[${operation}[${members}]]${operator[0]}`, ""];
      }
      members += this.#member();
    } while (!this.eat("]"));
    return `[${sign}${operation ? `${operation}[${members}]` : members}]`;
  }

  #member(): string {
    const named = this.take(/\[:(\^?)([a-z]+):\]/y);
    if (named) {
      if (!ASCII_CLASSES.has(named[2])) throw new RegexError("unknown POSIX class name");
      return `[${named[1]}${ASCII_CLASSES.get(named[2])}]`;
    }
    if (this.#rust && this.eat("[")) return this.nested(() => this.#class());
    const isEscaped = this.eat("\\");
    const shorthand = isEscaped && this.#shorthand();
    if (shorthand) return shorthand;
    const low = isEscaped ? this.#escapedChar() : this.next(OPEN_CLASS);
    if (this.sees("-]") || (this.#rust && this.sees("--")) || !this.eat("-")) {
      return escapeChar(low);
    }
    return this.range(low, this.eat("\\") ? this.#escapedChar() : this.next(OPEN_CLASS));
  }
}

/** JavaScript's name for a Unicode property or script. */
function propertyName(name: string): string {
  const capitalised = name[0].toUpperCase() + name.slice(1);
  for (const candidate of [name === "L&" ? "LC" : name, capitalised, `Script=${capitalised}`]) {
    try {
      new RegExp(`\\p{${candidate}}`, "u");
      return candidate;
    } catch {
      // Not a name of this kind.
    }
  }
  throw new RegexError(`unknown property name "${name}" after \\P or \\p`);
}
