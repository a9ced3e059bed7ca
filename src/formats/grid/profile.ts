// What all the cells of one column have in common. `add` runs for every cell of a file.
import { fromLatin1 } from "../../core/bytes.ts";
import type { Places, ReadOptions } from "../table/types.ts";
import { Kind } from "../table/vector.ts";
import { isoKind, styleOf } from "../values/dates.ts";
import { isBoolean, isMissing, MAX_VALUE_LENGTH, type parseLocal } from "../values/local.ts";
import { DECIMAL_MARKS, EXACT_DIGITS, kindOfNumber, NumberLexer } from "../values/numbers.ts";
import type { LocalValue, Way } from "../values/reading.ts";
import { type Cells, Mark } from "./cells.ts";

/** A cell, for a note or a message. */
export interface Example {
  text: string;
  line: number;
}

/** After so many words, with fewer values beside them, a column's other cells need no look. */
const ENOUGH_TEXT = 200;
const [SPACE, MINUS] = [0x20, 0x2d];

const lexer = new NumberLexer();

/** What a column's cells say about the two ways to read its numbers, or its dates. */
export class Evidence {
  /** For each way, the first cell that cannot be read so. */
  readonly against: [Example?, Example?] = [];
  /** The first cell that can be read in both ways, and with different results. */
  ambiguous?: Example;
  likely?: Way;

  /** The way that the column's own cells leave, if they leave just one. */
  get way(): Way | undefined {
    const [first, second] = this.against;
    return first && !second ? 1 : second && !first ? 0 : undefined;
  }

  add({ readings, likely }: LocalValue, example: Example): void {
    this.likely ??= likely;
    if (!readings[0]) this.against[0] ??= example;
    else if (!readings[1]) this.against[1] ??= example;
    else if (readings[0] !== readings[1]) this.ambiguous ??= example;
  }
}

export class Profile {
  /** By kind: how many cells can be read so, and the first of them. */
  readonly counts: Float64Array = new Float64Array(Kind.Json + 1);
  readonly examples: Example[] = [];
  /** The cells that are neither empty nor errors. */
  filled = 0;
  /** Those of them whose kind the format itself gives. */
  natives = 0;
  /** Those that are empty strings or words for a missing value, and those words. */
  gaps = 0;
  readonly gapWords = new Set<string>();
  errors = 0;
  firstError?: Example;
  /** The first string that starts or ends with a space. */
  firstPadded?: Example;

  readonly numbers = new Evidence();
  readonly dates = new Evidence();
  /** The marks in ambiguous numbers. */
  readonly ambiguousMarks = new Set<string>();
  /** For each way, the widest kind among the numbers that depend on it. */
  readonly widest: [Kind, Kind] = [Kind.Null, Kind.Null];
  /** The first value that is not spelled as a vector spells it. */
  firstLocal?: Example;
  weak = 0;
  /** For each unit, the first cell that has it. */
  readonly units = new Map<string, Example>();
  withUnit = 0;
  /** Whether dates with times differ in their separators or zones. */
  isUneven = false;

  /** The sum of the numbers with a decimal point, and what a decimal comma would add to it. */
  sum = 0;
  commaExtra = 0;
  least = Infinity;
  most = -Infinity;

  #fewestPlaces = 2 ** 30;
  #mostPlaces = 0;
  #longestNumber = 0;
  #looks = 0;
  #style = -1;
  #isText: boolean;

  constructor(private readonly options: ReadOptions, private readonly parse: typeof parseLocal) {
    this.#isText = options.raw === true;
  }

  /** How many cells are values of any kind. */
  get values(): number {
    return this.filled - this.gaps - this.counts[Kind.Text];
  }

  /** Of the numbers that are spelled as a vector's are, unless a double may not hold them all. */
  get places(): Places | undefined {
    const [fewest, most] = [this.#fewestPlaces, this.#mostPlaces];
    const arePlain = fewest >= 0 && this.counts[Kind.Float] === 0 && !this.numbers.against[0];
    return arePlain && this.#longestNumber <= EXACT_DIGITS ? { fewest, most } : undefined;
  }

  /** How many cells have taken the slow way since the last call. */
  takeLooks(): number {
    const looks = this.#looks;
    this.#looks = 0;
    return looks;
  }

  /** Tells what kind the cell was counted as. */
  add(cells: Cells, cell: number, line: number): Kind {
    const mark = cells.marks[cell];
    if (mark === Mark.Empty) return Kind.Null;
    this.filled++;
    if (mark === Mark.String && !this.firstPadded) this.#checkPadding(cells, cell, line);
    if (this.#isText && mark <= Mark.String && this.counts[Kind.Text] > 0) {
      this.counts[Kind.Text]++;
      return Kind.Text;
    }
    let kind = mark > Mark.String ? this.#addNative(cells, cell, line) : Kind.Null;
    if (mark <= Mark.String) kind = this.#isText ? Kind.Text : this.#addText(cells, cell, line);
    if (kind !== Kind.Null && this.counts[kind]++ === 0) {
      this.examples[kind] = { text: cells.text(cell), line };
    }
    return kind;
  }

  #checkPadding(cells: Cells, cell: number, line: number): void {
    const { bytes } = cells.buffer;
    const last = cells.ends[cell] - 1;
    if (
      last >= cells.starts[cell] && (bytes[cells.starts[cell]] === SPACE || bytes[last] === SPACE)
    ) {
      this.firstPadded = { text: cells.text(cell), line };
    }
  }

