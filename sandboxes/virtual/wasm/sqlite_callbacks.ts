/** The host functions that SQLite calls through its table, each with its signature. */
export const SQLITE_CALLBACKS: Readonly<Record<string, string>> = {};
