// Which of a grid's first rows names its columns. Above it may stand titles and export details.
import { median } from "../values/median.ts";
import { columnForms, hasValues, isValue, type Row } from "./row.ts";

/** How many rows below a candidate it is compared with. */
const LOOKAHEAD = 30;

export const rowsBelow = (sample: readonly Row[], index: number): Row[] =>
  sample.slice(index + 1, index + 1 + LOOKAHEAD);

export const isYear = (text = ""): boolean => /^(?:19|20)\d\d$/.test(text);

/** `name,2025,2026` and `store,1,2,3,4` head tables, although they look like data. */
function isSeries(row: Row, below: readonly Row[]): boolean {
  const columns = row.forms.flatMap((form, column) => isValue(form) ? [column] : []);
  const textsOf = ({ texts }: Row) => columns.map((column) => texts[column]);
  const counts = (texts: string[]) =>
    texts.every((text, i) => text === String(Number(texts[0]) + i));
  const texts = textsOf(row);
  if (texts.length === 0 || below.length === 0) return false;
  if (!texts.every(isYear)) {
    return texts.length >= (texts[0] === "0" ? 3 : 4) && counts(texts) &&
      !counts(textsOf(below[0]));
  }
  const others = below.flatMap(textsOf).filter(Boolean);
  if (2 * others.filter(isYear).length > others.length) return false;
  if (texts.length === 1) return others.length > 0 && others.every((text) => /[.,]/.test(text));
  const steps = texts.slice(1).map((year, i) => Number(year) - Number(texts[i]));
  return steps.every((step) => Math.abs(step) <= 10);
}

/** Whether a row stands over columns of values as their names do. */
export function namesColumns(row: Row, below: readonly Row[]): boolean {
  let balance = 0;
  columnForms(below).forEach((form, column) => {
    const own = row.forms[column];
    if (form && (own === "word" || isValue(own))) balance += own === form ? -1 : 1;
  });
  return balance > 0 || isSeries(row, below);
}

/** How many cells these rows usually fill. */
const usualFill = (rows: readonly Row[]): number => median(rows.map(({ filled }) => filled));

/** Whether rows are a header with its data, and so no preamble to what follows them. */
function isTable([header, ...rows]: readonly Row[]): boolean {
  const data = rows.filter((row) => row.filled === header.filled);
  if (header.filled < 2 || data.length < (header.filled > 2 ? 2 : 3)) return false;
  return (header.filled > 2 && !hasValues(header) && !data.some(hasValues)) ||
    columnForms(data).some((form, column) =>
      form && data.every((row) => row.forms[column] === form)
    );
}

export const isComment = ({ texts }: Row): boolean => /^(?:#|\/\/|```|sep=)/.test(texts[0]);

/** The index of the row that starts the table, which is its header if it has one. */
export function findStart(sample: readonly Row[]): number {
  const left = Math.min(...sample.map(({ first }) => first));
  const width = median(sample.map(({ texts }) => texts.length));
  // A header often leaves the corner above the row labels empty.
  const weightOf = (row: Row) =>
    isComment(row) && row.texts.length !== width ? 1 : row.filled + Number(row.first === left + 1);
  const weights = sample.map(weightOf);

  let start = 0;
  for (let index = 1; index < sample.length - 1 || index === 1; index++) {
    const row = sample[index];
    if (!row || isTable(sample.slice(start, index))) break;
    const below = rowsBelow(sample, index);
    const widest = Math.max(...weights.slice(0, index));
    const isFarFuller = row.filled >= 2 * widest;
    if (row.filled > widest) {
      const isUsed = below.length === 0 ? row.isApart : usualFill(below) > widest;
      const isHeader = namesColumns(row, below)
        ? isUsed || isFarFuller || row.isApart
        : !hasValues(row) && isUsed && (isFarFuller || (row.isApart && index - start < 3));
      if (isHeader) start = index;
      continue;
    }
    // A title can be as wide as the table, but then it is set apart or marked as a comment.
    const rivals = sample.slice(0, index)
      .filter((above, i) => weights[i] >= row.filled && !isComment(above));
    const isSetApart = rivals.length === 1 && row.isApart && below[0]?.isApart === false &&
      row.filled >= usualFill(below) && sample.slice(start + 1, index).every((r) => r.filled === 1);
    if ((rivals.length === 0 || isSetApart) && namesColumns(row, below)) start = index;
  }

  // Titles above a table that has no header, or one that looks like data.
  const isTitle = (index: number) =>
    sample[index].filled === 1 && !hasValues(sample[index]) &&
    usualFill(rowsBelow(sample, index)) > 1 &&
    (isComment(sample[index]) || sample[index + 1].isApart);
  while (isTitle(start)) start++;
  return start;
}
