// Parquet's types as cells. hyparquet's own conversions round decimals to doubles and times to
// milliseconds.
import { Buffer, isUtf8 } from "node:buffer";
import type { DecodedArray, SchemaElement, TimeUnit } from "hyparquet";
import { parseFloat16 } from "hyparquet/src/convert.js";
import { toText } from "../../core/bytes.ts";
import { damaged } from "../io/errors.ts";
import type { ColumnType } from "../table/types.ts";
import { Kind, type Vector } from "../table/vector.ts";
import {
  DAY_SECONDS,
  formatDate,
  formatDateTime,
  formatTime,
  type Moment,
  UTC,
} from "../values/dates.ts";
import { kindOfNumber } from "../values/numbers.ts";
import { readerOf } from "./encodings.ts";

/** Converts the values of one column. */
export interface Decoder {
  type: ColumnType;
  put(vector: Vector, row: number, values: DecodedArray, index: number): void;
  /** What one value costs, and how much text it makes besides its own bytes. */
  steps: number;
  textBytes: number;
}

export const TICKS: Record<TimeUnit, bigint> = {
  MILLIS: 1000n,
  MICROS: 10n ** 6n,
  NANOS: 10n ** 9n,
};
const JULIAN_DAY_OF_1970 = 2_440_588n;
const MAX_SCALE = 1000;

const quick = (type: ColumnType, put: Decoder["put"]): Decoder => ({
  type,
  put,
  steps: 8,
  textBytes: 0,
});

/** For a type whose cells are text that has to be made. */
function spelled<T>(type: ColumnType, kind: Kind, spell: (value: T) => string): Decoder {
  const put: Decoder["put"] = (vector, row, values, index) =>
    vector.setText(row, kind, spell(values[index]));
  return { type, put, steps: 100, textBytes: 50 };
}

function putInteger(vector: Vector, row: number, value: number | bigint): void {
  const number = Number(value);
  if (Number.isSafeInteger(number)) vector.setNumber(row, Kind.Integer, number);
  else vector.setText(row, Kind.BigInteger, String(value));
}

function putFloat(vector: Vector, row: number, value: number): void {
  if (!Number.isNaN(value)) vector.setNumber(row, Kind.Float, value);
}

const hexOf = (bytes: Uint8Array) => Buffer.from(bytes).toString("hex");

function isText(bytes: Uint8Array): boolean {
  if (bytes.length < 100) {
    let at = 0;
    while (at < bytes.length && bytes[at] < 128) at++;
    if (at === bytes.length) return true;
  }
  return isUtf8(bytes);
}

/** Old writers mark no text as text. Other bytes are written as PostgreSQL writes them. */
const BYTES: Decoder = {
  ...quick("text", (vector, row, values, index) => {
    const bytes: Uint8Array = values[index];
    if (isText(bytes)) vector.setBytes(row, Kind.Text, bytes, 0, bytes.length);
    else vector.setText(row, Kind.Text, `\\x${hexOf(bytes)}`);
  }),
  steps: 25,
};

function putJson(vector: Vector, row: number, values: DecodedArray, index: number): void {
  const text = toText(values[index]).trim();
  let value: unknown = text;
  try {
    value = JSON.parse(text);
  } catch {
    // What is called JSON and is not stays text.
  }
  if (typeof value === "string") vector.setText(row, Kind.Text, value);
  else if (typeof value === "boolean") vector.setNumber(row, Kind.Boolean, Number(value));
  else if (typeof value === "number") vector.setText(row, kindOfNumber(text), text);
  else if (value !== null) vector.setText(row, Kind.Json, text);
}

function decimalDecoder(scale: number, precision: number): Decoder {
  if (!(scale >= 0 && scale <= MAX_SCALE)) throw damaged(`a decimal has ${scale} places`);
  function unscaled(value: number | bigint | Uint8Array): number | bigint {
    if (typeof value !== "object") return value;
    if (value.length > MAX_SCALE) throw damaged(`a decimal has ${value.length} bytes`);
    return BigInt.asIntN(8 * value.length, BigInt(`0x0${hexOf(value)}`));
  }
  if (scale === 0) {
    const put: Decoder["put"] = (vector, row, values, index) =>
      putInteger(vector, row, unscaled(values[index]));
    return { type: precision > 15 ? "bigint" : "integer", put, steps: 100, textBytes: 50 };
  }
  return spelled<number>("decimal", Kind.Decimal, (value) => {
    const text = String(unscaled(value));
    const sign = text[0] === "-" ? "-" : "";
    const digits = text.slice(sign.length).padStart(scale + 1, "0");
    return `${sign}${digits.slice(0, -scale)}.${digits.slice(-scale)}`;
  });
}

