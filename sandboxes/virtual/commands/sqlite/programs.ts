import type { ProgramTable } from "../../process/process.ts";

export const programs: ProgramTable = {
  sqlite3: () => import("./sqlite3.ts").then((m) => m.sqlite3),
};
