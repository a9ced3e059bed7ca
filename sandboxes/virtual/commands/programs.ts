import type { ProgramTable } from "../process/process.ts";
import { programs as awk } from "./awk/programs.ts";
import { programs as format } from "./format/programs.ts";
import { programs as system } from "./system/programs.ts";
import { programs as text } from "./text/programs.ts";

/** Our own commands, which take the place of just-bash's. */
export const PROGRAMS: ProgramTable = {
  ...awk,
  ...format,
  ...system,
  ...text,
};
