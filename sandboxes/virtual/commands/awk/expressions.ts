// Compiles expressions to closures. Each is compiled for the type that its user wants, so that
// `sum += $3` goes from text to number with no value in between.
import type { Regex } from "../../lib/regex/regex.ts";
import { arrayOf, type AwkArray, contentOf, type Key, keyOf, scalarOf } from "./array.ts";
import { type Expr, isAssignable, isVariable, nameOf } from "./ast.ts";
import { NUMERIC_BUILTINS, TEXT_BUILTINS } from "./builtins.ts";
import { arithmetic, comparison, update } from "./operators.ts";
import { gensub } from "./pattern_builtins.ts";
import { Accessor, type Runtime } from "./runtime.ts";
import { typeOf } from "./types.ts";
import {
  type Cell,
  type Content,
  fatal,
  isTrue,
  parseNumber,
  toNumber,
  Unbound,
  type Value,
} from "./values.ts";

/** A compiled expression. */
export type Thunk<T> = () => T;

export class Expressions {
  /** How many nodes have been compiled. What a loop charges for a turn follows from it. */
  size = 0;

  constructor(readonly runtime: Runtime) {}

  value(expr: Expr): Thunk<Value> {
    const type = typeOf(expr);
    if (type !== "any") return type === "string" ? this.text(expr) : this.number(expr);
    const { runtime } = this;
    const [first, second, third] = expr.args;
    const name = nameOf(expr);
    this.size++;
    switch (expr.kind) {
      case "global": {
        const cell = runtime.global(name);
        return () => scalarOf(cell.value, name);
      }
      case "local": {
        const { slot } = expr;
        return () => scalarOf(runtime.frame[slot].value, name);
      }
      case "field": {
        const [{ record }, index] = [runtime, this.#index(first)];
        return () => record.value(index());
      }
      case "conditional": {
        const [test, then, otherwise] = [this.test(first), this.value(second), this.value(third)];
        return () => test() ? then() : otherwise();
      }
      case "assign":
        return this.#assignment(first, second);
      case "builtin":
        return gensub(this, expr.args);
      default: {
        const cell = this.cell(expr);
        return () => scalarOf(cell().value, name);
      }
    }
  }

  number(expr: Expr): Thunk<number> {
    const { runtime } = this;
    const [first, second] = expr.args;
    this.size++;
    switch (expr.kind) {
      case "constant": {
        const number = toNumber(expr.value);
        return () => number;
      }
      case "arithmetic":
        return arithmetic(expr.op, this.number(first), this.number(second));
      case "plus":
        return this.number(first);
      case "negate": {
        const operand = this.number(first);
        return () => -operand();
      }
      case "step":
        return this.#step(first, expr.delta, expr.prefix);
      case "assign":
        if (!expr.op) break;
        return update(expr.op, this.cell(first), this.number(second), nameOf(first));
      case "builtin":
        if (typeOf(expr) !== "number") break;
        return NUMERIC_BUILTINS[expr.name](this, expr.args);
      case "field": {
        const [{ record }, index] = [runtime, this.#index(first)];
        return () => {
          const at = index();
          const assigned = record.assigned(at);
          return assigned === undefined ? parseNumber(record.field(at)) : toNumber(assigned);
        };
      }
      case "global": {
        const [{ record }, { name }, cell] = [runtime, expr, runtime.global(expr.name)];
        if (name === "NF") return () => record.count;
        return () => this.#numberIn(cell.value, name);
      }
      case "local": {
        const { slot, name } = expr;
        return () => this.#numberIn(runtime.frame[slot].value, name);
      }
    }
    if (typeOf(expr) === "boolean") {
      const test = this.test(expr);
      return () => test() ? 1 : 0;
    }
    const value = this.value(expr);
    return () => this.#numberIn(value(), "");
  }

  text(expr: Expr): Thunk<string> {
    const { runtime } = this;
    const { settings, record } = runtime;
    this.size++;
    if (expr.kind === "constant" && typeof expr.value === "string") {
      const text = runtime.imported(expr.value);
      return () => text;
    }
    if (expr.kind === "field") {
      const index = this.#index(expr.args[0]);
      return () => record.field(index());
    }
    if (expr.kind === "concat") return this.joined(expr.args.map((arg) => this.text(arg)));
    if (expr.kind === "list") {
      return this.joined(expr.args.map((arg) => this.text(arg)), () => settings.subscriptSeparator);
    }
    if (expr.kind === "builtin" && typeOf(expr) === "string") {
      return TEXT_BUILTINS[expr.name](this, expr.args);
    }
    const value = this.value(expr);
    return () => runtime.text(value());
  }

  test(expr: Expr): Thunk<boolean> {
    const [first, second] = expr.args;
    this.size++;
    switch (expr.kind) {
      case "compare":
        return comparison(this, expr.op, first, second);
      case "not": {
        const operand = this.test(first);
        return () => !operand();
      }
      case "and":
      case "or": {
        const [left, right] = [this.test(first), this.test(second)];
        return expr.kind === "and" ? () => left() && right() : () => left() || right();
      }
      case "in": {
        const [array, key] = [this.array(first), this.key(second)];
        return () => {
          const subscript = key();
          return array().find(subscript) !== undefined;
        };
      }
      case "regex": {
        const [{ record }, regex] = [this.runtime, this.regex(expr)];
        return () => regex().test(record.text);
      }
      case "match": {
        const [text, regex] = [this.text(first), this.regex(second)];
        return () => {
          const subject = text();
          return regex().test(subject);
        };
      }
      default: {
        const value = this.value(expr);
        return () => isTrue(value());
      }
    }
  }

  /** Texts one after another, with a separator if one is given. */
  joined(parts: Thunk<string>[], separator?: Thunk<string>): Thunk<string> {
    const { runtime } = this;
    const [first, ...rest] = parts;
    if (rest.length === 0) return first;
    return () => {
      let text = first();
      for (const part of rest) text = runtime.join(text, separator ? separator() + part() : part());
      return text;
    };
  }

  /** A regex constant, or a text that is taken for a regex. */
  regex(expr: Expr): Thunk<Regex> {
    const { runtime } = this;
    if (expr.kind !== "regex") {
      const source = this.text(expr);
      return () => runtime.regex(source());
    }
    let { ignoreCase } = runtime.settings;
    let regex = runtime.regex(expr.source, 1);
    return () => {
      if (ignoreCase === runtime.settings.ignoreCase) return regex;
      ignoreCase = !ignoreCase;
      return regex = runtime.regex(expr.source);
    };
  }

  key(expr: Expr): Thunk<Key> {
    const { runtime } = this;
    if (expr.kind === "field" || typeOf(expr) === "string") {
      const text = this.text(expr);
      return () => keyOf(runtime.scanned(text()));
    }
    const value = this.value(expr);
    return () => runtime.key(value());
  }

  /** The place that an expression names. Any other expression gives a place of its own. */
  cell(expr: Expr): Thunk<Cell> {
    const { runtime } = this;
    this.size++;
    if (!isAssignable(expr)) {
      const value = this.value(expr);
      return () => ({ value: value() });
    }
    if (expr.kind === "local") {
      const { slot } = expr;
      return () => runtime.frame[slot];
    }
    if (expr.kind === "element") {
      const [array, key] = [this.array(expr.args[0]), this.key(expr.args[1])];
      this.size += 4;
      return () => array().cell(key());
    }
    if (expr.kind === "field") return this.#fieldCell(this.#index(expr.args[0]));
    const cell = runtime.global(nameOf(expr));
    return () => cell;
  }

  array(expr: Expr): Thunk<AwkArray> {
    if (!isVariable(expr)) throw fatal("an array is needed where a value was given");
    const [{ memory }, name] = [this.runtime, nameOf(expr)];
    if (expr.kind === "global") {
      const global = this.runtime.global(name);
      let array: AwkArray | undefined;
      return () => array ??= arrayOf(global, name, memory);
    }
    const cell = this.cell(expr);
    return () => arrayOf(cell(), name, memory);
  }

  /** A value for which it does not matter whether its text looks like a number. */
  printable(expr: Expr): Thunk<Value> {
    if (expr.kind !== "field") return this.value(expr);
    const [{ record }, index] = [this.runtime, this.#index(expr.args[0])];
    return () => {
      const at = index();
      return record.assigned(at) ?? record.field(at);
    };
  }

  /** A value or an array. */
  content(expr: Expr): Thunk<Value | AwkArray> {
    if (!isVariable(expr)) return this.value(expr);
    const cell = this.cell(expr);
    return () => contentOf(cell());
  }

  /** What a function gets for an argument. */
  argument(expr: Expr): Thunk<Content> {
    if (!isVariable(expr)) return this.value(expr);
    const cell = this.cell(expr);
    return () => {
      const origin = cell();
      return origin.value ?? new Unbound(origin);
    };
  }

  #numberIn(content: Content, name: string): number {
    if (typeof content === "number") return content;
    if (typeof content === "string") return parseNumber(this.runtime.scanned(content));
    return toNumber(scalarOf(content, name));
  }

  #index(expr: Expr): Thunk<number> {
    const number = this.number(expr);
    return expr.kind === "constant" && Number.isInteger(number())
      ? number
      : () => Math.trunc(number());
  }

  #fieldCell(index: Thunk<number>): Thunk<Cell> {
    const { record } = this.runtime;
    let at = 0;
    const cell = new Accessor(() => record.value(at), (value) => record.assign(at, value));
    return () => {
      at = index();
      if (at > 0) record.extend(at);
      return cell;
    };
  }

  #assignment(target: Expr, source: Expr): Thunk<Value> {
    const [{ memory, record }, value] = [this.runtime, this.value(source)];
    if (target.kind === "field") {
      const index = this.#index(target.args[0]);
      return () => {
        const result = value();
        record.assign(index(), result);
        return result;
      };
    }
    const [place, name] = [this.cell(target), nameOf(target)];
    return () => {
      const result = value();
      const cell = place();
      scalarOf(cell.value, name);
      memory.store(cell, result);
      return result;
    };
  }

  #step(target: Expr, delta: number, prefix: boolean): Thunk<number> {
    const [place, name] = [this.cell(target), nameOf(target)];
    return () => {
      const cell = place();
      const old = this.#numberIn(cell.value, name);
      cell.value = old + delta;
      return prefix ? old + delta : old;
    };
  }
}
