// Fills a vector with one column of a grid's rows, as the column's plan says.
import { Kind, type Vector } from "../table/vector.ts";
import { formatDate, isoKind, normalizeDateTime, SERIAL_OF_1970 } from "../values/dates.ts";
import { parseLocal } from "../values/local.ts";
import { kindOfNumber, NumberLexer, PLAIN_NUMBER } from "../values/numbers.ts";
import { type Cells, Mark } from "./cells.ts";
import type { Plan } from "./plan.ts";

const lexer = new NumberLexer();
const [LOWER_T, LOWER_F, BRACE, MINUS] = [0x74, 0x66, 0x7b, 0x2d];

/** The rows of some cells that are data. */
export interface Selection {
  cells: Cells;
  rows: Int32Array;
  length: number;
}

/** Whether a column's cells are written anew, which is slower than pointing to them. */
export const isRewritten = ({ way, isSerial }: Plan): boolean => way !== undefined || !!isSerial;

/** The marks by which a type's cells can be read. A mixed column's cells have their own. */
const MARKS: Partial<Record<Plan["type"], Mark>> = {
  boolean: Mark.Boolean,
  integer: Mark.Number,
  bigint: Mark.Number,
  decimal: Mark.Number,
  date: Mark.Moment,
  datetime: Mark.Moment,
  time: Mark.Moment,
  json: Mark.Json,
};

export function fillVector(
  vector: Vector,
  { cells, rows, length }: Selection,
  { column, plan, raw }: { column: number; plan: Plan; raw?: boolean },
): void {
  const { kinds, numbers, starts, ends } = vector.reset(length);
  const { offsets, marks, buffer: { bytes } } = cells;
  const [typeMark, isDecimal] = [MARKS[plan.type], plan.type === "decimal"];
  const rewrites = isRewritten(plan);
  if (!rewrites) vector.bytes = bytes;
  for (let index = 0; index < length; index++) {
    const cell = offsets[rows[index]] + column;
    const mark = cell < offsets[rows[index] + 1] ? marks[cell] : Mark.Empty;
    if (mark === Mark.Empty || (mark === Mark.Error && !raw)) continue;
    if (rewrites) {
      rewrite(vector, index, cells.text(cell), mark, plan);
      continue;
    }
    const start = starts[index] = cells.starts[cell];
    const end = ends[index] = cells.ends[cell];
    // In a column of values, whatever cannot be read as one is a word for a missing value.
    switch (typeMark ?? mark) {
      case Mark.Number: {
        const kind = lexer.read(bytes, start, end);
        if (kind !== Kind.Null) {
          kinds[index] = isDecimal ? Kind.Decimal : kind;
          numbers[index] = lexer.value;
        } else if (mark === Mark.Number) {
          vector.setNumber(index, Kind.Float, bytes[start] === MINUS ? -Infinity : Infinity);
        }
        break;
      }
      case Mark.Moment:
        kinds[index] = isoKind(bytes, start, end);
        break;
      case Mark.Boolean: {
        const letter = start < end ? bytes[start] | 0x20 : 0;
        if (letter === LOWER_T || letter === LOWER_F) {
          vector.setNumber(index, Kind.Boolean, Number(letter === LOWER_T));
        }
        break;
      }
      case Mark.Json:
        if (start < end && (bytes[start] | 0x20) === BRACE) kinds[index] = Kind.Json;
        break;
      default:
        kinds[index] = Kind.Text;
    }
  }
}

function rewrite(vector: Vector, index: number, text: string, mark: number, plan: Plan): void {
  const { type, way = 0 } = plan;
  if (plan.isSerial) {
    if (/^\d/.test(text)) vector.setText(index, Kind.Date, formatDate(+text - SERIAL_OF_1970));
    return;
  }
  // A clean spelling is also a local one, but may be too long for that parser.
  const isClean = mark === Mark.Number ||
    (PLAIN_NUMBER.test(text) && !(way === 1 && text.includes(".")));
  const clean = isClean ? text : parseLocal(text)?.readings[way];
  if (clean === undefined) return;
  if (MARKS[type] === Mark.Moment) {
    const kind = type === "time" ? Kind.Time : clean.includes(":") ? Kind.DateTime : Kind.Date;
    const isUneven = plan.evensOut && kind === Kind.DateTime;
    return vector.setText(index, kind, isUneven ? normalizeDateTime(clean) : clean);
  }
  if (clean.endsWith("Infinity")) return vector.setNumber(index, Kind.Float, Number(clean));
  const kind = type === "decimal" ? Kind.Decimal : kindOfNumber(clean);
  if (kind === Kind.Integer) vector.setNumber(index, kind, Number(clean));
  else vector.setText(index, kind, clean);
}