  #addNative(cells: Cells, cell: number, line: number): Kind {
    const mark = cells.marks[cell];
    if (mark === Mark.Error) {
      if (this.options.raw) return Kind.Text;
      this.filled--;
      if (this.errors++ === 0) this.firstError = { text: cells.text(cell), line };
      return Kind.Null;
    }
    this.natives++;
    const { bytes } = cells.buffer;
    if (mark === Mark.Moment) return this.#addIso(bytes, cells.starts[cell], cells.ends[cell]);
    if (mark !== Mark.Number) return mark === Mark.Json ? Kind.Json : Kind.Boolean;
    const kind = lexer.read(bytes, cells.starts[cell], cells.ends[cell]);
    if (kind === Kind.Null) return Kind.Float;
    this.#addPlain(cells.ends[cell] - cells.starts[cell]);
    return kind;
  }

  #addText(cells: Cells, cell: number, line: number): Kind {
    const { bytes } = cells.buffer;
    const start = cells.starts[cell];
    const end = cells.ends[cell];
    const staysString = cells.marks[cell] === Mark.String && this.options.preserve;
    if (!staysString && (end - start < 10 || bytes[start + 4] !== MINUS)) {
      const kind = lexer.read(bytes, start, end);
      if (kind === Kind.Decimal) this.#addDecimal(cells, cell, line);
      if (kind !== Kind.Null) {
        this.#addPlain(end - start);
        return kind;
      }
      // Once a column is known to have decimal commas, 1,5 needs no closer look than 1.5 does.
      if (this.numbers.against[0] && lexer.read(bytes, start, end, DECIMAL_MARKS[1])) {
        this.commaExtra += lexer.value;
        this.widest[1] = Kind.Decimal;
        return Kind.Integer;
      }
    }
    const kind = this.#addIso(bytes, start, end) ||
      (staysString ? Kind.Text : this.#addLocal(cells, cell, line));
    if (kind === Kind.Text) {
      this.#isText = this.counts[kind] >= ENOUGH_TEXT && this.counts[kind] > this.values;
    }
    return kind;
  }

  /** Takes the number that the lexer has just read. */
  #addPlain(length: number): void {
    const { places } = lexer;
    if (places < this.#fewestPlaces) this.#fewestPlaces = places;
    if (places > this.#mostPlaces) this.#mostPlaces = places;
    if (length > this.#longestNumber) this.#longestNumber = length;
    this.#count(lexer.value);
  }

  #count(value: number): void {
    this.sum += value;
    if (value < this.least) this.least = value;
    if (value > this.most) this.most = value;
  }

  /** 1.234 is also how a thousand is written where the comma is the decimal mark. */
  #addDecimal(cells: Cells, cell: number, line: number): void {
    const { numbers } = this;
    if (numbers.against[1]) return;
    const size = Math.abs(lexer.value);
    if (lexer.places === 3 && size >= 1 && size < 1000) {
      this.commaExtra += 999 * lexer.value;
      if (this.ambiguousMarks.has(".")) return;
      this.ambiguousMarks.add(".");
      numbers.ambiguous ??= { text: cells.text(cell), line };
    } else if (cells.text(cell).includes(".")) {
      numbers.against[1] = { text: cells.text(cell), line };
    } else this.widest[1] = Kind.Decimal;
  }

  #addIso(bytes: Uint8Array, start: number, end: number): Kind {
    const kind = isoKind(bytes, start, end);
    if (kind !== Kind.DateTime) return kind;
    const style = styleOf(bytes, start, end);
    if (style !== this.#style && this.#style >= 0) this.isUneven = true;
    this.#style = style;
    return kind;
  }

  #addLocal(cells: Cells, cell: number, line: number): Kind {
    const isPlain = cells.marks[cell] === Mark.Plain;
    const opening = cells.buffer.bytes[cells.starts[cell]] | 0x20;
    const mayBeJson = isPlain && opening === 0x7b && this.counts[Kind.Text] === 0;
    if (!mayBeJson && cells.ends[cell] - cells.starts[cell] > 3 * MAX_VALUE_LENGTH) {
      return Kind.Text;
    }
    this.#looks++;
    const text = cells.text(cell);
    if (text === "" || isMissing(text)) {
      this.gaps++;
      if (text) this.gapWords.add(text);
      return Kind.Null;
    }
    if (isPlain && isBoolean(text)) return Kind.Boolean;
    if (mayBeJson) return isJson(text) ? Kind.Json : Kind.Text;
    const value = this.parse(text);
    if (!value) return Kind.Text;
    const example = { text, line };
    this.firstLocal ??= example;
    if (value.isWeak) this.weak++;
    if (value.kind === Kind.Decimal) return this.#addLocalNumber(value, example);
    if (value.kind === Kind.Float) return value.kind;
    this.dates.add(value, example);
    if (value.kind !== Kind.DateTime) return value.kind;
    const iso = fromLatin1(value.readings[0] ?? value.readings[1]!);
    return this.#addIso(iso, 0, iso.length);
  }

  #addLocalNumber(value: LocalValue, example: Example): Kind {
    const { readings: [point, comma], unit } = value;
    this.numbers.add(value, example);
    if (point && comma && point !== comma) {
      this.ambiguousMarks.add(point.includes(".") ? "." : ",");
    }
    if (unit) {
      this.withUnit++;
      if (this.units.size < 2 && !this.units.has(unit)) this.units.set(unit, example);
    }
    this.#count(Number(point ?? 0));
    this.commaExtra += Number(comma ?? 0) - Number(point ?? 0);
    for (const way of [0, 1] as const) {
      const reading = value.readings[way];
      if (reading) this.widest[way] = Math.max(this.widest[way], kindOfNumber(reading)) as Kind;
    }
    // Its true kind depends on the way, and so is in `widest`.
    return Kind.Integer;
  }
}

function isJson(text: string): boolean {
  try {
    return typeof JSON.parse(text) === "object";
  } catch {
    return false;
  }
}
