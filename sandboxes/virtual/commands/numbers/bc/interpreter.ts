import { type Process, unsupported } from "../../../command/mod.ts";
import type { Definition, Expr, Place, Stmt } from "./ast.ts";
import { callLibrary, LIBRARY } from "./library.ts";
import {
  abs,
  add,
  BcError,
  type Decimal,
  divide,
  formatDecimal,
  multiply,
  negate,
  parseDecimal,
  power,
  remainder,
  sizeOf,
  squareRoot,
  subtract,
  unitsAt,
  whole,
} from "./number.ts";
import { type Elements, Variables } from "./variables.ts";

/** How a statement ended, when not in the usual way. A number is what a function returns. */
type Jump = "break" | "continue" | Decimal | undefined;

/** Unwinds to the top for `quit` and `halt`. */
export class Halt {}

const OPERATORS: Readonly<Record<string, (a: Decimal, b: Decimal, scale: number) => Decimal>> = {
  "+": add,
  "-": subtract,
  "*": multiply,
  "/": divide,
  "%": remainder,
  "^": power,
};
const INTRINSICS: ReadonlyMap<string, (value: Decimal, scale: number) => Decimal> = new Map([
  ["sqrt", squareRoot],
  ["scale", ({ scale }) => whole(scale)],
  ["length", ({ units, scale }) => whole(Math.max(scale, String(abs(units)).length))],
]);
const STEPS_PER_NODE = 60;

/** Runs statements. */
export class Interpreter {
  readonly #process: Process;
  readonly #hasLibrary: boolean;
  readonly #variables: Variables;
  readonly #functions = new Map<string, Definition>();
  /** How many characters fit on a line before its backslash. */
  readonly #lineLength: number;
  #column = 0;
  /** Inside a function, constants are read in the base that held when it was called. */
  #callBase: number | undefined;

  constructor(process: Process, hasLibrary: boolean) {
    const length = Number(process.env.BC_LINE_LENGTH ?? 70);
    this.#process = process;
    this.#hasLibrary = hasLibrary;
    this.#variables = new Variables(process.limits, hasLibrary ? 20 : 0);
    this.#lineLength = length === 0 ? Infinity : (length >= 3 ? length : 70) - 2;
  }

  async run(stmt: Stmt): Promise<Jump> {
    const { budget } = this.#process;
    if (budget.spend(STEPS_PER_NODE)) await budget.pause();
    switch (stmt.kind) {
      case "define":
        return void this.#functions.set(stmt.name, stmt);
      case "block":
        for (const inner of stmt.body) {
          const jump = await this.run(inner);
          if (jump) return jump;
        }
        return;
      case "expression": {
        const { expr } = stmt;
        const value = await this.#value(expr);
        if (
          expr.kind === "assign" || (expr.kind === "call" && this.#functions.get(expr.name)?.isVoid)
        ) return;
        this.#print(value);
        return void this.#print("\n");
      }
      case "print":
        for (const item of stmt.items) {
          this.#print(typeof item === "string" ? item : await this.#value(item));
        }
        return;
      case "if": {
        const branch = await this.#holds(stmt.test) ? stmt.then : stmt.otherwise;
        return branch && await this.run(branch);
      }
      case "loop":
        return this.#loop(stmt);
      case "return":
        return stmt.value ? this.#value(stmt.value) : whole(0);
      case "halt":
        throw new Halt();
      default:
        return stmt.kind;
    }
  }

  async #loop({ start, test, step, body }: Stmt & { kind: "loop" }): Promise<Jump> {
    if (start) await this.#value(start);
    while (!test || await this.#holds(test)) {
      const jump = await this.run(body);
      if (jump && jump !== "continue") return jump === "break" ? undefined : jump;
      if (step) await this.#value(step);
    }
  }

  #print(item: string | Decimal): void {
    const text = typeof item === "string" ? item : formatDecimal(
      this.#charged(this.#variables.set("last", 0, item)),
      this.#variables.setting("obase"),
    );
    let wrapped = "";
    for (const char of text) {
      if (char === "\n") this.#column = 0;
      else if (++this.#column > this.#lineLength) [wrapped, this.#column] = [`${wrapped}\\\n`, 1];
      wrapped += char;
    }
    this.#process.budget.spend(text.length * 4);
    this.#process.stdout.write(wrapped);
  }

