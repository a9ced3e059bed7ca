import type { Shell } from "../state/shell.ts";
import { declare, let_, unset } from "./declare.ts";
import { cd, dirs, popd, pushd, pwd } from "./directories.ts";
import { bash, caller, eval_, exec, false_, leave, leaveLoop, shift, source } from "./flow.ts";
import { getopts } from "./getopts.ts";
import { jobs, kill, trap, wait } from "./jobs.ts";
import { alias, builtin, command, compgen, hash, type, unalias, which } from "./names.ts";
import { set, shopt, umask } from "./options.ts";
import { echo, printf } from "./print.ts";
import { mapfile, read } from "./read.ts";
import { test } from "./test.ts";

/** A command that can reach the shell's own state. It throws to fail with a message. */
export type Builtin = (shell: Shell, args: string[], name: string) => number | Promise<number>;

const succeed: Builtin = () => 0;
const declarer: Builtin = (shell, args, name) => declare(shell, name, args);

// Builtins run commands, so the imports form a circle, and the table waits for its first use.
let table: Map<string, Builtin> | undefined;

/** The builtins by name. */
export function builtins(): ReadonlyMap<string, Builtin> {
  return table ??= new Map(Object.entries<Builtin>({
    ...{ ".": source, bash, caller, eval: eval_, exec, sh: bash, source },
    ...{ break: leaveLoop, continue: leaveLoop, exit: leave, return: leave },
    ...{ ":": succeed, "[": test, false: false_, test, true: succeed },
    ...{ declare: declarer, export: declarer, local: declarer, readonly: declarer },
    ...{ let: let_, typeset: declarer, unset },
    ...{ getopts, set, shift, shopt, umask },
    ...{ echo, mapfile, printf, read, readarray: mapfile },
    ...{ cd, dirs, popd, pushd, pwd },
    ...{ disown: succeed, jobs, kill, trap, wait },
    ...{ alias, builtin, command, compgen, hash, type, unalias, which },
  }));
}
