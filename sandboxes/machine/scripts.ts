// The bash that surrounds a command on a real machine. It runs on bash 3.2, which macOS ships.
import { quote } from "../../src/core/quote.ts";
import type { Failure } from "../../src/core/sandbox.ts";

/** A decoder may swallow the first BOM that it meets. This one spares the command's own. */
const BOM = "\\357\\273\\277";

/** A script, and the mark that divides its output. */
export interface Framed {
  script: string;
  mark: string;
}

/**
 * Makes a script say where its output begins and ends, so that we need not wait for background
 * jobs to close the streams. The trailer holds the exit code, and whatever `body` puts in `note`.
 */
export function frame(body: string): Framed {
  const id = crypto.randomUUID();
  // The script spells the first character as an escape, so a command that prints it ends nothing.
  const mark = `\\036${id}`;
  // `cat` turns both streams into pipes: `> /dev/stderr` cannot open the socket of a host.
  const script = `printf '${BOM}${mark}'; printf '${BOM}${mark}' >&2
{ { note=; { ${body}
} < /dev/null 3>&-
printf '${mark}%s %s${mark}' "$?" "$note"; printf '${mark}${mark}' >&2
} 2>&1 >&3 | cat >&2; } 3>&1 | cat`;
  return { script, mark: `\x1e${id}` };
}

/** Variables that bash maintains. Restoring one would fail, or freeze it. */
const SHELL_VARIABLES = "_ __sluice* BASH BASHOPTS BASHPID BASH_* COMP_WORDBREAKS DIRSTACK " +
  "EPOCHREALTIME EPOCHSECONDS EUID FUNCNAME GROUPS HISTCMD LINENO PIPESTATUS PPID PWD RANDOM " +
  "SECONDS SHELLOPTS SHLVL SRANDOM UID";

/** Saves the shell for the next command, and exits. `set` options last for one command only. */
const FINISH = `__sluice_finish() {
  local __sluice_status=$? __sluice_name __sluice_at
  set +aeuvxC
  if [[ -z $__sluice_saved ]]; then
    __sluice_saved=1
    [[ -d $__sluice_home ]] || command -p mkdir -m 700 "$__sluice_home"
    {
      shopt -p
      compgen -v | while IFS= read -r __sluice_name; do
        case $__sluice_name in
          ${SHELL_VARIABLES.replaceAll(" ", "|")}) ;;
          *) declare -p "$__sluice_name" ;;
        esac
      done
      unset -f __sluice_finish
      declare -f; alias -p; umask -p
      for ((__sluice_at = \${#DIRSTACK[@]} - 1; __sluice_at > 0; __sluice_at--)); do
        printf 'builtin pushd -n %q > /dev/null\\n' "\${DIRSTACK[__sluice_at]}"
      done
    } > "$__sluice_home/next"
    printf '%s\\n%s' "$__sluice_failed" "$PWD" > "$__sluice_home/note"
  fi
  builtin exit "$__sluice_status"
}`;

/** Lists each command that fails where the script does not handle it, once however often it runs. */
const ON_ERROR = `{ __sluice_entry="$? \${BASH_COMMAND//[[:cntrl:]]/ }"$'\\t'; ` +
  `[[ $__sluice_failed == *"$__sluice_entry"* ]] || __sluice_failed+=$__sluice_entry; ` +
  `} 2> /dev/null`;

// One line, so that bash numbers the command's own lines from 1. The first trap catches `exit`, and
// the call after `eval` serves a command that sets an EXIT trap of its own.
const MAIN = [
  `__sluice_home=$1 __sluice_failed=`,
  `eval "$2"`,
  `set --`,
  `{ . "$__sluice_home/state"; } 2> /dev/null`,
  `trap '{ __sluice_finish; } 2> /dev/null' EXIT`,
  `trap ${quote(ON_ERROR)} ERR`,
  `eval -- "$(< "$__sluice_home/command")"`,
  `{ __sluice_finish; } 2> /dev/null`,
].join("; ");

/** Where a command runs. */
export interface Place {
  /** A private directory, in which the shell's variables and functions wait between commands. */
  home: string;
  cwd: string;
  /** Where the shell goes when `cwd` has been removed. */
  fallback: string;
}

/** Runs a command in the state that the last one left. {@linkcode parseNote} reads its note. */
export function commandBody(command: string, { home, cwd, fallback }: Place): string {
  const refusal = `bash: cannot enter ${cwd}, so the command did not run.`;
  return `__home=${quote(home)}
[[ -d $__home ]] || mkdir -m 700 "$__home"
printf %s ${quote(command)} > "$__home/command"; : > "$__home/note"
if cd -- ${quote(cwd)} 2> /dev/null; then
  # The saved state holds every variable. An inherited one would undo an \`unset\`.
  __clear=; [[ -f $__home/state ]] && __clear=-c
  # Were that shell killed, this one would print all of its arguments.
  {
    (exec $__clear "$BASH" --norc -c ${quote(MAIN)} bash "$__home" ${quote(FINISH)} 2>&4 4>&-)
  } 4>&2 2> /dev/null
  __status=$?
  IFS= read -rd '' note < "$__home/note"
  [[ -n $note ]] && mv -f "$__home/next" "$__home/state"
  (exit $__status)
else
  cd -- ${quote(fallback)} 2> /dev/null || cd /
  note=$'\\n'$PWD
  printf '%s The shell is in %s.\\n' ${quote(refusal)} "$PWD" >&2; false
fi`;
}

/** The commands that failed unhandled, and the directory that the shell ended in, if it is known. */
export function parseNote(note = ""): { unhandled: Failure[]; cwd: string } {
  const [failed, ...cwd] = note.split("\n");
  const unhandled = [...failed.matchAll(/(\d+) ([^\t]*)\t/g)]
    .map(([, status, command]) => ({ command, message: "", exitCode: Number(status) }))
    .filter(({ command }) => !command.includes("$__sluice_home"));
  return { unhandled, cwd: cwd.join("\n") };
}
