// Every format but Parquet is first read as a grid: rows of cells, with no header and no types yet.
import { ByteBuffer, grown, textAt } from "../io/byte_buffer.ts";
import { FormatError } from "../io/errors.ts";
import { CHUNK_BYTES } from "../io/source.ts";
import { MAX_RECORD_BYTES } from "../io/text.ts";
import { MAX_COLUMNS, type TableLayout } from "../table/types.ts";

/** What the file itself says of a cell. */
export const Mark = {
  Empty: 0,
  /** Text that may be anything. */
  Plain: 1,
  /** Text that the format calls a string. It may be empty. */
  String: 2,
  /** This and the later marks leave no doubt, and their text is spelled as a vector's is. */
  Number: 3,
  Boolean: 4,
  /** A date, a time or both. */
  Moment: 5,
  Json: 6,
  /** A spreadsheet's error value. */
  Error: 7,
} as const;
export type Mark = typeof Mark[keyof typeof Mark];

/** Some rows of a grid. */
export class Cells {
  rows = 0;
  /** The line of each row, or what the format has for lines. They rise. */
  lines: Int32Array = new Int32Array(16);
  /** The index of each row's first cell. The one after the last row is where the next begins. */
  offsets: Int32Array = new Int32Array(17);
  /** The number of cells, with those of an unfinished row. */
  count = 0;
  marks: Uint8Array = new Uint8Array(64);
  starts: Int32Array = new Int32Array(64);
  ends: Int32Array = new Int32Array(64);

  constructor(readonly buffer: ByteBuffer = new ByteBuffer()) {}

  /** Whether it is time to pass these rows on. */
  get isFull(): boolean {
    return this.buffer.length + 4 * (this.count + this.rows) >= 2 * CHUNK_BYTES;
  }

  get byteLength(): number {
    return this.buffer.bytes.length + 9 * this.marks.length + 8 * this.lines.length;
  }

  /** For formats in which a few bytes can repeat a long text in every cell of a row. */
  checkRowSize(): void {
    if (this.buffer.length <= MAX_RECORD_BYTES) return;
    throw new FormatError("a row is longer than the limit of 8 MiB");
  }

  /** Forgets the rows, but leaves the buffer alone. */
  forget(): void {
    this.rows = this.count = 0;
  }

  clear(): void {
    this.forget();
    this.buffer.length = 0;
  }

  /** A copy with no room to spare. */
  packed(): Cells {
    const { rows, count, buffer } = this;
    const copy = Object.assign(new Cells(), {
      rows,
      count,
      lines: this.lines.slice(0, rows),
      offsets: this.offsets.slice(0, rows + 1),
      marks: this.marks.slice(0, count),
      starts: this.starts.slice(0, count),
      ends: this.ends.slice(0, count),
    });
    Object.assign(copy.buffer, {
      bytes: buffer.bytes.slice(0, buffer.length),
      length: buffer.length,
    });
    return copy;
  }

  /** Makes room for `count` cells. */
  ensure(count: number): void {
    if (count <= this.marks.length) return;
    this.#checkWidth(count - 1);
    this.marks = grown(this.marks, count);
    this.starts = grown(this.starts, count);
    this.ends = grown(this.ends, count);
  }

  /** Gives a cell of the unfinished row the text from `start` to the end of the buffer. */
  put(column: number, mark: Mark, start: number): void {
    const cell = this.offsets[this.rows] + column;
    this.ensure(cell + 1);
    while (this.count <= cell) this.marks[this.count++] = Mark.Empty;
    this.marks[cell] = mark;
    this.starts[cell] = start;
    this.ends[cell] = this.buffer.length;
  }

  putText(column: number, mark: Mark, text: string): void {
    const start = this.buffer.length;
    this.buffer.write(text);
    this.put(column, mark, start);
  }

  putCopy(column: number, from: Cells, cell: number): void {
    if (from.marks[cell] === Mark.Empty) return this.put(column, Mark.Empty, this.buffer.length);
    const start = this.buffer.length;
    this.buffer.copy(from.buffer.bytes, from.starts[cell], from.ends[cell]);
    this.put(column, from.marks[cell] as Mark, start);
  }

  endRow(line: number): void {
    this.#checkWidth(this.count);
    if (this.rows === this.lines.length) {
      this.lines = grown(this.lines);
      this.offsets = grown(this.offsets);
    }
    this.lines[this.rows] = line;
    this.offsets[++this.rows] = this.count;
  }

  copyRow(from: Cells, row: number): void {
    const first = from.offsets[row];
    for (let at = first; at < from.offsets[row + 1]; at++) this.putCopy(at - first, from, at);
    this.endRow(from.lines[row]);
  }

  text(cell: number): string {
    if (this.marks[cell] === Mark.Empty) return "";
    return textAt(this.buffer.bytes, this.starts[cell], this.ends[cell]);
  }

  /** The first cell from `cell` on that is not empty, or else `end`. */
  nextFilled(cell: number, end: number): number {
    while (cell < end && this.marks[cell] === Mark.Empty) cell++;
    return cell;
  }

  #checkWidth(count: number): void {
    if (count - this.offsets[this.rows] <= MAX_COLUMNS) return;
    throw new FormatError(`the table has more than the limit of ${MAX_COLUMNS} columns`);
  }
}

export interface Grid {
  /** Reads from the start. The same `Cells` may come again, with the next rows. */
  rows(): AsyncIterable<Cells> | Iterable<Cells>;
  /** What messages call the numbers in `Cells.lines`. */
  place: "line" | "row" | "record";
  /** The names of the columns, where no row holds them. They are complete after one reading. */
  names?: readonly string[];
  /** The lines that the format marks as the header. */
  headerLines?: readonly number[];
  /** Whether every row but the header is known to be data. */
  isTidy?: boolean;
  /** What parts the cells, where a row that has too many has probably shifted. */
  delimiter?: string;
  /** What the last full reading found. */
  findings?(): Findings;
}

export interface Findings extends Pick<TableLayout, "quotes"> {
  notes?: string[];
  doubts?: string[];
  /** What values are missing, by the grid's column. */
  losses?: { column: number; text: string }[];
}
