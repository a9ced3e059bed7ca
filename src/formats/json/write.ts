import type { Meter } from "../io/meter.ts";
import { textRows } from "../table/text_rows.ts";
import type { Rows } from "../table/types.ts";
import { Kind, type Vector } from "../table/vector.ts";

/** JSON has no infinity, so that becomes a string. */
export function jsonOf(vector: Vector, row: number): string {
  const kind = vector.kinds[row];
  if (kind === Kind.Null) return "null";
  const text = vector.text(row);
  // In valid JSON, a line break can only be white space.
  if (kind === Kind.Json) return text.replace(/[\r\n]/g, "");
  const isString = kind >= Kind.Date || (kind === Kind.Float && text.endsWith("Infinity"));
  return isString ? JSON.stringify(text) : text;
}

/** Writes an object for each row, on a line of its own: in an array, unless `isLines`. */
export function writeJson(rows: Rows, isLines: boolean, meter: Meter): AsyncGenerator<string> {
  const keys = rows.columns.map(({ name }, index) => `${index ? "," : ""}${JSON.stringify(name)}:`);
  return textRows(rows, {
    start: isLines ? "" : "[",
    cell: (vector, row, column) => keys[column] + jsonOf(vector, row),
    row: (cells, index) => isLines ? `{${cells}}\n` : `${index ? "," : ""}\n{${cells}}`,
    end: (rowCount) => isLines ? "" : rowCount > 0 ? "\n]\n" : "]\n",
  }, meter);
}
