import { command, type Context, type Program, unsupported } from "../../../command/mod.ts";
import { Halt, Interpreter } from "./interpreter.ts";
import { BcError } from "./number.ts";
import { Parser } from "./parser.ts";

const OPTIONS = {
  library: { short: "l", long: "mathlib", help: "load s, c, a, l, e and j" },
  quiet: { short: "q", long: "quiet", help: "ignored" },
};
const STEPS_PER_SOURCE_CHAR = 40;

async function runFile(ctx: Context, interpreter: Interpreter, name: string): Promise<void> {
  const source = await ctx.readText(name);
  ctx.spend(source.length * STEPS_PER_SOURCE_CHAR);
  for (const parser = new Parser(source); !parser.done;) {
    try {
      await interpreter.run(parser.line());
    } catch (error) {
      if (!(error instanceof BcError)) throw error;
      ctx.warn(error.message);
      if (ctx.spend(2000)) await ctx.pause();
    }
  }
}

/** Like GNU's, it reports an error in a line, goes on, and still exits with 0. */
export const bc: Program = command({
  summary: "Calculate with numbers of any length.",
  usage: "[-l] [FILE]...",
  options: OPTIONS,
}, async (ctx) => {
  const { options, process } = ctx;
  const interpreter = new Interpreter(process, options.has("library"));
  try {
    for (const name of [...options.operands, "-"]) await runFile(ctx, interpreter, name);
  } catch (error) {
    if (error instanceof RangeError) throw unsupported(error.message, "use python3");
    if (!(error instanceof Halt)) throw error;
  }
});
