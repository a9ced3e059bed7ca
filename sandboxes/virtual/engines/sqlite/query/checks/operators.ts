import { CommandError } from "../../../../process/process.ts";
import { quoteText } from "../syntax/tokens.ts";
import type { Expression, Operation } from "../syntax/tree.ts";
import { type Checker, editsOf, markWhole } from "./checker.ts";
import { approximate, comparable, digits, exact, labelOf, long, numeric } from "./guards.ts";
import { sortable } from "./guards.ts";
import { ANY, type Scope } from "./scope.ts";
import { decimalType, isWhole, mayBeInteger, placesOf, type Type, type Value } from "./types.ts";

const INTEGER: Type = { kind: "integer" };
const EXACT_FUNCTIONS: Record<string, string> = {
  "+": "decimal_add",
  "-": "decimal_sub",
  "*": "decimal_mul",
};

/** Gives the operation with these operands in place of its own. */
type Rebuild = (operands: readonly Value[], type: Type) => Value;

function arithmetic(operator: string, given: Value[], rebuild: Rebuild, label: string): Value {
  const operands = given.map(numeric);
  const types = operands.map(({ type }) => type).filter(({ kind }) => kind !== "null");
  if (types.some(({ kind }) => kind === "long")) {
    if (types.every((type) => type.kind === "long" || placesOf(type))) {
      const args = operands.map((operand) => digits(exact(operand)).sql);
      return long(
        `${EXACT_FUNCTIONS[operator]}(${args.length < 2 ? "0, " : ""}${args.join(", ")})`,
        label,
      );
    }
    return rebuild(operands.map(approximate), { kind: "float" });
  }
  if (types.every(isWhole)) return rebuild(operands, INTEGER);
  const hasIntegers = types.every(mayBeInteger);
  if (!types.every(placesOf)) return rebuild(operands, { kind: "float", hasIntegers });
  const combine = (counts: number[]) =>
    operator === "*" ? counts[0] + (counts[1] ?? 0) : Math.max(...counts);
  const type = decimalType({
    fewest: combine(types.map((one) => placesOf(one)!.fewest)),
    most: combine(types.map((one) => placesOf(one)!.most)),
  }, hasIntegers);
  const isNoisy = type.kind === "decimal" && (operands.length > 1 || operands[0].isNoisy);
  return { ...rebuild(operands, type), isNoisy };
}

/** SQLite would cut a long number to 64 bits. */
export function fitting(value: Value): Value {
  if (value.type.kind !== "long") return numeric(value);
  throw new CommandError(
    `${labelOf(value)} has more digits than an integer holds. Use substr(), or python3`,
  );
}

/** `x IN (SELECT ...)`. */
function membership(left: Value, right: Value, rebuild: Rebuild): Value {
  const [item, member] = comparable([left, { ...right, sql: "member" }], false);
  const members = `(WITH members(member) AS ${right.sql} SELECT ${member.sql} FROM members)`;
  return rebuild([item, member.sql === "member" ? right : { ...right, sql: members }], INTEGER);
}

/** `a / 10 * 10` and `a / 10 % 10` are after whole numbers. */
function markIdioms(checker: Checker, { operator, operands }: Operation): void {
  let [left] = operands;
  while (left.kind === "operation" && left.operator === "()") [left] = left.operands;
  if (operator === "is null") checker.meant.add(left);
  if (left.kind !== "operation" || left.operator !== "/") return;
  const isDivisor = (factor: Expression) =>
    checker.splice(factor) === checker.splice(left.operands[1]);
  if (operator === "%" || (operator === "*" && isDivisor(operands[1]))) markWhole(checker, left);
}

export function checkOperation(checker: Checker, node: Operation, scope: Scope): Value {
  const { operator, operands: nodes } = node;
  const label = checker.splice(node);
  const rebuild: Rebuild = (operands, type) => ({
    sql: checker.splice(node, editsOf(nodes, operands)),
    type,
    label,
  });
  markIdioms(checker, node);
  const noisy = nodes.map((operand) => checker.value(operand, scope));
  const values = noisy.map(exact);
  switch (operator) {
    case "()":
      // A row of several values is left to SQLite.
      if (nodes.length > 1) return rebuild(values, { kind: "null" });
      return { ...noisy[0], ...rebuild(noisy, noisy[0].type) };
    case "+":
    case "-":
    case "*":
      if (operator === "+" && nodes.length === 1) return rebuild(values, values[0].type);
      return arithmetic(operator, noisy, rebuild, label);
    case "/": {
      const operands = values.map(approximate);
      const types = operands.map(({ type }) => type);
      const hasIntegers = types.every(mayBeInteger);
      if (hasIntegers && checker.floored.has(node)) {
        const sql = `sluice_floor_divide(${operands[0].sql}, ${operands[1].sql})`;
        return {
          sql,
          type: types.every(isWhole) ? INTEGER : { kind: "float", hasIntegers },
          label,
        };
      }
      const quotient = rebuild(
        operands,
        types.every(isWhole) ? INTEGER : { kind: "float", hasIntegers },
      );
      if (!hasIntegers || checker.meant.has(node)) return quotient;
      const args = [...operands.map(({ sql }) => sql), quoteText(labelOf(quotient))];
      return { ...quotient, sql: `sluice_divide(${args.join(", ")})` };
    }
    case "%": {
      const operands = values.map(fitting);
      if (!operands.some(({ type }) => type.kind === "decimal")) return rebuild(operands, ANY);
      // SQLite's % drops the fractions first.
      return { sql: `mod(${operands[0].sql}, ${operands[1].sql})`, type: { kind: "float" }, label };
    }
    case "=":
    case "<":
      return rebuild(comparable(values, operator === "<"), INTEGER);
    case "in":
      return membership(values[0], values[1], rebuild);
    case "like": {
      // SQLite ignores the case of ASCII letters alone.
      const isAscii = /^[ -~]*$/.test(values[1].literal?.text ?? "é");
      const fold = (value: Value) => ({ ...value, sql: `lower(${value.sql})` });
      return rebuild(isAscii ? values : values.map(fold), INTEGER);
    }
    case "and":
    case "or":
    case "not":
      return rebuild(values.map(numeric), INTEGER);
    case "&":
    case "|":
    case "<<":
    case ">>":
    case "~":
      return rebuild(values.map(fitting), INTEGER);
    case "sort":
      return rebuild(values.map(sortable), values[0].type);
    case "collate":
      return rebuild(values, { ...values[0].type, mostly: undefined });
    case "||":
      return rebuild(values, { kind: "text" });
    case "->":
      return rebuild(values, { kind: "json" });
    default:
      return rebuild(values, operator === "->>" ? ANY : INTEGER);
  }
}
