// A file that a query passes over once is read as it runs. Any other is copied into a temporary
// table first, with indexes.
import type { Batch } from "../../../../../src/formats/mod.ts";
import { canSuspend } from "../../../wasm/suspension.ts";
import type { Connection } from "../binding/connection.ts";
import { type Feed, type Feeds, schemaOf } from "./feeds.ts";

/** Steps of a plan that SQLite may run again for each row. */
const REPEATED = /^(?:CORRELATED|RECURSIVE STEP|MULTI-INDEX OR|RIGHT-JOIN)/;

/** The virtual tables that a plan has in a join or may read many times, if it may read any so. */
function repeatedIn(connection: Connection, sql: string): string[] {
  const steps = connection.rows(`EXPLAIN QUERY PLAN ${sql}`)
    .map(([id, parent, , detail]) => ({ id, parent, detail }));
  const byId = new Map(steps.map((step) => [step.id, step]));
  const isRepeated = (id: string): boolean => {
    const step = byId.get(id);
    return step !== undefined && (REPEATED.test(step.detail) || isRepeated(step.parent));
  };
  const loops = steps.filter(({ detail }) => /^(?:SCAN|SEARCH) /.test(detail));
  return [...Map.groupBy(loops, ({ parent }) => parent)].flatMap(([parent, nest]) => {
    const ids = nest.map(({ detail }) => / VIRTUAL TABLE INDEX \d+:(sluice_\d+)/.exec(detail)?.[1]);
    return isRepeated(parent) || ids.slice(1).some(Boolean)
      ? ids.filter((id) => id !== undefined)
      : [];
  });
}

async function load(connection: Connection, feeds: Feeds, feed: Feed): Promise<void> {
  const { name, columns } = feed;
  let batch: Batch;
  const scan = (wanted: readonly number[]) =>
    [{ length: batch.length, vectors: wanted.map((at) => batch.vectors[at]) }].values();
  feeds.register(connection, { ...feed, name: `${name}_batch`, scan, waits: false });
  await connection.prepare("BEGIN").step();
  // It hides the virtual table of that name.
  await connection.prepare(`CREATE TEMP TABLE ${name}${schemaOf(columns)}`).step();
  const source = `SELECT ${columns.length > 0 ? "*" : "NULL"} FROM ${name}_batch`;
  const insert = connection.prepare(`INSERT INTO ${name} ${source}`);
  for await (batch of feed.scan([...columns.keys()])) {
    await insert.step();
    insert.reset();
  }
  // SQLite makes an index itself only for some equalities, and never for a range.
  for (const [number, lookup] of feeds.lookupsOf(feed).entries()) {
    await connection.prepare(`CREATE INDEX ${name}_${number} ON ${name}(${lookup})`).step();
  }
  // Until then, unwritten pages fill the cache and leave no room for those that the query reads.
  await connection.prepare("COMMIT").step();
}

/** Loads the smaller files first, since the largest can then often be the outer loop. */
export async function loadFor(
  sql: string,
  connection: Connection,
  feeds: Feeds,
  files: readonly Feed[],
): Promise<void> {
  const left = files.toSorted((a, b) => a.rowCount - b.rowCount);
  while (left.length > 0) {
    const names = repeatedIn(connection, sql);
    // Without JSPI, SQLite cannot wait for the reader.
    const index = canSuspend() ? left.findIndex(({ name }) => names.includes(name)) : 0;
    if (index < 0) return;
    await load(connection, feeds, left.splice(index, 1)[0]);
  }
}
