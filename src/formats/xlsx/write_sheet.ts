// A table as a worksheet: real numbers and dates where Excel keeps them exactly, and else text.
import { FormatError } from "../io/errors.ts";
import { charge, type Meter } from "../io/meter.ts";
import { textRows } from "../table/text_rows.ts";
import { MAX_COLUMNS, type Rows } from "../table/types.ts";
import { hasBytes, isNumber, Kind, type Vector } from "../table/vector.ts";
import { quoted } from "../table/wording.ts";
import { parseIso } from "../values/dates.ts";
import { digitsOf, EXACT_DIGITS, fitsDouble } from "../values/numbers.ts";
import { lettersOf } from "./references.ts";
import { codeOf, FIRST_TRUE_SERIAL, serialOf } from "./serials.ts";
import { escapeCell } from "./strings.ts";
import { MAX_ROWS } from "./workbook.ts";
import { SPREADSHEET, STYLE, type Styles, XML } from "./write_styles.ts";

const MAX_CELL_LENGTH = 32_767;
const WIDTH = { least: 8, most: 60, padding: 2, filterButton: 3 };
/** Excel shows no more places than this. */
const MAX_PLACES = 30;
/** With more digits than this, the General format turns to powers of ten, or rounds. */
const GENERAL_DIGITS = 11;
/** `hh:mm:ss.000`. Excel keeps no finer time. */
const MAX_CLOCK = 12;

export interface Extent {
  rowCount: number;
  widths: number[];
}

const pastLimit = (what: string) =>
  new FormatError(`${what}, which is Excel's limit. Write CSV or Parquet instead`);

/** Reads a table once, to fit its columns and to refuse it before anything is written. */
export async function measure(rows: Rows, meter: Meter): Promise<Extent> {
  const { columns } = rows;
  if (columns.length > MAX_COLUMNS) throw pastLimit(`there are over ${MAX_COLUMNS} columns`);
  const tooLong = (column: number, line: number) =>
    pastLimit(
      `row ${line} of ${quoted(columns[column].name)} has over ${MAX_CELL_LENGTH} characters`,
    );
  const widths = columns.map(({ name }, column) => {
    if (name.length > MAX_CELL_LENGTH) throw tooLong(column, 1);
    return name.length + WIDTH.filterButton;
  });
  let rowCount = 0;
  for await (const { length, vectors } of rows.scan()) {
    if (rowCount + length >= MAX_ROWS) throw pastLimit(`there are over ${MAX_ROWS - 1} rows`);
    vectors.forEach((vector, column) => {
      for (let row = 0; row < length; row++) {
        // Counting bytes gives Chinese and Japanese their double width.
        const size = hasBytes(vector.kinds[row])
          ? vector.ends[row] - vector.starts[row]
          : vector.text(row).length;
        if (size > MAX_CELL_LENGTH && vector.text(row).length > MAX_CELL_LENGTH) {
          throw tooLong(column, rowCount + row + 2);
        }
        if (size > widths[column]) widths[column] = size;
      }
    });
    rowCount += length;
    await charge(meter, 10 * length * vectors.length);
  }
  const fit = (width: number) => Math.min(WIDTH.most, Math.max(WIDTH.least, width + WIDTH.padding));
  return { rowCount, widths: widths.map(fit) };
}

/** What follows a cell's reference. An inline string is never a formula, whatever it starts with. */
function textCell(text: string, style: number): string {
  const space = /^\s|\s$|\n/.test(text) ? ' xml:space="preserve"' : "";
  return ` s="${style}" t="inlineStr"><is><t${space}>${escapeCell(text)}</t></is></c>`;
}

const numberCell = (value: string | number, style: number) =>
  `${style ? ` s="${style}"` : ""}><v>${value}</v></c>`;

function cellOfNumber(kind: number, text: string, styles: Styles): string {
  if (kind === Kind.Float) {
    return text.endsWith("Infinity") ? textCell(text, STYLE.valueAsText) : numberCell(text, 0);
  }
  const point = text.indexOf(".");
  const isScientific = kind === Kind.Decimal && /e/i.test(text);
  if (text.length > EXACT_DIGITS || isScientific) {
    // Excel shows a longer whole number with zeros for its last digits.
    const isLong = !isScientific &&
      (point < 0 ? text.length : point) - +(text[0] === "-") > EXACT_DIGITS;
    if (isLong || !fitsDouble(text)) return textCell(text, STYLE.valueAsText);
    if (isScientific || digitsOf(text).digits.length > EXACT_DIGITS) return numberCell(text, 0);
  }
  if (point < 0) return numberCell(text, text.length > GENERAL_DIGITS ? styles.of("0") : 0);
  return numberCell(
    text,
    styles.of(`0.${"0".repeat(Math.min(MAX_PLACES, text.length - point - 1))}`),
  );
}

function cellOf(vector: Vector, row: number, styles: Styles): string {
  const kind = vector.kinds[row];
  if (kind === Kind.Boolean) return ` t="b"><v>${vector.numbers[row]}</v></c>`;
  const text = vector.text(row);
  if (isNumber(kind)) return cellOfNumber(kind, text, styles);
  if (kind === Kind.Text) return textCell(text, STYLE.text);
  if (kind === Kind.Json) return textCell(text, 0);
  const [moment, hasDate] = [parseIso(text), kind !== Kind.Time];
  const serial = serialOf(moment, hasDate);
  const isTooEarly = hasDate && serial < FIRST_TRUE_SERIAL;
  if (isTooEarly || text[0] === "+" || moment.clock > MAX_CLOCK) {
    return textCell(text, STYLE.valueAsText);
  }
  return numberCell(serial, styles.of(codeOf(hasDate, moment)));
}

/** The corner opposite A1. */
export const lastCell = (
  { widths, rowCount }: Extent,
): [string, number] => [lettersOf(Math.max(0, widths.length - 1)), rowCount + 1];

export function writeSheet(
  rows: Rows,
  { extent, styles, meter }: { extent: Extent; styles: Styles; meter: Meter },
): AsyncGenerator<string> {
  const letters = rows.columns.map((_, column) => lettersOf(column));
  const range = `A1:${lastCell(extent).join("")}`;
  const columns = extent.widths.map((width, i) =>
    `<col min="${i + 1}" max="${i + 1}" width="${width}" customWidth="1"/>`
  ).join("");
  const header = rows.columns.map(({ name }, i) =>
    `<c r="${letters[i]}1"${textCell(name, STYLE.header)}`
  );
  let line = "2";
  return textRows(rows, {
    start: `${XML}<worksheet xmlns="${SPREADSHEET}"><dimension ref="${range}"/><sheetViews>` +
      '<sheetView workbookViewId="0">' +
      '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>' +
      `</sheetView></sheetViews>${columns && `<cols>${columns}</cols>`}` +
      `<sheetData><row r="1">${header.join("")}</row>`,
    cell: (vector, row, column) =>
      vector.kinds[row] === Kind.Null
        ? ""
        : `<c r="${letters[column]}${line}"${cellOf(vector, row, styles)}`,
    row(cells, index) {
      line = String(index + 3);
      return `<row r="${index + 2}">${cells}</row>`;
    },
    end: () => `</sheetData><autoFilter ref="${range}"/></worksheet>`,
  }, meter);
}
