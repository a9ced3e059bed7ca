// Turns the values that a scanner passes into the rows of a grid.
import { Cells, Mark } from "../grid/cells.ts";
import { ByteBuffer } from "../io/byte_buffer.ts";
import type { Meter } from "../io/meter.ts";
import { nextKey, type Node } from "./outline.ts";
import {
  CLOSE_ARRAY,
  CLOSE_OBJECT,
  END,
  OPEN_ARRAY,
  OPEN_OBJECT,
  type Parse,
  type Scanner,
} from "./scanner.ts";

/** The names of a table's columns, in the order in which they first occur. */
export class Keys {
  readonly names: string[] = [];
  readonly #columns = new Map<string, number>();
  /** Each name as bytes, and the column that last came after it. Most records repeat one order. */
  readonly #spellings: ByteBuffer[] = [];
  readonly #followers: number[] = [];

  constructor(private readonly meter: Meter) {}

  columnOf(name: string): number {
    return this.#columns.get(name) ?? this.add(name, true);
  }

  /** Adds a column that no key of the data can also claim, unless `isKey`. */
  add(name: string, isKey = false): number {
    this.meter.reserve(300 + 5 * name.length);
    const spelling = new ByteBuffer();
    spelling.write(name);
    this.#spellings.push(spelling);
    if (isKey) this.#columns.set(name, this.names.length);
    return this.names.push(name) - 1;
  }

  /** The column of the key that was just scanned, which follows the key of column `previous`. */
  scanned(scanner: Scanner, previous: number): number {
    const { start, end, isClean, window: { buffer: { bytes } } } = scanner;
    const expected = this.#followers[previous + 1];
    const spelling = expected === undefined ? undefined : this.#spellings[expected];
    if (isClean && spelling?.length === end - start) {
      let at = start;
      while (at < end && bytes[at] === spelling.bytes[at - start]) at++;
      if (at === end) return expected;
    }
    return this.#followers[previous + 1] = this.columnOf(scanner.text(Mark.String));
  }
}

export class Records {
  readonly cells = new Cells();
  #count = 0;

  /** Without `keys`, arrays are rows and their items are cells. */
  constructor(private readonly scanner: Scanner, private readonly keys?: Keys) {}

  /** Values one after another, as in JSON Lines. */
  *lines(): Parse {
    const { scanner } = this;
    yield* this.#rows(() => scanner.peek() !== END && this.#record());
  }

  /** The items of an array. */
  *items(): Parse {
    const { scanner } = this;
    yield* scanner.attempt(() => scanner.take(OPEN_ARRAY) || scanner.fail());
    const before = this.#count;
    yield* this.#rows(() =>
      scanner.nextItem(CLOSE_ARRAY, this.#count === before) && this.#record()
    );
  }

  /** An object or array of the given shape. */
  *node({ shape }: Node, meter: Meter): Parse {
    const { scanner } = this;
    if (shape === "record") yield* this.#rows(() => this.#count === 0 && this.#record());
    else if (shape === "columns") yield* this.#columns(meter);
    else if (shape === "keyed") {
      const column = this.keys!.names.length === 0 ? this.keys!.add("key") : 0;
      yield* scanner.attempt(() => scanner.take(OPEN_OBJECT));
      yield* this.#rows(() => {
        if (!scanner.nextItem(CLOSE_OBJECT, this.#count === 0)) return false;
        scanner.key();
        this.#put(this.cells, column, Mark.String);
        return this.#record();
      });
    } else yield* this.items();
  }

  *#rows(read: () => boolean): Parse {
    const { cells, scanner } = this;
    let length = 0;
    const fresh = (): boolean => {
      // An attempt that the window cut short has left some cells.
      cells.count = cells.offsets[cells.rows];
      cells.buffer.length = length;
      return read();
    };
    while ((length = cells.buffer.length, yield* scanner.attempt(fresh))) {
      cells.endRow(++this.#count);
      if (cells.isFull) yield "rows";
    }
  }

  #record(): true {
    const { scanner, keys, cells } = this;
    if (keys && scanner.take(OPEN_OBJECT)) {
      for (let column = -1; scanner.nextItem(CLOSE_OBJECT, column < 0);) {
        scanner.key();
        column = keys.scanned(scanner, column);
        this.#put(cells, column, scanner.value());
      }
    } else if (!keys && scanner.take(OPEN_ARRAY)) {
      for (let column = 0; scanner.nextItem(CLOSE_ARRAY, column === 0); column++) {
        this.#put(cells, column, scanner.value());
      }
    } else {
      const mark = scanner.value();
      if (mark !== Mark.Empty) this.#put(cells, keys?.columnOf("value") ?? 0, mark);
    }
    return true;
  }

  /** Copies the last value into a cell. */
  #put(cells: Cells, column: number, mark: Mark): void {
    const { scanner } = this;
    if (!scanner.isClean) return cells.putText(column, mark, scanner.text(mark));
    const start = cells.buffer.length;
    cells.buffer.copy(scanner.window.buffer.bytes, scanner.start, scanner.end);
    cells.put(column, mark, start);
  }

  /** `{"a": [1, 2]}` or `{"a": {"0": 1, "1": 2}}`. No row is whole until all has been read. */
  *#columns(meter: Meter): Parse {
    const { scanner, cells } = this;
    const keys = this.keys!;
    // Each value is a row of its own here, and `places` tells where those of each column are.
    const values = new Cells();
    const columns: { name: string; places: number[] }[] = [];
    const labels = new Map<string, number>();
    yield* scanner.attempt(() => scanner.take(OPEN_OBJECT));
    for (let name; (name = yield* nextKey(scanner, columns.length === 0)) !== undefined;) {
      const places: number[] = [];
      columns.push({ name, places });
      const isList = yield* scanner.attempt(() =>
        scanner.take(OPEN_ARRAY) || !scanner.take(OPEN_OBJECT)
      );
      for (let index = 0;; index++) {
        const label = isList
          ? (yield* scanner.attempt(() => scanner.nextItem(CLOSE_ARRAY, index === 0))) && `${index}`
          : yield* nextKey(scanner, index === 0);
        if (!label) break;
        if (!labels.has(label)) labels.set(label, labels.size);
        places[labels.get(label)!] = values.rows;
        this.#put(values, 0, yield* scanner.attempt(() => scanner.value()));
        values.endRow(0);
        meter.reserve(2 * (scanner.end - scanner.start) + (columns.length > 1 ? 50 : 130));
      }
    }
    const hasIndex = [...labels].some(([label, row]) => label !== `${row}`);
    if (hasIndex && keys.names.length === 0) keys.add("index");
    const targets = columns.map(({ name }) => keys.columnOf(name));
    for (const [label, row] of labels) {
      if (hasIndex) cells.putText(0, Mark.Plain, label);
      columns.forEach(({ places }, index) => {
        if (places[row] !== undefined) cells.putCopy(targets[index], values, places[row]);
      });
      cells.endRow(row + 1);
      if (cells.isFull) yield "rows";
    }
  }
}