  #charged(value: Decimal): Decimal {
    this.#process.budget.spend(Math.ceil(sizeOf(value) ** 1.5 / 4));
    return value;
  }

  async #holds(expr: Expr): Promise<boolean> {
    return (await this.#value(expr)).units !== 0n;
  }

  async #index({ index }: Place): Promise<number> {
    return index ? Number(unitsAt(await this.#value(index), 0)) : 0;
  }

  async #value(expr: Expr): Promise<Decimal> {
    const variables = this.#variables;
    this.#process.budget.spend(STEPS_PER_NODE);
    switch (expr.kind) {
      case "number":
        return this.#charged(parseDecimal(expr.text, this.#callBase ?? variables.setting("ibase")));
      case "place":
        return variables.get(expr.name, await this.#index(expr));
      case "array":
        throw new BcError(`${expr.name} is an array, where a number is needed`);
      case "unary": {
        const operand = await this.#value(expr.operand);
        return expr.op === "("
          ? operand
          : expr.op === "-"
          ? negate(operand)
          : whole(operand.units === 0n);
      }
      case "binary":
        return this.#binary(expr);
      case "assign": {
        const { op, target } = expr;
        const index = await this.#index(target);
        const old = variables.get(target.name, index);
        const value = await this.#value(expr.value);
        return variables.set(target.name, index, op ? this.#apply(op, old, value) : value);
      }
      case "step": {
        const [{ name }, index] = [expr.target, await this.#index(expr.target)];
        const old = variables.get(name, index);
        const value = variables.set(name, index, this.#apply("+", old, whole(expr.delta)));
        return expr.prefix ? value : old;
      }
      case "call":
        return this.#call(expr.name, expr.args);
    }
  }

  async #binary(expr: Expr & { kind: "binary" }): Promise<Decimal> {
    // `paste -sd+` makes sums of any length, so the chain is walked rather than recursed into.
    const chain = [];
    let first: Expr = expr;
    for (; first.kind === "binary"; first = first.left) chain.push(first);
    let value = await this.#value(first);
    for (const { op, right } of chain.reverse()) {
      if (op === "&&") value = whole(value.units !== 0n && await this.#holds(right));
      else if (op === "||") value = whole(value.units !== 0n || await this.#holds(right));
      else value = this.#apply(op, value, await this.#value(right));
    }
    return value;
  }

  #apply(op: string, a: Decimal, b: Decimal): Decimal {
    if (op === "^" && b.scale > 0) {
      this.#process.stderr.write(
        "bc: warning: non-zero scale in exponent; use e(y * l(x)) with -l\n",
      );
    }
    const [x, y] = [this.#charged(a), this.#charged(b)];
    if (op in OPERATORS) {
      return this.#charged(OPERATORS[op](x, y, this.#variables.setting("scale")));
    }
    const { units } = subtract(x, y);
    return whole(
      op === "!=" ? units !== 0n : op.includes(units < 0n ? "<" : units > 0n ? ">" : "="),
    );
  }

  async #call(name: string, args: Expr[]): Promise<Decimal> {
    const definition = this.#functions.get(name);
    const intrinsic = INTRINSICS.get(name);
    const standard = intrinsic ? 1 : this.#hasLibrary ? LIBRARY.get(name) : undefined;
    const arity = definition?.parameters.length ?? standard;
    if (name === "read") throw unsupported("read()", "write the number into the program");
    if (arity === undefined) throw new BcError(`Function ${name} not defined.`);
    if (arity !== args.length) throw new BcError("Parameter number mismatch");
    if (definition) return this.#callDefined(definition, args);
    const values: Decimal[] = [];
    for (const arg of args) values.push(await this.#value(arg));
    const scale = this.#variables.setting("scale");
    return this.#charged(
      intrinsic?.(values[0], scale) ?? callLibrary(name, values, scale, this.#process.budget),
    );
  }

  async #callDefined({ parameters, autos, body }: Definition, args: Expr[]): Promise<Decimal> {
    const locals = autos.map((name): [string, Elements] => [name, new Map()]);
    for (const [at, name] of parameters.entries()) {
      locals.push([name, await this.#argument(name, args[at])]);
    }
    const [unbind, outerBase] = [this.#variables.bind(locals), this.#callBase];
    // Waiting here also gives each call a fresh native stack.
    this.#callBase = await this.#variables.setting("ibase");
    try {
      const jump = await this.run(body);
      return typeof jump === "object" ? jump : whole(0);
    } finally {
      this.#callBase = outerBase;
      unbind();
    }
  }

  async #argument(parameter: string, arg: Expr): Promise<Elements> {
    if (!parameter.endsWith("[]")) return new Map([[0, await this.#value(arg)]]);
    if (arg.kind !== "array") throw new BcError(`Parameter type mismatch, parameter ${parameter}`);
    const elements = this.#variables.elements(arg.name);
    if (parameter[0] === "*") return elements;
    this.#process.budget.spend(elements.size * 40);
    return new Map(elements);
  }
}
