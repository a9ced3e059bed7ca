import { describe, type Manual } from "../../command/help.ts";
import type { Options, OptionTable } from "../../command/options.ts";
import { InfoRequest, parseOptions, type Syntax } from "../../command/parse.ts";
import type { Shell } from "../state/shell.ts";
import type { Builtin } from "../state/system.ts";

/** bash's status after a builtin's `--help`. */
const HELPED = 2;

/** Makes a builtin that takes its options as a command does. */
export function withOptions<const Table extends OptionTable>(
  spec: Omit<Manual, "options"> & Syntax<Table>,
  run: (shell: Shell, options: Options<Table>) => number | Promise<number>,
): Builtin {
  return (shell, args, name) => {
    let options: Options<Table>;
    try {
      options = parseOptions(args, spec);
    } catch (error) {
      if (!(error instanceof InfoRequest)) throw error;
      shell.print(describe(name, spec, error));
      return HELPED;
    }
    return run(shell, options);
  };
}

/** Gives `--help` to a builtin that reads its arguments in a way of its own. */
export function withHelp(usage: string, summary: string, run: Builtin): Builtin {
  return (shell, args, name, declared) => {
    if (args[0] !== "--help") return run(shell, args, name, declared);
    shell.print(describe(name, { usage, summary }, new InfoRequest("--help")));
    return HELPED;
  };
}
