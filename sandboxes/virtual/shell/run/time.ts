import type { Shell } from "../state/shell.ts";
import { textOf } from "../state/values.ts";
import type { CommandOf } from "../syntax/tree.ts";
import { execute } from "./execute.ts";

const USUAL = "\nreal\t%3lR\nuser\t%3lU\nsys\t%3lS";
const PORTABLE = "real %2R\nuser %2U\nsys %2S";

/** `time`. The host's processor time is shared and hidden, so `user` and `sys` are zero. */
export async function runTimed(
  shell: Shell,
  { body, portable }: CommandOf<"time">,
): Promise<number> {
  const started = performance.now();
  const status = await execute(shell, body);
  const elapsed = (performance.now() - started) / 1000;
  const format = portable ? PORTABLE : textOf(shell, "TIMEFORMAT") ?? USUAL;
  const report = format.replace(/%(\d?)(l?)([RUSP%])/g, (_, digits, long, letter) => {
    if (letter === "%") return letter;
    const seconds = letter === "R" ? elapsed : 0;
    const precision = Math.min(Number(digits || 3), 3);
    if (!long) return seconds.toFixed(precision);
    return `${Math.floor(seconds / 60)}m${(seconds % 60).toFixed(precision)}s`;
  });
  if (report) shell.notice(`${report}\n`);
  return status;
}
