// What is known of a value before the query runs.
import type { Places } from "../../../../../../src/formats/mod.ts";
import type { Literal } from "../syntax/tree.ts";

/**
 * SQLite holds a `boolean` as 0 or 1, and a `decimal` as the nearest double. A `long` number has
 * more digits than it can hold, and is text there, as are dates. `any` is whatever it turns out to be.
 */
export type TypeKind =
  | "null"
  | "boolean"
  | "integer"
  | "decimal"
  | "float"
  | "long"
  | "date"
  | "time"
  | "text"
  | "json"
  | "any";

/** A column of a file, as the source of values. */
export interface Origin {
  /** Asks it to look out for codes like 00501, since it is compared with these numbers. */
  compareWith(numbers: string): void;
}

export interface Type {
  kind: TypeKind;
  /** Of a decimal. */
  places?: Places;
  /** Whether a decimal or float may be an integer to SQLite, as `coalesce(price, 1)` may. */
  hasIntegers?: boolean;
  /** A date that is spelled as the others are. */
  sample?: string;
  /** What most of a text column's cells are. */
  mostly?: "number" | "date";
  /** Whether a text column's cells are objects and arrays. */
  holdsJson?: boolean;
  /** The columns whose cells come through unchanged. */
  origins?: readonly Origin[];
  /** Whether every value is such a cell. */
  isCopy?: boolean;
}

/** An expression, as it will run. */
export interface Value {
  sql: string;
  type: Type;
  /** As the user wrote it, for messages. */
  label: string;
  literal?: Literal;
  /** Whether it is arithmetic on decimals, whose double may be slightly off. */
  isNoisy?: boolean;
}

/** A column of a table, a subquery or a result. */
export interface Field {
  name: string;
  type: Type;
}
/** With more places than this, a number was measured and not counted. */
export const MAX_PLACES = 9;
const WHOLE: Places = { fewest: 0, most: 0 };

export const isWhole = ({ kind }: Type): boolean => kind === "integer" || kind === "boolean";

export const isNumeric = (type: Type): boolean =>
  isWhole(type) || type.kind === "decimal" || type.kind === "float" || type.kind === "long";

/** Whether it is a number with a known count of places. */
export const placesOf = (type: Type): Places | undefined => isWhole(type) ? WHOLE : type.places;

export const mayBeInteger = (type: Type): boolean => isWhole(type) || type.hasIntegers === true;

export function decimalType(places: Places, hasIntegers = false): Type {
  return places.most > MAX_PLACES
    ? { kind: "float", hasIntegers }
    : { kind: "decimal", places, hasIntegers };
}

/** The type of a value that is one of several, as in CASE or UNION. */
export function unify(given: readonly Type[]): Type {
  const types = given.filter(({ kind }) => kind !== "null");
  if (types.length <= 1) return types[0] ?? { kind: "null" };
  const shared = {
    origins: [...new Set(types.flatMap(({ origins = [] }) => origins))],
    isCopy: types.every(({ isCopy }) => isCopy),
    mostly: types.find(({ mostly }) => mostly)?.mostly,
  };
  const [{ kind, sample }] = types;
  if (types.every(isWhole)) {
    return { ...shared, kind: types.every((one) => one.kind === "boolean") ? kind : "integer" };
  }
  if (types.every((type) => isNumeric(type) && type.kind !== "long")) {
    const hasIntegers = types.some(mayBeInteger);
    if (!types.every(placesOf)) return { ...shared, kind: "float", hasIntegers };
    const all = types.flatMap(({ places }) => places ?? []);
    const fewest = all.reduce((least, places) => Math.min(least, places.fewest), Infinity);
    const most = all.reduce((most, places) => Math.max(most, places.most), 0);
    return { ...shared, ...decimalType({ fewest, most }, hasIntegers) };
  }
  if (types.every((type) => type.kind === kind)) return { ...shared, kind, sample };
  const areText = types.every((type) => !isNumeric(type) && type.kind !== "any");
  return { ...shared, kind: areText ? "text" : "any" };
}
