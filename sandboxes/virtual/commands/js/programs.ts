import type { ProgramTable } from "../../process/process.ts";

export const programs: ProgramTable = {
  "js-exec": () => import("./cli.ts").then((m) => m.jsExec),
  node: () => import("./cli.ts").then((m) => m.node),
};
