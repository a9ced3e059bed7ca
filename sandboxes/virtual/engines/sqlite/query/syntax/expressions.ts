import type { Cursor } from "./cursor.ts";
import type { Call, Expression, Operation, Query } from "./tree.ts";

/** SQLite's operators, from the loosest to the tightest. */
const LEVELS = [
  "or",
  "and",
  "",
  "= == != <> is in like glob regexp match between isnull notnull not",
  "< <= > >=",
  "& | << >>",
  "+ -",
  "* / %",
  "|| -> ->>",
  "collate",
];
const PRECEDENCE = new Map(
  LEVELS.flatMap((keys, level) => keys.split(" ").filter(Boolean).map((key) => [key, level])),
);
const [NOT, EQUALITY, ORDER] = [2, 3, 4];
const WINDOW_WORD = /^(?:partition|order|range|rows|groups|\))$/;

export abstract class ExpressionParser {
  constructor(protected readonly cursor: Cursor) {}

  abstract query(): Query;

  /** What follows IN, if that is a table's name. */
  protected abstract wholeTable(): Query;

  protected get isAtQuery(): boolean {
    return /^(?:select|with|values)$/.test(this.cursor.peek().key);
  }

  protected readonly expression = (loosest = 0): Expression =>
    this.cursor.nested(() => {
      const { cursor } = this;
      let left = this.#operand();
      for (let level; (level = PRECEDENCE.get(cursor.peek().key) ?? -1) >= loosest;) {
        const [operator, ...rest] = this.#operator(level);
        left = this.#operation(left.start, operator, [left, ...rest]);
      }
      return left;
    });

  protected orderBy(): Operation[] {
    const { cursor } = this;
    return !cursor.take("order", "by") ? [] : cursor.list(() => {
      const { start } = cursor.peek();
      const term = this.#operation(start, "sort", [this.expression()]);
      if (!cursor.take("asc")) cursor.take("desc");
      if (cursor.take("nulls")) cursor.name();
      return term;
    });
  }

  /** A window in parentheses. Its frame has only constants, and is left to SQLite. */
  protected window(): Expression[] {
    const { cursor } = this;
    cursor.expect("(");
    if (!WINDOW_WORD.test(cursor.peek().key)) cursor.name();
    const terms = cursor.take("partition", "by") ? cursor.list(this.expression) : [];
    terms.push(...this.orderBy());
    for (let depth = 1; depth > 0;) {
      if (cursor.peek().kind === "end") cursor.fail();
      const { key } = cursor.next();
      depth += Number(key === "(") - Number(key === ")");
    }
    return terms;
  }

  /** A list that may be empty, and the parenthesis that closes it. */
  protected restOfList(): Expression[] {
    const items = this.cursor.peek().key === ")" ? [] : this.cursor.list(this.expression);
    this.cursor.expect(")");
    return items;
  }

