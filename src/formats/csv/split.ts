// Splits delimited text into cells, in place and on bytes. papaparse makes a string of each cell,
// and so takes over ten times as long.
import { Cells, Mark } from "../grid/cells.ts";
import type { TextWindow } from "../io/text.ts";
import { Tally } from "../table/wording.ts";

const [LF, CR, SPACE, QUOTE, EQUALS, BACKSLASH] = [0x0a, 0x0d, 0x20, 0x22, 0x3d, 0x5c];

/** What {@linkcode Splitter} finds for a quote, when it finds no closing one. */
const [NEEDS_MORE, STRAY] = [-1, -2];

export interface Dialect {
  /** One ASCII character. */
  delimiter: string;
  /** Whether a backslash escapes a quote, as well as another quote does. */
  usesBackslash?: boolean;
  /** Whether every field is in quotes, so that `""` says no more than an empty field. */
  quotesAll?: boolean;
  keepsSpaces?: boolean;
}

/** Exports write ="00501", so that Excel keeps the zeros. */
function isGuarded(bytes: Uint8Array, start: number, end: number): boolean {
  return bytes[start] === EQUALS && bytes[start + 1] === QUOTE &&
    bytes.subarray(0, end).indexOf(QUOTE, start + 2) === end - 1;
}

/** Reads RFC 4180 with any line end. A quote that does not enclose its field is a character. */
export class Splitter {
  readonly cells: Cells;
  /** The line on which the next row starts. */
  line = 1;
  hasQuotes = false;
  needsQuotes = false;
  hasTrimmed = false;
  hasGuards = false;
  /** The rows with a field that starts with a quote and does not end with one. */
  readonly strays = new Tally();
  /** The line of a quote that no other follows. */
  unclosed?: number;

  readonly #delimiter: number;
  /** Of the row being read: its line breaks in quotes, and its cells that hold escapes. */
  #breaks = 0;
  #escaped: number[] = [];

  constructor(private readonly window: TextWindow, private readonly dialect: Dialect) {
    this.cells = new Cells(this.window.buffer);
    this.#delimiter = dialect.delimiter.charCodeAt(0);
  }

