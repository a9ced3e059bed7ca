import { digitsOf, fitsDouble } from "../../../../../../src/formats/values/numbers.ts";
import { CommandError } from "../../../../process/process.ts";
import { fitsInteger } from "../functions/numbers.ts";
import { quoteText } from "../syntax/tokens.ts";
import type { Case, Expression, Literal } from "../syntax/tree.ts";
import { checkCall } from "./calls.ts";
import { type Checker, editsOf, markWhole } from "./checker.ts";
import { alternatives, comparable, exact, guarded, long, numeric, oneOf } from "./guards.ts";
import { checkOperation, fitting } from "./operators.ts";
import { ANY, type Scope } from "./scope.ts";
import { decimalType, isNumeric, type Type, type Value } from "./types.ts";

function typeOfLiteral({ form, text }: Literal): Type {
  if (form === "string") return { kind: "text" };
  if (form === "clock") return { kind: /time$/i.test(text) ? "time" : "date" };
  if (form !== "number") return form === "null" ? { kind: "null" } : ANY;
  if (/^0x|^[\d_]+$/i.test(text)) return { kind: "integer" };
  if (!/^\d*\.\d+$/.test(text) || !fitsDouble(`0${text}`)) return { kind: "float" };
  // 1.0 is there to make a double, and not for its place.
  const { exponent } = digitsOf(`0${text}`);
  return decimalType({ fewest: Math.max(0, -exponent), most: Math.max(0, -exponent) });
}

function checkCase(checker: Checker, node: Case, scope: Scope): Value {
  const valuesOf = (nodes: Expression[]) => nodes.map((one) => exact(checker.value(one, scope)));
  const tested = node.subject ? [node.subject, ...node.tests] : node.tests;
  const tests = node.subject ? comparable(valuesOf(tested), false) : valuesOf(tested).map(numeric);
  const results = alternatives(valuesOf(node.results));
  const sql = checker.splice(node, editsOf([...tested, ...node.results], [...tests, ...results]));
  return oneOf(results, sql, checker.splice(node));
}

/** SQLite knows a type by a part of its name, and makes a number for any name that it does not. */
function checkCast(checker: Checker, node: Expression & { kind: "cast" }, scope: Scope): Value {
  const { typeName } = node;
  const isInteger = typeName.includes("int") && !/interval|point/.test(typeName);
  if (isInteger) markWhole(checker, node.operand);
  const value = exact(checker.value(node.operand, scope));
  const label = checker.splice(node);
  const rebuild = (operand: Value, type: Type): Value => ({
    sql: checker.splice(node, editsOf([node.operand], [operand])),
    type,
    label,
  });
  if (/char|clob|text|blob/.test(typeName)) return rebuild(value, { kind: "text" });
  const isReal = /real|floa|doub/.test(typeName);
  if (!isInteger && !isReal && !/^(?:numeric|decimal|number)$/.test(typeName)) {
    throw new CommandError(
      `SQLite has no type ${typeName}, and ${label} would give a number. ` +
        "Cast to integer, real or text, or call date(x) or datetime(x)",
    );
  }
  const { kind, places } = value.type;
  const isText = !isNumeric(value.type) && kind !== "null";
  const operand = isText ? guarded("sluice_cast", value, ANY) : isInteger ? fitting(value) : value;
  if (isInteger) return rebuild(operand, { kind: "integer" });
  // SQLite ignores the 2 of decimal(10, 2), and leaves an integer one.
  const most = node.scale && !isReal ? Number(checker.splice(node.scale)) : NaN;
  if (Number.isInteger(most)) {
    if (kind === "long") return long(`decimal_round(${operand.sql}, ${most})`, label);
    const sql = `round(CAST(${operand.sql} AS REAL), ${most})`;
    return { sql, type: decimalType({ fewest: most, most }), label };
  }
  return rebuild(operand, places ? decimalType(places) : { kind: "float", hasIntegers: !isReal });
}

export function checkExpression(checker: Checker, node: Expression, scope: Scope): Value {
  if (node.kind === "operation") return checkOperation(checker, node, scope);
  if (node.kind === "call") return checkCall(checker, node, scope);
  if (node.kind === "case") return checkCase(checker, node, scope);
  if (node.kind === "cast") return checkCast(checker, node, scope);
  const label = checker.splice(node);
  if (node.kind === "literal") {
    const isLong = node.form === "number" && /^\d+$/.test(node.text) && !fitsInteger(node.text);
    if (isLong) return long(quoteText(node.text), label);
    return { sql: label, type: typeOfLiteral(node), label, literal: node };
  }
  if (node.kind === "column") {
    const unknown: Type = /^(?:true|false)$/i.test(label) ? { kind: "boolean" } : ANY;
    return { sql: label, type: scope.find(node) ?? unknown, label };
  }
  scope.counts.others++;
  const { sql, fields = [{ type: ANY }] } = checker.query(node.query, scope);
  const type: Type = fields.length === 1 ? fields[0].type : { kind: "null" };
  // After IN, a table's name may stand alone.
  return { sql: label[0] === "(" ? `(${sql})` : `(SELECT * FROM ${sql})`, type, label };
}
