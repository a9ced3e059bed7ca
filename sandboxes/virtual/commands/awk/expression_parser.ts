import { unsupported } from "../../process/process.ts";
import { constant, type Expr, isAssignable, operation, wholeRecord } from "./ast.ts";
import type { Lexer } from "./lexer.ts";
import { accepts } from "./signatures.ts";

const MAX_NESTING = 300;
const ASSIGNMENTS = ["=", "+=", "-=", "*=", "/=", "%=", "^="];
const COMPARISONS = ["<", "<=", "==", "!=", ">=", ">"];
const OPERAND_STARTS = "number string name call builtin getline ( $ ! ++ -- @".split(" ");
const UNARY = { "-": "negate", "+": "plus", "!": "not" } as const;
const UNSUPPORTED_NAMES = ["SYMTAB", "FUNCTAB"];

/** Parses expressions, from the loosest binding to the tightest. */
export class ExpressionParser {
  /** The parameters of the function that is being read. */
  parameters: string[] = [];
  readonly #lexer: Lexer;
  #depth = 0;
  /** Whether `>` and `|` redirect here, rather than compare or feed `getline`. */
  #inPrint = false;

  constructor(lexer: Lexer) {
    this.#lexer = lexer;
  }

  /** Runs one level of recursion, of which there may only be so many. */
  nested<T>(parse: () => T): T {
    if (++this.#depth > MAX_NESTING) throw this.#lexer.error("the program is nested too deeply");
    const result = parse();
    this.#depth--;
    return result;
  }

  expression(): Expr {
    const test = this.#logical("or");
    if (!this.#eatBeforeNewline("?")) return test;
    const then = this.nested(() => this.expression());
    this.#lexer.skipNewlines();
    if (!this.#eatBeforeNewline(":")) throw this.#lexer.unexpected(", expected :");
    return operation("conditional", test, then, this.nested(() => this.expression()));
  }

  /** Expressions with commas between them. */
  list(inPrint: boolean): Expr[] {
    const outer = this.#inPrint;
    this.#inPrint = inPrint;
    const items = [this.expression()];
    while (this.#eatBeforeNewline(",")) items.push(this.expression());
    this.#inPrint = outer;
    return items;
  }

  concatenation(): Expr {
    const parts = [this.#sum()];
    while (this.#lexer.sees(...OPERAND_STARTS)) parts.push(this.#sum());
    return parts.length === 1 ? parts[0] : { kind: "concat", args: parts };
  }

  /** A name, with any subscripts. */
  variable(): Expr {
    const name = this.#lexer.expect("name").text;
    if (UNSUPPORTED_NAMES.includes(name)) throw unsupported(name, "use an array of your own");
    const slot = this.parameters.indexOf(name);
    let expr: Expr = slot < 0
      ? { kind: "global", name, args: [] }
      : { kind: "local", name, slot, args: [] };
    while (this.#lexer.eat("[")) expr = operation("element", expr, this.#enclosed("]"));
    return expr;
  }

  #eatBeforeNewline(type: string): boolean {
    const found = this.#lexer.eat(type);
    if (found) this.#lexer.skipNewlines();
    return found;
  }

  #enclosed(closer: string): Expr {
    const items = this.list(false);
    this.#lexer.expect(closer);
    return items.length === 1 ? items[0] : { kind: "list", args: items };
  }

  #logical(kind: "or" | "and"): Expr {
    const operand = (): Expr => kind === "or" ? this.#logical("and") : this.#membership();
    let left = operand();
    while (this.#eatBeforeNewline(kind === "or" ? "||" : "&&")) {
      left = operation(kind, left, operand());
    }
    return left;
  }

  #membership(): Expr {
    let left = this.#match();
    while (this.#lexer.eat("in")) left = this.#compared(operation("in", this.variable(), left));
    return left;
  }

  #match(): Expr {
    let left = this.#compared(this.#piped());
    while (this.#lexer.sees("~", "!~")) {
      const isNegated = this.#lexer.next().type === "!~";
      left = operation("match", left, this.#compared(this.#piped()));
      if (isNegated) left = operation("not", left);
    }
    return left;
  }

  #compared(left: Expr): Expr {
    const lexer = this.#lexer;
    if (!lexer.sees(...COMPARISONS) || (this.#inPrint && lexer.sees(">"))) return left;
    return { kind: "compare", op: lexer.next().type, args: [left, this.#piped()] };
  }

  #piped(): Expr {
    let left = this.concatenation();
    while (!this.#inPrint && this.#lexer.eat("|")) {
      this.#lexer.expect("getline");
      left = { kind: "getline", from: "command", args: [this.#getlineTarget(), left] };
    }
    if (this.#lexer.sees("|&")) {
      throw unsupported("the two-way pipe |&", "write to a file, then use command | getline");
    }
    return left;
  }

  #sum(): Expr {
    return this.#chain(["+", "-"], () => this.#chain(["*", "/", "%"], () => this.#unary()));
  }

  #chain(operators: string[], operand: () => Expr): Expr {
    let left = operand();
    while (this.#lexer.sees(...operators)) {
      left = { kind: "arithmetic", op: this.#lexer.next().type, args: [left, operand()] };
    }
    return left;
  }

  #unary(): Expr {
    return this.nested(() => {
      const signed = this.#signed(() => this.#unary());
      if (signed) return signed;
      const base = this.#postfix();
      if (!this.#lexer.eat("^")) return base;
      return { kind: "arithmetic", op: "^", args: [base, this.#unary()] };
    });
  }

  #signed(operand: () => Expr): Expr | undefined {
    if (!this.#lexer.sees("-", "+", "!")) return undefined;
    return operation(UNARY[this.#lexer.next().type as keyof typeof UNARY], operand());
  }

  #postfix(): Expr {
    const lexer = this.#lexer;
    const isEnclosed = lexer.sees("(");
    const operand = this.#primary();
    if (!isAssignable(operand) || (isEnclosed && !lexer.sees("++", "--"))) return operand;
    if (lexer.sees(...ASSIGNMENTS)) {
      const op = lexer.next().type.slice(0, -1);
      return { kind: "assign", op, args: [operand, this.expression()] };
    }
    if (!lexer.sees("++", "--")) return operand;
    const delta = lexer.next().type === "++" ? 1 : -1;
    return { kind: "step", delta, prefix: false, args: [operand] };
  }

  #primary(): Expr {
    const lexer = this.#lexer;
    const { type, text } = lexer.token;
    if (type === "name") return this.variable();
    if (type === "/" || type === "/=") return { kind: "regex", source: lexer.regex(), args: [] };
    if (!lexer.sees(...OPERAND_STARTS) || type === "!") throw lexer.unexpected();
    lexer.next();
    switch (type) {
      case "number":
        return constant(/^0[0-7]+$/.test(text) ? parseInt(text, 8) : Number(text));
      case "string":
        return constant(text);
      case "(":
        return this.#enclosed(")");
      case "$":
        return operation("field", this.#fieldIndex());
      case "call":
        return { kind: "call", name: text, args: this.#arguments() };
      case "builtin":
        return this.#builtin(text);
      case "getline":
        return this.#getline();
      case "@":
        throw unsupported("@ (a typed regex or an indirect call)", "use a string or a plain call");
      default: {
        const target = this.nested(() => this.#primary());
        if (!isAssignable(target)) throw lexer.error(`${type} needs a variable`);
        return { kind: "step", delta: type === "++" ? 1 : -1, prefix: true, args: [target] };
      }
    }
  }

  #fieldIndex(): Expr {
    return this.nested(() => this.#signed(() => this.#fieldIndex()) ?? this.#primary());
  }

  #arguments(): Expr[] {
    this.#lexer.expect("(");
    const args = this.#lexer.sees(")") ? [] : this.list(false);
    this.#lexer.expect(")");
    return args;
  }

  #builtin(name: string): Expr {
    const lexer = this.#lexer;
    const at = lexer.token.start;
    const args = name === "length" && !lexer.sees("(") ? [] : this.#arguments();
    if (!accepts(name, args.length)) {
      throw lexer.error(`${args.length} is invalid as number of arguments for ${name}`, at);
    }
    const target = name === "sub" || name === "gsub" ? args[2] : undefined;
    if (target && !isAssignable(target) && target.kind !== "constant") {
      throw lexer.error(`${name} third parameter is not a changeable object`, at);
    }
    return { kind: "builtin", name, args };
  }

  #getline(): Expr {
    const target = this.#getlineTarget();
    if (!this.#lexer.eat("<")) return { kind: "getline", from: "main", args: [target] };
    return { kind: "getline", from: "file", args: [target, this.#sum()] };
  }

  #getlineTarget(): Expr {
    return this.#lexer.sees("name", "$") ? this.#primary() : wholeRecord();
  }
}
