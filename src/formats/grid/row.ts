// Rows as strings, for the few that need a close look: the first ones, and the odd ones.
import { charge, type Meter } from "../io/meter.ts";
import { Kind } from "../table/vector.ts";
import { isBoolean, isMissing, parseLocal, STEPS_PER_PARSE } from "../values/local.ts";
import { type Cells, type Grid, Mark } from "./cells.ts";

export type Form = "empty" | "missing" | "word" | "number" | "date" | "other value";

export interface Row {
  line: number;
  /** Trimmed, with any line breaks as spaces. */
  texts: string[];
  forms: Form[];
  /** How many cells are not empty. */
  filled: number;
  /** The column of the first of those. */
  first: number;
  /** Whether a blank row is above it. */
  isApart: boolean;
}

/** As JSON spells a number, but with any zeros in front. */
const PLAIN_NUMBER = /^-?\d+(?:\.\d+)?(?:e[+-]?\d{1,3})?$/i;

function formOf(text: string, mark: number): Form {
  if (text === "") return "empty";
  if (mark === Mark.Error || isMissing(text)) return "missing";
  if (mark === Mark.Number || PLAIN_NUMBER.test(text)) return "number";
  if (mark === Mark.Json || isBoolean(text)) return "other value";
  const kind = parseLocal(text)?.kind;
  if (kind === undefined) return "word";
  // "Inf" may be a name or a value, so it says nothing.
  return kind === Kind.Float ? "missing" : kind === Kind.Decimal ? "number" : "date";
}

/** A row of plain texts. */
export function rowOf(texts: string[]): Row {
  const forms = texts.map((text) => formOf(text, Mark.Plain));
  const filled = texts.filter(Boolean).length;
  return { line: 0, texts, forms, filled, first: texts.findIndex(Boolean), isApart: false };
}

export function rowAt(cells: Cells, row: number, isApart: boolean): Row {
  const start = cells.offsets[row];
  const texts = Array.from(
    { length: cells.offsets[row + 1] - start },
    (_, column) => tidy(cells.text(start + column)),
  );
  return {
    line: cells.lines[row],
    texts,
    forms: texts.map((text, column) => formOf(text, cells.marks[start + column])),
    filled: texts.filter(Boolean).length,
    first: texts.findIndex(Boolean),
    isApart,
  };
}

function tidy(text: string): string {
  if (!/[\r\n]/.test(text)) return text.trim();
  return text.split(/[\r\n]/).map((line) => line.trim()).filter(Boolean).join(" ");
}

/** A line that a database's shell draws. */
export const isRuler = (text: string): boolean =>
  /^\+?-{3,}[-+]*$/.test(text) && text.includes("+");

export const wordCount = (text = ""): number => text.split(" ", 100).length;

export const isValue = (form: Form | undefined): boolean =>
  form === "number" || form === "date" || form === "other value";

export const hasValues = ({ forms }: Row): boolean => forms.some(isValue);

/** For each column, the form of value that most of its filled cells have, if there is one. */
export function columnForms(rows: readonly Row[]): (Form | undefined)[] {
  const width = Math.max(0, ...rows.map(({ forms }) => forms.length));
  return Array.from({ length: width }, (_, column) => {
    const forms = rows.map((row) => row.forms[column]).filter((f) => f === "word" || isValue(f));
    const isUsual = (form: Form) => 2 * forms.filter((f) => f === form).length > forms.length;
    return (["number", "date", "other value"] as const).find(isUsual);
  });
}

const SAMPLE_ROWS = 80;
const SAMPLE_CELLS = 4000;
const SAMPLE_BYTES = 1 << 20;

/** The first rows that are not blank, from line `from` to line `to`. */
export async function sampleRows(
  grid: Grid,
  meter: Meter,
  { from = 0, to = Infinity } = {},
): Promise<Row[]> {
  const sample: Row[] = [];
  let [isApart, count, size] = [false, 0, 0];
  for await (const cells of grid.rows()) {
    for (let index = 0; index < cells.rows; index++) {
      if (cells.lines[index] > to) return sample;
      if (cells.lines[index] < from) continue;
      const row = rowAt(cells, index, isApart);
      await charge(meter, STEPS_PER_PARSE * (row.texts.length + 1));
      isApart = row.filled === 0;
      if (isApart) continue;
      count += row.texts.length;
      for (const text of row.texts) size += text.length;
      const isLarge = count > SAMPLE_CELLS || size > SAMPLE_BYTES;
      if (sample.push(row) >= (isLarge ? 6 : SAMPLE_ROWS)) return sample;
    }
  }
  return sample;
}
