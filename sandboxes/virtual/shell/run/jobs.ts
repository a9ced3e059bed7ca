import { LimitError } from "../../limits.ts";
import { Coroutine } from "../../process/coroutine.ts";
import { statusAfter } from "../../process/signals.ts";
import type { Shell } from "../state/shell.ts";
import { type Ending, idleInput, type Job } from "../state/system.ts";
import type { CommandOf } from "../syntax/tree.ts";
import { execute } from "./execute.ts";
import { failCall } from "./failures.ts";
import { runSubshell } from "./script.ts";

/** A shell with this many running jobs waits for one of them before it starts another. */
const JOBS_AT_ONCE = 64;

/** Starts `command &`. Jobs take turns with the shell, and share its budget. */
export async function startJob(
  shell: Shell,
  { body, source }: CommandOf<"background">,
): Promise<number> {
  const { call, writers, system: { limits } } = shell;
  const running = shell.runningJobs ??= new Set();
  shell.budget.spend(4000 + (shell.jobs.length >> 2));
  if (running.size >= JOBS_AT_ONCE) {
    await shell.budget.race(Promise.race(Array.from(running, ({ done }) => done)));
  }
  // Only jobs that start jobs get this far.
  if (call.jobs.size >= JOBS_AT_ONCE * 16) throw new LimitError("maxDepth", limits);

  const child = shell.fork(true);
  const budget = child.budget = shell.budget.child(undefined, new Coroutine());
  if (shell.subshells === 0) child.descriptors[0] = idleInput();
  const ending: Ending = child.ending = { budget: shell.budget, outer: shell.ending };
  const job: Job = {
    pid: child.pid,
    source,
    budget,
    ending,
    failures: child.failures,
    done: Promise.resolve(),
  };
  child.isLauncher = body.kind === "simple";
  call.processes.set(job.pid, { shell: child, job });
  // The job is a subshell already, and a signal must find its traps.
  const command = body.kind === "subshell" ? body.body : body;
  job.done = runSubshell(child, () => execute(child, command))
    .catch((error) => {
      failCall(child, error);
      child.failures.report(source, "The job was stopped before it had finished");
      return statusAfter(ending.signal ?? "TERM");
    })
    .then((status) => {
      job.status = status;
      budget.close();
      budget.coroutine.end();
      running.delete(job);
      call.processes.delete(job.pid);
      call.jobs.delete(job.done);
      writers.delete(job.done);
    });
  call.jobs.add(job.done);
  writers.add(job.done);
  running.add(job);
  shell.jobs.push(job);
  shell.lastJobPid = job.pid;
  return 0;
}

/** Makes the shell of a process substitution `$!`, so that `wait` can give its status. */
export function noteSubstitution(shell: Shell, child: Shell): void {
  const shells = shell.substitutionShells ??= new Map();
  shells.set(shell.lastJobPid = child.pid, child);
  if (shells.size > JOBS_AT_ONCE) shells.delete(shells.keys().next().value!);
}
