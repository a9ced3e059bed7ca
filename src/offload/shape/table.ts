// CSV and TSV, as exports and spreadsheets write them.
import { BIGINT_NOTE, counted, type Description, fitList, quoted } from "./fit.ts";
import { isWord } from "./table_column.ts";
import { columnsOf, filled, findLayouts, isText, type Start } from "./table_layout.ts";
import { type Dialect, isBlank, readRows, type Row } from "./table_rows.ts";

const TOTAL_LABEL = /^(?:(?:grand |sub)?totals?|sum|summe|gesamt|合計)(?![\p{L}\d])/iu;
/** Stricter, for the rows above the last: "Total Energies" is a company. */
const SUBTOTAL_LABEL = /^sub-?total|(?:^|\s)(?:total|summe|gesamt):?$|^[合小]計$/iu;

const labelOf = ({ cells }: Row) => cells.find(Boolean) ?? "";

/** Counts the rows of one irregular kind, and remembers where the first is. */
class Tally {
  count = 0;
  #line = 0;

  add({ line }: Row): void {
    if (this.count++ === 0) this.#line = line;
  }

  note(what: string): string[] {
    return this.count > 0
      ? [`${counted(this.count, "row")} ${what}, first at line ${this.#line}`]
      : [];
  }
}

/** Tells a row of units, or another table's header, by its words where the others have values. */
function headerTest({ sample }: Dialect, start: Start): (row: Row, isSetApart: boolean) => boolean {
  const typed = columnsOf(
    sample.filter(({ line }) => line > start.row.line),
    start.row.cells.length,
  )
    .flatMap(({ isTyped }, i) => isTyped ? [i] : []);
  // One word in one column is likelier a dirty cell, unless the row starts a block.
  return ({ cells }, isSetApart) =>
    typed.length >= (isSetApart ? 1 : 2) && typed.every((i) => isWord(cells[i] ?? ""));
}

function survey(text: string, dialect: Dialect, start: Start) {
  const { delimiter, width } = dialect;
  const isHeader = headerTest(dialect, start);
  const columns = columnsOf([], start.row.cells.length);
  const [blank, lone, ragged, repeated, unclosed, totals, remarks, headers] = Array.from(
    { length: 8 },
    () => new Tally(),
  );
  const hasHeader = start.header !== "none";
  let [rows, isQuoted, needsParser] = [0, false, false];
  let last: Row | undefined;
  for (const row of readRows(text, delimiter)) {
    if (row.line < start.row.line) continue;
    isQuoted ||= row.isQuoted;
    needsParser ||= row.needsParser;
    if (row.isUnclosed) unclosed.add(row);
    if (hasHeader && row.line === start.row.line) continue;
    if (isBlank(row)) blank.add(row);
    else if (row.width === 1 && width > 1) lone.add(row);
    else if (hasHeader && row.cells.every((cell, i) => cell === start.row.cells[i])) {
      repeated.add(row);
    } else {
      rows++;
      if (last && SUBTOTAL_LABEL.test(labelOf(last))) totals.add(last);
      // A spreadsheet pads a footnote or a section's title with delimiters.
      if (width > 2 && filled(row) === 1 && isText(row.cells[0])) remarks.add(row);
      if (isHeader(row, last !== undefined && row.line > last.line + 1)) headers.add(row);
      last = row;
      if (row.width !== width) ragged.add(row);
      // A row whose cells have shifted says nothing about the columns.
      const isAligned = row.width === width || row.width <= start.row.width;
      if (isAligned) columns.forEach((column, i) => column.add(row.cells[i] ?? ""));
    }
  }
  const label = last ? labelOf(last) : "";
  const notes = [
    ...blank.note("blank (not counted)"),
    ...lone.note("with no delimiter (not counted)"),
    ...repeated.note("repeating the header (not counted)"),
    ...ragged.note(`without ${width} fields`),
    ...remarks.note("with text in the first field only"),
    ...headers.note("with words for numbers (units, or another header?)"),
    ...totals.note("labelled as a total"),
    ...unclosed.note("with an unclosed quote"),
  ];
  if (start.row.width !== width) {
    notes.push(`The header has ${start.row.width} fields, rows ${width}`);
  }
  if (TOTAL_LABEL.test(label)) notes.push(`The last row, ${quoted(label)}, may be a total`);
  if (isQuoted && /[^\\]\\"[^\r\n",;\t|]/.test(text.slice(0, 1 << 16))) {
    notes.push("A backslash escapes quotes: set the parser's escapechar");
  }
  if (needsParser) {
    notes.push("Quoted fields hold delimiters, quotes or newlines: use a CSV parser");
  } else if (isQuoted) notes.push("Some fields are in quotes");
  return { columns, rows, notes };
}

function describeStart({ row, header }: Start): string {
  const place = {
    certain: `header on line ${row.line}`,
    assumed: `header assumed on line ${row.line}`,
    none: `probably no header (line ${row.line} looks like data)`,
  }[header];
  return row.line > 1 ? `${place}, skip ${counted(row.line - 1, "line")} above it` : place;
}

/** Describes delimited text. `needsHeader` takes only a table whose header is certain. */
export function describeTable(text: string, needsHeader: boolean): Description | undefined {
  const [best, rival] = findLayouts(text, needsHeader);
  if (!best) return undefined;
  const { dialect, start } = best;
  const isSingle = dialect.width === 1;
  const { columns, rows, notes } = survey(text, dialect, start);
  const format = `${dialect.delimiter === "\t" ? "TSV" : "CSV"}, delimiter ${
    quoted(dialect.delimiter)
  }`;
  const heading = [
    isSingle ? "CSV, one column" : format,
    counted(rows, "row"),
    describeStart(start),
  ]
    .join(", ");
  const types = columns.map((column) => column.describe(dialect.delimiter === ","));
  const entries = types.map((type, i) => {
    const name = start.row.cells[i];
    if (start.header === "none") return `$${i + 1}: ${type}`;
    return `${/^[\p{L}\d_]{1,60}$/u.test(name) ? name : quoted(name)}: ${type}`;
  });
  const names = start.header === "none" ? [] : start.row.cells.filter(Boolean);
  const twice = names.find((name, i) => names.indexOf(name) < i);
  if (twice) notes.push(`Several columns are named ${quoted(twice)}`);
  if (types.some((type) => type.includes("bigint"))) notes.push(BIGINT_NOTE);
  const startsAlike = rival?.start.header === start.header &&
    rival.start.row.line === start.row.line;
  if (rival && (isSingle || startsAlike)) {
    notes.push(`Ambiguous: the delimiter could also be ${quoted(rival.dialect.delimiter)}`);
  }

  return (length) => {
    const room = length - [heading, ...notes].join("\n").length - 2;
    const list = fitList(entries, room, { separator: "; ", total: start.row.width });
    return [heading, list, ...notes].join("\n");
  };
}
