// A spreadsheet runs a CSV cell that starts with =, +, - or @. A quote in front keeps it text.
import { Buffer } from "node:buffer";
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

/** The end of the quoted cell at `open`, if it is a well-formed one. */
function endOfQuoted(text: string, open: number, delimiter: string): number | undefined {
  if (text[open] !== '"') return undefined;
  let close = text.indexOf('"', open + 1);
  while (close >= 0 && text[close + 1] === '"') close = text.indexOf('"', close + 2);
  return close >= 0 && `${delimiter}\r\n`.includes(text[close + 1] ?? "") ? close + 1 : undefined;
}

/** Where the value of each cell that would run begins. */
function* findFormulas(text: string, delimiter: string): Generator<number> {
  const unquoted = new RegExp(`( *"+)?([^${delimiter}\\r\\n]*)`, "y");
  for (let at = 0; at < text.length; at++) {
    const end = endOfQuoted(text, at, delimiter);
    if (end !== undefined) {
      if (isFormula(text.slice(at + 1, end - 1))) yield at + 1;
      at = end;
      continue;
    }
    unquoted.lastIndex = at;
    const [, quotes = "", cell] = unquoted.exec(text)!;
    const start = at + quotes.length;
    at = unquoted.lastIndex;
    if (isFormula(quotes ? cell.replace(/" *$/, "") : cell)) yield start;
    // In another country, a spreadsheet splits at another delimiter. Only calls matter there.
    const lastCall = Math.max(cell.lastIndexOf("("), cell.lastIndexOf("|"));
    if (lastCall < 0) continue;
    for (const { index, 0: { length } } of cell.slice(0, lastCall).matchAll(SPLIT_OFF)) {
      if (isFormula(cell.slice(index + length))) yield start + index + length;
    }
  }
}

/** How a byte order mark says to read a file. Without one, every byte stands for itself. */
function layoutOf(bytes: Buffer): { skip: number; text: string; quote: number[] } {
  const mark = bytes.toString("hex", 0, 3);
  if (!/^(?:fffe|feff)/.test(mark)) {
    const skip = mark === "efbbbf" ? 3 : 0;
    return { skip, text: bytes.toString("latin1", skip), quote: [0x27] };
  }
  const units = bytes.subarray(2, bytes.length & ~1);
  return mark.startsWith("fffe")
    ? { skip: 2, text: units.toString("utf16le"), quote: [0x27, 0] }
    : { skip: 2, text: Buffer.from(units).swap16().toString("utf16le"), quote: [0, 0x27] };
}

/** Puts `'` before each cell of a CSV or TSV file that would run. All other bytes stay. */
export function neutralizeFormulas(
  path: string,
  bytes: Uint8Array,
): { bytes: Uint8Array; count: number } {
  const usual = DELIMITERS[extname(path).toLowerCase()];
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const isWorkbook = buffer.toString("hex", 0, 4) === "d0cf11e0";
  if (!usual || isWorkbook || sniffExtension(bytes)) return { bytes, count: 0 };
  const { skip, text, quote } = layoutOf(buffer);
  // In UTF-16 without a mark, a NUL follows the sign, and one more byte would garble the file.
  const starts = [...findFormulas(text, findDelimiter(text, usual))]
    .filter((start) => text[start + 1] !== "\0");
  if (starts.length === 0) return { bytes, count: 0 };

  const safe = new Uint8Array(bytes.length + starts.length * quote.length);
  let copied = 0;
  for (const [index, start] of starts.entries()) {
    const offset = skip + start * quote.length;
    safe.set(bytes.subarray(copied, offset), copied + index * quote.length);
    safe.set(quote, offset + index * quote.length);
    copied = offset;
  }
  safe.set(bytes.subarray(copied), copied + starts.length * quote.length);
  return { bytes: safe, count: starts.length };
}
