// The parameters whose values the shell computes.
import { ShellArray } from "./arrays.ts";
import type { Shell } from "./shell.ts";
import type { Value } from "./variables.ts";

/** The options of `set` that have a letter. */
export const OPTION_LETTERS: Readonly<Record<string, string>> = {
  a: "allexport",
  b: "notify",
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
  P: "physical",
  T: "functrace",
};

/** The options of `set -o`. */
export const SET_OPTIONS: readonly string[] = [
  ...Object.values(OPTION_LETTERS),
  ..."emacs history ignoreeof interactive-comments pipefail posix vi".split(" "),
].sort();

/** bash's generator, so that `RANDOM=n` gives its sequence. */
function nextRandom({ random }: Shell): string {
  const { last } = random;
  while (random.last === last) {
    random.seed = (random.seed || 123459876) * 16807 % 2147483647;
    random.last = ((random.seed >> 16) ^ random.seed) & 32767;
  }
  return String(random.last);
}

/** A script that reads a status has seen the failure behind it, and no other. */
function seen<T>(shell: Shell, value: T): T {
  const { call, failures, status } = shell;
  if (status !== 0) failures.examined = failures.previous;
  if (status === call.refusal?.exitCode) call.refusal = call.refusal.earlier;
  return value;
}

const SPECIAL = new Map<string, (shell: Shell) => Value | number>(Object.entries(
  {
    "?": (shell) => seen(shell, shell.status),
    "#": (shell) => shell.argCount,
    "$": (shell) => shell.mainPid,
    "!": (shell) => shell.lastJobPid,
    "-": (shell) =>
      Object.keys(OPTION_LETTERS).filter((key) => shell.options.has(OPTION_LETTERS[key])).join(""),
    "_": (shell) => shell.lastArgument,
    BASH: () => "/bin/bash",
    BASHPID: (shell) => shell.pid,
    BASH_COMMAND: (shell) => (shell.interrupted ?? shell).command,
    BASH_LINENO: (shell) => ShellArray.of(shell.frames.map(({ line }) => String(line))),
    BASH_SOURCE: (shell) => ShellArray.of(shell.frames.map(({ file }) => file)),
    BASH_SUBSHELL: (shell) => shell.subshells,
    BASH_VERSINFO: () => ShellArray.of(["5", "2", "0", "1", "release"]),
    BASH_VERSION: () => "5.2.0(1)-release",
    DIRSTACK: (shell) => ShellArray.of([shell.cwd, ...shell.directoryStack]),
    EPOCHREALTIME: (shell) => (shell.system.fs.clock.stamp() / 1000).toFixed(6),
    EPOCHSECONDS: () => Math.floor(Date.now() / 1000),
    EUID: (shell) => shell.system.processInfo.uid ?? 1000,
    FUNCNAME: (shell) =>
      ShellArray.of(shell.inFunction ? shell.frames.map(({ name }) => name) : []),
    GROUPS: (shell) => shell.system.processInfo.gid ?? 1000,
    HOSTNAME: () => "localhost",
    HOSTTYPE: () => "wasm32",
    LINENO: (shell) => shell.line,
    MACHTYPE: () => "wasm32-unknown-linux-gnu",
    OSTYPE: () => "linux-gnu",
    PIPESTATUS: (shell) => ShellArray.of((shell.stageStatuses ?? []).map(String)),
    PPID: (shell) => shell.system.processInfo.ppid ?? 1,
    PS4: () => "+ ",
    RANDOM: nextRandom,
    SECONDS: (shell) => Math.floor((Date.now() - shell.startTime) / 1000),
    SHELL: () => "/bin/bash",
    SHELLOPTS: (shell) => SET_OPTIONS.filter((name) => shell.options.has(name)).join(":"),
    SHLVL: () => 1,
    SRANDOM: () => crypto.getRandomValues(new Uint32Array(1))[0],
    UID: (shell) => shell.system.processInfo.uid ?? 1000,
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
