import { FsError } from "../fs/errors.ts";
import { describeError } from "../process/files.ts";
import type { Program } from "../process/process.ts";
import { Context, type Conventions } from "./context.ts";
import { describe, type Manual } from "./help.ts";
import type { Options, OptionTable } from "./options.ts";
import { InfoRequest, parseOptions, type Syntax } from "./parse.ts";

/** All that is said of a command, besides its work. */
export type CommandSpec<Table extends OptionTable> =
  & Omit<Manual, "options">
  & Syntax<Table>
  & Conventions;

/** Makes a program that answers `--help`, parses its options, and exits with `ctx.status`. */
export function command<const Table extends OptionTable>(
  spec: CommandSpec<Table>,
  run: (ctx: Context<Table>) => unknown,
): Program {
  return async (process) => {
    let options: Options<Table>;
    try {
      options = parseOptions(process.args, spec);
    } catch (error) {
      if (!(error instanceof InfoRequest)) throw error;
      process.stdout.write(describe(process.name, spec, error));
      return 0;
    }
    const ctx = new Context(process, options, spec);
    try {
      await run(ctx);
    } catch (error) {
      if (!(error instanceof FsError) || error.isLimit) throw error;
      throw ctx.error(describeError(error, process.cwd));
    }
    return ctx.status;
  };
}
