import type { ProgramTable } from "../../process/process.ts";

export const programs: ProgramTable = {
  bc: () => import("./bc/bc.ts").then((m) => m.bc),
  date: () => import("./date.ts").then((m) => m.date),
  expr: () => import("./expr.ts").then((m) => m.expr),
  numfmt: () => import("./numfmt.ts").then((m) => m.numfmt),
  printf: () => import("./printf.ts").then((m) => m.printf),
  seq: () => import("./seq.ts").then((m) => m.seq),
};
