import type { Builtin } from "../state/system.ts";
import { withHelp } from "./builtin.ts";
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

const succeed: Builtin = () => 0;
const DECLARE = "[-aAfFgilnprux] [NAME[=VALUE]]...";

/** Each builtin with its names. As in bash, `--help` means nothing to those without help. */
const TABLE: [names: string[], run: Builtin][] = [
  [[".", "source"], withHelp("FILE [ARG]...", "Run a file in this shell.", source)],
  [["bash", "sh"], withHelp("[OPTION]... [-c SCRIPT | FILE] [ARG]...", "Run a new shell.", bash)],
  [["caller"], withHelp("[DEPTH]", "Print where a function was called.", caller)],
  [["eval"], withHelp("[TEXT]...", "Run text in this shell.", eval_)],
  [["exec"], withHelp("[COMMAND [ARG]...]", "Keep redirections, or end with a command.", exec)],
  [["break", "continue"], withHelp("[N]", "Leave N loops, or go to the next turn.", leaveLoop)],
  [["exit", "return"], withHelp("[STATUS]", "Leave the shell, or a function.", leave)],
  [[":", "true", "disown"], succeed],
  [["false"], false_],
  [["[", "test"], test],
  [["declare", "local", "typeset"], withHelp(DECLARE, "Set or show variables.", declare)],
  [["export", "readonly"], withHelp(DECLARE, "Give variables that attribute.", declare)],
  [["let"], withHelp("EXPRESSION...", "Work out arithmetic.", let_)],
  [["getopts"], withHelp("LETTERS NAME [ARG]...", "Take a script's next option.", getopts)],
  [["set"], withHelp("[-+LETTERS] [-+o NAME] [--] [ARG]...", "Set options or arguments.", set)],
  [["shift"], withHelp("[N]", "Drop the first arguments.", shift)],
  [["mapfile", "readarray"], mapfile],
  [["pushd"], withHelp("[DIRECTORY]", "Change the directory, and keep the old one.", pushd)],
  [["popd"], withHelp("", "Go back to the directory that pushd kept.", popd)],
  [["kill"], withHelp("[-SIGNAL] ID... | -l", "Send a signal to jobs.", kill)],
  [["trap"], withHelp("[-p] [SCRIPT] [SIGNAL]...", "Run a script on a signal or EXIT.", trap)],
  [["alias"], withHelp("[NAME[=TEXT]]...", "Set or show aliases.", alias)],
  [["unalias"], withHelp("-a | NAME...", "Remove aliases.", unalias)],
  [["builtin"], withHelp("NAME [ARG]...", "Run a builtin, and pass over functions.", builtin)],
  [["hash"], withHelp("[NAME]...", "Check that commands exist.", hash)],
];

/** The builtins by name. */
export const BUILTINS: ReadonlyMap<string, Builtin> = new Map([
  ...TABLE.flatMap(([names, run]) => names.map((name) => [name, run] as const)),
  ...Object.entries({ cd, command, compgen, dirs, echo, jobs, printf, pwd, read, shopt, type }),
  ...Object.entries({ umask, unset, wait, which }),
]);
