// Judges the rows that may be no data. A row is skipped only on evidence, and never without a note.
import type { Note } from "../table/types.ts";
import { listed, quoted, Tally } from "../table/wording.ts";
import type { Layout } from "./layout.ts";
import type { Profile } from "./profile.ts";
import { hasValues, isRuler, type Row, wordCount } from "./row.ts";
import { mayBeTotal, suspectSummary } from "./suspects.ts";
import { isPlainLabel, Totals } from "./totals.ts";

const REMARK = new RegExp(
  String
    .raw`^(?:[#*] |[†©]|\*+\p{Ll}+ |//|\(\d+ rows?|\d+ rows? in set|(?:sources?|notes?|quelle):|` +
    String.raw`(?:generated|exported|printed)(?::| on | at | by ))`,
  "iu",
);

/** A note below the table. Its commas may have split it into several cells. */
function isFootnote({ texts, first, filled }: Row): boolean {
  return REMARK.test(texts[first]) && (filled === 1 || /^\w+: \S|^# /.test(texts[first]));
}

/** Where a row stands. The foot of a table is the rows after the last one that has figures. */
export type Position = "body" | "last" | "foot";

/** The position of each of the rows that end a grid. */
export function positionsAtEnd(rows: readonly Row[]): Position[] {
  const last = rows.findLastIndex((row) => row.filled > 1 && hasValues(row) && !isFootnote(row));
  return rows.map((_, index) => index < last ? "body" : index === last ? "last" : "foot");
}

export class OddRows {
  readonly #totals: Totals;
  readonly #repeated = new Tally();
  readonly #skippedTotals = new Tally();
  readonly #keptTotals = new Tally();
  #firstKeptTotal?: Row;
  readonly #remarks = new Tally();
  readonly #remarkTexts: string[] = [];
  /** The header of a second table, and the last line of the first. */
  #nextTable?: { line: number; after: number };

  constructor(private readonly layout: Layout, private readonly profiles: readonly Profile[]) {
    this.#totals = new Totals(profiles);
  }

  /** Whether a row is no data. `above` counts the rows of data so far, up to the last blank row. */
  skips(row: Row, position: Position, above: { rowCount: number; lineBeforeGap: number }): boolean {
    const { texts, forms, filled, first, line } = row;
    if (filled === 0) return false;
    const skip = (tally: Tally) => (tally.add(line), true);
    const isSame = (header: Row) =>
      header.filled === filled && texts.every((text, i) => text === (header.texts[i] ?? ""));
    if (filled > 1 && this.layout.headerRows.some(isSame)) return skip(this.#repeated);
    if (this.#totals.take(row, position !== "body")) return skip(this.#skippedTotals);
    const isSummary = this.#isMisfit(row, first) && this.layout.names.length > 1 &&
      this.#hasOnlyFigures(row);
    if (forms[first] === "word" && isPlainLabel(texts[first])) {
      // No date or number is "Total", whatever the figures say.
      if (isSummary) return skip(this.#skippedTotals);
      this.#keptTotals.add(line);
      this.#firstKeptTotal ??= row;
      return false;
    }
    // Such as a closing balance.
    const isClosing = isSummary && row.isApart && position === "last" &&
      filled < this.layout.names.length;
    if (isClosing && !/\d/.test(texts[first])) return skip(this.#skippedTotals);
    if (this.#isRemark(row, position === "foot", above.rowCount)) {
      if (this.#remarkTexts.length < 2) this.#remarkTexts.push(quoted(texts[first]));
      return skip(this.#remarks);
    }
    const isWider = filled > this.layout.names.length;
    const isHeader = row.isApart && (position === "body" || isWider) && filled > 1 &&
      !hasValues(row) &&
      (isWider || texts.some((_, column) => this.#isMisfit(row, column)));
    if (isHeader) this.#nextTable ??= { line, after: above.lineBeforeGap };
    return false;
  }

  /** `ends` are the first and the last row of data. */
  notes(place: string, ends: readonly Row[]): Note[] {
    const skipped = [
      ...this.#repeated.note(place, (rows) => `skipped ${rows} repeating the header`),
      ...this.#skippedTotals.note(place, (rows) => `skipped ${rows} of totals`),
      ...this.#remarks.note(
        place,
        (rows) => `skipped ${rows} of text, ${listed(this.#remarkTexts)}`,
      ),
    ];
    const total = this.#firstKeptTotal;
    const isSuspect = total && (this.#keptTotals.count > 1 || mayBeTotal(total, this.profiles));
    return [
      ...skipped.map((text) => ({ text })),
      ...this.#keptTotals
        .note(place, (rows) => `kept ${rows} labelled as a total, which may be data`)
        .map((text) => isSuspect ? { text, suspect: total.texts[total.first] } : { text }),
      ...total ? [] : ends.flatMap((row) => suspectSummary(row, this.profiles, place)),
    ];
  }

  doubts(place: string): string[] {
    if (!this.#nextTable) return [];
    const { line, after } = this.#nextTable;
    return [
      `another table seems to start at ${place} ${line}. ` +
      `Pass --last-line ${after} for the first, --header ${line} for the next, or --raw`,
    ];
  }

  #hasOnlyFigures({ forms, first }: Row): boolean {
    return forms.every((form, column) =>
      column === first || /^(?:number|empty|missing)$/.test(form)
    );
  }

  /** Whether a cell is a word in a column of values. */
  #isMisfit({ forms }: Row, column: number): boolean {
    if (forms[column] !== "word") return false;
    const profile = this.profiles[column];
    if (!profile || profile.filled === 0) return this.layout.forms[column] !== undefined;
    return 2 * profile.values > profile.filled - profile.gaps;
  }

  #isRemark(row: Row, isInFoot: boolean, rowCount: number): boolean {
    const { texts, forms, filled, first, isApart } = row;
    const label = texts[first];
    if (filled === 1 && (label === "```" || isRuler(label))) return true;
    if (this.layout.names.length === 1 || forms[first] !== "word") return false;
    if (isInFoot && isFootnote(row)) return true;
    if (filled > 1) {
      // Such as "Prepared by:", with a name beside it.
      return isInFoot && isApart && label.endsWith(":") &&
        texts.some((_, column) => this.#isMisfit(row, column));
    }
    // Where any other cell may be empty, a row with one cell may be data.
    if (!this.profiles.some(({ filled }, column) => column !== first && filled === rowCount)) {
      return false;
    }
    const isProse = wordCount(label) > Math.max(2, (this.layout.words[first] ?? 0) + 1);
    return /^(?:# |\/\/)/.test(label) || (isInFoot && isApart && isProse) ||
      (this.#isMisfit(row, first) && (isProse || !/\d/.test(label)));
  }
}
