// What the cells of one column have in common, and where they can be read in two ways.
import { quoted } from "./fit.ts";

/** The first pattern that matches names the cell's kind. */
const KINDS = Object.entries({
  "zero-padded digits": /^0\d+$/,
  "int": /^[+-]?\d+$/,
  "IP address": /^(?:(?:25[0-5]|2[0-4]\d|1?\d?\d)\.){3}(?:25[0-5]|2[0-4]\d|1?\d?\d)$/,
  // "1,234" is a thousand in English and a fraction in German, and "1.234" the other way round.
  "comma or group": /^[+-]?[1-9]\d{0,2},\d{3}$/,
  "point or group": /^[+-]?[1-9]\d{0,2}\.\d{3}$/,
  "number": /^[+-]?(?:\d*\.\d+|\d+\.?)(?:[eE][+-]?\d+)?$/,
  "decimal comma": /^[+-]?\d+,\d+$/,
  "grouped 1,234.5": /^[+-]?\d{1,3}(?:,\d{3})+(?:\.\d+)?$/,
  "decimal comma, grouped 1.234,5": /^[+-]?\d{1,3}(?:\.\d{3})+(?:,\d+)?$/,
  "decimal comma, grouped 1 234,5": /^[+-]?\d{1,3}(?:[\s'’]\d{3})+,\d+$/,
  "grouped 1 234.5": /^[+-]?\d{1,3}(?:[\s'’]\d{3})+(?:\.\d+)?$/,
  "date": /^\d{4}[-/.]\d\d?[-/.]\d\d?(?:[T ]\d\d?:[\d:.Z+ -]+)?$/,
  "local date": /^\d\d?([-/.])\d\d?\1(?:\d\d){1,2}(?:,? \d\d?:[\d:]+(?: ?[AP]M)?)?$/,
  "formatted number":
    /^(?:[-−(]?(?:\p{Sc} ?-?[\d.,\s]+|[\d.,\s]+[%\p{Sc}])\)?|\([\d.,]+\)|−[\d.,]+|[\d.,]+-)$/u,
});
const MAX_TYPED_LENGTH = 48;
/** What databases, R, pandas and spreadsheets write for a missing number. */
const MISSING = /^(?:#?N\/A|n\/a|NA|NaN|nan|NULL|null|None|\\N|[-–—])$/;

/** The kind of a cell that is not empty. */
export function kindOf(cell: string): string {
  if (cell.length > MAX_TYPED_LENGTH || !/^[-−+.(\d\p{Sc}]/u.test(cell)) return "text";
  const kind = KINDS.find(([, pattern]) => pattern.test(cell))?.[0] ?? "text";
  if (kind === "int" && !Number.isSafeInteger(Number(cell))) return "bigint";
  if (kind !== "local date") return kind;
  const [first, second] = cell.split(/\D/, 2).map(Number);
  const [less, more] = [Math.min(first, second), Math.max(first, second)];
  if (less < 1 || less > 12 || more > 31) return "text";
  return first > 12 ? "date, day first" : second > 12 ? "date, month first" : kind;
}

/** Whether a cell is text, and not a way to write a missing value. */
export function isWord(cell: string): boolean {
  return cell !== "" && kindOf(cell) === "text" && !MISSING.test(cell);
}

/** A kind that says nothing new beside one of the others listed. */
const IMPLIED_BY: Record<string, RegExp> = {
  "int": /bigint|number|comma|group|digits/,
  "comma or group": /^decimal comma|^grouped 1,/,
  "point or group": /^number|grouped 1\.|^grouped 1,/,
  "decimal comma": /^decimal comma, grouped/,
  "number": /^grouped/,
  "local date": /^date, /,
  "IP address": /grouped 1\./,
};

const DOUBTS: Record<string, string> = {
  "comma or group": "number, ambiguous: decimal comma or thousands in",
  "point or group": "number, ambiguous: decimal point or thousands in",
  "local date": "date, ambiguous: day or month first in",
  "formatted number": "formatted number like",
};

export class Column {
  /** How often each kind occurs, with its first value. */
  readonly #kinds = new Map<string, { count: number; example: string }>();
  /** The spellings of a missing value. They say nothing of the column's kind. */
  readonly #gaps = new Set<string>();
  #filled = 0;
  #hasEmpty = false;

  add(cell: string): void {
    if (cell === "") {
      this.#hasEmpty = true;
      return;
    }
    if (cell.length <= 4 && MISSING.test(cell)) {
      this.#gaps.add(cell);
      return;
    }
    this.#filled++;
    const kind = kindOf(cell);
    const seen = this.#kinds.get(kind);
    if (seen) seen.count++;
    else this.#kinds.set(kind, { count: 1, example: cell });
  }

  /** Whether most cells are numbers or dates. */
  get isTyped(): boolean {
    return (this.#kinds.get("text")?.count ?? 0) < this.#filled / 2;
  }

  /** Whether a cell above this column is its name: text or a date, over values of another kind. */
  isNamedBy(cell: string): boolean {
    if (cell === "" || !this.isTyped) return false;
    const isDate = (kind: string) => kind.includes("date");
    const kind = kindOf(cell);
    return kind === "text" || (isDate(kind) && ![...this.#kinds.keys()].some(isDate));
  }

  /** `usesCommas` says whether commas part the cells, which makes "1.234" a plain fraction. */
  describe(usesCommas: boolean): string {
    const all = [...this.#kinds.keys()];
    const named = all
      .filter((kind) => !all.some((other) => other !== kind && IMPLIED_BY[kind]?.test(other)))
      .map((kind) => {
        const example = quoted(this.#kinds.get(kind)!.example);
        if (kind === "text") return `text like ${example}`;
        if (kind === "point or group" && usesCommas) return "number";
        if (kind.startsWith("decimal comma")) return `number with ${kind}`;
        if (kind.startsWith("grouped")) return `number ${kind}`;
        return kind in DOUBTS ? `${DOUBTS[kind]} ${example}` : kind;
      });
    const kinds = this.isTyped || this.#filled === 0
      ? [...named, ...Array.from(this.#gaps, quoted)]
      : ["text"];
    return [...kinds, ...this.#hasEmpty ? ["empty"] : []].join("|");
  }
}
