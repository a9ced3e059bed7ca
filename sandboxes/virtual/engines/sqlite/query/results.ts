// Runs a query, and gives its rows in batches.
import { type Batch, Vector } from "../../../../../src/formats/mod.ts";
import { CELL_BYTES } from "../../../../../src/formats/table/vector.ts";
import type { TableContext } from "../../tables/options.ts";
import { UTF8 } from "../binding/api.ts";
import type { Connection } from "../binding/connection.ts";
import type { ResultColumn } from "./result_column.ts";

const BATCH = { rows: 4096, cells: 1 << 15, bytes: 1 << 19 };
const STEPS_PER_CELL = 20;
/** A function takes up to 1,000 arguments. */
const COLUMNS_PER_CALL = 900;

/**
 * A step that may wait takes microseconds, which is too long for each row. So the query hands its
 * rows to a function, and only a full batch ends a step. OFFSET keeps SQLite from moving that
 * function into the query, where it would come before the sorting. In turn, typeof() keeps it from
 * moving the LIMIT there, with which it would sort in a B-tree and not by merging.
 */
function batched(sql: string, width: number): string {
  const names = Array.from({ length: width }, (_, index) => `c${index}`);
  const calls: string[] = [];
  for (let first = 0; first < width; first += COLUMNS_PER_CALL) {
    calls.push(`sluice_row(${names.slice(first, first + COLUMNS_PER_CALL)})`);
  }
  return `WITH sluice_result(${names}) AS (${sql}) ` +
    "SELECT 1 FROM (SELECT *, typeof(0) FROM sluice_result LIMIT -1 OFFSET 0) " +
    `WHERE ${calls.join(" + ")}`;
}

export class Results {
  readonly sql: string;
  readonly #vectors: Vector[];
  readonly #most: number;
  #length = 0;
  #bytes = 0;
  #column = 0;

  constructor(
    private readonly connection: Connection,
    sql: string,
    private readonly columns: readonly ResultColumn[],
    private readonly ctx: TableContext,
  ) {
    const { engine, handle } = connection;
    this.sql = batched(sql, columns.length);
    this.#most = Math.min(BATCH.rows, Math.ceil(BATCH.cells / columns.length));
    this.#vectors = columns.map(() => new Vector().reset(this.#most));
    ctx.reserve(2 * CELL_BYTES * this.#most * columns.length);
    engine.extend({
      row: (context: number, count: number, values: number) => this.#add(context, count, values),
    });
    const name = engine.lend("sluice_row");
    connection.check(
      engine.api.create_function(handle, name, -1, UTF8, 0, engine.pointerTo("row"), 0, 0),
    );
  }

  async *run(): AsyncGenerator<Batch> {
    const statement = this.connection.prepare(this.sql);
    for (let hasMore = true; hasMore;) {
      hasMore = await statement.step();
      this.ctx.growTo(4 * this.#bytes);
      if (this.#length > 0) yield { length: this.#length, vectors: this.#vectors };
      for (const vector of this.#vectors) vector.reset(this.#most);
      this.#length = this.#bytes = 0;
    }
  }

  #add(context: number, count: number, values: number): void {
    const { columns, connection: { engine: { api, heap } } } = this;
    for (let at = 0; at < count; at++, this.#column++) {
      const [column, vector] = [columns[this.#column], this.#vectors[this.#column]];
      this.#bytes += column.put(vector, this.#length, heap.int(values + 4 * at));
    }
    this.ctx.spend(STEPS_PER_CELL * count);
    if (this.#column < columns.length) return void api.result_int(context, 0);
    this.#column = 0;
    api.result_int(context, Number(++this.#length === this.#most || this.#bytes >= BATCH.bytes));
  }
}
