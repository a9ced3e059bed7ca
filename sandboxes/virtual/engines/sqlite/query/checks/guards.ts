// Puts a value in the form that its use needs. functions/guards.ts has what these calls do.
import { clip } from "../../../../../../src/core/excerpt.ts";
import { parseIso } from "../../../../../../src/formats/values/dates.ts";
import { CommandError } from "../../../../process/process.ts";
import { quoteText } from "../syntax/tokens.ts";
import { BY_VALUE } from "../functions/numbers.ts";
import { isNumeric, type Type, unify, type Value } from "./types.ts";

const FLOAT: Type = { kind: "float", hasIntegers: true };

export const labelOf = ({ label }: Pick<Value, "label">): string => clip(label, 80);

/** Calls a function on a value, with its label last. */
export function guarded(name: string, value: Value, type: Type, ...more: string[]): Value {
  const args = [value.sql, ...more, quoteText(labelOf(value))];
  return { sql: `${name}(${args.join(", ")})`, type, label: value.label };
}

/** Makes 0.1 + 0.2 the same double as 0.3. */
export function exact(value: Value): Value {
  const { isNoisy, type } = value;
  return isNoisy ? guarded("sluice_exact", value, type, `${type.places!.most}`) : value;
}

/** A function's result forgets its argument's collation. */
export function long(sql: string, label: string, type: Type = { kind: "long" }): Value {
  return { sql: `(${sql} COLLATE ${BY_VALUE})`, type, label };
}

/** A number as the text that a long one can be compared with. */
export function digits(value: Value): Value {
  const { type, literal, sql, label } = value;
  if (type.kind === "long" || type.kind === "null") return value;
  return long(
    literal?.form === "number" && !/x|_/i.test(literal.text)
      ? quoteText(literal.text)
      : `sluice_digits(${sql})`,
    label,
  );
}

function refuseDate({ type: { kind } }: Value, label: string): void {
  if (kind !== "date" && kind !== "time") return;
  throw new CommandError(
    `${label} is a ${kind}, not a number. Write one in quotes, as in '2026-01-31', and compute ` +
      "with date_diff('day', a, b), date(x, '+7 days') or year(x)",
  );
}

/** SQLite would take a word for 0, and 2026-01-31 for 2026. A long number stays as it is. */
export function numeric(value: Value): Value {
  refuseDate(value, labelOf(value));
  const isKnown = isNumeric(value.type) || value.type.kind === "null";
  return isKnown ? value : guarded("sluice_number", value, FLOAT);
}

/** The same for arithmetic that cannot be exact anyway. */
export function approximate(value: Value): Value {
  if (value.type.kind !== "long") return numeric(value);
  return { sql: `CAST(${value.sql} AS REAL)`, type: { kind: "float" }, label: value.label };
}

/** As text, 99 is more than 940. So a column of numbers or dates must have no words in it. */
export function sortable(value: Value): Value {
  const { type, type: { mostly } } = value;
  if (!mostly) return value;
  const checked = guarded(`sluice_only_${mostly}s`, value, { ...type, mostly: undefined });
  return mostly === "number" ? long(checked.sql, value.label, checked.type) : checked;
}

/** Values of which one will be the result. */
export function alternatives(values: readonly Value[]): Value[] {
  const areNumbers = values.every(({ type }) => isNumeric(type) || type.kind === "null");
  const hasLong = areNumbers && values.some(({ type }) => type.kind === "long");
  return hasLong ? values.map(digits) : [...values];
}

/** The result of an expression that gives one of these values. */
export function oneOf(values: readonly Value[], sql: string, label: string): Value {
  const type = unify(values.map(({ type }) => type));
  return type.kind === "long" ? long(sql, label, type) : { sql, type, label };
}

/** Whether dates of these two types would differ as text where they are the same moment. */
export function areSpelledApart(one: Type, other: Type): boolean {
  const formOf = ({ sample }: Type) => {
    const { separator, clock, zone } = parseIso(sample!);
    return `${separator}${clock}${zone}`;
  };
  return Boolean(one.sample && other.sample) && formOf(one) !== formOf(other);
}

function withNumbers(values: readonly Value[], number: Value, isOrder: boolean): Value[] {
  const isStrict = isOrder || number.type.kind === "boolean";
  const numbers = values.map((value) => {
    const { type } = value;
    if (isNumeric(type) || type.kind === "null") return value;
    refuseDate(value, labelOf(value));
    if (number.type.isCopy) type.origins?.forEach((one) => one.compareWith(labelOf(number)));
    // Digits in quotes are how a long number is usually written.
    if (number.type.kind === "long" && !isOrder) return value;
    return guarded(isStrict ? "sluice_number" : "sluice_maybe_number", value, FLOAT);
  });
  return values.some(({ type }) => type.kind === "long") ? numbers.map(digits) : numbers;
}

/**
 * Makes values comparable. To SQLite, any text is more than any number, '2026' is not 2026, and
 * '2026-01-31' is less than its own midnight.
 */
export function comparable(values: readonly Value[], isOrder: boolean): Value[] {
  const number = values.find(({ type }) => type.kind === "long") ??
    values.find(({ type }) => isNumeric(type));
  if (number) return withNumbers(values, number, isOrder);
  const date = values.find(({ type }) => type.sample);
  if (!date) return isOrder ? values.map(sortable) : [...values];
  return values.map((value) => {
    const { kind, sample } = value.type;
    const isAlike = kind === "null" || (sample && !areSpelledApart(value.type, date.type));
    // A year or a month is a good bound as it stands.
    const isBound = isOrder && /^\d{4}(?:-\d\d)?$/.test(value.literal?.text ?? "");
    if (isAlike || isBound) return value;
    return guarded("sluice_respell", value, date.type, quoteText(date.type.sample!));
  });
}
