// Gives a result's values back the kinds and the digits that SQLite does not keep.
import { Buffer } from "node:buffer";
import { type ColumnType, Kind, type Vector } from "../../../../../src/formats/mod.ts";
import { quoted } from "../../../../../src/formats/table/wording.ts";
import { isoKind } from "../../../../../src/formats/values/dates.ts";
import { digitsOf, EXACT_DIGITS, withPlaces } from "../../../../../src/formats/values/numbers.ts";
import { CommandError } from "../../../process/process.ts";
import { BLOB, FLOAT, INTEGER, TEXT } from "../binding/api.ts";
import type { Library } from "../binding/library.ts";
import type { Type } from "./checks/types.ts";
import type { FileColumn } from "./column.ts";
import { sniff } from "./traits.ts";

function fixed(value: number, places: number): string {
  const isShort = places <= EXACT_DIGITS && Math.abs(value) < 10 ** (EXACT_DIGITS - places);
  return isShort ? value.toFixed(places) : withPlaces(digitsOf(String(value)), places);
}

export class ResultColumn {
  readonly #origins: readonly FileColumn[];
  /** The places that every number is written to. */
  readonly #places?: number;
  readonly #mayBeAnything: boolean;

  constructor(
    readonly name: string,
    private readonly known: Type,
    private readonly library: Library,
  ) {
    const { kind, places, isCopy } = known;
    const origins = this.#origins = known.origins as FileColumn[] ?? [];
    for (const origin of origins) origin.isShown = true;
    this.#mayBeAnything = kind === "long" || kind === "json" ||
      origins.some(({ isMixed, type }) => isMixed || (kind === "any" && type.kind === "long"));
    this.#places = isCopy && origins.length === 1
      ? origins[0].fixedPlaces
      : places && places.fewest === places.most
      ? places.most
      : undefined;
  }

  /** For a column that is all NULL. */
  get type(): ColumnType | undefined {
    const { kind } = this.known;
    return kind === "long" ? "decimal" : kind === "null" || kind === "any" ? undefined : kind;
  }

  /** Sets a cell to an `sqlite3_value`, and tells how many bytes that took. */
  put(vector: Vector, row: number, value: number): number {
    const { api, heap } = this.library;
    const type = api.value_type(value);
    if (type === INTEGER) {
      const number = api.value_double(value);
      const kind = this.known.kind === "boolean" ? Kind.Boolean : Kind.Integer;
      if (Number.isSafeInteger(number)) vector.setNumber(row, kind, number);
      else vector.setText(row, Kind.BigInteger, String(api.value_int64(value)));
    } else if (type === FLOAT) this.#putDouble(vector, row, api.value_double(value));
    else if (type === TEXT || type === BLOB) {
      const [start, size] = [api.value_blob(value), api.value_bytes(value)];
      if (type === TEXT) this.#putText(vector, row, start, size);
      else {vector.setText(
          row,
          Kind.Text,
          `\\x${Buffer.from(heap.span(start, size)).toString("hex")}`,
        );}
      return size;
    }
    return 0;
  }

  #putDouble(vector: Vector, row: number, value: number): void {
    const { kind, places, isCopy } = this.known;
    if (kind === "integer" && Math.abs(value) >= 2 ** 63) {
      throw new CommandError(
        `${
          quoted(this.name)
        } has passed 64 bits. decimal_mul(a, b) and decimal_add(a, b) are exact`,
      );
    }
    if (!Number.isFinite(value)) return vector.setNumber(row, Kind.Float, value);
    for (const origin of this.#origins) {
      const spelling = origin.spellingOf(value);
      if (spelling) return vector.setText(row, Kind.Decimal, spelling);
    }
    const isExact = isCopy || (places && Math.abs(value) < 10 ** (EXACT_DIGITS - places.most));
    if (isExact && this.#places !== undefined) {
      vector.setText(row, Kind.Decimal, fixed(value, this.#places));
    } else if (isExact && places) {
      vector.setText(row, Kind.Decimal, withPlaces(digitsOf(String(value)), 0));
    } else if (this.#origins.length > 0 || Number.isSafeInteger(value)) {
      vector.setNumber(row, Kind.Float, value);
    } // What was computed is right to 15 digits, and must not seem to have more.
    else if (Math.abs(value) < 1e15) {
      vector.setNumber(row, Kind.Float, +value.toPrecision(EXACT_DIGITS));
    } else vector.setText(row, Kind.Decimal, (+value.toPrecision(EXACT_DIGITS)).toExponential());
  }

  #putText(vector: Vector, row: number, start: number, size: number): void {
    const { library, known } = this;
    if (this.#mayBeAnything) {
      const text = library.text(start, size);
      const kind = this.#origins.some((origin) => origin.spellingOf(text))
        ? Kind.Text
        : sniff(text);
      if (kind === Kind.Boolean) return vector.setNumber(row, kind, Number(text === "true"));
      return vector.setText(row, kind, text);
    }
    const { bytes } = library.heap;
    const moment = known.kind === "text" && known.isCopy
      ? Kind.Null
      : isoKind(bytes, start, start + size);
    // 12:30 may as well be a label.
    const isText = moment === Kind.Null || (moment === Kind.Time && known.kind !== "time");
    vector.setBytes(row, isText ? Kind.Text : moment, bytes, start, start + size);
  }
}
