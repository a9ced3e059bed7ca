// The cells of one column of a row group, from its pages.
import type { SchemaTree } from "hyparquet";
import { assembleColumn } from "hyparquet/src/assemble.js";
import { DEFAULT_PARSERS } from "hyparquet/src/convert.js";
import { damaged, parsing } from "../io/errors.ts";
import { charge, type Meter, Reservation } from "../io/meter.ts";
import { jsonOf } from "../json/write.ts";
import { Kind, Vector } from "../table/vector.ts";
import type { Page, PageReader } from "./pages.ts";
import { type Respeller, respellerOf } from "./spellings.ts";

export interface ColumnReader {
  /** How many rows the next `fill` can give: one at least. */
  ready(): Promise<number>;
  fill(vector: Vector, length: number): Promise<void>;
}

const endsEarly = () => damaged("a column has too few values");

/** Walks the cells of a leaf. */
class Cursor {
  page?: Page;
  /** The next cell of the page, and the next of its values. */
  cell = 0;
  value = 0;

  constructor(readonly pages: PageReader) {}

  /** How many cells the page has left. If none, this turns to the next one. */
  async ready(): Promise<number> {
    if (this.cell === (this.page?.length ?? 0)) {
      this.page = undefined;
      [this.page, this.cell, this.value] = [await this.pages.next(), 0, 0];
    }
    return (this.page?.length ?? 0) - this.cell;
  }

  /** Converts the next cells of the page. */
  take(vector: Vector, length: number): void {
    const { definitions, values, dictionary } = this.page!;
    const { maxDefinition, decoder } = this.pages.leaf;
    const { kinds, numbers, starts, ends } = vector.reset(length);
    const first = this.cell;
    let next = this.value;
    if (dictionary) vector.bytes = dictionary.bytes;
    for (let row = 0; row < length; row++) {
      if (maxDefinition > 0 && definitions[first + row] !== maxDefinition) continue;
      if (!dictionary) {
        decoder.put(vector, row, values, next++);
        continue;
      }
      const entry = values[next++];
      kinds[row] = dictionary.kinds[entry];
      numbers[row] = dictionary.numbers[entry];
      starts[row] = dictionary.starts[entry];
      ends[row] = dictionary.ends[entry];
    }
    [this.cell, this.value] = [first + length, next];
  }
}

/** Keeps a batch of long texts to about this size. */
const BATCH_BYTES = 1 << 20;

export class FlatColumn implements ColumnReader {
  readonly #cursor: Cursor;
  readonly #respell?: Respeller;
  readonly #stored = new Vector();

  constructor(pages: PageReader, private readonly meter: Meter) {
    this.#cursor = new Cursor(pages);
    this.#respell = respellerOf(pages.chunk);
  }

  async ready(): Promise<number> {
    const left = await this.#cursor.ready();
    if (left === 0) throw endsEarly();
    const { chunk, longest } = this.#cursor.pages;
    const usual = Number(chunk.total_uncompressed_size) / Number(chunk.num_values);
    return Math.min(left, Math.ceil(BATCH_BYTES / Math.max(1, usual, longest / 4)));
  }

  fill(vector: Vector, length: number): Promise<void> {
    const cursor = this.#cursor;
    parsing(() => cursor.take(this.#respell ? this.#stored : vector, length));
    this.#respell?.(this.#stored, vector, length);
    const steps = cursor.page!.dictionary ? 2 : cursor.pages.leaf.decoder.steps;
    return charge(this.meter, length * (steps + (this.#respell ? 200 : 0)));
  }
}

/** Keeps a map's keys in their order, which an object would not do for numbers, and clear of `__proto__`. */
const KEY_MARK = "\0";

/** A value that hyparquet moves into its list, map or struct unseen. */
class Scalar {
  constructor(readonly json: string) {}

  toString(): string {
    return KEY_MARK + (this.json[0] === '"' ? JSON.parse(this.json) : this.json);
  }
}

function stringify(value: unknown): string {
  if (value instanceof Scalar) return value.json;
  if (Array.isArray(value)) return `[${value.map(stringify)}]`;
  if (value === null || value === undefined) return "null";
  const member = ([key, item]: [string, unknown]) =>
    `${JSON.stringify(key[0] === KEY_MARK ? key.slice(1) : key)}:${stringify(item)}`;
  return `{${Object.entries(value).map(member)}}`;
}

const NESTED_ROWS = 512;
const [STEPS_PER_SCALAR, SCALAR_BYTES] = [150, 150];

/** Lists, maps and structs, as JSON. */
export class NestedColumn implements ColumnReader {
  readonly #cursors: Cursor[];
  readonly #scratch = new Vector();
  readonly #memory: Reservation;

  constructor(private readonly schema: SchemaTree, leaves: PageReader[], meter: Meter) {
    this.#cursors = leaves.map((pages) => new Cursor(pages));
    this.#memory = new Reservation(meter);
  }

  ready(): Promise<number> {
    return Promise.resolve(NESTED_ROWS);
  }

  async fill(vector: Vector, length: number): Promise<void> {
    const leaves = new Map();
    for (const cursor of this.#cursors) {
      leaves.set(cursor.pages.leaf.path.at(-1)!.path.join("."), await this.#rows(cursor, length));
    }
    vector.reset(length);
    parsing(() => {
      const rows = assembleColumn(this.schema, leaves, DEFAULT_PARSERS, 0, length);
      for (let row = 0; row < length; row++) {
        if (rows[row] !== null) vector.setText(row, Kind.Json, stringify(rows[row]));
      }
    });
    this.#memory.release();
  }

  /** The levels and values of a leaf's next rows, which may go on over several pages. */
  async #rows(cursor: Cursor, wanted: number) {
    const { maxDefinition } = cursor.pages.leaf;
    const [values, definitions, repetitions]: [Scalar[], number[], number[]] = [[], [], []];
    let rows = 0;
    for (let left; (left = await cursor.ready()) > 0;) {
      const [page, first] = [cursor.page!, cursor.cell];
      let length = 0;
      for (; length < Math.min(left, 8 * NESTED_ROWS); length++) {
        const repetition = page.repetitions[first + length] ?? 0;
        if (repetition === 0 && rows === wanted) break;
        if (repetition === 0) rows++;
        repetitions.push(repetition);
        definitions.push(page.definitions[first + length] ?? 0);
      }
      if (length === 0) break;
      this.#memory.reserve(SCALAR_BYTES * length);
      parsing(() => cursor.take(this.#scratch, length));
      for (let row = 0; row < length; row++) {
        if ((page.definitions[first + row] ?? 0) !== maxDefinition) continue;
        const json = jsonOf(this.#scratch, row);
        this.#memory.reserve(3 * json.length);
        values.push(new Scalar(json));
      }
      await charge(this.#memory, STEPS_PER_SCALAR * length);
    }
    if (rows < wanted) throw endsEarly();
    return {
      skipped: 0,
      data: [values],
      definitionLevels: Uint8Array.from(definitions),
      repetitionLevels: Uint8Array.from(repetitions),
    };
  }
}
