// A worksheet's cells as a grid.
import { Cells, type Findings, Mark } from "../grid/cells.ts";
import { Spans } from "../grid/spans.ts";
import { damaged } from "../io/errors.ts";
import { charge, Reservation } from "../io/meter.ts";
import { MAX_RECORD_BYTES } from "../io/text.ts";
import { type Attributes, streamXml, type XmlHandlers, xmlPieces } from "../io/xml.ts";
import { MAX_COLUMNS } from "../table/types.ts";
import { quoted, Tally } from "../table/wording.ts";
import { columnOf } from "./references.ts";
import { formatSerial } from "./serials.ts";
import { unescapeCell } from "./strings.ts";
import { MAX_ROWS, type Style, type Workbook } from "./workbook.ts";

const SPACE = 0x20;
const MERGE = /<(?:\w+:)?mergeCell\s+ref=["']([A-Z]{1,3})(\d+):[A-Z]+(\d+)/g;

/** By their first row, the merged cells that span rows. */
export type Merges = Map<number, { column: number; lastLine: number }[]>;

/** Merges are listed after the cells. Searching for them is far quicker than parsing up to them. */
export async function findMerges({ archive }: Workbook, path: string): Promise<Merges> {
  const merges: Merges = new Map();
  for await (const piece of xmlPieces(archive, path)) {
    if (!piece.includes("mergeCell")) continue;
    for (const [, letters, first, last] of piece.matchAll(MERGE)) {
      if (+last <= +first) continue;
      archive.meter.reserve(150);
      if (!merges.has(+first)) merges.set(+first, []);
      merges.get(+first)!.push({ column: columnOf(letters), lastLine: +last });
    }
    await charge(archive.meter, 5 * piece.length);
  }
  return merges;
}

/** One reading of a sheet. */
export class SheetReader implements XmlHandlers {
  /** The rows that the last piece of XML gave, in batches. */
  #full: Cells[] = [];
  #cells = new Cells();
  /** The last row that was passed on, and the one being read. */
  #lastLine = 0;
  #line = 0;
  #column = -1;
  #cell: Attributes = {};
  #value?: string;
  #hasFormula = false;
  #isInValue = false;
  #isInReading = false;
  #hasTrimmed = false;
  readonly #spans = new Spans();
  readonly #hidden = new Tally();
  /** By the column. */
  readonly #uncomputed = new Map<number, Tally>();
  readonly #memory: Reservation;
  #heldBytes = 0;

  constructor(
    private readonly workbook: Workbook,
    private readonly merges: Merges,
    private readonly raw = false,
  ) {
    this.#memory = new Reservation(workbook.archive.meter);
  }

  /** No `Cells` comes twice, so they may be kept. */
  async *rows(path: string): AsyncGenerator<Cells> {
    const { archive } = this.workbook;
    try {
      for await (const _ of streamXml(archive, path, this)) {
        yield* this.#full.splice(0);
        this.#memory.resize(this.#heldBytes = 0);
      }
      if (this.#cells.rows > 0) yield this.#cells.packed();
    } finally {
      this.#memory.release();
    }
  }

  findings(): Findings {
    const uncomputed = (rows: string) => `read formulas with no saved result as NULL in ${rows}`;
    return {
      notes: [
        ...this.#spans.notes,
        ...this.#hasTrimmed ? ["trimmed the spaces around cells"] : [],
        ...this.#hidden.note("row", (rows) => `included ${rows} that the sheet hides`),
      ],
      losses: Array.from(this.#uncomputed, ([column, rows]) => ({
        column,
        text: rows.note("row", uncomputed)[0],
      })),
    };
  }

  open(name: string, attributes: () => Attributes): void {
    if (name === "c") {
      this.#cell = attributes();
      this.#column = this.#cell.r ? columnOf(this.#cell.r) : this.#column + 1;
      this.#value = undefined;
      this.#hasFormula = false;
    } else if (name === "v" || name === "t") {
      this.#isInValue = !this.#isInReading && (name === "v" || this.#cell.t === "inlineStr");
      this.#value ??= "";
    } else if (name === "is" && this.#cell.t === "inlineStr") this.#value = "";
    else if (name === "row") this.#openRow(attributes());
    else if (name === "f") this.#hasFormula = true;
    else if (name === "rPh") this.#isInReading = true;
  }

  text(text: string): void {
    if (this.#isInValue && (this.#value += text).length > MAX_RECORD_BYTES) {
      throw damaged(`the text of ${this.#cell.r} has no end`);
    }
  }

  close(name: string): void {
    this.#isInValue = false;
    if (name === "c") this.#closeCell();
    else if (name === "row") this.#closeRow();
    else if (name === "rPh") this.#isInReading = false;
  }

  #openRow({ r, hidden }: Attributes): void {
    const line = r ? Number(r) : this.#line + 1;
    if (!(Number.isInteger(line) && line > this.#line && line <= MAX_ROWS)) {
      throw damaged(`row ${r ?? line} follows row ${this.#line}`);
    }
    [this.#line, this.#column] = [line, -1];
    if (hidden === "1" || hidden === "true") this.#hidden.add(line);
    // A sheet leaves its blank rows out.
    while (this.#lastLine < line - 1) this.#endRow();
  }

  #closeRow(): void {
    const cells = this.#cells;
    // A row with nothing of its own is only there to make a merged cell taller.
    if (cells.count > cells.offsets[cells.rows]) this.#spans.fill(cells, this.#line);
    for (const { column, lastLine } of this.merges.get(this.#line) ?? []) {
      this.#spans.add(cells, column, lastLine);
    }
    this.#endRow();
  }

  #endRow(): void {
    this.#cells.endRow(++this.#lastLine);
    if (!this.#cells.isFull) return;
    const full = this.#cells.packed();
    this.#memory.resize(this.#heldBytes += full.byteLength);
    this.#memory.spend(full.byteLength / 4);
    this.#full.push(full);
    this.#cells.clear();
  }

  #closeCell(): void {
    const [{ t: type = "n", s = "0", r }, value, column] = [this.#cell, this.#value, this.#column];
    if (column < 0 || column >= MAX_COLUMNS) throw damaged(`there is no cell ${r}`);
    const isText = type === "str" || type === "inlineStr";
    if (value === undefined || (value === "" && !isText)) {
      if (!this.#hasFormula) return;
      if (!this.#uncomputed.has(column)) this.#uncomputed.set(column, new Tally());
      return this.#uncomputed.get(column)!.add(this.#line);
    }
    const { styles, strings } = this.workbook;
    const [cells, style] = [this.#cells, styles[+s] ?? {}];
    const start = cells.buffer.length;
    if (type === "n") this.#putNumber(value, style);
    else if (type === "s") {
      const index = Number(value);
      if (!(index >>> 0 === index && index < strings.count)) {
        throw damaged(`the text of ${r} is missing`);
      }
      cells.buffer.copy(strings.buffer.bytes, strings.offsets[index], strings.offsets[index + 1]);
      this.#putText(start, style);
    } else if (type === "b") {
      cells.putText(column, Mark.Boolean, `${value === "1" || value === "true"}`);
    } else if (type === "e") cells.putText(column, Mark.Error, value);
    else {
      cells.buffer.write(unescapeCell(value));
      this.#putText(start, style);
    }
  }

  /** Takes the text from `start` to the end of the buffer. */
  #putText(start: number, { isText }: Style): void {
    const { buffer } = this.#cells;
    const isExact = this.raw || this.workbook.isOwn;
    if (!isExact) {
      const length = buffer.length - start;
      while (start < buffer.length && buffer.bytes[start] === SPACE) start++;
      while (start < buffer.length && buffer.bytes[buffer.length - 1] === SPACE) buffer.length--;
      // A formula gives "" to look blank.
      if (start === buffer.length) return;
      this.#hasTrimmed ||= buffer.length - start < length;
    }
    this.#cells.checkRowSize();
    this.#cells.put(this.#column, isText ? Mark.String : Mark.Plain, start);
  }

  #putNumber(value: string, { date, digits }: Style): void {
    const [cells, column, { is1904, isOwn }] = [this.#cells, this.#column, this.workbook];
    const number = Number(value);
    if (Number.isNaN(number)) {
      if (/^-?inf/i.test(value)) return cells.putText(column, Mark.Plain, value);
      if (/^nan$/i.test(value)) return;
      throw damaged(`${quoted(value)} in ${this.#cell.r} is not a number`);
    }
    const moment = date && formatSerial(number, date, is1904);
    if (moment) {
      return cells.putText(column, ISO_START.test(moment) ? Mark.Moment : Mark.String, moment);
    }
    // Excel writes 0.1 as 0.10000000000000001. We write numbers as they were spelled.
    const text = (isOwn ? SPELLED : WHOLE).test(value) ? value : String(number);
    const isCode = digits !== undefined && text.length < digits && /^\d+$/.test(text) && !this.raw;
    if (isCode) cells.putText(column, Mark.String, text.padStart(digits, "0"));
    else cells.putText(column, Mark.Number, text);
  }
}

/** A duration of a day or more is no time of day. */
const ISO_START = /^(?:\d{4}-|[01]\d:|2[0-3]:)/;
const WHOLE = /^-?[1-9]\d*$/;
const SPELLED = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d{1,3})?$/;