  /** Replaces the cells with those of the whole rows in the window. */
  split(): void {
    const { window, cells } = this;
    const end = window.buffer.length;
    // A line end after the text spares the inner loop a test.
    window.buffer.ensure(1);
    window.buffer.bytes[end] = LF;
    cells.forget();
    let at = 0;
    for (let next; (at = this.#plainRows(at, end)) < end; at = next) {
      if ((next = this.#row(at, end)) === NEEDS_MORE) break;
      for (const cell of this.#escaped) this.#unescape(cell);
      cells.endRow(this.line);
      this.line += 1 + this.#breaks;
    }
    cells.count = cells.offsets[cells.rows];
    window.used = Math.min(at, end);
  }

  /** Reads rows that need no care, as most do, and tells where the first other row begins. */
  #plainRows(rowStart: number, end: number): number {
    const { cells } = this;
    const { marks, starts, ends, buffer: { bytes } } = cells;
    const delimiter = this.#delimiter;
    let cell = cells.count;
    for (let start = rowStart, at = start; start < end && cell < marks.length; start = ++at) {
      let byte = bytes[at];
      if (byte === QUOTE || byte === SPACE || byte === EQUALS) break;
      while (byte > CR && byte !== delimiter) byte = bytes[++at];
      if (at > start && bytes[at - 1] === SPACE) break;
      marks[cell] = at > start ? Mark.Plain : Mark.Empty;
      starts[cell] = start;
      ends[cell++] = at;
      if (byte === delimiter) continue;
      if (byte === CR) byte = bytes[++at];
      if (byte !== LF || at >= end) break;
      cells.count = cell;
      cells.endRow(this.line++);
      rowStart = at + 1;
    }
    return rowStart;
  }

  /** Reads the cells of one row, and tells where the next begins. */
  #row(at: number, end: number): number {
    const { cells, window: { isLast, buffer: { bytes } } } = this;
    const delimiter = this.#delimiter;
    const trims = !this.dialect.keepsSpaces && delimiter !== SPACE;
    let [hasStray, hasTrimmed] = [false, false];
    this.#breaks = 0;
    if (this.#escaped.length > 0) this.#escaped = [];
    for (;; at++) {
      const cell = cells.count++;
      if (cell === cells.marks.length) cells.ensure(cell + 1);
      let start = at;
      if (delimiter !== SPACE) { while (bytes[at] === SPACE) at++; }
      let byte = bytes[at];
      let stop = byte === QUOTE ? this.#closingQuote(at, end, cell) : STRAY;
      if (stop === NEEDS_MORE) return NEEDS_MORE;
      if (stop !== STRAY) {
        start = at + 1;
        for (at = stop + 1; (byte = bytes[at]) === SPACE && byte !== delimiter;) at++;
        cells.marks[cell] = stop === start && this.dialect.quotesAll ? Mark.Empty : Mark.Plain;
      } else {
        hasStray ||= byte === QUOTE;
        const from = at;
        while (byte !== delimiter && (byte > CR || (byte !== LF && byte !== CR))) {
          byte = bytes[++at];
        }
        stop = at;
        if (trims && (from > start || (stop > from && bytes[stop - 1] === SPACE))) {
          for (start = from; stop > start && bytes[stop - 1] === SPACE;) stop--;
          hasTrimmed ||= stop > start;
        }
        if (trims && isGuarded(bytes, start, stop)) {
          [start, stop] = [start + 2, stop - 1];
          this.hasGuards = true;
        }
        cells.marks[cell] = stop === start ? Mark.Empty : Mark.Plain;
      }
      cells.starts[cell] = start;
      cells.ends[cell] = stop;
      if (byte === delimiter) continue;
      // Python on Windows ends lines with CR CR LF, unless it is told not to.
      if (!isLast && at + (byte === CR ? 2 : 0) >= end) return NEEDS_MORE;
      if (byte === CR && at + 2 < end && bytes[at + 1] === CR && bytes[at + 2] === LF) at++;
      this.hasTrimmed ||= hasTrimmed;
      if (hasStray) this.strays.add(this.line);
      return byte === CR && bytes[at + 1] === LF ? at + 2 : at + 1;
    }
  }

  #closingQuote(open: number, end: number, cell: number): number {
    const { isLast, buffer: { bytes } } = this.window;
    const delimiter = this.#delimiter;
    const escape = this.dialect.usesBackslash ? BACKSLASH : QUOTE;
    let breaks = 0;
    let hasEscapes = false;
    let hasDelimiter = false;
    for (let at = open + 1; at < end; at++) {
      const byte = bytes[at];
      if (byte === QUOTE || byte === escape) {
        if (bytes[at + 1] === QUOTE || (byte === BACKSLASH && bytes[at + 1] === BACKSLASH)) {
          hasEscapes = true;
          at++;
        } else if (byte === QUOTE) {
          let after = at + 1;
          while (bytes[after] === SPACE && delimiter !== SPACE) after++;
          if (after >= end && !isLast) return NEEDS_MORE;
          const next = bytes[after];
          if (next !== delimiter && next !== LF && next !== CR) return STRAY;
          this.#breaks += breaks;
          this.hasQuotes = true;
          this.needsQuotes ||= breaks > 0 || hasEscapes || hasDelimiter;
          if (hasEscapes) this.#escaped.push(cell);
          return at;
        }
      } else if (byte === delimiter) hasDelimiter = true;
      else if (byte === LF || (byte === CR && bytes[at + 1] !== LF)) breaks++;
    }
    if (!isLast) return NEEDS_MORE;
    this.unclosed ??= this.line;
    return STRAY;
  }

  /** This changes the text, so it waits until the row will not be read again. */
  #unescape(cell: number): void {
    const { starts, ends, buffer: { bytes } } = this.cells;
    const escape = this.dialect.usesBackslash ? BACKSLASH : QUOTE;
    let to = starts[cell];
    for (let at = to; at < ends[cell]; at++) {
      const [byte, next] = [bytes[at], bytes[at + 1]];
      if (byte === QUOTE || (byte === escape && (next === QUOTE || next === escape))) at++;
      bytes[to++] = bytes[at];
    }
    ends[cell] = to;
  }
}
