// Signals between the shells of one call.
import { statusAfter } from "../../process/signals.ts";
import type { Shell } from "../state/shell.ts";
import { runTrap } from "./script.ts";

/**
 * Sends a signal, and tells whether the process exists. `EXIT` only asks that. A job without a trap
 * for it ends at once. Otherwise the signal waits for the running command, as it does in bash.
 */
export async function sendSignal(sender: Shell, pid: number, signal: string): Promise<boolean> {
  const found = pid === sender.pid
    ? { shell: sender, job: undefined }
    : sender.call.processes.get(pid);
  if (!found) return false;
  const { job } = found;
  let { shell } = found;
  while (shell.successor) shell = shell.successor;
  const trap = signal === "KILL" ? undefined : shell.traps.get(signal);
  if (signal === "EXIT" || trap === "") return true;
  if (job && trap === undefined) {
    job.ending.signal = signal;
    job.budget.stop();
    // The sender may be a part of the job.
    await sender.budget.race(job.done);
  } else if (!shell.signals.includes(signal)) {
    shell.signals.push(signal);
    shell.onSignal?.();
  }
  return true;
}

/** Acts on the signals that have come. */
export async function takeSignals(shell: Shell): Promise<void> {
  for (const signal of shell.signals.splice(0)) {
    if (signal === "KILL") shell.traps = new Map();
    if (shell.traps.has(signal)) await runTrap(shell, signal);
    else {
      [shell.jump, shell.status] = [{ kind: "exit" }, statusAfter(signal)];
      shell.failures.report(shell.origin, `The shell was ended by SIG${signal}`);
    }
  }
}
