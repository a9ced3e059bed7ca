// What a query must know of a column beyond its type. Often the reader knows it already.
import { toBytes } from "../../../../../src/core/bytes.ts";
import {
  Kind,
  type Meter,
  type Places,
  type Table,
  type Vector,
} from "../../../../../src/formats/mod.ts";
import { isoKind, parseIso } from "../../../../../src/formats/values/dates.ts";
import {
  EXACT_DIGITS,
  fitsDouble,
  NumberLexer,
} from "../../../../../src/formats/values/numbers.ts";
import { fitsInteger } from "./functions/numbers.ts";

export interface Traits {
  isEmpty?: boolean;
  /** Absent if some number has an exponent. */
  places?: Places;
  /** Whether some number has more digits than SQLite can hold. */
  isLong?: boolean;
  /** One of the first times, and of those the shortest. */
  sample?: string;
}

const STEPS_PER_CELL = 20;
const lexer = new NumberLexer();

/** The kind of cell that a text spells. */
export function sniff(text: string): Kind {
  if (text === "true" || text === "false") return Kind.Boolean;
  if (/^[[{]/.test(text)) {
    try {
      return JSON.parse(text) && Kind.Json;
    } catch {
      return Kind.Text;
    }
  }
  if (!/^[-\d]/.test(text)) return Kind.Text;
  const bytes = toBytes(text);
  return lexer.read(bytes, 0, bytes.length) || isoKind(bytes, 0, bytes.length) || Kind.Text;
}

function addNumbers(traits: Traits, vector: Vector, length: number, isWhole: boolean): void {
  const { kinds, bytes, starts, ends } = vector;
  for (let row = 0; row < length && !traits.isLong; row++) {
    if (kinds[row] === Kind.Null || (isWhole && kinds[row] === Kind.Integer)) continue;
    let places = kinds[row] === Kind.Float ? -1 : 0;
    if (kinds[row] > Kind.Float) {
      lexer.read(bytes, starts[row], ends[row]);
      places = lexer.places;
      if (places < 0 || ends[row] - starts[row] > EXACT_DIGITS) {
        traits.isLong = !(isWhole ? fitsInteger : fitsDouble)(vector.text(row));
      }
    }
    if (places < 0) traits.places = undefined;
    else if (traits.places) {
      traits.places.fewest = Math.min(traits.places.fewest, places);
      traits.places.most = Math.max(traits.places.most, places);
    }
  }
}

async function sampleOf(table: Table, index: number): Promise<string | undefined> {
  for await (const { length, vectors: [vector] } of table.scan([index])) {
    const times = Array.from({ length }, (_, row) => row)
      .filter((row) => vector.kinds[row] === Kind.DateTime).map((row) => vector.text(row));
    if (times.length > 0) {
      return times.reduce((a, b) => parseIso(b).clock < parseIso(a).clock ? b : a);
    }
  }
}

/** The traits of the columns at these indexes. Those in doubt are left for their scan to refuse. */
export async function traitsOf(
  table: Table,
  indexes: readonly number[],
  meter: Meter,
): Promise<Traits[]> {
  const { columns, doubts, rowCount } = table;
  const all: Traits[] = [];
  const unknown: number[] = [];
  for (const index of indexes) {
    const { type, places, nulls } = columns[index];
    const traits: Traits = all[index] = { places, isEmpty: nulls === rowCount };
    if (doubts.some(({ column }) => column === index)) continue;
    if (type === "datetime") traits.sample = await sampleOf(table, index);
    if (type !== "bigint" && (type !== "decimal" || places)) continue;
    traits.places = { fewest: Infinity, most: 0 };
    unknown.push(index);
  }
  for await (const { length, vectors } of unknown.length > 0 ? table.scan(unknown) : []) {
    unknown.forEach((index, at) =>
      addNumbers(all[index], vectors[at], length, columns[index].type === "bigint")
    );
    if (meter.spend(STEPS_PER_CELL * length * unknown.length)) await meter.pause();
  }
  return indexes.map((index) => all[index]);
}
