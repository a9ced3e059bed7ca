// One pass over a whole grid, which finds the rows that are no data and profiles the others.
import { toBytes } from "../../core/bytes.ts";
import { charge } from "../io/meter.ts";
import type { Note, ReadContext } from "../table/types.ts";
import { Kind } from "../table/vector.ts";
import { Tally } from "../table/wording.ts";
import {
  cachedParser,
  type parseLocal,
  STEPS_PER_LOOKUP,
  STEPS_PER_PARSE,
} from "../values/local.ts";
import { Cells, type Grid, Mark } from "./cells.ts";
import type { Layout } from "./layout.ts";
import { OddRows, positionsAtEnd } from "./odd_rows.ts";
import { Profile } from "./profile.ts";
import { type Row, rowAt } from "./row.ts";
import { endsInTotal, LabelledRows } from "./suspects.ts";
import { mayBeLabel } from "./totals.ts";

const STEPS_PER_CELL = 6;
/** Even if each takes a close look, so many cells are a short turn. */
const TURN_CELLS = 4096;
const PROFILE_BYTES = 1500;
/** So many odd rows in a row are not the foot of the table. */
const MAX_WAITING = 50;
/** So many rows of data with one cell make that usual. */
const USUAL = 1000;
/** Files that were joined have a byte order mark before each header. */
const BOM_START = 0xef;
const BACKTICK = 0x60;

export class Survey {
  readonly profiles: Profile[] = [];
  rowCount = 0;
  /** The last line of data. */
  lastLine = 0;
  /** The lines that are neither data nor blank, in order. */
  readonly skipped: number[] = [];
  /** Whether blank rows are data. In a single column they are how NULL is written. */
  readonly keepsBlankRows: boolean;

  readonly #parse: typeof parseLocal;
  readonly #takesAll: boolean;
  readonly #odd: OddRows;
  /** By the column that has the label. */
  readonly #labelled: LabelledRows[] = [];
  readonly #blank = new Tally();
  readonly #short = new Tally();
  readonly #long = new Tally();
  /** Odd rows, until it is known whether any data follows them. */
  readonly #waiting = new Cells();
  #waitingRows: { row: Row; lineBeforeGap: number }[] = [];
  /** Whether only titles stand between here and a blank row, and the filled line above that row. */
  #isApart = false;
  #lineBeforeGap = 0;
  #loneRows = 0;
  /** The first row of data, and the last so far. */
  readonly #ends: Row[] = [];
  /** In a single column, the blank rows that are NULLs if data follows. */
  #nulls = 0;
  /** The most cells that a row may fill, and the fewest that it should have. */
  readonly #widest: number;
  readonly #narrowest: number;
  readonly #firstName: Uint8Array;

  constructor(
    private readonly grid: Grid,
    private readonly layout: Layout,
    private readonly context: ReadContext,
  ) {
    const { names, headerRows: [header] } = layout;
    const isStrict = grid.delimiter !== undefined && !context.options.raw;
    this.#takesAll = Boolean(grid.isTidy || context.options.raw);
    this.keepsBlankRows = this.#takesAll || names.length === 1;
    this.#widest = isStrict ? names.length : 2 ** 30;
    this.#narrowest = isStrict ? names.findLastIndex(Boolean) + 1 || names.length : 0;
    this.#firstName = toBytes(header?.texts[header.first] ?? "");
    this.#parse = cachedParser(context.meter);
    this.#odd = new OddRows(layout, this.profiles);
    this.#widen(names.length);
  }

  async run(): Promise<void> {
    const { meter, options: { lastLine = 2 ** 30 } } = this.context;
    for await (const cells of this.grid.rows()) {
      for (let row = 0; row < cells.rows;) {
        const first = cells.offsets[row];
        row = this.#addRows(cells, row, lastLine);
        const looks = this.profiles.reduce((sum, profile) => sum + profile.takeLooks(), 0);
        await charge(
          meter,
          STEPS_PER_CELL * (cells.offsets[row] - first) + STEPS_PER_LOOKUP * looks,
        );
      }
      this.#noteLast(cells);
      if (cells.lines[cells.rows - 1] >= lastLine) break;
    }
    this.#settle(true);
    this.#widen(this.grid.names?.length ?? 0);
  }

