import { LimitError } from "../../limits.ts";
import { Stopped } from "../../process/budget.ts";
import { idleInput, type Job, type Shell } from "../state/shell.ts";
import type { CommandOf } from "../syntax/tree.ts";
import { execute } from "./execute.ts";
import { runSubshell, runTrap } from "./script.ts";

/** A shell with this many running jobs waits for one of them before it starts another. */
const JOBS_AT_ONCE = 64;

/** Starts `command &`. Jobs take turns with the shell, and share its budget. */
export async function startJob(
  shell: Shell,
  { body, source }: CommandOf<"background">,
): Promise<number> {
  const { call, writers, machine: { limits } } = shell;
  const running = shell.jobs.filter(({ status }) => status === undefined);
  shell.budget.spend(4000 + shell.jobs.length);
  if (running.length >= JOBS_AT_ONCE) await Promise.race(running.map(({ done }) => done));
  // Only jobs that start jobs get this far.
  if (call.jobs.size >= JOBS_AT_ONCE * 16) throw new LimitError("maxDepth", limits);

  const child = shell.fork(true);
  const budget = child.budget = shell.budget.child();
  if (shell.subshells === 0) child.descriptors[0] = idleInput();
  const job: Job = { pid: child.pid, source, budget, done: Promise.resolve() };
  // The job is a subshell already, and a signal must find its traps.
  const command = body.kind === "subshell" ? body.body : body;
  job.done = runSubshell(child, () => execute(child, command))
    .catch((error) => {
      const { signal } = job;
      if (!(error instanceof Stopped) || !signal || signal.name === "KILL") throw error;
      child.budget = shell.budget;
      return runSubshell(child, async () => {
        await runTrap(child, signal.name);
        return child.jump ? child.status : 128 + signal.number;
      });
    })
    .catch((error) => {
      if (!(error instanceof Stopped)) {
        call.failure ??= error;
        call.budget.stop();
      }
      return 128 + (job.signal?.number ?? 15);
    })
    .then((status) => {
      job.status = status;
      budget.close();
      call.jobs.delete(job.done);
      writers.delete(job.done);
    });
  call.jobs.add(job.done);
  writers.add(job.done);
  shell.jobs.push(job);
  shell.lastJobPid = job.pid;
  return 0;
}
