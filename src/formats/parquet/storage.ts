// Chooses the Parquet type that holds all of a column's cells exactly.
import type { TimeUnit } from "hyparquet";
import type { SchemaElement } from "hyparquet-writer";
import { jsonOf } from "../json/write.ts";
import type { ColumnType } from "../table/types.ts";
import { isNumber, Kind, type Vector } from "../table/vector.ts";
import { clockFor, DAY_SECONDS, offsetOf, parseIso, UTC } from "../values/dates.ts";
import { digitsOf, fitsDouble, withPlaces } from "../values/numbers.ts";
import type { SpellingWriter } from "./spellings.ts";
import { TICKS } from "./values.ts";

/** The digits of an INT64 decimal, of a 128-bit one, and of the widest that Arrow reads. */
const [INT64_DIGITS, WIDE_DIGITS, MAX_DIGITS] = [18, 38, 76];
/** Numbers with more places than this, and not all with the same, were measured and not counted. */
const MAX_FIXED_PLACES = 9;
/** How far from 1970 a timestamp reaches, in seconds. */
const REACH: Record<string, number> = { NANOS: 9.2e9, MICROS: 9.2e12 };
const MICROS_CLOCK = 15;

export interface Storage {
  element: Omit<SchemaElement, "name">;
  /** A cell that is not NULL, as hyparquet-writer takes it. It adds to `spellings` just once. */
  encode(vector: Vector, row: number, spellings: SpellingWriter): unknown;
}

function plain(
  element: Storage["element"],
  encode: (vector: Vector, row: number) => unknown,
): Storage {
  return { element, encode: (vector, row, spellings) => (spellings.add(), encode(vector, row)) };
}

const TEXT = plain(
  { type: "BYTE_ARRAY", converted_type: "UTF8", logical_type: { type: "STRING" } },
  (vector, row) => vector.text(row),
);
const JSON_TEXT = plain(
  { type: "BYTE_ARRAY", converted_type: "JSON", logical_type: { type: "JSON" } },
  jsonOf,
);
const BOOLEAN = plain({ type: "BOOLEAN" }, (vector, row) => vector.numbers[row] === 1);
const INT64 = plain(
  { type: "INT64" },
  (vector, row) =>
    BigInt(vector.kinds[row] === Kind.Integer ? vector.numbers[row] : vector.text(row)),
);
const DATE = plain(
  { type: "INT32", converted_type: "DATE", logical_type: { type: "DATE" } },
  (vector, row) => parseIso(vector.text(row)).seconds / DAY_SECONDS,
);

const DOUBLE: Storage = {
  element: { type: "DOUBLE" },
  encode(vector, row, spellings) {
    const value = vector.numbers[row];
    const text = vector.kinds[row] > Kind.Float ? vector.text(row) : "";
    const isOwnSpelling = text !== "" && text !== String(value) && !/e/i.test(text);
    spellings.add(isOwnSpelling ? digitsOf(text).places : undefined);
    return value;
  },
};

function decimal(digits: number, scale: number): Storage {
  const precision = [INT64_DIGITS, WIDE_DIGITS, MAX_DIGITS].find((most) => digits <= most)!;
  const physical: Storage["element"] = precision === INT64_DIGITS
    ? { type: "INT64" }
    : { type: "FIXED_LEN_BYTE_ARRAY", type_length: precision === WIDE_DIGITS ? 16 : 32 };
  const logical = { type: "DECIMAL", precision, scale } as const;
  return {
    element: { ...physical, converted_type: "DECIMAL", precision, scale, logical_type: logical },
    encode(vector, row, spellings) {
      const number = digitsOf(vector.text(row));
      spellings.add(number.places === scale ? undefined : number.places);
      return BigInt(withPlaces(number, scale).replace(".", ""));
    },
  };
}

function temporal(type: "TIME" | "TIMESTAMP", unit: TimeUnit, isAdjustedToUTC: boolean): Storage {
  const nanosPerTick = 1e9 / Number(TICKS[unit]);
  return {
    element: { type: "INT64", logical_type: { type, unit, isAdjustedToUTC } },
    encode(vector, row, spellings) {
      const { seconds, nanos, separator, clock, zone } = parseIso(vector.text(row));
      const isUsual = separator === " " && clock === clockFor(nanos) &&
        (zone === "" || zone === UTC);
      spellings.add(isUsual ? undefined : { separator, clock, zone });
      return BigInt(seconds - offsetOf(zone)) * TICKS[unit] + BigInt(nanos / nanosPerTick);
    },
  };
}

