import type { Program, ProgramTable } from "../../process/process.ts";

const awk = (): Promise<Program> => import("./awk.ts").then((m) => m.awk);

export const programs: ProgramTable = { awk, gawk: awk };
