// Parquet stores values, and not how they were written: 1.5 beside 1.50, or a time's offset. Where
// that would change a cell's text, we record it in the column's metadata, which other readers skip.
import { deflateRawSync, inflateRawSync } from "node:zlib";
import type { ColumnMetaData, KeyValue } from "hyparquet";
import { fromBase64, toBase64, toText } from "../../core/bytes.ts";
import { parsing } from "../io/errors.ts";
import { isNumber, Kind, type Vector } from "../table/vector.ts";
import { formatDateTime, formatTime, offsetOf, parseIso, type Spelling } from "../values/dates.ts";
import { digitsOf, withPlaces } from "../values/numbers.ts";

const KEY = "sluice.spellings";
const MAX_JSON_BYTES = 1 << 22;
const MAX_PLACES = 1000;

/** The places of a number, or the spelling of a time. */
type Form = number | Spelling;

/** The forms in a column of a row group, and for each row the number of its form from 1, or 0. */
interface Stored {
  forms: Form[];
  rows: number[];
}

export class SpellingWriter {
  readonly #numbers = new Map<string | number, number>();
  readonly #stored: Stored = { forms: [], rows: [] };

  /** Takes each row's form, or nothing where a reader would write it so anyway. */
  add(form?: Form): void {
    const { forms, rows } = this.#stored;
    if (form === undefined) return void rows.push(0);
    const key = typeof form === "number" ? form : form.separator + form.clock + form.zone;
    if (!this.#numbers.has(key)) this.#numbers.set(key, forms.push(form));
    rows.push(this.#numbers.get(key)!);
  }

  toMetadata(): KeyValue[] | undefined {
    if (this.#stored.forms.length === 0) return undefined;
    return [{ key: KEY, value: toBase64(deflateRawSync(JSON.stringify(this.#stored))) }];
  }
}

function respelled(kind: number, text: string, form: Form): [Kind, string] {
  if (typeof form === "number") {
    return [Kind.Decimal, withPlaces(digitsOf(text), Math.min(form, MAX_PLACES))];
  }
  const { seconds, nanos } = parseIso(text);
  if (kind === Kind.Time) return [kind, formatTime({ seconds, nanos }, form.clock)];
  const local = { seconds: seconds + offsetOf(form.zone), nanos };
  return [form.clock === 0 ? Kind.Date : Kind.DateTime, formatDateTime(local, form)];
}

/** Copies the next cells of a column, in the spelling that they had. */
export type Respeller = (from: Vector, to: Vector, length: number) => void;

export function respellerOf(
  { key_value_metadata: metadata }: ColumnMetaData,
): Respeller | undefined {
  const packed = metadata?.find(({ key }) => key === KEY)?.value;
  if (!packed) return undefined;
  const { forms, rows }: Stored = parsing(() =>
    JSON.parse(toText(inflateRawSync(fromBase64(packed), { maxOutputLength: MAX_JSON_BYTES })))
  );
  let next = 0;
  return (from, to, length) =>
    parsing(() => {
      to.reset(length);
      for (let row = 0; row < length; row++) {
        const [kind, form] = [from.kinds[row] as Kind, forms[rows[next++] - 1]];
        if (kind === Kind.Null) continue;
        if (form !== undefined && isNumber(kind) === (typeof form === "number")) {
          to.setText(row, ...respelled(kind, from.text(row), form));
        } else if (kind <= Kind.Float) to.setNumber(row, kind, from.numbers[row]);
        else to.setText(row, kind, from.text(row));
      }
    });
}
