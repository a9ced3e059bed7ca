// Splits delimited text into rows, and finds out how it is delimited.

export interface Row {
  /** Trimmed, and at most {@linkcode MAX_CELLS} of them. */
  cells: string[];
  /** The number of cells. */
  width: number;
  /** The line that the row starts on, from 1. */
  line: number;
  /** Whether a quoted cell holds the delimiter, a quote or a line break. */
  needsParser: boolean;
  isQuoted: boolean;
  /** Whether a quote opens and never closes. */
  isUnclosed: boolean;
}

const MAX_CELLS = 500;
const LINE_BREAKS = /\r\n|\r|\n/g;

/** The position of the quote that closes the cell opening at `open`, or -1. */
function closingQuote(text: string, open: number, delimiter: string): number {
  let at = text.indexOf('"', open + 1);
  while (at >= 0 && text[at + 1] === '"') at = text.indexOf('"', at + 2);
  if (at < 0 || `${delimiter}\r\n`.includes(text[at + 1] ?? "")) return at;
  // A stray quote would swallow every row down to the next one, which stands inside a cell.
  return /[\r\n]/.test(text.slice(open, at)) ? -1 : at;
}

/** Reads RFC 4180 with any line ending. A quote in the middle of a cell is an ordinary character. */
export function* readRows(text: string, delimiter: string): Generator<Row> {
  const unquoted = new RegExp(`[^${delimiter}\\r\\n]*`, "y");
  for (let at = 0, line = 1; at < text.length; line++) {
    const flags = { needsParser: false, isQuoted: false, isUnclosed: false };
    const row: Row = { cells: [], width: 0, line, ...flags };
    do {
      let cell = "";
      while (text[at] === " ") at++;
      const close = text[at] === '"' ? closingQuote(text, at, delimiter) : undefined;
      if (close === -1) row.isUnclosed = true;
      else if (close !== undefined) {
        cell = text.slice(at + 1, close).replaceAll('""', '"');
        const breaks = cell.match(LINE_BREAKS)?.length ?? 0;
        line += breaks;
        row.isQuoted = true;
        row.needsParser ||= breaks > 0 || cell.includes(delimiter) || cell.includes('"');
        at = close + 1;
      }
      unquoted.lastIndex = at;
      unquoted.test(text);
      if (row.width++ < MAX_CELLS) {
        row.cells.push((cell + text.slice(at, unquoted.lastIndex)).trim());
      }
      at = unquoted.lastIndex;
    } while (text[at++] === delimiter);
    if (text[at - 1] === "\r" && text[at] === "\n") at++;
    yield row;
  }
}

export function isBlank({ cells }: Row): boolean {
  return cells.every((cell) => cell === "");
}

export interface Dialect {
  delimiter: string;
  /** The usual number of cells in a row. */
  width: number;
  /** The first rows that are not blank. */
  sample: Row[];
  /** The share of rows that have the usual width, from the first such row on. */
  regularity: number;
}

const SAMPLE_ROWS = 200;
/** The comma is last, because it also occurs in numbers and prose. */
const DELIMITERS = ["\t", ";", "|", ","];

/** The first rows that are not blank. */
export function sampleRows(text: string, delimiter: string): Row[] {
  const sample: Row[] = [];
  for (const row of readRows(text, delimiter)) {
    if (!isBlank(row) && sample.push(row) === SAMPLE_ROWS) break;
  }
  return sample;
}

function tryDelimiter(text: string, delimiter: string): Dialect | undefined {
  const sample = sampleRows(text, delimiter);
  const widths = Map.groupBy(sample.filter(({ width }) => width > 1), ({ width }) => width);
  const [usual] = [...widths.values()]
    .sort((a, b) => b.length - a.length || b[0].width - a[0].width);
  if (!usual || usual.length < 2) return undefined;
  const start = sample.indexOf(usual[0]);
  if (start > Math.min(20, 3 * usual.length)) return undefined;
  return {
    delimiter,
    width: usual[0].width,
    sample,
    regularity: usual.length / (sample.length - start),
  };
}

/** The delimiters under which the text is a regular table, the likeliest first. */
export function findDialects(text: string): Dialect[] {
  const covered = ({ sample, width }: Dialect) =>
    sample.filter((row) => row.width === width).length / sample.length;
  return DELIMITERS.filter((delimiter) => text.includes(delimiter))
    .flatMap((delimiter) => tryDelimiter(text, delimiter) ?? [])
    .filter(({ regularity }) => regularity >= 0.6)
    .sort((a, b) => covered(b) - covered(a));
}
