// Arithmetic and comparison. Each operator has a closure of its own, which the runtime can inline.
import { scalarOf } from "./array.ts";
import type { Expr } from "./ast.ts";
import type { Expressions, Thunk } from "./expressions.ts";
import { typeOf } from "./types.ts";
import { type Cell, fatal, toNumber } from "./values.ts";

function divisor(number: number, op: string): number {
  if (number === 0) throw fatal(`division by zero attempted${op === "%" ? " in `%'" : ""}`);
  return number;
}

/** A whole exponent is done by squaring, as in gawk, so that the last digits agree. */
function power(base: number, exponent: number): number {
  if (!Number.isSafeInteger(exponent)) return base === 1 ? 1 : base ** exponent;
  let result = 1;
  for (let left = Math.abs(exponent); left > 0; left = Math.floor(left / 2), base *= base) {
    if (left % 2 === 1) result *= base;
  }
  return exponent < 0 ? 1 / result : result;
}

export function arithmetic(op: string, left: Thunk<number>, right: Thunk<number>): Thunk<number> {
  switch (op) {
    case "+":
      return () => left() + right();
    case "-":
      return () => left() - right();
    case "*":
      return () => left() * right();
    case "/":
      return () => left() / divisor(right(), op);
    case "%":
      return () => left() % divisor(right(), op);
    default:
      return () => power(left(), right());
  }
}

/** `+=` and its kin. The right side comes first, since it may change the left. */
export function update(
  op: string,
  place: Thunk<Cell>,
  operand: Thunk<number>,
  name: string,
): Thunk<number> {
  let [left, right] = [0, 0];
  const apply = arithmetic(op, () => left, () => right);
  return () => {
    const change = operand();
    const cell = place();
    const old = toNumber(scalarOf(cell.value, name));
    if (op === "+") return cell.value = old + change;
    left = old;
    right = change;
    return cell.value = apply();
  };
}

function ordered(op: string, left: Thunk<number>, right: Thunk<number>): Thunk<boolean> {
  switch (op) {
    case "<":
      return () => left() < right();
    case "<=":
      return () => left() <= right();
    case ">":
      return () => left() > right();
    case ">=":
      return () => left() >= right();
    case "==":
      return () => left() === right();
    default:
      return () => left() !== right();
  }
}

export function comparison(compiler: Expressions, op: string, a: Expr, b: Expr): Thunk<boolean> {
  const { runtime } = compiler;
  const types = [typeOf(a), typeOf(b)];
  if (types.every((type) => type === "number" || type === "boolean")) {
    return ordered(op, compiler.number(a), compiler.number(b));
  }
  const [isEquality, wanted] = [op === "==" || op === "!=", op === "=="];
  if (isEquality && types.includes("string")) {
    const [left, right] = [compiler.text(a), compiler.text(b)];
    return () => runtime.equalTexts(left(), right()) === wanted;
  }
  const [left, right] = [compiler.value(a), compiler.value(b)];
  if (isEquality) return () => runtime.equal(left(), right()) === wanted;
  return ordered(op, () => runtime.compare(left(), right()), () => 0);
}
