import type { HostFunctions } from "../../../wasm/machine.ts";
import { CONSTRAINT, ERROR, NULL, OK } from "./api.ts";
import type { Connection } from "./connection.ts";
import type { Engine } from "./engine.ts";

const SCHEMA = "CREATE TABLE x(value, start HIDDEN, stop HIDDEN, step HIDDEN)";
const DEFAULTS = [0n, 0xffff_ffffn, 1n];
const EQUALS = 2;
const INNOCUOUS = 2;

/** The offsets in `sqlite3_index_info`. */
const Info = { count: 0, constraints: 4, usage: 16, plan: 20, cost: 40, rows: 48 } as const;

/** The values of the columns, in the order of the schema. */
type Cursor = [value: bigint, start: bigint, stop: bigint, step: bigint];

const EMPTY: Cursor = [1n, 1n, 0n, 1n];

/** `generate_series(start, stop, step)`, which the real shell adds to SQLite. */
export class Series {
  readonly #engine: Engine;
  readonly #cursors = new Map<number, Cursor>();

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  /** Adds the table to a connection. The members are in the order of `sqlite3_module`. */
  register(connection: Connection): void {
    const engine = this.#engine;
    // deno-fmt-ignore
    const module = engine.struct([
      0, 0, "connect", "bestIndex", "disconnect", 0, "openCursor", "closeCursor", "filter", "next",
      "eof", "column", "rowid", 0, 0, 0, 0, 0, 0, 0,
    ]);
    const name = engine.lend("generate_series");
    connection.check(engine.api.create_module(connection.handle, name, module, 0));
  }

  /** The methods of the module. */
  callbacks(): HostFunctions {
    const engine = this.#engine;
    const { api, heap } = engine;
    const cursors = this.#cursors;
    const free = (address: number): number => {
      cursors.delete(address);
      api.free(address);
      return OK;
    };
    return {
      connect(database: number, _data: number, _count: number, _words: number, table: number) {
        heap.setInt(table, engine.allocate(12));
        api._wasm_vtab_config(database, INNOCUOUS, 0);
        // The scratch memory may hold the statement that is being prepared.
        const schema = engine.copy(SCHEMA);
        return api.declare_vtab(database, schema) || free(schema);
      },
      bestIndex: (table: number, info: number) => this.#plan(table, info),
      disconnect: free,
      openCursor(_table: number, cursor: number) {
        heap.setInt(cursor, engine.allocate(4));
        return OK;
      },
      closeCursor: free,
      filter(cursor: number, plan: number, _name: number, _count: number, values: number) {
        const given = DEFAULTS.map((fallback, i) => {
          if (!(plan & 1 << i)) return fallback;
          const value = heap.int((values += 4) - 4);
          return api.value_type(value) === NULL ? null : BigInt(api.value_int64(value));
        });
        const [start, stop, step] = given as bigint[];
        cursors.set(cursor, given.includes(null) ? EMPTY : [start, start, stop, step || 1n]);
        return OK;
      },
      next(cursor: number) {
        const columns = cursors.get(cursor)!;
        columns[0] += columns[3];
        return OK;
      },
      eof(cursor: number) {
        const [value, , stop, step] = cursors.get(cursor)!;
        return step > 0 ? value > stop : value < stop;
      },
      column(cursor: number, context: number, column: number) {
        api.result_int64(context, cursors.get(cursor)![column]);
        return OK;
      },
      rowid(cursor: number, result: number) {
        heap.setLong(result, cursors.get(cursor)![0]);
        return OK;
      },
    };
  }

  /** Asks for the arguments that the query gives. Each sets one bit of the plan. */
  #plan(table: number, info: number): number {
    const { heap } = this.#engine;
    const usable: (number | undefined)[] = [];
    const wanted = new Set<number>();
    for (let i = 0; i < heap.int(info + Info.count); i++) {
      const constraint = heap.int(info + Info.constraints) + 12 * i;
      const argument = heap.int(constraint) - 1;
      const [operator, isUsable] = heap.span(constraint + 4, 2);
      if (argument < 0 || operator !== EQUALS) continue;
      wanted.add(argument);
      if (isUsable) usable[argument] = i;
    }
    if (!wanted.has(0)) {
      const message = 'first argument to "generate_series()" missing or unusable';
      heap.setInt(table + 8, this.#engine.copy(message));
      return ERROR;
    }
    let plan = 0;
    for (const [place, argument] of [...wanted].sort().entries()) {
      if (usable[argument] === undefined) return CONSTRAINT;
      const usage = heap.int(info + Info.usage) + 8 * usable[argument];
      heap.setInt(usage, place + 1);
      heap.bytes[usage + 4] = 1;
      plan |= 1 << argument;
    }
    heap.setInt(info + Info.plan, plan);
    heap.view.setFloat64(info + Info.cost, wanted.has(2) ? 1 : 2, true);
    heap.setLong(info + Info.rows, wanted.has(1) ? 1000 : 2 ** 31 - 1);
    return OK;
  }
}