/** For a column that is all NULL. */
const BY_TYPE: Partial<Record<ColumnType, Storage>> = {
  boolean: BOOLEAN,
  integer: INT64,
  bigint: INT64,
  decimal: DOUBLE,
  float: DOUBLE,
  date: DATE,
  datetime: temporal("TIMESTAMP", "MICROS", false),
  time: temporal("TIME", "MICROS", false),
};

/** What the cells of one column need. */
export class Needs {
  readonly #kinds = new Set<number>();
  #wholeDigits = 0;
  #fewestPlaces = Infinity;
  #mostPlaces = 0;
  #fitsDouble = true;
  #fitsInt64 = true;
  #isScientific = false;
  readonly #zones = new Set<boolean>();
  #clock = 0;
  #reach = 0;

  add(vector: Vector, length: number): void {
    for (let row = 0, last = -1; row < length; row++) {
      const kind = vector.kinds[row];
      if (kind === Kind.Null) continue;
      if (kind !== last) this.#kinds.add(last = kind);
      if (kind === Kind.Integer && Math.abs(vector.numbers[row]) < 10 ** this.#wholeDigits) {
        continue;
      }
      if (isNumber(kind)) this.#addNumber(kind, vector.text(row));
      else if (kind >= Kind.Date && kind <= Kind.Time) {
        const { seconds, clock, zone } = parseIso(vector.text(row));
        this.#zones.add(zone !== "");
        this.#clock = Math.max(this.#clock, clock);
        this.#reach = Math.max(this.#reach, Math.abs(seconds));
      }
    }
  }

  #addNumber(kind: number, text: string): void {
    if (text.endsWith("Infinity")) return void (this.#wholeDigits = Infinity);
    const { digits, exponent, places } = digitsOf(text);
    this.#wholeDigits = Math.max(this.#wholeDigits, digits.length + exponent);
    this.#fewestPlaces = Math.min(this.#fewestPlaces, places);
    this.#mostPlaces = Math.max(this.#mostPlaces, places);
    this.#isScientific ||= kind === Kind.Float || /e/i.test(text);
    this.#fitsDouble &&= kind <= Kind.Float || fitsDouble(text);
    if (kind === Kind.BigInteger) {
      this.#fitsInt64 &&= text.length <= 20 && BigInt.asIntN(64, BigInt(text)) === BigInt(text);
    }
  }

  choose(type: ColumnType = "text"): Storage {
    const kinds = [...this.#kinds];
    const areAll = (...some: Kind[]) => kinds.every((kind) => some.includes(kind as Kind));
    if (kinds.length === 0) return BY_TYPE[type] ?? TEXT;
    if (areAll(Kind.Boolean)) return BOOLEAN;
    if (areAll(Kind.Integer, Kind.BigInteger) && this.#fitsInt64) return INT64;
    if (kinds.every(isNumber)) return this.#numbers();
    if (areAll(Kind.Date)) return DATE;
    const unit = this.#clock > MICROS_CLOCK ? "NANOS" : "MICROS";
    if (areAll(Kind.Time)) return temporal("TIME", unit, false);
    if (areAll(Kind.Date, Kind.DateTime) && this.#zones.size === 1 && this.#reach < REACH[unit]) {
      return temporal("TIMESTAMP", unit, this.#zones.has(true));
    }
    return this.#kinds.has(Kind.Json) ? JSON_TEXT : TEXT;
  }

  #numbers(): Storage {
    const [places, digits] = [this.#mostPlaces, this.#wholeDigits + this.#mostPlaces];
    const isMeasured = this.#isScientific ||
      (places > MAX_FIXED_PLACES && this.#fewestPlaces < places);
    if (this.#fitsDouble && (isMeasured || digits > MAX_DIGITS)) return DOUBLE;
    return digits <= MAX_DIGITS ? decimal(digits, places) : JSON_TEXT;
  }
}
