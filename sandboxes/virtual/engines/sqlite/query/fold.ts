// Folds the rows that agree in some columns into one. checks/folding.ts says why, and when.
import {
  type Batch,
  Kind,
  type Meter,
  type Table,
  Vector,
} from "../../../../../src/formats/mod.ts";
import { charge, Reservation } from "../../../../../src/formats/io/meter.ts";
import { CELL_BYTES, hasBytes } from "../../../../../src/formats/table/vector.ts";
import type { Fold } from "./checks/folding.ts";

/** With so many groups, or cells, or bytes of keys, they are passed on. SQLite adds up what repeats. */
const LIMITS = { groups: 1 << 16, cells: 1 << 18, bytes: 4 << 20 };
const STEPS_PER_CELL = 8;

/** A figure of the column at `index`, or else the count of rows. */
export interface Measure extends Pick<Fold, "figure"> {
  index?: number;
  isWhole: boolean;
}

function addHashes(
  hashes: Int32Array,
  { kinds, numbers, bytes, starts, ends }: Vector,
  length: number,
): void {
  const words = new Int32Array(numbers.buffer);
  for (let row = 0; row < length; row++) {
    let hash = hashes[row];
    if (hasBytes(kinds[row])) {
      for (let at = starts[row]; at < ends[row]; at++) {
        hash = Math.imul(hash ^ bytes[at], 0x01000193);
      }
    } else if (kinds[row] !== Kind.Null) hash ^= words[2 * row] ^ Math.imul(words[2 * row + 1], 31);
    hash = Math.imul(hash ^ hash >>> 15, 0x2c1b3c6d);
    hashes[row] = hash ^ hash >>> 13;
  }
}

function isSame(one: Vector, row: number, other: Vector, group: number): boolean {
  const kind = one.kinds[row];
  if (kind !== other.kinds[group]) return false;
  if (!hasBytes(kind)) return kind === Kind.Null || one.numbers[row] === other.numbers[group];
  const [end, shift] = [one.ends[row], other.starts[group] - one.starts[row]];
  if (end + shift !== other.ends[group]) return false;
  for (let at = one.starts[row]; at < end; at++) {
    if (one.bytes[at] !== other.bytes[at + shift]) return false;
  }
  return true;
}

/** One figure for each group, as a double and what that leaves over. So whole numbers stay exact. */
class Figures {
  readonly vector = new Vector();
  #rests = new Float64Array();

  constructor(private readonly measure: Measure) {}

  reset(capacity: number): void {
    const { kinds, numbers } = this.vector.reset(capacity);
    if (this.measure.figure === "count") kinds.fill(Kind.Integer);
    numbers.fill(0);
    this.#rests = this.#rests.length < capacity ? new Float64Array(capacity) : this.#rests.fill(0);
  }

  add(groups: Int32Array, from: number, to: number, cells?: Vector): void {
    const { vector: { kinds, numbers }, measure: { figure } } = this;
    const rests = this.#rests;
    const sign = figure === "min" ? -1 : 1;
    for (let row = from; row < to; row++) {
      if (cells && cells.kinds[row] === Kind.Null) continue;
      const group = groups[row];
      if (!cells || figure === "count") {
        numbers[group]++;
        continue;
      }
      const value = cells.numbers[row];
      const old = numbers[group];
      const isBig = cells.kinds[row] === Kind.BigInteger && this.measure.isWhole;
      const rest = isBig ? Number(BigInt(cells.text(row)) - BigInt(value)) : 0;
      if (figure === "sum") {
        // Neumaier's method, which SQLite uses too.
        const sum = numbers[group] = old + value;
        rests[group] += rest +
          (Math.abs(old) >= Math.abs(value) ? old - sum + value : value - sum + old);
      } else if (kinds[group] === Kind.Null || sign * (value - old || rest - rests[group]) > 0) {
        numbers[group] = value;
        rests[group] = rest;
      }
      kinds[group] = Kind.Float;
    }
  }

