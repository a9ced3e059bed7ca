import type { ProgramTable } from "../../process/process.ts";

export const programs: ProgramTable = {
  base32: () => import("./base32.ts").then((m) => m.base32),
  bc: () => import("./bc/bc.ts").then((m) => m.bc),
  cksum: () => import("./cksum.ts").then((m) => m.cksum),
  date: () => import("./date.ts").then((m) => m.date),
  envsubst: () => import("./envsubst.ts").then((m) => m.envsubst),
  expr: () => import("./expr.ts").then((m) => m.expr),
  factor: () => import("./factor.ts").then((m) => m.factor),
  getopt: () => import("./getopt.ts").then((m) => m.getopt),
  numfmt: () => import("./numfmt.ts").then((m) => m.numfmt),
  printf: () => import("./printf.ts").then((m) => m.printf),
  seq: () => import("./seq.ts").then((m) => m.seq),
  tsort: () => import("./tsort.ts").then((m) => m.tsort),
};
