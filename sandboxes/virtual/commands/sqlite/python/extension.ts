import type { Extension } from "../../python/extensions.ts";
import { BASE } from "./base_module.ts";
import { CONNECTION } from "./connection_module.ts";
import { CURSOR } from "./cursor_module.ts";
import { Server } from "./server.ts";

/** The C module under Python's `sqlite3` package, rewritten over our engine. */
export const sqliteExtension: Extension = {
  name: "sqlite",
  modules: { _sqlite3: CONNECTION, _sqlite3_base: BASE, _sqlite3_cursor: CURSOR },
  open: (process, callPython, clock) => new Server(process, callPython, clock),
};