  #operation(start: number, operator: string, operands: Expression[]): Operation {
    return { kind: "operation", operator, operands, start, end: this.cursor.end };
  }

  /** An operator, and the operands on its right. */
  #operator(level: number): [string, ...Expression[]] {
    const { cursor } = this;
    const right = () => this.expression(level + 1);
    if (
      cursor.take("not") && !/^(?:in|like|glob|regexp|match|between|null)$/.test(cursor.peek().key)
    ) {
      cursor.fail();
    }
    const { key } = cursor.next();
    if (key === "collate") return (cursor.name(), [key]);
    if (key.endsWith("null")) return ["is null"];
    if (key === "is") {
      cursor.take("not");
      cursor.take("distinct", "from");
      const other = right();
      return other.kind === "literal" && other.form === "null" ? ["is null"] : ["=", other];
    }
    if (key === "between") {
      const least = this.expression(NOT);
      cursor.expect("and");
      return ["<", least, right()];
    }
    if (key === "in") {
      const { start } = cursor.peek();
      if (cursor.take("(") && !this.isAtQuery) return ["=", ...this.restOfList()];
      if (cursor.peek(-1).key === "(") return [key, this.#restOfSubquery(start)];
      return [key, { kind: "subquery", query: this.wholeTable(), start, end: cursor.end }];
    }
    if (level === EQUALITY && /\w/.test(key)) {
      return [key, right(), ...cursor.take("escape") ? [right()] : []];
    }
    return [level === EQUALITY ? "=" : level === ORDER ? "<" : key, right()];
  }

  #restOfSubquery(start: number): Expression {
    const query = this.query();
    this.cursor.expect(")");
    return { kind: "subquery", query, start, end: this.cursor.end };
  }

  #operand(): Expression {
    const { cursor } = this;
    const { kind, key, text, start, end } = cursor.peek();
    const following = cursor.peek(1).key;
    if (cursor.take("not")) return this.#operation(start, key, [this.expression(NOT)]);
    if (cursor.take("-") || cursor.take("+") || cursor.take("~")) {
      return this.#operation(start, key, [this.expression(LEVELS.length)]);
    }
    if (cursor.take("exists", "(")) {
      return this.#operation(start, key, [this.#restOfSubquery(cursor.peek(-1).start)]);
    }
    if (cursor.take("(")) {
      if (this.isAtQuery) return this.#restOfSubquery(start);
      if (following === ")") cursor.fail();
      return this.#operation(start, "()", this.restOfList());
    }
    if (cursor.take("case")) return this.#case(start);
    if (cursor.take("cast", "(")) return this.#cast(start);
    const form = key === "null"
      ? key
      : /^current_(?:date|time|timestamp)$/.test(key)
      ? "clock"
      : kind;
    if (
      form !== "word" && form !== "name" && form !== "symbol" && form !== "end" && following !== "."
    ) {
      cursor.next();
      return { kind: "literal", form, text, start, end };
    }
    const name = cursor.name();
    if (cursor.take("(")) return this.#call({ name: name.toLowerCase(), start, nameEnd: end });
    if (!cursor.take(".")) return { kind: "column", name, start, end };
    return { kind: "column", table: name, name: cursor.name(), start, end: cursor.end };
  }

  #case(start: number): Expression {
    const { cursor } = this;
    const subject = cursor.peek().key === "when" ? undefined : this.expression();
    const [tests, results]: Expression[][] = [[], []];
    while (cursor.take("when")) {
      tests.push(this.expression());
      cursor.expect("then");
      results.push(this.expression());
    }
    if (cursor.take("else")) results.push(this.expression());
    cursor.expect("end");
    return { kind: "case", subject, tests, results, start, end: cursor.end };
  }

  #cast(start: number): Expression {
    const { cursor } = this;
    const operand = this.expression();
    cursor.expect("as");
    const words: string[] = [];
    while (cursor.isAtName) words.push(cursor.name().toLowerCase());
    const [, scale] = cursor.take("(") ? this.restOfList() : [];
    cursor.expect(")");
    return { kind: "cast", operand, typeName: words.join(" "), scale, start, end: cursor.end };
  }

  #call(head: Pick<Call, "name" | "start" | "nameEnd">): Call {
    const { cursor } = this;
    const isDistinct = !cursor.take("all") && cursor.take("distinct");
    const hasNone = cursor.take("*") || cursor.peek().key === ")";
    const args = hasNone ? [] : cursor.list(this.expression);
    const clauses: Expression[] = this.orderBy();
    cursor.expect(")");
    const argsEnd = cursor.end;
    if (cursor.take("filter", "(", "where")) clauses.push(...this.restOfList());
    const { kind, key } = cursor.peek(1);
    const isWindow = (key === "(" || kind === "name" || (kind === "word" && key !== "from")) &&
      cursor.take("over");
    if (isWindow && key === "(") clauses.push(...this.window());
    else if (isWindow) cursor.name();
    return { kind: "call", ...head, isDistinct, args, argsEnd, clauses, isWindow, end: cursor.end };
  }
}
