import type { Definition, Expr, Place, Stmt } from "./ast.ts";
import { BcError } from "./number.ts";

const BLANK = /[ \t\r]+|\\\n|#[^\n]*|\/\*[^]*?\*\//y;
const TOKEN =
  /"[^"]*"|[\dA-Z.](?:[\dA-Z.]|\\\n)*|[a-z][a-z\d_]*|\+\+|--|&&|\|\||[-+*/%^<>=!]=?|[^]/y;
const KEYWORDS = /^(?:auto|break|continue|define|else|for|halt|if|print|quit|return|while)$/;
const PRECEDENCE: ReadonlyMap<string, number> = new Map(
  ["||", "&&", "", "< <= == != >= >", "", "+ -", "* / %", "^"]
    .flatMap((row, level) => row.split(" ").filter(Boolean).map((op) => [op, level] as const)),
);
const [NOT, ASSIGN, NEGATE] = [2, 4, 8];
const ESCAPES: Readonly<Record<string, string>> = {
  a: "\x07",
  b: "\b",
  f: "\f",
  n: "\n",
  q: '"',
  r: "\r",
  t: "\t",
  "\\": "\\",
};
const MAX_NESTING = 200;

/** Reads a program one line of statements at a time, which is how bc runs it. */
export class Parser {
  readonly #source: string;
  /** The next token, or "" at the end. */
  #token = "";
  #end = 0;
  #line = 1;
  #depth = 0;

  constructor(source: string) {
    this.#source = source;
    this.#next();
  }

  get done(): boolean {
    return this.#token === "";
  }

  /** @throws {BcError} For a syntax error, after skipping the rest of its line. */
  line(): Stmt {
    this.#depth = 0;
    try {
      return this.#statements("\n");
    } catch (error) {
      while (!this.done && this.#next() !== "\n");
      throw error;
    }
  }

  #match(pattern: RegExp): string {
    pattern.lastIndex = this.#end;
    const text = pattern.exec(this.#source)?.[0] ?? "";
    this.#end += text.length;
    return text;
  }

  #next(): string {
    const token = this.#token;
    if (token === "\n") this.#line++;
    while (this.#match(BLANK));
    this.#token = this.#match(TOKEN);
    return token;
  }

  #eat(token: string): boolean {
    const found = this.#token === token;
    if (found) this.#next();
    return found;
  }

