// `set`, `shopt` and `umask`.
import { quoteIfNeeded } from "../../lib/escapes.ts";
import { changeMode } from "../../lib/modes.ts";
import { CommandError, unsupported } from "../../process/process.ts";
import { complain } from "../run/failures.ts";
import { sourceOf } from "../state/describe.ts";
import type { Shell } from "../state/shell.ts";
import { OPTION_LETTERS, SET_OPTIONS } from "../state/special.ts";
import type { Builtin } from "../state/system.ts";
import { withOptions } from "./builtin.ts";

const SHELL_OPTIONS = [
  ..."dotglob expand_aliases extglob failglob globstar inherit_errexit lastpipe".split(" "),
  ..."nocaseglob nocasematch nullglob patsub_replacement xpg_echo".split(" "),
  // These change only what happens at a terminal.
  ..."autocd cdspell checkhash checkjobs checkwinsize cmdhist dirspell histappend huponexit".split(
    " ",
  ),
].sort();

/** bash's other options, which stay here as they are when bash starts. */
const ALWAYS_ON = [
  ..."complete_fullquote extquote force_fignore globasciiranges globskipdots".split(" "),
  ..."hostcomplete interactive_comments progcomp promptvars sourcepath".split(" "),
];
const ALWAYS_OFF = [
  ..."assoc_expand_once cdable_vars compat31 compat32 compat40 compat41 compat42".split(" "),
  ..."compat43 compat44 direxpand execfail extdebug gnu_errfmt histreedit histverify".split(" "),
  ..."lithist localvar_inherit localvar_unset mailwarn no_empty_cmd_completion".split(" "),
  ..."noexpand_translation progcomp_alias shift_verbose varredir_close".split(" "),
  ..."keyword nolog onecmd privileged -k -p -t +k +p +t".split(" "),
];

function turn(shell: Shell, known: readonly string[], name: string, on: boolean): void {
  if (known.includes(name)) return shell.setOption(name, on);
  if ((on ? ALWAYS_ON : ALWAYS_OFF).includes(name)) return;
  const wayRound = `use one of: ${known.join(" ")}`;
  if ((on ? ALWAYS_OFF : ALWAYS_ON).includes(name)) throw unsupported(`option ${name}`, wayRound);
  throw new CommandError(
    `${name}: invalid option name; ${wayRound}`,
    known === SET_OPTIONS ? 2 : 1,
  );
}

function printOptions(shell: Shell, names: readonly string[], command?: "set" | "shopt"): void {
  for (const name of names) {
    const on = shell.options.has(name);
    const flag = command === "set" ? on ? "-o" : "+o" : on ? "-s" : "-u";
    shell.print(
      command ? `${command} ${flag} ${name}\n` : `${name.padEnd(15)}\t${on ? "on" : "off"}\n`,
    );
  }
}

/** Applies leading options as `set` does. The letters in `others` are handed back instead. */
export function applyOptions(shell: Shell, args: string[], others = "") {
  const operands = [...args];
  let letters = "";
  while (/^[-+]./.test(operands[0] ?? "") && operands[0] !== "--") {
    const [sign, ...group] = operands.shift()!;
    for (const letter of group) {
      if (others.includes(letter)) {
        letters += letter;
      } else if (letter === "o" && operands.length === 0) {
        printOptions(shell, SET_OPTIONS, sign === "+" ? "set" : undefined);
      } else {
        const name = letter === "o" || letter === "O" ? operands.shift() : OPTION_LETTERS[letter];
        turn(
          shell,
          letter === "O" ? SHELL_OPTIONS : SET_OPTIONS,
          name ?? sign + letter,
          sign === "-",
        );
      }
    }
  }
  const isEnded = operands[0] === "--" || operands[0] === "-";
  return { operands: operands.slice(+isEnded), letters, isEnded };
}

export function set(shell: Shell, args: string[]): number {
  for (const name of args.length === 0 ? [...shell.variables.all().keys()].sort() : []) {
    const { value } = shell.variables.find(name)!;
    if (value === undefined) continue;
    shell.print(`${name}=${typeof value === "string" ? quoteIfNeeded(value) : sourceOf(value)}\n`);
  }
  const { operands, isEnded } = applyOptions(shell, args);
  if ((isEnded && args.at(-1) !== "-") || operands.length > 0) shell.args = operands;
  return 0;
}

export const shopt: Builtin = withOptions({
  summary: "Set or show the shell's options.",
  usage: "[OPTION]... [NAME]...",
  options: {
    on: { short: "s", help: "turn on" },
    off: { short: "u", help: "turn off" },
    quiet: { short: "q", help: "print nothing" },
    print: { short: "p", help: "print as commands" },
    set: { short: "o", help: "the options of set -o" },
  },
}, (shell, options) => {
  const known = options.has("set") ? SET_OPTIONS : SHELL_OPTIONS;
  const names = options.operands;
  if (options.has("on") || options.has("off")) {
    let status = 0;
    for (const name of names) {
      try {
        turn(shell, known, name, options.has("on"));
      } catch (error) {
        status = complain(shell, "bash: shopt", error);
      }
    }
    return status;
  }
  const command = options.has("set") ? "set" : "shopt";
  if (!options.has("quiet")) {
    printOptions(
      shell,
      names.length > 0 ? names : known,
      options.has("print") ? command : undefined,
    );
  }
  return +names.some((name) => !shell.options.has(name));
});

export const umask: Builtin = withOptions({
  summary: "Set or show the rights that new files lack.",
  usage: "[OPTION]... [MODE]",
  options: {
    symbolic: { short: "S", help: "as letters" },
    reusable: { short: "p", help: "as a command" },
  },
}, (shell, options) => {
  const [mask] = options.operands;
  const mode = 0o777 & ~shell.umask;
  if (mask !== undefined) {
    const given = changeMode(mask, { kind: "directory", mode }, 0);
    shell.umask = 0o777 & (/^\d/.test(mask) ? given : ~given);
    return 0;
  }
  const allowed = [..."ugo"].map((who, i) =>
    `${who}=${[..."rwx"].filter((_, bit) => mode & (0o400 >> (i * 3 + bit))).join("")}`
  );
  const text = options.has("symbolic")
    ? allowed.join(",")
    : shell.umask.toString(8).padStart(4, "0");
  shell.print(`${options.has("reusable") ? "umask " : ""}${text}\n`);
  return 0;
});
