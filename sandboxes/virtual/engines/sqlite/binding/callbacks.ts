/** The host functions that SQLite calls through its table, each with its signature. */
export const SQLITE_CALLBACKS = {
  // sqlite3_vfs
  open: "iiiiii",
  delete: "iiii",
  access: "iiiii",
  fullPathname: "iiiii",
  randomness: "iiii",
  sleep: "iii",
  currentTime: "iii",
  // sqlite3_io_methods
  close: "ii",
  read: "iiiij",
  write: "iiiij",
  truncate: "iij",
  sync: "iii",
  fileSize: "iii",
  lock: "iii",
  unlock: "iii",
  checkReservedLock: "iii",
  fileControl: "iiii",
  deviceCharacteristics: "ii",
  shmMap: "iiiiii",
  shmLock: "iiiii",
  shmBarrier: "vi",
  shmUnmap: "iii",
  // Functions and collations that the host defines.
  scalar: "viii",
  step: "viii",
  inverse: "viii",
  value: "vi",
  final: "vi",
  compare: "iiiiii",
  trace: "iiiii",
  // sqlite3_module
  connect: "iiiiiii",
  bestIndex: "iii",
  disconnect: "ii",
  openCursor: "iii",
  closeCursor: "ii",
  filter: "iiiiii",
  next: "ii",
  eof: "ii",
  column: "iiii",
  rowid: "iii",
  // `sql`: its files as virtual tables, its temporary files and its result.
  feedConnect: "iiiiiii",
  feedPlan: "iii",
  feedDisconnect: "ii",
  feedOpen: "iii",
  feedClose: "ii",
  feedStart: "iiiiii",
  feedStartAndWait: "iiiiii",
  feedNext: "ii",
  feedNextAndWait: "ii",
  feedEof: "ii",
  feedColumn: "iiii",
  feedRowid: "iii",
  readAndWait: "iiiij",
  row: "viii",
} as const;

/** The name of a host function that SQLite can call. */
export type Callback = keyof typeof SQLITE_CALLBACKS;

/** In the order in which they end the table. */
export const CALLBACKS: readonly Callback[] = Object.keys(SQLITE_CALLBACKS) as Callback[];
