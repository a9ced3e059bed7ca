// The host's half of `_sqlite3`: SQLite's C interface, in requests large enough to be cheap.
import type { Process } from "../../../process/process.ts";
import { NULL, SqliteError, TEXT } from "../../sqlite/binding/api.ts";
import { Connection } from "../../sqlite/binding/connection.ts";
import type { Engine } from "../../sqlite/binding/engine.ts";
import { FunctionFlag } from "../../sqlite/binding/functions.ts";
import type { Statement } from "../../sqlite/binding/statement.ts";
import { type GuestCode, toUtf8, toValue } from "./callbacks.ts";
import { type Data, Marshaller, Utf8 } from "./marshal.ts";

/** Work that yields each statement that it wants stepped, and is told whether there is a row. */
export type Steps = Generator<Statement, Data | Marshaller, boolean>;

const FETCH_BYTES = 1 << 18;
const STEPS_PER_VALUE = 20;
const FREE_AND_RESIZE = 3;

function bind(statement: Statement, values: Data[]): void {
  statement.reset();
  values.forEach((value, i) =>
    value instanceof Utf8
      ? statement.bindText(i + 1, toUtf8(value))
      : statement.bind(i + 1, toValue(value))
  );
}

/** The requests, by name. Connections and statements are known by their addresses. */
export class Requests {
  readonly #process: Process;
  readonly #engine: Engine;
  readonly #guest: GuestCode;
  readonly #connections = new Map<bigint, Connection>();
  readonly #statements = new Map<bigint, Statement>();

  constructor(process: Process, engine: Engine, guest: GuestCode) {
    this.#process = process;
    this.#engine = engine;
    this.#guest = guest;
  }

  version(): Data {
    return this.#engine.version.split(" ")[0];
  }

  complete(sql: Utf8): Data {
    return this.#engine.api.complete(this.#engine.lend(sql.bytes)) !== 0;
  }

