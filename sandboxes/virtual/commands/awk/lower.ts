// Expressions run as plain synchronous closures, and only statements can wait. So whatever may have
// to wait (a command, `getline`, a function with a long loop in it) is moved out of its expression
// into a statement before it, and hands its result over in a new local.
import {
  assignment,
  block,
  breakUnless,
  constant,
  type Expr,
  isVariable,
  operation,
  type Stmt,
} from "./ast.ts";
import { takesVariable } from "./signatures.ts";

const WAITING_BUILTINS = ["asort", "asorti", "close", "system"];

function waits(expr: Expr): boolean {
  return expr.kind === "call" || expr.kind === "getline" ||
    (expr.kind === "builtin" && WAITING_BUILTINS.includes(expr.name));
}

function holdsWait(expr: Expr): boolean {
  return waits(expr) || expr.args.some(holdsWait);
}

/** Whether an operand stands for a variable, so that a copy of its value would not do. */
function isPlace(parent: Expr, position: number): boolean {
  if (parent.kind === "builtin") return takesVariable(parent.name, position);
  return position === 0 && ["assign", "step", "element", "in", "getline"].includes(parent.kind);
}

/** Rewrites the body of a rule or a function, and tells how many locals it now has. */
export function lower(body: Stmt, parameters: number): { body: Stmt; slots: number } {
  const lowering = new Lowering(parameters);
  return { body: lowering.statement(body), slots: lowering.slots };
}

class Lowering {
  /** The statements that must run before the one in hand. */
  #before: Stmt[] = [];

  constructor(public slots: number) {}

  statement(stmt: Stmt): Stmt {
    return this.#collect(() => this.#rewrite(stmt));
  }

  #collect(build: () => Stmt): Stmt {
    const outer = this.#before;
    this.#before = [];
    const last = build();
    const body = [...this.#before, last].flatMap((one) => one.kind === "block" ? one.body : one);
    this.#before = outer;
    return body.length === 1 ? body[0] : { kind: "block", body };
  }

  #rewrite(stmt: Stmt): Stmt {
    switch (stmt.kind) {
      case "block":
        return { ...stmt, body: stmt.body.map((inner) => this.statement(inner)) };
      case "expression": {
        const expr = this.#expression(stmt.expr);
        return waits(stmt.expr) ? block() : { ...stmt, expr };
      }
      case "print":
      case "printf": {
        const { args, redirection } = stmt;
        const all = this.#operands({ kind: "list", args: args.concat(redirection?.target ?? []) });
        return {
          ...stmt,
          args: all,
          redirection: redirection && { ...redirection, target: all.pop()! },
        };
      }
      case "if": {
        const otherwise = stmt.otherwise && this.statement(stmt.otherwise);
        const then = this.statement(stmt.then);
        return { ...stmt, test: this.#expression(stmt.test), then, otherwise };
      }
      case "loop": {
        const { test, body } = stmt;
        const step = stmt.step && this.statement(stmt.step);
        if (!test || !holdsWait(test)) return { ...stmt, body: this.statement(body), step };
        return { kind: "loop", body: this.statement(block(breakUnless(test), body)), step };
      }
      case "forIn":
        return { ...stmt, array: this.#expression(stmt.array), body: this.statement(stmt.body) };
      case "switch": {
        const cases = stmt.cases.map(({ test, body }) => ({ test, body: this.statement(body) }));
        return { ...stmt, subject: this.#expression(stmt.subject), cases };
      }
      case "delete":
        return { ...stmt, target: this.#expression(stmt.target) };
      case "exit":
      case "return":
        return { ...stmt, value: stmt.value && this.#expression(stmt.value) };
      default:
        return stmt;
    }
  }

  #expression(expr: Expr): Expr {
    if (!holdsWait(expr)) return expr;
    const [first, second, third] = expr.args;
    if (expr.kind === "conditional") return this.#branch(first, second, third);
    if (expr.kind === "and" || expr.kind === "or") {
      const truth = operation("not", operation("not", second));
      return expr.kind === "and"
        ? this.#branch(first, truth, constant(0))
        : this.#branch(first, constant(1), truth);
    }
    const ready = { ...expr, args: this.#operands(expr) };
    return waits(expr) ? this.#store("wait", ready) : ready;
  }

  #branch(condition: Expr, yes: Expr, no: Expr): Expr {
    const result = this.#local();
    const test = this.#expression(condition);
    const [then, otherwise] = [yes, no].map((value) => this.statement(assignment(result, value)));
    this.#before.push({ kind: "if", test, then, otherwise });
    return result;
  }

  /** Operands that come before a wait are worked out before it, because it may change them. */
  #operands(parent: Expr): Expr[] {
    const order = parent.args.map((_, position) => position);
    // As in gawk, a value comes before the place it goes to, and a subscript before `in`'s array.
    if (parent.kind === "assign" || parent.kind === "in") order.reverse();
    const lastWait = order.findLastIndex((position) => holdsWait(parent.args[position]));
    const args = [...parent.args];
    order.forEach((position, turn) => {
      const arg = this.#expression(args[position]);
      args[position] = turn < lastWait ? this.#pin(arg, isPlace(parent, position)) : arg;
    });
    return args;
  }

  #pin(expr: Expr, asPlace: boolean): Expr {
    if (expr.kind === "constant" || expr.kind === "regex") return expr;
    if (expr.kind === "local" && expr.name === "") return expr;
    if (!asPlace || !(isVariable(expr) || expr.kind === "field")) return this.#store("hold", expr);
    return { ...expr, args: expr.args.map((arg, at) => this.#pin(arg, isPlace(expr, at))) };
  }

  #store(kind: "wait" | "hold", expr: Expr): Expr {
    const local = this.#local();
    this.#before.push({ kind, slot: local.slot, expr });
    return local;
  }

  #local(): Expr & { kind: "local" } {
    return { kind: "local", name: "", slot: this.slots++, args: [] };
  }
}