function momentOf(value: number | bigint, unit: TimeUnit): Moment {
  const [ticks, perSecond] = [BigInt(value), TICKS[unit]];
  const [seconds, rest] = [Number(ticks / perSecond), Number(ticks % perSecond)];
  const nanos = rest * (1e9 / Number(perSecond));
  return rest < 0 ? { seconds: seconds - 1, nanos: nanos + 1e9 } : { seconds, nanos };
}

/** Nanoseconds of the day, and then a Julian day. */
function formatInt96(bytes: Uint8Array): string {
  const { view } = readerOf(bytes);
  const day = BigInt(view.getInt32(8, true));
  let ticks = (day - JULIAN_DAY_OF_1970) * BigInt(DAY_SECONDS) * TICKS.NANOS +
    view.getBigInt64(0, true);
  // Spark's microseconds overflow for the farthest dates, and come back when they overflow again.
  if (day < 0n) ticks = BigInt.asIntN(64, ticks / 1000n) * 1000n;
  return formatDateTime(momentOf(ticks, "NANOS"));
}

/** Months, days and milliseconds, as an ISO 8601 duration. */
function formatInterval(bytes: Uint8Array): string {
  const [months, days, millis] = new Uint32Array(Uint8Array.from(bytes).buffer);
  return `P${months}M${days}DT${millis / 1000}S`;
}

function temporalDecoder(
  { type, converted_type: old, logical_type: logical }: SchemaElement,
) {
  if (type === "INT96") return spelled("datetime", Kind.DateTime, formatInt96);
  if (type === "INT32" && (old === "DATE" || logical?.type === "DATE")) {
    return spelled("date", Kind.Date, formatDate);
  }
  const [, oldName, oldUnit] = /^(TIME|TIMESTAMP)_(\w+)$/.exec(old ?? "") ?? [];
  const { type: name, unit, isAdjustedToUTC } = logical && "unit" in logical
    ? logical
    : { type: oldName, unit: oldUnit as TimeUnit, isAdjustedToUTC: true };
  if (!name) return undefined;
  if (name === "TIME") {
    return spelled<bigint>("time", Kind.Time, (v) => formatTime(momentOf(v, unit)));
  }
  const spelling = { zone: isAdjustedToUTC ? UTC : "" };
  return spelled<bigint>(
    "datetime",
    Kind.DateTime,
    (v) => formatDateTime(momentOf(v, unit), spelling),
  );
}

export function decoderOf(element: SchemaElement): Decoder {
  const { type, type_length: length, converted_type: old, logical_type: logical } = element;
  const name = logical?.type ?? old;
  if (type === "BOOLEAN") {
    return quick("boolean", (to, row, values, at) => to.setNumber(row, Kind.Boolean, +values[at]));
  }
  if (type === "FLOAT" || type === "DOUBLE") {
    return quick("float", (to, row, values, at) => putFloat(to, row, values[at]));
  }
  if (name === "DECIMAL") {
    const { scale = 0, precision = 0 } = logical?.type === "DECIMAL" ? logical : element;
    return decimalDecoder(scale, precision);
  }
  if (type === "INT32" || type === "INT64" || type === "INT96") {
    const isUnsigned = old?.startsWith("UINT") ||
      (logical?.type === "INTEGER" && !logical.isSigned);
    const bits = type === "INT32" ? 32 : 64;
    return temporalDecoder(element) ?? quick("integer", (to, row, values, at) => {
      const value = values[at];
      putInteger(to, row, isUnsigned && value < 0 ? BigInt.asUintN(bits, BigInt(value)) : value);
    });
  }
  if (type !== "BYTE_ARRAY" && type !== "FIXED_LEN_BYTE_ARRAY") {
    throw damaged("a column has no type");
  }
  if (name === "JSON") return { type: "json", put: putJson, steps: 300, textBytes: 0 };
  if (name === "FLOAT16") {
    return quick("float", (to, row, values, at) => putFloat(to, row, parseFloat16(values[at])!));
  }
  if (old === "INTERVAL" && length === 12) return spelled("text", Kind.Text, formatInterval);
  if (name !== "UUID") return BYTES;
  return spelled<Uint8Array>(
    "text",
    Kind.Text,
    (bytes) => hexOf(bytes).replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-"),
  );
}
