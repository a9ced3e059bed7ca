import type { ProgramTable } from "../../process/process.ts";

const python: ProgramTable[string] = () => import("./python.ts").then((m) => m.python);
const pip: ProgramTable[string] = () => import("./pip.ts").then((m) => m.pip);

export const programs: ProgramTable = { python, python3: python, pip, pip3: pip };
