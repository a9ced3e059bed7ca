// Virtual tables that hand SQLite the reader's batches, so that no file needs importing.
import { type Batch, Kind, type Vector } from "../../../../../src/formats/mod.ts";
import { hasBytes, isNumber } from "../../../../../src/formats/table/vector.ts";
import type { HostFunctions } from "../../../wasm/instance.ts";
import { OK, TRANSIENT } from "../binding/api.ts";
import type { Connection } from "../binding/connection.ts";
import type { Engine } from "../binding/engine.ts";
import type { FileColumn } from "./column.ts";
import { fitsInteger } from "./functions/numbers.ts";
import { quoteName } from "./syntax/tokens.ts";

export interface Feed {
  name: string;
  columns: readonly FileColumn[];
  rowCount: number;
  /** The batches of the columns at these indexes. */
  scan(indexes: readonly number[]): AsyncIterableIterator<Batch> | IterableIterator<Batch>;
  /** Whether its iterator is asynchronous, which takes a runtime that can suspend SQLite. */
  waits: boolean;
}

interface Module {
  feed: Feed;
  address: number;
  /** How many of its cursors stand on the last row of a batch. */
  atEnd: number;
}

class Cursor {
  batches?: AsyncIterator<Batch> | Iterator<Batch>;
  indexes: readonly number[] = [];
  /** By the column. */
  readonly vectors: Vector[] = [];
  row = 0;
  length = 0;
  /** How many rows came before this batch. */
  passed = 0;
  isAtEnd = false;

  constructor(readonly module: Module) {}
}

/** The offsets in `sqlite3_index_info`, and that of `xNext` in `sqlite3_module`. */
const Info = {
  count: 0,
  constraints: 4,
  plan: 20,
  name: 24,
  cost: 40,
  rows: 48,
  columns: 64,
} as const;
const NEXT = 36;
/** The operators of a constraint that an index can serve. */
const [EQUALITIES, RANGES] = [[2, 72], [4, 8, 16, 32]];

/** A table needs a column, even if the query only counts its rows. */
export function schemaOf(columns: readonly FileColumn[]): string {
  return `(${columns.map(({ declaration }) => declaration).join(", ") || "sluice_none"})`;
}

export class Feeds {
  readonly #modules: Module[] = [];
  /** A table and a cursor each have their index after the members that SQLite knows. */
  readonly #cursors: (Cursor | undefined)[] = [];
  /** The columns that each plan reads. */
  readonly #plans: number[][] = [];
  readonly #lookups = new Map<string, Set<string>>();

  constructor(private readonly engine: Engine) {}

  register(connection: Connection, feed: Feed): void {
    const { engine } = this;
    // deno-fmt-ignore
    const address = engine.struct([
      0, 0, "feedConnect", "feedPlan", "feedDisconnect", 0, "feedOpen", "feedClose",
      feed.waits ? "feedStartAndWait" : "feedStart", "feedNext", "feedEof", "feedColumn",
      "feedRowid", 0, 0, 0, 0, 0, 0, 0,
    ]);
    const index = this.#modules.push({ feed, address, atEnd: 0 }) - 1;
    connection.check(
      engine.api.create_module(connection.handle, engine.lend(feed.name), address, index),
    );
  }

  /** The lists of columns by which the planner would have liked to look up a table's rows. */
  lookupsOf({ name }: Feed): string[] {
    return [...this.#lookups.get(name) ?? []];
  }

  /** Notes the columns that are compared with another table's: those that must be equal, then one more. */
  #noteLookup({ name, columns }: Feed, info: number): void {
    const { api, heap, results } = this.engine;
    const tests = Array.from({ length: heap.int(info + Info.count) }, (_, index) => {
      const address = heap.int(info + Info.constraints) + 12 * index;
      const isConstant = api.vtab_rhs_value(info, index, results) === OK;
      return { column: columns[heap.int(address)], operator: heap.bytes[address + 4], isConstant };
    }).filter(({ column, isConstant }) => column && !isConstant);
    const equal = tests.filter(({ operator }) => EQUALITIES.includes(operator));
    const range = tests.filter(({ operator }) => RANGES.includes(operator)).slice(0, 1);
    const names = new Set([...equal, ...range].map(({ column }) => quoteName(column.name)));
    if (names.size > 0) {
      this.#lookups.set(name, (this.#lookups.get(name) ?? new Set()).add([...names].join()));
    }
  }

