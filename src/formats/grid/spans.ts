import { type Cells, Mark } from "./cells.ts";

/** Repeats cells that span several rows in each of those rows. */
export class Spans {
  #open: { column: number; lastLine: number; mark: Mark; text: string }[] = [];
  /** How many cells the spans have filled. */
  filled = 0;

  /** Takes a cell of the unfinished row, which goes on down to `lastLine`. */
  add(cells: Cells, column: number, lastLine: number): void {
    const cell = cells.offsets[cells.rows] + column;
    if (cell >= cells.count || cells.marks[cell] === Mark.Empty) return;
    this.#open.push({ column, lastLine, mark: cells.marks[cell] as Mark, text: cells.text(cell) });
  }

  /** Puts the spans from above into the unfinished row. */
  fill(cells: Cells, line: number): void {
    if (this.#open.length === 0) return;
    this.#open = this.#open.filter(({ lastLine }) => lastLine >= line);
    for (const { column, mark, text } of this.#open) cells.putText(column, mark, text);
    this.filled += this.#open.length;
  }

  get notes(): string[] {
    return this.filled > 0 ? ["repeated merged cells in each row that they span"] : [];
  }
}
