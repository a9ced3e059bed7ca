import { readOperand } from "../../../process/files.ts";
import { parseOptions } from "../../../process/options.ts";
import { type Process, type Program, unsupported } from "../../../process/process.ts";
import { decodeText } from "../../../process/text.ts";
import { Halt, Machine } from "./machine.ts";
import { BcError } from "./number.ts";
import { Parser } from "./parser.ts";

const OPTIONS = { library: "l mathlib", quiet: "q quiet" };
const STEPS_PER_SOURCE_CHAR = 40;

async function runFile(process: Process, machine: Machine, name: string): Promise<void> {
  const source = decodeText(readOperand(process, name));
  process.budget.spend(source.length * STEPS_PER_SOURCE_CHAR);
  for (const parser = new Parser(source); !parser.done;) {
    try {
      await machine.run(parser.line());
    } catch (error) {
      if (!(error instanceof BcError)) throw error;
      process.stderr.write(`bc: ${error.message}\n`);
      if (process.budget.spend(2000)) await process.budget.pause();
    }
  }
}

/** GNU's `bc`. Like it, this reports an error in a line, goes on, and still exits with 0. */
export const bc: Program = async (process) => {
  const options = parseOptions(process.args, OPTIONS);
  const machine = new Machine(process, options.has("library"));
  try {
    for (const name of [...options.operands, "-"]) await runFile(process, machine, name);
  } catch (error) {
    if (error instanceof RangeError) throw unsupported(error.message, "use python3");
    if (!(error instanceof Halt)) throw error;
  }
  return 0;
};