  open(filename: Utf8): Data {
    const db = new Connection(this.#engine, String(filename));
    this.#connections.set(BigInt(db.handle), db);
    return BigInt(db.handle);
  }

  /** Closes one connection, or all. */
  close(id?: bigint): Data {
    for (const [key, db] of this.#connections) {
      if (id !== undefined && id !== key) continue;
      for (const [key, { connection }] of this.#statements) {
        if (connection === db) this.finalize(key);
      }
      db.close();
      this.#connections.delete(key);
    }
    return null;
  }

  state(id: bigint): Data {
    const db = this.#db(id);
    return [db.inTransaction, BigInt(db.totalChanges)];
  }

  /** Gives the statement, its parameters, whether it only reads, and the SQL after it. */
  prepare(id: bigint, sql: Utf8): Data {
    const { api, heap } = this.#engine;
    const text = this.#engine.copy(String(sql));
    const { statement, rest } = this.#db(id).prepareAt(text);
    const tail = heap.text(rest);
    api.free(text);
    if (!statement) return [null, [], true, tail];
    const { handle } = statement;
    this.#statements.set(BigInt(handle), statement);
    return [BigInt(handle), statement.parameters(), api.stmt_readonly(handle) !== 0, tail];
  }

  reset(id: bigint): Data {
    return this.#statements.get(id)?.reset() ?? null;
  }

  finalize(id: bigint): Data {
    this.#statements.get(id)?.finalize();
    return this.#statements.delete(id);
  }

  /** Runs up to the first row. `begin` is the SQL that opens a transaction if none is open. */
  *execute(id: bigint, begin: Utf8 | null, values: Data[]): Steps {
    const statement = this.#begin(id, begin);
    const db = statement.connection;
    bind(statement, values);
    const hasRow = yield statement;
    const rowid = BigInt(this.#engine.api.last_insert_rowid(db.handle));
    return [hasRow, BigInt(db.changes), rowid, statement.names(), statement.declaredTypes()];
  }

  /** Runs once for each row of values, and gives the number of changes. */
  *many(id: bigint, begin: Utf8 | null, rows: Data[][]): Steps {
    const statement = this.#begin(id, begin);
    let changes = 0;
    for (const values of rows) {
      this.#process.budget.spend(values.length * STEPS_PER_VALUE);
      bind(statement, values);
      while (yield statement);
      changes += statement.connection.changes;
    }
    return BigInt(changes);
  }

  /**
   * Gives up to `limit` rows, whether there are more, and the number of changes. Columns in `raw`
   * come as bytes, and with `boxesText` text comes as a tuple of its bytes.
   */
  *fetch(id: bigint, limit: bigint, raw: bigint[], boxesText: boolean): Steps {
    const statement = this.#statements.get(id)!;
    const { width } = statement;
    const isRaw = new Set(raw.map(Number));
    const rows = new Marshaller();
    let count = 0;
    let hasRow = true;
    for (; hasRow && count < limit && rows.size < FETCH_BYTES; count++) {
      this.#process.budget.spend(width * STEPS_PER_VALUE);
      rows.tuple(width);
      for (let i = 0; i < width; i++) {
        const type = statement.type(i);
        if (type !== NULL && isRaw.has(i)) rows.add(statement.blob(i));
        else if (type !== TEXT) rows.add(statement.value(i));
        else rows.add(boxesText ? [statement.blob(i)] : new Utf8(statement.blob(i)));
      }
      hasRow = yield statement;
    }
    return new Marshaller().tuple(3).tuple(count).raw(rows.bytes).add(hasRow)
      .add(BigInt(statement.connection.changes));
  }

  *script(id: bigint, sql: Utf8): Steps {
    const { api, heap } = this.#engine;
    const text = this.#engine.copy(String(sql));
    for (let at = text; heap.bytes[at] !== 0;) {
      const { statement, rest } = this.#db(id).prepareAt(at);
      at = rest;
      if (!statement) continue;
      // After a failure it stays listed, and closing the connection finalizes it.
      this.#statements.set(BigInt(statement.handle), statement);
      while (yield statement);
      this.finalize(BigInt(statement.handle));
    }
    api.free(text);
    return null;
  }

  /** Defines, or with no `code` removes, something that SQL can call. */
  define(id: bigint, kind: Utf8, label: Utf8, arity: bigint, code: bigint | null): Data {
    const { functions } = this.#engine;
    const [db, name, guest] = [this.#db(id), String(label), this.#guest];
    const flags = String(kind) === "deterministic" ? FunctionFlag.deterministic : 0;
    const signature = { name, arity: Number(arity), flags };
    const body = <Body>(make: (code: bigint) => Body): Body | undefined =>
      code === null ? undefined : make(code);
    switch (String(kind)) {
      case "aggregate":
      case "window": {
        const isWindow = String(kind) === "window";
        functions.defineAggregate(db, signature, body((code) => guest.aggregate(code, isWindow)));
        break;
      }
      case "collation":
        functions.defineCollation(
          db,
          name,
          body((code) => (a, b) => Number(guest.call(code, [a, b]))),
        );
        break;
      case "trace":
        functions.trace(db, body((code) => (sql) => guest.call(code, [sql])));
        break;
      default:
        functions.defineScalar(db, signature, body((code) => guest.scalar(code)));
    }
    return null;
  }

  /** Gives the number of pages that it copied. */
  backup(id: bigint, target: bigint, name: Utf8): Data {
    this.#db(id).copyTo(this.#db(target), { from: String(name) });
    return BigInt(this.#db(target).rows("PRAGMA page_count")[0][0]);
  }

  serialize(id: bigint, name: Utf8): Data {
    const { api, heap, results } = this.#engine;
    const address = api.serialize(this.#db(id).handle, this.#engine.lend(name.bytes), results, 0);
    if (address === 0) throw new SqliteError(`unable to serialize '${name}'`);
    const image = heap.span(address, heap.long(results)).slice();
    api.free(address);
    return image;
  }

  deserialize(id: bigint, name: Utf8, image: Uint8Array): Data {
    const engine = this.#engine;
    const [db, size, address] = [this.#db(id), BigInt(image.length), engine.allocate(image.length)];
    engine.heap.bytes.set(image, address);
    const schema = engine.lend(name.bytes);
    db.check(engine.api.deserialize(db.handle, schema, address, size, size, FREE_AND_RESIZE));
    return null;
  }

  limit(id: bigint, category: bigint, value: bigint): Data {
    return BigInt(this.#engine.api.limit(this.#db(id).handle, Number(category), Number(value)));
  }

  #db(id: bigint): Connection {
    return this.#connections.get(id)!;
  }

  #begin(id: bigint, begin: Utf8 | null): Statement {
    const statement = this.#statements.get(id)!;
    if (begin && !statement.connection.inTransaction) statement.connection.rows(String(begin));
    return statement;
  }
}
