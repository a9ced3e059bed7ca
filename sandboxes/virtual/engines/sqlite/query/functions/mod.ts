import { quoted } from "../../../../../../src/formats/table/wording.ts";
import type { Process } from "../../../../process/process.ts";
import { SqliteError, type Value } from "../../binding/api.ts";
import type { Connection } from "../../binding/connection.ts";
import { defineDates } from "./dates.ts";
import { type Definitions, definitionsOn } from "./define.ts";
import { guardFunctions } from "./guards.ts";
import {
  add,
  BY_VALUE,
  compareByValue,
  type Decimal,
  formatDecimal,
  round,
  roundDecimal,
  toDecimal,
} from "./numbers.ts";
import { defineStatistics } from "./statistics.ts";
import { defineText } from "./text.ts";

const ZERO: Decimal = { units: 0n, places: 0 };
const STEPS_PER_COMPARISON = 40;

function decimalIn(value: Value): Decimal {
  const decimal = toDecimal(value);
  if (decimal) return decimal;
  throw new SqliteError(`${quoted(String(value))} is not a number`);
}

function defineDecimals({ scalar, aggregate }: Definitions): void {
  const define = (name: string, arities: number[], body: (a: Decimal, b: Decimal) => Decimal) =>
    scalar(`decimal_${name}`, arities, (args) => {
      const [a, b] = [args.value(0), args.count > 1 ? args.value(1) : 0n];
      return a === null || b === null ? null : formatDecimal(body(decimalIn(a), decimalIn(b)));
    });
  define("add", [2], add);
  define("sub", [2], (a, b) => add(a, b, -1n));
  define("mul", [2], (a, b) => ({ units: a.units * b.units, places: a.places + b.places }));
  define("abs", [1], (a) => a.units < 0n ? add(ZERO, a, -1n) : a);
  define("round", [1, 2], (a, places) => roundDecimal(a, Number(roundDecimal(places, 0).units)));
  aggregate("decimal_sum", 1, () => {
    let [sum, count] = [ZERO, 0];
    return {
      add: ([value], sign) =>
        [sum, count] = [add(sum, decimalIn(value), BigInt(sign)), count + sign],
      result: () => count > 0 ? formatDecimal(sum) : null,
    };
  });
  scalar("round", [1, 2], (args) => {
    const [value, places] = [args.value(0), args.count > 1 ? args.value(1) : 0];
    return value === null || places === null
      ? null
      : round(Number(value), Math.trunc(Number(places)));
  });
}

/** Adds all that `sql` has beyond SQLite. */
export function defineFunctions(
  connection: Connection,
  process: Process,
  warn: (message: string) => void,
): void {
  const definitions = definitionsOn(connection, process);
  const told = new Set<string>();
  const guards = guardFunctions((key, message) => {
    if (told.size < told.add(key).size) warn(message());
  });
  for (const [name, body] of Object.entries(guards)) definitions.scalar(name, [-1], body);
  defineDecimals(definitions);
  defineStatistics(definitions, process.budget);
  defineDates(definitions);
  defineText(definitions, process);
  const { functions, series } = connection.engine;
  const collate = (name: string, compare: (a: string, b: string) => number) =>
    functions.defineCollation(connection, name, (a, b) => {
      process.budget.spend(STEPS_PER_COMPARISON + a.length + b.length);
      return compare(a, b);
    });
  collate(BY_VALUE, compareByValue);
  collate("NOCASE", (a, b) => {
    const [x, y] = [a.toLowerCase(), b.toLowerCase()];
    return x === y ? 0 : x < y ? -1 : 1;
  });
  series.register(connection);
}
