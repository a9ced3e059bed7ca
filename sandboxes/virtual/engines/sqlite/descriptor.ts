import manifest from "@sqlite.org/sqlite-wasm/package.json" with { type: "json" };
import { withRoomForEngine } from "../../process/engines.ts";
import { type EngineDescriptor, packageFile } from "../loader/descriptor.ts";
import { SQLITE_CALLBACKS } from "./binding/callbacks.ts";

/** The SQLite library, under `sql`, our own shell and under Python's `sqlite3`. */
export const SQLITE: EngineDescriptor = {
  name: "sqlite",
  programs: {
    sqlite3: () => import("./sqlite3.ts").then((m) => withRoomForEngine(m.sqlite3)),
    sql: () => import("./query/sql.ts").then((m) => withRoomForEngine(m.sql)),
  },
  module: {
    ...packageFile(manifest, "sqlite3.wasm"),
    sha256: "179b9ead9276152427a51ff88a9e670fb35a13ff432713f9fdf0a4788ecdb3b5",
    stackBytes: 512 << 10,
    callbacks: SQLITE_CALLBACKS,
  },
};