  #error(): BcError {
    const found = this.#token.trim() ? `'${this.#token}'` : "the end of the line";
    return new BcError(`line ${this.#line}: syntax error at ${found}`);
  }

  #expect(token: string): void {
    if (!this.#eat(token)) throw this.#error();
  }

  #name(): string {
    if (!/^[a-z]/.test(this.#token) || KEYWORDS.test(this.#token)) throw this.#error();
    return this.#next();
  }

  #list<T>(item: () => T): T[] {
    const items = [item()];
    while (this.#eat(",")) items.push(item());
    return items;
  }

  #parenthesised<T>(item: () => T): T[] {
    this.#expect("(");
    const items = this.#token === ")" ? [] : this.#list(item);
    this.#expect(")");
    return items;
  }

  #nested<T>(parse: () => T): T {
    if (++this.#depth > MAX_NESTING) throw new RangeError("a program that is nested so deeply");
    const result = parse();
    this.#depth--;
    return result;
  }

  #statements(closer: "\n" | "}"): Stmt {
    const body: Stmt[] = [];
    while (!this.#eat(closer) && !(this.done && closer === "\n")) {
      if (this.#eat(";") || this.#eat("\n")) continue;
      const isDefinition = closer === "\n" && this.#eat("define");
      body.push(isDefinition ? this.#definition() : this.#statement());
      if (!isDefinition && ![";", "\n", "", closer].includes(this.#token)) throw this.#error();
    }
    return { kind: "block", body };
  }

  #definition(): Definition {
    const local = (): string => {
      const name = (this.#eat("*") ? "*" : "") + this.#name();
      if (!this.#eat("[")) return name;
      this.#expect("]");
      return `${name}[]`;
    };
    const [isVoid, name, parameters] = [
      this.#eat("void"),
      this.#name(),
      this.#parenthesised(local),
    ];
    while (this.#eat("\n"));
    this.#expect("{");
    while (this.#eat("\n"));
    const autos = this.#eat("auto") ? this.#list(local) : [];
    return { kind: "define", name, isVoid, parameters, autos, body: this.#statements("}") };
  }

  #statement(): Stmt {
    while (this.#eat("\n"));
    return this.#nested((): Stmt => {
      if (/^"./s.test(this.#token)) return { kind: "print", items: [this.#next().slice(1, -1)] };
      if (this.#eat("{")) return this.#statements("}");
      if (this.#eat("print")) return { kind: "print", items: this.#list(() => this.#printItem()) };
      if (this.#eat("while")) return { kind: "loop", test: this.#test(), body: this.#statement() };
      if (this.#eat("if")) {
        const [test, then] = [this.#test(), this.#statement()];
        return {
          kind: "if",
          test,
          then,
          otherwise: this.#eat("else") ? this.#statement() : undefined,
        };
      }
      if (this.#eat("for")) {
        this.#expect("(");
        const [start, test, step] = [";", ";", ")"].map((closer) => this.#optional(closer));
        return { kind: "loop", start, test, step, body: this.#statement() };
      }
      if (this.#eat("return")) {
        const isBare = [";", "\n", "}", "else"].includes(this.#token);
        return { kind: "return", value: isBare ? undefined : this.#expression() };
      }
      if (this.#eat("quit") || this.#eat("halt")) return { kind: "halt" };
      if (this.#eat("break")) return { kind: "break" };
      if (this.#eat("continue")) return { kind: "continue" };
      return { kind: "expression", expr: this.#expression() };
    });
  }

  #printItem(): string | Expr {
    if (!/^"./s.test(this.#token)) return this.#expression();
    return this.#next().slice(1, -1).replace(/\\([^])/g, (_, letter) => ESCAPES[letter] ?? "");
  }

  #test(): Expr {
    this.#expect("(");
    const test = this.#expression();
    this.#expect(")");
    return test;
  }

  #optional(closer: string): Expr | undefined {
    const expr = this.#token === closer ? undefined : this.#expression();
    this.#expect(closer);
    return expr;
  }

  /** An expression whose operators bind at least as tightly as `least`. */
  #expression(least = 0): Expr {
    return this.#nested(() => {
      let left = this.#operand();
      for (let level; (level = PRECEDENCE.get(this.#token) ?? -1) >= least;) {
        const op = this.#next();
        left = {
          kind: "binary",
          op,
          left,
          right: this.#expression(op === "^" ? level : level + 1),
        };
      }
      return left;
    });
  }

  #operand(): Expr {
    if (this.#token === "(") return { kind: "unary", op: "(", operand: this.#test() };
    if (this.#eat("-")) return { kind: "unary", op: "-", operand: this.#expression(NEGATE) };
    if (this.#eat("!")) return { kind: "unary", op: "!", operand: this.#expression(NOT) };
    if (this.#eat(".")) return { kind: "place", name: "last" };
    const digits = this.#token.replaceAll("\\\n", "");
    if (/^(?=.)[\dA-Z]*(?:\.[\dA-Z]*)?$/.test(digits) && this.#next()) {
      return { kind: "number", text: digits };
    }
    const before = this.#delta();
    const name = this.#name();
    if (!before && this.#token === "(") {
      return { kind: "call", name, args: this.#parenthesised(() => this.#expression()) };
    }
    const isElement = this.#eat("[");
    const index = isElement ? this.#optional("]") : undefined;
    if (isElement && !index) return { kind: "array", name: `${name}[]` };
    const target: Place = { kind: "place", name: isElement ? `${name}[]` : name, index };
    const delta = before || this.#delta();
    if (delta) return { kind: "step", delta, prefix: before !== 0, target };
    if (!/^[-+*/%^]?=$/.test(this.#token)) return target;
    return {
      kind: "assign",
      op: this.#next().slice(0, -1),
      target,
      value: this.#expression(ASSIGN),
    };
  }

  #delta(): number {
    return this.#eat("++") ? 1 : this.#eat("--") ? -1 : 0;
  }
}
