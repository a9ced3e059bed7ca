import { charge, type Meter } from "../io/meter.ts";
import { CHUNK_BYTES } from "../io/source.ts";
import type { Rows } from "./types.ts";
import type { Vector } from "./vector.ts";

/** What it costs to make a string of a cell, and to escape it. */
const STEPS_PER_CELL = 80;

/** How a format that is built from strings writes a table. */
export interface RowWriter {
  start: string;
  cell(vector: Vector, row: number, column: number): string;
  /** `index` counts the rows of the whole table, from 0. */
  row(cells: string, index: number): string;
  end(rowCount: number): string;
}

/** The text of a table, in pieces of a moderate size. */
export async function* textRows(
  rows: Rows,
  writer: RowWriter,
  meter: Meter,
): AsyncGenerator<string> {
  let [text, index, count] = [writer.start, 0, 0];
  for await (const { length, vectors } of rows.scan()) {
    for (let row = 0; row < length; row++) {
      let cells = "";
      for (let column = 0; column < vectors.length; column++) {
        cells += writer.cell(vectors[column], row, column);
      }
      text += writer.row(cells, index++);
      count += vectors.length;
      if (text.length + count < CHUNK_BYTES) continue;
      await charge(meter, STEPS_PER_CELL * count + text.length);
      yield text;
      [text, count] = ["", 0];
    }
  }
  await charge(meter, STEPS_PER_CELL * count + text.length);
  yield text + writer.end(index);
}
