import type { ProgramTable } from "../../process/process.ts";

export const programs: ProgramTable = {
  jq: () => import("./jq.ts").then((m) => m.jq),
};
