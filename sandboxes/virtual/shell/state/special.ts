// The parameters whose values the shell computes.
import { ShellArray } from "./arrays.ts";
import type { Shell } from "./shell.ts";
import type { Value } from "./variables.ts";

/** The options of `set` that have a letter. */
export const OPTION_LETTERS: Readonly<Record<string, string>> = {
  a: "allexport",
  e: "errexit",
  f: "noglob",
  h: "hashall",
  m: "monitor",
  n: "noexec",
  u: "nounset",
  v: "verbose",
  x: "xtrace",
  B: "braceexpand",
  C: "noclobber",
  E: "errtrace",
  H: "histexpand",
  T: "functrace",
};

/** bash's generator, so that `RANDOM=n` gives its sequence. */
function nextRandom({ random }: Shell): string {
  const { last } = random;
  while (random.last === last) {
    random.seed = (random.seed || 123459876) * 16807 % 2147483647;
    random.last = ((random.seed >> 16) ^ random.seed) & 32767;
  }
  return String(random.last);
}

/** A script that reads a status has seen the failure behind it. */
function seen<T>(shell: Shell, value: T): T {
  if (shell.status !== 0) shell.call.refusal = undefined;
  return value;
}

const SPECIAL = new Map<string, (shell: Shell) => Value | number>(Object.entries(
  {
    "?": (shell) => seen(shell, shell.status),
    "#": (shell) => shell.argCount,
    "$": () => 1000,
    "!": (shell) => shell.lastJobPid,
    "-": (shell) =>
      Object.keys(OPTION_LETTERS).filter((key) => shell.options.has(OPTION_LETTERS[key])).join(""),
    "_": (shell) => shell.lastArgument,
    BASH: () => "/bin/bash",
    BASHPID: (shell) => shell.pid,
    BASH_SOURCE: (shell) => ShellArray.of(shell.sourceNames),
    BASH_SUBSHELL: (shell) => shell.subshells,
    BASH_VERSINFO: () => ShellArray.of(["5", "2", "0", "1", "release"]),
    BASH_VERSION: () => "5.2.0(1)-release",
    EPOCHREALTIME: () => (Date.now() / 1000).toFixed(6),
    EPOCHSECONDS: () => Math.floor(Date.now() / 1000),
    EUID: () => 1000,
    FUNCNAME: (shell) => ShellArray.of(shell.functionNames),
    HOSTNAME: () => "localhost",
    LINENO: (shell) => shell.trapLine ?? shell.line,
    OSTYPE: () => "linux-gnu",
    PIPESTATUS: (shell) => ShellArray.of((shell.stageStatuses ?? [shell.status]).map(String)),
    PPID: () => 1,
    RANDOM: nextRandom,
    SECONDS: (shell) => Math.floor((Date.now() - shell.startTime) / 1000),
    SRANDOM: () => crypto.getRandomValues(new Uint32Array(1))[0],
    UID: () => 1000,
  } satisfies Record<string, (shell: Shell) => Value | number>,
));

/** The value of a positional or computed parameter. */
export function specialValue(shell: Shell, name: string): Value {
  if (name[0] >= "0" && name[0] <= "9") return shell.arg(Number(name));
  const value = SPECIAL.get(name)?.(shell);
  return typeof value === "number" ? String(value) : value;
}

/** Takes an assignment that steers a computed parameter, and tells whether it was one. */
export function assignSpecial(shell: Shell, name: string, value: string): boolean {
  if (name === "RANDOM") shell.random = { seed: Number(value) >>> 0, last: 0 };
  else if (name === "SECONDS") shell.startTime = Date.now() - (Number(value) || 0) * 1000;
  else if (name === "OPTIND") shell.optionOffset = 0;
  return name === "RANDOM" || name === "SECONDS" || name === "_";
}
