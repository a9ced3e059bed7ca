// Finds out from its first lines how a text is delimited, and whether it is a table at all.
import { namesColumns, rowsBelow } from "../grid/header.ts";
import { columnForms, isRuler, type Row, rowAt } from "../grid/row.ts";
import { TextWindow } from "../io/text.ts";
import type { ReadOptions } from "../table/types.ts";
import { quoted } from "../table/wording.ts";
import { parseLocal } from "../values/local.ts";
import { type Dialect, Splitter } from "./split.ts";

/** The comma is last, because it also occurs in numbers and prose. */
export const DELIMITERS = ["\t", ";", "|", ","];
/** No text that is read as a table has this in it. */
const NO_DELIMITER = "\x1f";
/** How much of a text shows its format. */
export const HEAD_LENGTH = 1 << 16;
const SAMPLE_ROWS = 100;
/** How many rows are looked at closely, and how many of their cells. */
const [CLOSE_ROWS, CLOSE_CELLS] = [12, 2000];

/** The first lines of a text, split in one way. */
interface Trial {
  dialect: Dialect;
  /** The usual number of fields in a row, and the share of rows that have it. */
  width: number;
  coverage: number;
  /** How many rows stand above the first of that width, and that share among the rest. */
  titles: number;
  regularity: number;
  strays: number;
  /** The first rows of the usual width. */
  rows: Row[];
}

function tryDialect(head: string, dialect: Dialect): Trial {
  const window = new TextWindow();
  window.buffer.write(head);
  window.isLast = true;
  const splitter = new Splitter(window, dialect);
  splitter.split();
  const { cells } = splitter;
  const widthOf = (row: number) => cells.offsets[row + 1] - cells.offsets[row];
  const isFilled = (row: number) =>
    cells.nextFilled(cells.offsets[row], cells.offsets[row + 1]) < cells.offsets[row + 1];
  const sample = Array.from({ length: cells.rows }, (_, row) => row).filter(isFilled)
    .slice(0, SAMPLE_ROWS).filter((row) => !isRuler(cells.text(cells.offsets[row])));
  const [usual = sample] = [...Map.groupBy(sample.filter((r) => widthOf(r) > 1), widthOf).values()]
    .sort((a, b) => b.length - a.length || a[0] - b[0]);
  const width = usual.length > 0 ? widthOf(usual[0]) : 1;
  const titles = Math.max(0, sample.indexOf(usual[0]));
  const close = usual.slice(0, Math.min(CLOSE_ROWS, Math.ceil(CLOSE_CELLS / width) + 1));
  return {
    dialect,
    width,
    coverage: usual.length / sample.length,
    titles,
    regularity: sample.slice(titles).filter((r) => widthOf(r) > 1).length /
      (sample.length - titles),
    strays: splitter.strays.count,
    rows: close.map((row) => rowAt(cells, row, row > 0 && !isFilled(row - 1))),
  };
}

function tryDelimiter(head: string, delimiter: string): Trial {
  const plain = tryDialect(head, { delimiter });
  if (plain.strays === 0 || !head.includes('\\"')) return plain;
  const escaped = tryDialect(head, { delimiter, usesBackslash: true });
  return escaped.strays < plain.strays ? escaped : plain;
}

const typedColumns = ({ rows }: Trial) => columnForms(rows).filter(Boolean).length;
const hasCertainHeader = ({ rows }: Trial) =>
  rows.slice(0, 3).some((row, index) => namesColumns(row, rowsBelow(rows, index)));

/** Sentences, logs and code can have one comma or semicolon on every line, too. */
function isPlausible(trial: Trial): boolean {
  const { rows, width, coverage, dialect: { delimiter } } = trial;
  if (rows.length < 2) return false;
  const { texts } = rows[0];
  if (hasCertainHeader(trial)) return width > 1 || rows.length > 2;
  if (width === 1) return false;
  if (delimiter === "\t" && texts[0] !== "") return true;
  const splitsMilliseconds = /\d\d:\d\d,\d{3}[^,\d]/.test(texts.join(delimiter));
  if (coverage < 0.6 || splitsMilliseconds) return false;
  const isName = (text: string) => text.split(" ", 5).length < 5 && !/^[-*] |[.!?:=({]$/.test(text);
  return typedColumns(trial) > 0 || (texts.every(isName) && (width > 2 || texts.every(Boolean)));
}

export interface Detection {
  dialect: Dialect;
  /** Whether the text reads as a table, rather than as prose, code or a log. */
  isPlausible: boolean;
  /** Whether it is that, and has the same two or more fields in most lines. */
  isRegular: boolean;
  doubt?: string;
}

/** `head` is the start of the text, up to the end of a line. `usual` is what its name suggests. */
export function detectDialect(head: string, usual: string, options: ReadOptions): Detection {
  const declared = options.delimiter ?? /^"?sep=([\t -~])"?\1*[\r\n]/.exec(head)?.[1];
  const { trial, doubt } = declared
    ? { trial: tryDelimiter(head, declared), doubt: undefined }
    : chooseTrial(head, usual, options);
  const { dialect, rows: [header] } = trial;
  const isTable = isPlausible(trial);
  // A writer that quotes a plain name quotes everything.
  const plainName = header?.texts.find((text) => /^[\p{L}\d_ ]+$/u.test(text));
  const quotesAll = plainName !== undefined &&
    head.split(/\r\n?|\n/, header.line).at(-1)!.includes(`"${plainName}"`);
  return {
    dialect: { ...dialect, quotesAll, keepsSpaces: options.raw },
    isPlausible: isTable,
    isRegular: isTable && trial.width > 1 && trial.coverage >= 0.75,
    doubt,
  };
}

function chooseTrial(
  head: string,
  usual: string,
  options: ReadOptions,
): { trial: Trial; doubt?: string } {
  const [best] = DELIMITERS.filter((delimiter) => head.includes(delimiter))
    .map((delimiter) => tryDelimiter(head, delimiter))
    .filter(({ width, titles, regularity }) => width > 1 && (titles === 0 || regularity > 0.6))
    .sort((a, b) =>
      b.coverage - a.coverage || a.strays - b.strays ||
      Number(hasCertainHeader(b)) - Number(hasCertainHeader(a)) ||
      typedColumns(b) - typedColumns(a) ||
      Number(b.dialect.delimiter === usual) - Number(a.dialect.delimiter === usual)
    );
  const single = () => ({ trial: tryDelimiter(head, NO_DELIMITER) });
  if (!best) return single();
  const { rows, titles, dialect: { delimiter }, width } = best;
  if (titles === 0 || hasCertainHeader(best) || rows[0].isApart) return { trial: best };

  // The first line has no delimiter: it is a title, or it names the only column.
  const isOneValue = ({ texts }: Row) => parseLocal(texts.join(delimiter)) !== undefined;
  const isMostlyUnsplit = best.coverage < 0.5 && rows.length < 3;
  if (rows.every(isOneValue) || isMostlyUnsplit || options.raw) return single();
  if (options.header) return options.header < rows[0].line ? single() : { trial: best };
  if (width > 2 || /^(?:#|\/\/|```)/.test(head)) return { trial: best };
  const doubt =
    `line 1 may name one column whose cells hold ${quoted(delimiter)}, or be a title. ` +
    `Pass --header 1 or --header ${rows[0].line}`;
  return { trial: best, doubt };
}

/** The delimiter to report for a dialect, which is none for a single column. */
export const delimiterOf = ({ delimiter }: Dialect): string | undefined =>
  delimiter === NO_DELIMITER ? undefined : delimiter;
