// Fills a vector with one column of a grid's rows, as the column's plan says.
import { Kind, type Vector } from "../table/vector.ts";
import { formatDate, isoKind, normalizeDateTime, SERIAL_OF_1970 } from "../values/dates.ts";
import { type parseLocal, STEPS_PER_LOOKUP } from "../values/local.ts";
import { DECIMAL_MARKS, kindOfNumber, NumberLexer } from "../values/numbers.ts";
import { type Cells, Mark } from "./cells.ts";
import type { Plan } from "./plan.ts";

const STEPS_PER_CELL = 6;
const lexer = new NumberLexer();
const [LOWER_T, LOWER_F, BRACE, MINUS] = [0x74, 0x66, 0x7b, 0x2d];

/** The rows of some cells that are data. */
export interface Selection {
  cells: Cells;
  rows: Int32Array;
  length: number;
}

export interface Conversion {
  column: number;
  plan: Plan;
  raw?: boolean;
  parse: typeof parseLocal;
}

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

/** Tells how many steps it took. */
export function fillVector(vector: Vector, selection: Selection, conversion: Conversion): number {
  const { cells, rows, length } = selection;
  const { column, plan, raw } = conversion;
  const { kinds, numbers, starts, ends } = vector.reset(length);
  const { offsets, marks, buffer: { bytes } } = cells;
  const [typeMark, isDecimal] = [MARKS[plan.type], plan.type === "decimal"];
  // Unless the cells are written anew, the vector only points to them.
  const rewrites = plan.way !== undefined || plan.isSerial;
  if (!rewrites) vector.bytes = bytes;
  let looks = 0;
  for (let index = 0; index < length; index++) {
    const cell = offsets[rows[index]] + column;
    const mark = cell < offsets[rows[index] + 1] ? marks[cell] : Mark.Empty;
    if (mark === Mark.Empty || (mark === Mark.Error && !raw)) continue;
    if (rewrites) {
      if (typeMark === Mark.Number && copyNumber(vector, index, cells, cell, plan)) continue;
      rewrite(vector, index, cells.text(cell), conversion);
      looks++;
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
  return STEPS_PER_CELL * (length + 20) + STEPS_PER_LOOKUP * looks;
}

/** Takes a number that has no more than a decimal mark, and tells whether the cell was one. */
function copyNumber(
  vector: Vector,
  index: number,
  cells: Cells,
  cell: number,
  plan: Plan,
): boolean {
  const { bytes } = cells.buffer;
  const mark = DECIMAL_MARKS[cells.marks[cell] === Mark.Number ? 0 : plan.way!];
  const kind = lexer.read(bytes, cells.starts[cell], cells.ends[cell], mark);
  if (kind === Kind.Null) return false;
  vector.setBytes(
    index,
    plan.type === "decimal" ? Kind.Decimal : kind,
    bytes,
    cells.starts[cell],
    cells.ends[cell],
  );
  vector.numbers[index] = lexer.value;
  for (let at = vector.starts[index]; at < vector.ends[index]; at++) {
    if (vector.bytes[at] === mark) vector.bytes[at] = DECIMAL_MARKS[0];
  }
  return true;
}

function rewrite(vector: Vector, index: number, text: string, { plan, parse }: Conversion): void {
  const { type, way = 0 } = plan;
  if (plan.isSerial) {
    if (/^\d/.test(text)) vector.setText(index, Kind.Date, formatDate(+text - SERIAL_OF_1970));
    return;
  }
  const clean = parse(text)?.readings[way];
  if (clean === undefined) return;
  if (MARKS[type] === Mark.Moment) {
    const kind = type === "time" ? Kind.Time : clean.includes(":") ? Kind.DateTime : Kind.Date;
    const isUneven = plan.evensOut && kind === Kind.DateTime;
    vector.setText(index, kind, isUneven ? normalizeDateTime(clean) : clean);
  } else if (clean.endsWith("Infinity")) vector.setNumber(index, Kind.Float, Number(clean));
  else vector.setText(index, type === "decimal" ? Kind.Decimal : kindOfNumber(clean), clean);
}
