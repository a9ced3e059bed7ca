import { encodeText } from "../../../process/text.ts";
import { type Api, BLOB, DONE, FLOAT, INTEGER, ROW, TEXT, TRANSIENT, type Value } from "./api.ts";
import type { Database } from "./database.ts";
import type { Library } from "./library.ts";

/** A prepared statement, and the row that it stands on. Columns count from 0, parameters from 1. */
export class Statement {
  readonly #engine: Library;
  readonly #api: Api;

  constructor(readonly connection: Database, readonly handle: number) {
    this.#engine = connection.engine;
    this.#api = connection.engine.api;
  }

  /** The number of columns. */
  get width(): number {
    return this.#api.column_count(this.handle);
  }

  names(): string[] {
    return this.#describe(this.#api.column_name);
  }

  /** The declared type of each column. That of an expression is empty. */
  declaredTypes(): string[] {
    return this.#describe(this.#api.column_decltype);
  }

  /** The name of each parameter. That of a bare `?` is empty. */
  parameters(): string[] {
    const length = this.#api.bind_parameter_count(this.handle);
    return Array.from(
      { length },
      (_, i) => this.#engine.name(this.#api.bind_parameter_name(this.handle, i + 1)),
    );
  }

  bind(index: number, value: Value): void {
    const api = this.#api;
    if (typeof value === "string") return this.bindText(index, encodeText(value));
    this.connection.check(
      value === null
        ? api.bind_null(this.handle, index)
        : typeof value === "bigint"
        ? api.bind_int64(this.handle, index, value)
        : typeof value === "number"
        ? api.bind_double(this.handle, index, value)
        : api.bind_blob(this.handle, index, this.#engine.lend(value), value.length, TRANSIENT),
    );
  }

  /** Binds text that is UTF-8 already. */
  bindText(index: number, bytes: Uint8Array): void {
    const text = this.#engine.lend(bytes);
    this.connection.check(this.#api.bind_text(this.handle, index, text, bytes.length, TRANSIENT));
  }

  /** Moves to the next row and tells whether there is one. It keeps the event loop meanwhile. */
  stepNow(): boolean {
    return this.#landed(this.#api.step(this.handle));
  }

  /** The same for a step that may be long, during which the event loop turns. */
  async step(): Promise<boolean> {
    return this.#landed(await this.#engine.run(this.#api.step, this.handle));
  }

  /** Makes the statement ready to run again. */
  reset(): void {
    this.#api.reset(this.handle);
  }

  finalize(): void {
    this.#api.finalize(this.handle);
  }

  type(column: number): number {
    return this.#api.column_type(this.handle, column);
  }

  /** A column as SQLite turns it into text. NULL is empty. */
  text(column: number): string {
    const address = this.#api.column_text(this.handle, column);
    return this.#engine.text(address, this.#api.column_bytes(this.handle, column));
  }

  /** A column's bytes, valid until the next call into the engine. */
  blob(column: number): Uint8Array {
    const address = this.#api.column_blob(this.handle, column);
    return this.#engine.heap.span(address, this.#api.column_bytes(this.handle, column));
  }

  value(column: number): Value {
    switch (this.type(column)) {
      case INTEGER:
        return BigInt(this.#api.column_int64(this.handle, column));
      case FLOAT:
        return this.#api.column_double(this.handle, column);
      case TEXT:
        return this.text(column);
      case BLOB:
        return this.blob(column).slice();
      default:
        return null;
    }
  }

  #describe(get: Api[string]): string[] {
    return Array.from({ length: this.width }, (_, i) => this.#engine.name(get(this.handle, i)));
  }

  #landed(code: number): boolean {
    if (code === ROW || code === DONE) return code === ROW;
    const error = this.connection.error();
    this.reset();
    throw error;
  }
}
