import { DONE, OK, Open, READ_ONLY, SqliteError, type Value } from "./api.ts";
import type { Database } from "./database.ts";
import type { Engine } from "./engine.ts";
import { Statement } from "./statement.ts";

/** The switches of `sqlite3_db_config`, under the names that `.dbconfig` gives them. */
export const CONFIG: Readonly<Record<string, number>> = {
  enable_fkey: 1002,
  enable_trigger: 1003,
  defensive: 1010,
  writable_schema: 1011,
  legacy_alter_table: 1012,
  dqs_dml: 1013,
  dqs_ddl: 1014,
  enable_view: 1015,
  trusted_schema: 1017,
};

/** The flags that open a database for writing, and create it if need be. */
export const READ_WRITE: number = Open.readWrite | Open.create;

/** An open database. Its failures are {@linkcode SqliteError}s. */
export class Connection implements Database {
  readonly handle: number;

  constructor(readonly engine: Engine, filename: string, flags: number = READ_WRITE) {
    const code = engine.api.open_v2(engine.lend(filename), engine.results, flags | Open.uri, 0);
    this.handle = engine.heap.int(engine.results);
    if (code !== OK) {
      const error = this.error();
      this.close();
      throw error;
    }
    // As in the usual native build, "text" may be a string, and a page is 4 KB.
    this.configure(CONFIG.dqs_dml, true);
    this.configure(CONFIG.dqs_ddl, true);
    this.rows("PRAGMA page_size=4096");
  }

  get inTransaction(): boolean {
    return this.engine.api.get_autocommit(this.handle) === 0;
  }

  get changes(): number {
    return this.engine.api.changes(this.handle);
  }

  get totalChanges(): number {
    return this.engine.api.total_changes(this.handle);
  }

  configure(option: number, isOn: boolean): void {
    this.check(this.engine.api._wasm_db_config_ip(this.handle, option, Number(isOn), 0));
  }

  error(): SqliteError {
    const { api, heap, vfs } = this.engine;
    const code = api.extended_errcode(this.handle);
    const reason = vfs.refusal ?? (code === READ_ONLY ? vfs.whyReadOnly : undefined);
    const message = heap.text(api.errmsg(this.handle)) + (reason ? `: ${reason}` : "");
    vfs.refusal = undefined;
    return new SqliteError(message, code, api.error_offset(this.handle));
  }

  check(code: number): void {
    if (code !== OK) throw this.error();
  }

  /**
   * Prepares the first statement of the C string at `sql`, if it has one, and tells where the rest
   * of the string starts.
   */
  prepareAt(sql: number): { statement?: Statement; rest: number } {
    const { api, heap, results } = this.engine;
    this.check(api.prepare_v2(this.handle, sql, -1, results, results + 4));
    const handle = heap.int(results);
    const statement = handle === 0 ? undefined : new Statement(this, handle);
    return { statement, rest: heap.int(results + 4) };
  }

  /** Prepares one statement of our own. */
  prepare(sql: string): Statement {
    return this.prepareAt(this.engine.lend(sql)).statement!;
  }

  rows(sql: string, ...parameters: Value[]): string[][] {
    const statement = this.prepare(sql);
    const rows: string[][] = [];
    try {
      parameters.forEach((value, i) => statement.bind(i + 1, value));
      while (statement.stepNow()) {
        rows.push(Array.from({ length: statement.width }, (_, i) => statement.text(i)));
      }
    } catch (error) {
      if (error instanceof SqliteError) statement.finalize();
      throw error;
    }
    statement.finalize();
    return rows;
  }

  /** Replaces a database of `target` with a copy of one of this connection's. */
  copyTo(target: Connection, { from = "main", to = "main" } = {}): void {
    const { api } = this.engine;
    const names = [this.engine.copy(to), this.engine.copy(from)];
    const backup = api.backup_init(target.handle, names[0], this.handle, names[1]);
    names.forEach((name) => api.free(name));
    if (backup === 0) throw target.error();
    const code = api.backup_step(backup, -1);
    api.backup_finish(backup);
    if (code !== DONE) throw target.error();
  }

  /** Closes the database, and rolls back an open transaction. Finalize its statements first. */
  close(): void {
    this.engine.api.close_v2(this.handle);
  }
}