  finish(count: number): Vector {
    const { vector, vector: { kinds, numbers } } = this;
    for (let group = 0; group < count; group++) {
      if (kinds[group] !== Kind.Float || !Number.isFinite(numbers[group])) continue;
      const [value, rest] = [numbers[group], this.#rests[group]];
      if (!this.measure.isWhole) numbers[group] += rest;
      else if (Number.isSafeInteger(value + rest)) {
        vector.setNumber(group, Kind.Integer, value + rest);
      } else vector.setText(group, Kind.BigInteger, String(BigInt(value) + BigInt(rest)));
    }
    return vector;
  }
}

/** Numbers the different keys, in the order in which they come. */
class Groups {
  count = 0;
  bytes = 0;
  /** How many slots have been tried, which keys that were made to collide could make many. */
  probes = 0;
  readonly keys: Vector[];
  readonly #slots: Int32Array;

  constructor(width: number, readonly capacity: number) {
    this.keys = Array.from({ length: width }, () => new Vector());
    this.#slots = new Int32Array(2 ** Math.ceil(Math.log2(2 * capacity)));
  }

  get isFull(): boolean {
    return this.count === this.capacity || this.bytes > LIMITS.bytes;
  }

  reset(): void {
    this.count = this.bytes = 0;
    this.#slots.fill(-1);
    for (const key of this.keys) key.reset(this.capacity);
  }

  /** Turns the rows' hashes into their groups until it is full, and tells which row is next. */
  assign(vectors: readonly Vector[], hashes: Int32Array, row: number, length: number): number {
    const { keys } = this;
    const slots = this.#slots;
    const mask = slots.length - 1;
    for (; row < length && !this.isFull; row++) {
      let slot = hashes[row] & mask;
      for (let group; (group = slots[slot]) >= 0; slot = slot + 1 & mask, this.probes++) {
        let at = 0;
        while (at < keys.length && isSame(vectors[at], row, keys[at], group)) at++;
        if (at === keys.length) break;
      }
      if (slots[slot] < 0) slots[slot] = this.#add(vectors, row);
      hashes[row] = slots[slot];
    }
    return row;
  }

  #add(vectors: readonly Vector[], row: number): number {
    for (let at = 0; at < this.keys.length; at++) {
      const { kinds, numbers, bytes, starts, ends } = vectors[at];
      const kind = kinds[row] as Kind;
      this.keys[at].setNumber(this.count, kind, numbers[row]);
      if (!hasBytes(kind)) continue;
      this.keys[at].setBytes(this.count, kind, bytes, starts[row], ends[row]);
      this.bytes += ends[row] - starts[row];
    }
    return this.count++;
  }
}

/** Each batch has the columns at `keys`, and then one for each measure. */
export async function* fold(
  table: Table,
  keys: readonly number[],
  measures: readonly Measure[],
  meter: Meter,
): AsyncGenerator<Batch> {
  const indexes = [...new Set([...keys, ...measures.flatMap(({ index }) => index ?? [])])];
  const width = keys.length + measures.length;
  const capacity = Math.min(LIMITS.groups, Math.ceil(LIMITS.cells / width), table.rowCount + 1);
  const groups = new Groups(keys.length, capacity);
  const figures = measures.map((measure) => new Figures(measure));
  const memory = new Reservation(meter);
  let hashes = new Int32Array();
  const reset = () => {
    groups.reset();
    for (const one of figures) one.reset(capacity);
  };
  const finish = (): Batch => {
    const { count: length, keys } = groups;
    return { length, vectors: [...keys, ...figures.map((one) => one.finish(length))] };
  };
  try {
    reset();
    for await (const { length, vectors } of table.scan(indexes)) {
      memory.resize(2 * (CELL_BYTES * capacity * width + groups.bytes));
      hashes = hashes.length < length ? new Int32Array(length) : hashes.fill(0);
      keys.forEach((_, at) => addHashes(hashes, vectors[at], length));
      for (let from = 0, to; from < length; from = to) {
        to = groups.assign(vectors, hashes, from, length);
        for (const [at, { index }] of measures.entries()) {
          figures[at].add(hashes, from, to, vectors[indexes.indexOf(index!)]);
        }
        if (!groups.isFull) continue;
        yield finish();
        reset();
      }
      await charge(meter, STEPS_PER_CELL * (length * width + groups.probes));
      groups.probes = 0;
    }
    yield finish();
  } finally {
    memory.release();
  }
}
