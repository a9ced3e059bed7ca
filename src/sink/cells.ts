// A spreadsheet runs a CSV cell that starts with =, +, - or @. A quote in front keeps it text.
import { Buffer } from "node:buffer";
import { concat } from "../core/bytes.ts";
import { sniffExtension } from "../core/media_types.ts";
import { extname } from "../core/paths.ts";
import { delimiterOf, detectDialect, HEAD_LENGTH } from "../formats/csv/dialect.ts";

/** The usual delimiter by extension. Excel also opens delimited text that is named `.xls`. */
const DELIMITERS: Record<string, string> = {
  ".csv": ",",
  ".tsv": "\t",
  ".tab": "\t",
  ".xls": "\t",
};

/** Spreadsheets skip white space before the sign. Signs alone, as in `-` or `---`, do nothing. */
const FORMULA = /^[ \t\r\n]*[=+\-@][ \t\r\n=+\-@]*[^ \t\r\n=+\-@]/;
/** With separators, an exponent, a currency or a short unit. What is not ASCII may be any of them. */
const NUMBER =
  /^[+-] ?[$\x80-\uffff]{0,3}[.,]?\d[\d.,:' \x80-\uffff]*(?:e[+-]?\d+)? ?(?:[%$]|[a-z]{1,3})?$/i;
const NOT_FINITE = /^[+-](?:inf|infinity|nan)$/i;
const PHONE = /^\+(?:[ ./()\-\x80-\uffff]*\d){7,}(?: ?(?:x|ext\.?) ?\d+)?$/i;
const MAX_NUMBER_LENGTH = 400;

/** A sign after a delimiter that is not the file's own. */
const SPLIT_OFF = /[,;\t|]"*(?=[=+\-@])/g;

function isFormula(cell: string): boolean {
  if (!FORMULA.test(cell)) return false;
  const text = cell.trim();
  return text.length > MAX_NUMBER_LENGTH ||
    !(NUMBER.test(text) || NOT_FINITE.test(text) || PHONE.test(text));
}

function findDelimiter(text: string, usual: string): string {
  const sample = text.slice(0, HEAD_LENGTH);
  const firstRow = /^[^\r\n]*/.exec(sample.replace(/"[^"]*"/g, ""))![0];
  const detected = () => delimiterOf(detectDialect(sample, usual, {}).dialect);
  return /^sep=([,;\t|])$/.exec(firstRow)?.[1] ??
    (usual === "\t" && firstRow.includes("\t") ? usual : detected()) ??
    [usual, "\t", ";", ",", "|"].find((delimiter) => firstRow.includes(delimiter)) ?? usual;
}

/** The quote that closes the one at `open`, or -1. */
function closingQuote(text: string, open: number): number {
  let close = text.indexOf('"', open + 1);
  while (close >= 0 && text[close + 1] === '"') close = text.indexOf('"', close + 2);
  return close;
}

/**
 * Finds where the value of each cell that would run begins. Unless the text `isLast`, it stops at a
 * cell that may go on after it.
 */
function findFormulas(text: string, delimiter: string, isLast: boolean) {
  const starts: number[] = [];
  const unquoted = new RegExp(`( *"+)?([^${delimiter}\\r\\n]*)`, "y");
  for (let at = 0; at < text.length; at++) {
    if (text[at] === '"') {
      const close = closingQuote(text, at);
      if (!isLast && (close < 0 || close + 1 === text.length)) return { starts, end: at };
      if (close >= 0 && `${delimiter}\r\n`.includes(text[close + 1] ?? "")) {
        if (isFormula(text.slice(at + 1, close))) starts.push(at + 1);
        at = close + 1;
        continue;
      }
    }
    unquoted.lastIndex = at;
    const [, quotes = "", cell] = unquoted.exec(text)!;
    if (!isLast && unquoted.lastIndex === text.length) return { starts, end: at };
    const start = at + quotes.length;
    at = unquoted.lastIndex;
    if (isFormula(quotes ? cell.replace(/" *$/, "") : cell)) starts.push(start);
    // In another country, a spreadsheet splits at another delimiter. Only calls matter there.
    const lastCall = Math.max(cell.lastIndexOf("("), cell.lastIndexOf("|"));
    if (lastCall < 0) continue;
    for (const { index, 0: { length } } of cell.slice(0, lastCall).matchAll(SPLIT_OFF)) {
      if (isFormula(cell.slice(index + length))) starts.push(start + index + length);
    }
  }
  return { starts, end: text.length };
}

/** How a file's bytes are read as text. */
interface Layout {
  /** The length of the byte order mark. */
  skip: number;
  quote: number[];
  decode(bytes: Buffer): string;
}

/** How a byte order mark says to read a file. Without one, every byte stands for itself. */
function layoutOf(start: Buffer): Layout {
  const mark = start.toString("hex", 0, 3);
  const units = (bytes: Buffer) => bytes.subarray(0, bytes.length & ~1);
  if (mark.startsWith("fffe")) {
    return { skip: 2, quote: [0x27, 0], decode: (bytes) => units(bytes).toString("utf16le") };
  }
  if (mark.startsWith("feff")) {
    const decode = (bytes: Buffer) => Buffer.from(units(bytes)).swap16().toString("utf16le");
    return { skip: 2, quote: [0, 0x27], decode };
  }
  const skip = mark === "efbbbf" ? 3 : 0;
  return { skip, quote: [0x27], decode: (bytes) => bytes.toString("latin1") };
}

/** A file that comes in parts may have no longer cell. */
const MAX_CELL_BYTES = 8 << 20;

/** Puts `'` before each cell of a CSV or TSV file that would run. All other bytes stay. */
export class FormulaGuard {
  /** How many it has put. */
  count = 0;
  /** Undefined for a file that is no such table. */
  #usual: string | undefined;
  #layout?: Layout;
  #delimiter?: string;
  /** The start of a cell whose end has not come. */
  #rest: Uint8Array = new Uint8Array();

  constructor(private readonly path: string) {
    this.#usual = DELIMITERS[extname(path).toLowerCase()];
  }

  /** Takes the next part, and gives what is ready. The first must show the file's dialect. */
  write(part: Uint8Array, isLast: boolean): Uint8Array {
    const bytes = this.#rest.length > 0 ? concat([this.#rest, part]) : part;
    const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    const isFirst = !this.#layout;
    const layout = this.#layout ??= layoutOf(buffer);
    const isWorkbook = isFirst &&
      (buffer.toString("hex", 0, 4) === "d0cf11e0" || sniffExtension(bytes));
    if (isWorkbook) this.#usual = undefined;
    if (!this.#usual) return bytes;
    const [skip, { quote }] = [isFirst ? layout.skip : 0, layout];
    const text = layout.decode(buffer.subarray(skip));
    const found = findFormulas(text, this.#delimiter ??= findDelimiter(text, this.#usual), isLast);
    // In UTF-16 without a mark, a NUL follows the sign, and one more byte would garble the file.
    const starts = found.starts.filter((start) => text[start + 1] !== "\0");
    const end = isLast ? bytes.length : skip + found.end * quote.length;
    this.#rest = bytes.slice(end);
    if (this.#rest.length > MAX_CELL_BYTES) {
      throw new Error(
        `Not sent: ${this.path} has an unclosed quote, or a cell of over ${MAX_CELL_BYTES} bytes, ` +
          "so it cannot be checked for formulas. Mend it, or give it the extension .txt.",
      );
    }
    this.count += starts.length;
    if (starts.length === 0) return isLast ? bytes : bytes.subarray(0, end);

    const safe = new Uint8Array(end + starts.length * quote.length);
    let copied = 0;
    for (const [index, start] of starts.entries()) {
      const offset = skip + start * quote.length;
      safe.set(bytes.subarray(copied, offset), copied + index * quote.length);
      safe.set(quote, offset + index * quote.length);
      copied = offset;
    }
    safe.set(bytes.subarray(copied, end), copied + starts.length * quote.length);
    return safe;
  }
}
