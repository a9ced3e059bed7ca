import type { ProgramTable } from "../../process/process.ts";

export const programs: ProgramTable = {};
