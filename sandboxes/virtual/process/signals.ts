import { CommandError } from "./process.ts";

/** Linux's signals by number, with the shell's `EXIT` for zero. */
export const SIGNALS: readonly string[] = [
  ..."EXIT HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM".split(" "),
  ..."STKFLT CHLD CONT STOP TSTP TTIN TTOU URG XCPU XFSZ VTALRM PROF WINCH IO PWR SYS".split(" "),
];

/** The name of a signal that is given as `15`, `term` or `SIGTERM`, or one of `others`. */
export function signalName(text: string, others: readonly string[] = []): string {
  const name = SIGNALS[Number(text)] ?? text.toUpperCase().replace(/^SIG/, "");
  if (SIGNALS.includes(name) || others.includes(name)) return name;
  throw new CommandError(`${text}: invalid signal specification`);
}

/** The status of a process that a signal has ended. */
export function statusAfter(signal: string): number {
  return 128 + SIGNALS.indexOf(signal);
}
