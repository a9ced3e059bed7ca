// Rows that stay in a table although they may be no data. Nothing in the file decides it.
import { Kind } from "../table/vector.ts";
import type { Note } from "../table/types.ts";
import { quoted } from "../table/wording.ts";
import { parseLocal } from "../values/local.ts";
import type { Cells } from "./cells.ts";
import { isYear, namesColumns, rowsBelow } from "./header.ts";
import type { Profile } from "./profile.ts";
import { columnForms, type Form, isValue, type Row } from "./row.ts";
import { isMeanLabel, isNear, isPlainLabel } from "./totals.ts";

/** Whether the row below a header may be more of it, as `,net,net` or `Region,2025,2026` may. */
function mayBeNames(row: Row, below: readonly Row[]): boolean {
  if (!namesColumns(row, below)) return false;
  const usual = columnForms(below);
  // A word such as <5 or 30:00:00 is a value that could not be read.
  const isName = (form: Form, column: number) =>
    form === "word"
      ? !usual[column] || !/^(?:[<>~≤≥+-]|\d[\d\W]*$)/.test(row.texts[column])
      : form === "empty" || (form === "date" && usual[column] === "number");
  if (row.forms.every(isName)) return true;
  const values = row.texts.filter((_, column) => isValue(row.forms[column]));
  return values.length > 1 && values.every(isYear) && values.some((year) => +year % 100 > 0);
}

export function suspectNames(body: readonly Row[], place: string): Note[] {
  const [row] = body;
  const next = body.find((one, index) => !mayBeNames(one, rowsBelow(body, index)));
  if (!next || next === row) return [];
  return [{
    text: `kept ${place} ${row.line} as data. If it has the names, pass --header ${row.line}. ` +
      `To skip it, pass --first-line ${next.line}`,
    suspect: row.texts[row.first],
  }];
}

/** Each number of a row, in every way that it can be read, beside what is known of its column. */
function figuresOf({ texts, forms }: Row, profiles: readonly Profile[]) {
  return texts.flatMap((text, column) => {
    const profile = profiles[column];
    if (forms[column] !== "number" || !profile) return [];
    const { counts, sum, commaExtra } = profile;
    const others = counts[Kind.Integer] + counts[Kind.Decimal] + counts[Kind.BigInteger] - 1;
    const ways = (parseLocal(text)?.readings ?? []).flatMap((reading, way) =>
      reading ? [{ reading, rest: sum + way * commaExtra - Number(reading) }] : []
    );
    return [{ profile, others, ways }];
  });
}

/** A total is no less than its parts, unless some are negative. A company called Total may be. */
export function mayBeTotal(row: Row, profiles: readonly Profile[]): boolean {
  return figuresOf(row, profiles).some(({ profile: { least, most }, ways }) =>
    least < 0 || ways.some(({ reading }) => Number(reading) >= most)
  );
}

/** Whatever its label, such as "World", a row whose figures sum up the others' is seldom chance. */
export function suspectSummary(row: Row, profiles: readonly Profile[], place: string): Note[] {
  const label = row.texts[row.first];
  if (row.forms[row.first] !== "word") return [];
  const isMean = isMeanLabel(label);
  const matches = figuresOf(row, profiles).filter(({ others, ways }) =>
    ways.some(({ reading, rest }) =>
      isMean
        ? isNear(reading, rest / others, 1)
        : Math.abs(rest) >= 10 && isNear(reading, rest, others)
    )
  );
  const fewest = isMean || matches.length > 1 ? 3 : 6;
  if (!matches.some(({ others }) => others >= fewest)) return [];
  return [{
    text: `kept ${quoted(label)} at ${place} ${row.line} as data, although it has the ` +
      `${isMean ? "mean" : "sum"} of the other rows`,
    suspect: label,
  }];
}

/** A quick test for a short cell that ends in "total", in any letter case. */
export function endsInTotal(cells: Cells, cell: number): boolean {
  const end = cells.ends[cell];
  const length = end - cells.starts[cell];
  if (length < 5 || length > 40) return false;
  const { bytes } = cells.buffer;
  return (bytes[end - 1] | 0x20) === 0x6c && (bytes[end - 2] | 0x20) === 0x61 &&
    (bytes[end - 3] | 0x20) === 0x74 &&
    (bytes[end - 4] | 0x20) === 0x6f && (bytes[end - 5] | 0x20) === 0x74;
}

/** The rows in which one column says "Total", as in `North,Total,30` or in official statistics. */
export class LabelledRows {
  #first?: { label: string; line: number };
  #count = 0;
  /** By the column, for each decimal mark. */
  readonly #sums: [number, number][] = [];

  constructor(private readonly parse: typeof parseLocal) {}

  add(cells: Cells, row: number, label: string): void {
    if (!isPlainLabel(label)) return;
    this.#first ??= { label, line: cells.lines[row] };
    this.#count++;
    const [start, end] = [cells.offsets[row], cells.offsets[row + 1]];
    for (let cell = start; cell < end; cell++) {
      const value = this.parse(cells.text(cell));
      if (value?.kind !== Kind.Decimal) continue;
      const sums = this.#sums[cell - start] ??= [0, 0];
      for (const way of [0, 1]) sums[way] += Number(value.readings[way] ?? 0);
    }
  }

  /** They are totals, and no company of that name, if they make up half of some column's sum. */
  notes(profiles: readonly Profile[], rowCount: number, place: string): Note[] {
    const isHalf = this.#sums.some((sums, column) =>
      sums.some((part, way) => {
        const { sum = 0, commaExtra = 0 } = profiles[column] ?? {};
        return Math.abs(sum + way * commaExtra - 2 * part) < 0.01 * Math.abs(part);
      })
    );
    // A total has two parts or more. Half of the rows would also have half of a column of years.
    if (!this.#first || !isHalf || 3 * this.#count > rowCount) return [];
    const { label, line } = this.#first;
    return [{
      text: `kept the rows with ${quoted(label)} (first at ${place} ${line}) as data, although ` +
        "they sum up the other rows",
      suspect: label,
    }];
  }
}