  callbacks(): HostFunctions {
    const { engine, engine: { api, heap } } = this;
    const cursors = this.#cursors;
    const moduleOf = (table: number) => this.#modules[heap.int(table + 12)];
    const cursorAt = (address: number) => cursors[heap.int(address + 4)]!;
    const start = (address: number, plan: number) => {
      const cursor = cursorAt(address);
      cursor.batches?.return?.();
      cursor.indexes = this.#plans[plan];
      cursor.batches = cursor.module.feed.scan(cursor.indexes);
      cursor.passed = cursor.length = 0;
      return this.#nextBatch(cursor);
    };
    const next = (address: number) => {
      const cursor = cursorAt(address);
      if (++cursor.row < cursor.length - 1) return OK;
      return cursor.row < cursor.length ? this.#setAtEnd(cursor, true) : this.#nextBatch(cursor);
    };
    return {
      feedConnect: (
        database: number,
        index: number,
        _count: number,
        _words: number,
        table: number,
      ) => {
        heap.setInt(table, engine.struct([0, 0, 0, index]));
        const schema = `CREATE TABLE x${schemaOf(this.#modules[index].feed.columns)}`;
        return api.declare_vtab(database, engine.copy(schema));
      },
      feedPlan: (table: number, info: number) => {
        const { name, columns, rowCount } = moduleOf(table).feed;
        this.#noteLookup(moduleOf(table).feed, info);
        // The last bit stands for all further columns.
        const mask = heap.view.getBigUint64(info + Info.columns, true);
        const used = [...columns.keys()].filter((index) =>
          mask >> BigInt(Math.min(index, 63)) & 1n
        );
        heap.setInt(info + Info.plan, this.#plans.push(used) - 1);
        heap.setInt(info + Info.name, engine.copy(name));
        // So costly that the planner makes it the outermost loop wherever it can.
        heap.view.setFloat64(info + Info.cost, 1e15, true);
        heap.setLong(info + Info.rows, Math.max(rowCount, 1000));
        return OK;
      },
      feedDisconnect: () => OK,
      feedOpen(table: number, address: number) {
        const free = cursors.indexOf(undefined);
        const index = free < 0 ? cursors.length : free;
        cursors[index] = new Cursor(moduleOf(table));
        heap.setInt(address, engine.struct([0, index]));
        return OK;
      },
      feedClose: (address: number) => {
        cursorAt(address).batches?.return?.();
        this.#setAtEnd(cursorAt(address), false);
        cursors[heap.int(address + 4)] = undefined;
        api.free(address);
        return OK;
      },
      feedStart: start,
      feedStartAndWait: start,
      feedNext: next,
      feedNextAndWait: next,
      feedEof: (address: number) => cursorAt(address).length === 0,
      feedColumn: (address: number, context: number, index: number) => {
        const { vectors, row, module } = cursorAt(address);
        const [column, vector] = [module.feed.columns[index], vectors[index]];
        if (vector.kinds[row] !== Kind.Null) this.#give(context, column, vector, row);
        return OK;
      },
      feedRowid(address: number, result: number) {
        heap.setLong(result, cursorAt(address).passed + cursorAt(address).row + 1);
        return OK;
      },
    };
  }

  #give(context: number, column: FileColumn, vector: Vector, row: number): void {
    const { engine, engine: { api } } = this;
    const [kind, value] = [vector.kinds[row], vector.numbers[row]];
    if (column.isShown) column.remember(vector, row);
    if (column.storage === "REAL" && isNumber(kind)) api.result_double(context, value);
    else if (column.storage === "INTEGER" && kind <= Kind.Integer) {
      if ((value | 0) === value) api.result_int(context, value);
      else api.result_int64(context, BigInt(value));
    } else if (column.storage === "INTEGER" && fitsInteger(vector.text(row))) {
      api.result_int64(context, BigInt(vector.text(row)));
    } else if (hasBytes(kind)) {
      const [start, end] = [vector.starts[row], vector.ends[row]];
      api.result_text(context, engine.lend(vector.bytes, start, end), end - start, TRANSIENT);
    } else api.result_text(context, engine.lend(vector.text(row)), -1, TRANSIENT);
  }

  #nextBatch(cursor: Cursor): number | Promise<number> {
    const take = ({ done, value }: IteratorResult<Batch>): number | Promise<number> => {
      if (!done && value.length === 0) return this.#nextBatch(cursor);
      const { length = 0, vectors = [] }: Partial<Batch> = done ? {} : value;
      [cursor.passed, cursor.row, cursor.length] = [cursor.passed + cursor.length, 0, length];
      vectors.forEach((vector, at) => {
        cursor.vectors[cursor.indexes[at]] = vector;
        cursor.module.feed.columns[cursor.indexes[at]].watch(vector, length);
      });
      return this.#setAtEnd(cursor, length === 1);
    };
    const next = cursor.batches!.next();
    return next instanceof Promise ? next.then(take) : take(next);
  }

  /** A call that may wait is slow even when it does not, so it stands in only for a last row. */
  #setAtEnd(cursor: Cursor, isAtEnd: boolean): number {
    const { module } = cursor;
    module.atEnd += Number(isAtEnd) - Number(cursor.isAtEnd);
    cursor.isAtEnd = isAtEnd;
    const next = module.atEnd > 0 && module.feed.waits ? "feedNextAndWait" : "feedNext";
    this.engine.heap.setInt(module.address + NEXT, this.engine.pointerTo(next));
    return OK;
  }
}
