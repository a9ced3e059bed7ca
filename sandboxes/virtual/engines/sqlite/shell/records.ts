const QUOTE = 0x22;
const CR = 0x0d;

/** How `.import` cuts a file into fields. Each setting is one byte. */
export interface Dialect {
  column: number;
  row: number;
  /** Whether a field may be in double quotes. */
  quotes: boolean;
  /** Makes the next byte ordinary in a field without quotes. */
  escape?: number;
  /** The same inside quotes. */
  quotedEscape?: number;
}

/** Reads delimited records, and forgives the faults that the real shell forgives. */
export class RecordReader {
  /** The line that the next record starts on. */
  line = 1;
  readonly #bytes: Uint8Array;
  readonly #dialect: Dialect;
  readonly #warn: (line: number, message: string) => void;
  #at = 0;

  constructor(bytes: Uint8Array, dialect: Dialect, warn: (line: number, message: string) => void) {
    this.#bytes = bytes;
    this.#dialect = dialect;
    this.#warn = warn;
    if (dialect.quotes && bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf) this.#at = 3;
  }

  /** The fields of the next record, or undefined at the end. */
  next(): Uint8Array[] | undefined {
    const bytes = this.#bytes;
    if (this.#at >= bytes.length) return undefined;
    const fields: Uint8Array[] = [];
    while (true) {
      const isQuoted = this.#dialect.quotes && bytes[this.#at] === QUOTE;
      fields.push(isQuoted ? this.#quoted() : this.#bare());
      const separator = bytes[this.#at++];
      if (separator === this.#dialect.row) this.line++;
      if (separator !== this.#dialect.column) return fields;
    }
  }

  #bare(): Uint8Array {
    const bytes = this.#bytes;
    const { column, row, quotes, escape = -1 } = this.#dialect;
    const start = this.#at;
    const dropped: number[] = [];
    let at = start;
    for (; at < bytes.length && bytes[at] !== column && bytes[at] !== row; at++) {
      if (bytes[at] === escape) dropped.push(at++);
    }
    this.#at = at;
    const endsInCr = quotes && bytes[at] === row && at > start && bytes[at - 1] === CR;
    return this.#without(dropped, start, endsInCr ? at - 1 : at);
  }

  #quoted(): Uint8Array {
    const bytes = this.#bytes;
    const { column, row, quotedEscape = -1 } = this.#dialect;
    const firstLine = this.line;
    const start = this.#at + 1;
    const dropped: number[] = [];
    for (let at = start; at < bytes.length; at++) {
      if (bytes[at] === row) this.line++;
      if (bytes[at] === quotedEscape || (bytes[at] === QUOTE && bytes[at + 1] === QUOTE)) {
        dropped.push(at++);
      } else if (bytes[at] === QUOTE) {
        const after = bytes[at + 1] === CR && bytes[at + 2] === row ? at + 2 : at + 1;
        if (after === bytes.length || bytes[after] === column || bytes[after] === row) {
          this.#at = after;
          return this.#without(dropped, start, at);
        }
        if (bytes[after] !== CR) this.#warn(this.line, 'unescaped " character');
      }
    }
    this.#warn(firstLine, 'unterminated "-quoted field');
    this.#at = bytes.length;
    return this.#without(dropped, start, bytes.length);
  }

  #without(dropped: number[], start: number, end: number): Uint8Array {
    const field = this.#bytes.subarray(start, end);
    if (dropped.length === 0) return field;
    let next = 0;
    return field.filter((_, i) => {
      const isDropped = start + i === dropped[next];
      if (isDropped) next++;
      return !isDropped;
    });
  }
}
