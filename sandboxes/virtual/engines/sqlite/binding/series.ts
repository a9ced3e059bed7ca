import type { HostFunctions } from "../../../wasm/instance.ts";
import { CONSTRAINT, ERROR, NULL, OK } from "./api.ts";
import type { Database } from "./database.ts";
import type { Library } from "./library.ts";

const SCHEMA = "CREATE TABLE x(value, start HIDDEN, stop HIDDEN, step HIDDEN)";
const INNOCUOUS = 2;

const Operator = { equal: 2, above: 4, atMost: 8, below: 16, atLeast: 32 } as const;

/** What a query can tell the table: the three arguments, then two bounds of `value`. */
const INPUTS: readonly { column: number; operators: number[] }[] = [
  ...[1, 2, 3].map((column) => ({ column, operators: [Operator.equal] })),
  { column: 0, operators: [Operator.above, Operator.atLeast] },
  { column: 0, operators: [Operator.below, Operator.atMost] },
];

/** The offsets in `sqlite3_index_info`. */
const Info = { count: 0, constraints: 4, usage: 16, plan: 20, cost: 40, rows: 48 } as const;

/** The columns in the order of the schema, and the value after which none can match. */
type Cursor = [value: bigint, start: bigint, stop: bigint, step: bigint, last: bigint];

const EMPTY: Cursor = [1n, 1n, 0n, 1n, 0n];

function cursorFor([first, end, stride, lowest, highest]: (bigint | undefined)[]): Cursor {
  const [start, stop, step] = [first ?? lowest!, end ?? highest ?? 0xffff_ffffn, stride || 1n];
  const bound = (step > 0 ? highest : lowest) ?? stop;
  return [start, start, stop, step, bound * step < stop * step ? bound : stop];
}

/** `generate_series(start, stop, step)`, which the real shell adds to SQLite. */
export class Series {
  readonly #library: Library;
  readonly #cursors = new Map<number, Cursor>();

  constructor(library: Library) {
    this.#library = library;
  }

  /** Adds the table to a connection. The members are in the order of `sqlite3_module`. */
  register(connection: Database): void {
    const library = this.#library;
    // deno-fmt-ignore
    const module = library.struct([
      0, 0, "connect", "bestIndex", "disconnect", 0, "openCursor", "closeCursor", "filter", "next",
      "eof", "column", "rowid", 0, 0, 0, 0, 0, 0, 0,
    ]);
    const name = library.lend("generate_series");
    connection.check(library.api.create_module(connection.handle, name, module, 0));
  }

  /** The methods of the module. */
  callbacks(): HostFunctions {
    const library = this.#library;
    const { api, heap } = library;
    const cursors = this.#cursors;
    const free = (address: number): number => {
      cursors.delete(address);
      api.free(address);
      return OK;
    };
    return {
      connect(database: number, _data: number, _count: number, _words: number, table: number) {
        heap.setInt(table, library.allocate(12));
        api._wasm_vtab_config(database, INNOCUOUS, 0);
        // The scratch memory may hold the statement that is being prepared.
        const schema = library.copy(SCHEMA);
        return api.declare_vtab(database, schema) || free(schema);
      },
      bestIndex: (table: number, info: number) => this.#plan(table, info),
      disconnect: free,
      openCursor(_table: number, cursor: number) {
        heap.setInt(cursor, library.allocate(4));
        return OK;
      },
      closeCursor: free,
      filter(cursor: number, plan: number, _name: number, _count: number, values: number) {
        const given = INPUTS.map((_, input) => {
          if (!(plan & 1 << input)) return undefined;
          const value = heap.int((values += 4) - 4);
          return api.value_type(value) === NULL ? null : BigInt(api.value_int64(value));
        });
        cursors.set(cursor, given.includes(null) ? EMPTY : cursorFor(given as bigint[]));
        return OK;
      },
      next(cursor: number) {
        const columns = cursors.get(cursor)!;
        columns[0] += columns[3];
        return OK;
      },
      eof(cursor: number) {
        const [value, , , step, last] = cursors.get(cursor)!;
        return step > 0 ? value > last : value < last;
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

  /** Asks for the inputs that the query gives. Each sets one bit of the plan. */
  #plan(table: number, info: number): number {
    const { heap } = this.#library;
    const constraints = Array.from({ length: heap.int(info + Info.count) }, (_, index) => {
      const address = heap.int(info + Info.constraints) + 12 * index;
      const [operator, isUsable] = heap.span(address + 4, 2);
      return { index, column: heap.int(address), operator, isUsable };
    });
    const offers = INPUTS.map(({ column, operators }) =>
      constraints.filter((one) => one.column === column && operators.includes(one.operator))
    );
    const chosen = offers.map((offer) => offer.find(({ isUsable }) => isUsable));
    const [start, stop, step, lowest, highest] = chosen;
    if (offers[0].length === 0 && offers[3].length === 0) {
      const message = 'first argument to "generate_series()" missing or unusable';
      heap.setInt(table + 8, this.#library.copy(message));
      return ERROR;
    }
    const lacksArgument = [start, stop, step].some((one, i) => !one && offers[i].length > 0);
    if (lacksArgument || !(start ?? lowest)) return CONSTRAINT;
    let plan = 0;
    let place = 0;
    chosen.forEach((constraint, input) => {
      if (!constraint) return;
      const usage = heap.int(info + Info.usage) + 8 * constraint.index;
      heap.setInt(usage, ++place);
      // SQLite must still test the bounds, which we round.
      heap.bytes[usage + 4] = Number(constraint.column > 0);
      plan |= 1 << input;
    });
    heap.setInt(info + Info.plan, plan);
    heap.view.setFloat64(info + Info.cost, stop ?? highest ? 2 : 2 ** 31, true);
    heap.setLong(info + Info.rows, stop ?? highest ? 1000 : 2 ** 31);
    return OK;
  }
}
