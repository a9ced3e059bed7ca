// The part of SQLite's C interface that we use. Pointers are numbers, and 64-bit integers bigints.

export const OK = 0;
export const ERROR = 1;
export const BUSY = 5;
export const NOT_FOUND = 12;
export const FULL = 13;
export const CANTOPEN = 14;
export const CONSTRAINT = 19;
export const ROW = 100;
export const DONE = 101;
export const SHORT_READ = 522;

export const INTEGER = 1;
export const FLOAT = 2;
export const TEXT = 3;
export const BLOB = 4;
export const NULL = 5;

export const UTF8 = 1;

/** Tells SQLite to copy the bytes that it is given. */
export const TRANSIENT = -1;

/** The flags of `sqlite3_open_v2` and `xOpen`. */
export const Open = {
  readOnly: 0x1,
  readWrite: 0x2,
  create: 0x4,
  uri: 0x40,
  mainDatabase: 0x100,
} as const;

/** The result code for a write to a database that is only read. */
export const READ_ONLY = 8;

/** A value in SQL: a bigint is an INTEGER, and a number a REAL. */
export type Value = null | bigint | number | string | Uint8Array;

/** The module's exports, without their `sqlite3_` prefix. */
export type Api = Readonly<Record<string, (...args: (number | bigint)[]) => number>>;

/** A failure that SQLite reports. */
export class SqliteError extends Error {
  override readonly name = "SqliteError";

  /** `code` is the extended result code, and `offset` the byte of the SQL at fault, or -1. */
  constructor(message: string, readonly code: number = ERROR, readonly offset: number = -1) {
    super(message);
  }
}