  get notes(): Note[] {
    const { place } = this.grid;
    const short = (rows: string) =>
      `filled ${rows} of fewer than ${this.#narrowest} fields with NULL`;
    const blank = (rows: string) => `skipped ${rows.replace(" ", " blank ")}`;
    const totals = this.#labelled.flatMap((rows) =>
      rows.notes(this.profiles, this.rowCount, place)
    );
    const ends = this.#takesAll || this.rowCount < 2 || totals.length > 0 ? [] : this.#ends;
    return [
      ...this.#blank.note(place, blank).map((text) => ({ text })),
      ...this.#odd.notes(place, ends),
      ...totals,
      ...this.#short.note(place, short).map((text) => ({ text })),
    ];
  }

  get doubts(): string[] {
    const { place } = this.grid;
    const long = (rows: string) => `there are more than ${this.#widest} fields in ${rows}`;
    const advice =
      "so cells may have shifted. Mend the file, or pass --delimiter, --header or --raw";
    return [
      ...this.#odd.doubts(place),
      ...this.#long.note(place, long).map((problem) => `${problem}, ${advice}`),
    ];
  }

  #widen(width: number): void {
    while (this.profiles.length < width) {
      this.context.meter.reserve(PROFILE_BYTES);
      this.profiles.push(new Profile(this.context.options, this.#parse));
    }
  }

  /** Takes a turn's worth of rows, and tells which is next. */
  #addRows(cells: Cells, row: number, lastLine: number): number {
    const { offsets, lines } = cells;
    const { firstLine } = this.layout;
    for (const stop = offsets[row] + TURN_CELLS; row < cells.rows && offsets[row] < stop; row++) {
      if (lines[row] < firstLine || lines[row] > lastLine) continue;
      if (this.#takesAll) {
        this.#addRow(cells, row);
        continue;
      }
      const first = cells.nextFilled(offsets[row], offsets[row + 1]);
      if (first === offsets[row + 1]) {
        this.#addBlank(lines[row]);
        continue;
      }
      if (this.#isApart || this.#isOdd(cells, row, first)) this.#wait(cells, row);
      else {
        if (this.#waitingRows.length > 0) this.#settle(false);
        this.#addRow(cells, row);
      }
    }
    return row;
  }

  #addBlank(line: number): void {
    if (this.keepsBlankRows) {
      this.#settle(false);
      return void this.#nulls++;
    }
    this.#blank.add(line);
    if (!this.#isApart) this.#lineBeforeGap = line - 1;
    this.#isApart = true;
  }

  /** A quick test that lets through every row that may be no data. */
  #isOdd(cells: Cells, row: number, first: number): boolean {
    const start = cells.offsets[row];
    const end = cells.offsets[row + 1];
    if (this.#isLong(cells, row)) return true;
    const isLone = this.profiles.length > 1 && cells.nextFilled(first + 1, end) === end;
    // Where such rows are usual, only the last ones can be remarks.
    if (
      isLone && (this.#loneRows++ < USUAL + this.skipped.length || row >= cells.rows - MAX_WAITING)
    ) return true;
    // The first gap in a column that was always filled may be a total with no label.
    if (first > start && this.profiles[first - start - 1]?.filled === this.rowCount) return true;
    if (cells.marks[first] > Mark.String) return false;
    const { bytes } = cells.buffer;
    const from = cells.starts[first];
    if (
      bytes[from] === BOM_START || bytes[from] === BACKTICK ||
      mayBeLabel(bytes, from, cells.ends[first])
    ) return true;
    const name = this.#firstName;
    if (cells.ends[first] - from !== name.length) return false;
    for (let at = 0; at < name.length; at++) if (bytes[from + at] !== name[at]) return false;
    return true;
  }

  #isLong(cells: Cells, row: number): boolean {
    const start = cells.offsets[row];
    const end = cells.offsets[row + 1];
    return end - start > this.#widest && cells.nextFilled(start + this.#widest, end) < end;
  }

  #addRow(cells: Cells, row: number): void {
    const line = this.lastLine = cells.lines[row];
    const start = cells.offsets[row];
    const width = Math.min(cells.offsets[row + 1] - start, this.#widest);
    if (this.#ends.length === 0) this.#ends.push(rowAt(cells, row, false));
    this.rowCount += 1 + this.#nulls;
    this.#nulls = 0;
    if (width < this.#narrowest) this.#short.add(line);
    if (width > this.profiles.length) this.#widen(width);
    const { profiles } = this;
    for (let column = 0; column < width; column++) {
      const isText = profiles[column].add(cells, start + column, line) === Kind.Text;
      if (isText && endsInTotal(cells, start + column)) this.#addLabelled(cells, row, column);
    }
  }

  #addLabelled(cells: Cells, row: number, column: number): void {
    // A label in the first column has been judged already.
    if (column === 0 || this.#takesAll) return;
    this.context.meter.spend(STEPS_PER_LOOKUP * this.profiles.length);
    (this.#labelled[column] ??= new LabelledRows(this.#parse))
      .add(cells, row, cells.text(cells.offsets[row] + column));
  }

  /** Looks at the last row of data, if it is among these cells, before they are used again. */
  #noteLast(cells: Cells): void {
    if (this.#takesAll || this.#ends.length === 0) return;
    const row = cells.lines.subarray(0, cells.rows).lastIndexOf(this.lastLine);
    if (row < 0) return;
    this.#ends[1] = rowAt(cells, row, false);
    this.context.meter.spend(STEPS_PER_PARSE * this.#ends[1].texts.length);
  }

  #wait(cells: Cells, index: number): void {
    if (this.#waitingRows.length >= MAX_WAITING || this.#waiting.isFull) this.#settle(false);
    const row = rowAt(cells, index, this.#isApart);
    this.#waiting.copyRow(cells, index);
    this.#waitingRows.push({ row, lineBeforeGap: this.#lineBeforeGap });
    this.#isApart &&= row.filled === 1 && row.forms[row.first] === "word";
    this.context.meter.spend(2 * STEPS_PER_PARSE * row.texts.length);
  }

  /** Decides on the waiting rows, which are the last of the grid if `isEnd`. */
  #settle(isEnd: boolean): void {
    const positions = isEnd ? positionsAtEnd(this.#waitingRows.map(({ row }) => row)) : [];
    this.#waitingRows.forEach(({ row, lineBeforeGap }, index) => {
      if (
        this.#odd.skips(row, positions[index] ?? "body", { rowCount: this.rowCount, lineBeforeGap })
      ) {
        this.context.meter.reserve(16);
        this.skipped.push(row.line);
      } else if (this.#isLong(this.#waiting, index)) {
        this.#long.add(row.line);
        this.rowCount++;
      } else this.#addRow(this.#waiting, index);
    });
    this.#noteLast(this.#waiting);
    this.#waiting.clear();
    this.#waitingRows = [];
  }
}
