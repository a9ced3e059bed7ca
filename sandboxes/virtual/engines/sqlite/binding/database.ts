import type { SqliteError, Value } from "./api.ts";
import type { Library } from "./library.ts";

/** What statements, functions and virtual tables need of their connection. */
export interface Database {
  readonly engine: Library;
  readonly handle: number;
  readonly inTransaction: boolean;
  /** The rows that the last INSERT, UPDATE or DELETE changed. */
  readonly changes: number;
  /** Runs a short statement of our own, and gives its rows as text. */
  rows(sql: string, ...parameters: Value[]): string[][];
  /** The last failure. */
  error(): SqliteError;
  /** Throws the last failure unless `code` is OK. */
  check(code: number): void;
}
