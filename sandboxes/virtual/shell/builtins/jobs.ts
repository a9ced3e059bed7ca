// Jobs, signals and traps.
import { quote } from "../../../../src/core/quote.ts";
import { CommandError, unsupported } from "../../process/process.ts";
import { signalName, SIGNALS, statusAfter } from "../../process/signals.ts";
import { sendSignal } from "../run/signals.ts";
import { finishUnused } from "../run/substitution.ts";
import type { Shell } from "../state/shell.ts";
import type { Builtin, Job } from "../state/system.ts";
import { setText } from "../state/values.ts";
import { withOptions } from "./builtin.ts";

function findJob(jobs: readonly Job[], id: string): Job | undefined {
  if (id[0] !== "%") return jobs.find(({ pid }) => pid === Number(id));
  return jobs.at(/^%\d+$/.test(id) ? Number(id.slice(1)) - 1 : id === "%-" ? -2 : -1);
}

export function trap(shell: Shell, args: string[]): number {
  if (args[0] === "-l") throw unsupported("-l", "use kill -l NUMBER");
  if (args[0] === "--") args.shift();
  if (args.slice(1).includes("DEBUG")) throw unsupported("a DEBUG trap", "use set -x");
  const namesOf = (texts: string[]) => texts.map((text) => signalName(text, ["ERR", "RETURN"]));
  if (args.length === 0 || args[0] === "-p") {
    for (const name of args.length > 1 ? namesOf(args.slice(1)) : [...SIGNALS, "ERR", "RETURN"]) {
      // A subshell that has set none lists its parent's, so that `$(trap -p)` can save them.
      const source = (shell.traps.size > 0 ? shell : shell.parent)?.traps.get(name);
      const shown = SIGNALS.indexOf(name) > 0 ? `SIG${name}` : name;
      if (source !== undefined) shell.print(`trap -- ${quote(source)} ${shown}\n`);
    }
    return 0;
  }
  const source = args.length === 1 ? "-" : args.shift()!;
  const traps = new Map(shell.traps);
  for (const name of namesOf(args)) {
    if (source === "-") traps.delete(name);
    else traps.set(name, source);
  }
  shell.traps = traps;
  return 0;
}

export const wait: Builtin = withOptions({
  summary: "Wait for jobs.",
  usage: "[OPTION]... [ID]...",
  options: {
    any: { short: "n", help: "for the next to end" },
    force: { short: "f", help: "ignored" },
    variable: { short: "p", value: "NAME", help: "put its id in NAME" },
  },
}, async (shell, options) => {
  const { operands } = options;
  const forAny = options.has("any");
  const substitutionOf = (id?: string) => shell.substitutionShells?.get(Number(id));
  const named = operands.filter((id) => !substitutionOf(id)).map((id) => {
    const job = findJob(shell.jobs, id);
    if (!job) throw new CommandError(`${id} is not a child of this shell`, 127);
    return job;
  });
  const jobs = operands.length > 0 ? named : shell.jobs;
  if (forAny && jobs.length === 0) return 127;
  const ends = jobs.map((job) => job.done.then(() => job));
  const ended = await shell.budget.race(Promise.race([
    Promise.all(forAny ? [Promise.race(ends)] : ends),
    new Promise<void>((wake) => shell.onSignal = wake),
  ]));
  shell.budget.signal.throwIfAborted();
  if (!ended) return statusAfter(shell.signals[0]);
  await finishUnused(shell);
  // A reader whose pipe is still open never ends. Sleeping costs steps, so the call does.
  while (operands.some((id) => substitutionOf(id)?.stage.hasEnded === false)) {
    await shell.budget.sleep(1);
  }
  if (options.has("variable")) {
    setText(shell, options.get("variable")!, `${ended.at(-1)?.pid ?? ""}`);
  }
  // A status that was asked for by id can be asked for again.
  if (operands.length === 0) shell.jobs = forAny ? jobs.filter((job) => job !== ended[0]) : [];
  if (operands.length === 0 && !forAny) return 0;
  const { status, failures } = substitutionOf(operands.at(-1)) ?? ended.at(-1)!;
  shell.failures.adopt(failures.current);
  return status!;
});

export const jobs: Builtin = withOptions({
  summary: "List the running jobs.",
  usage: "[OPTION]...",
  options: {
    ids: { short: "p", help: "only their ids" },
    running: { short: "r", help: "ignored" },
  },
}, async (shell, options) => {
  for (const [index, { pid, source, status }] of shell.visibleJobs.entries()) {
    if (status !== undefined) continue;
    const line = `[${index + 1}]   ${"Running".padEnd(24)}${source} &`;
    shell.print(`${options.has("ids") ? pid : line}\n`);
  }
  // A loop may be polling, and the jobs may be waiting for timers.
  await shell.budget.sleep(0.001);
  return 0;
});

export async function kill(shell: Shell, args: string[]): Promise<number> {
  const option = args[0]?.[0] === "-" ? args.shift()!.slice(1) : "TERM";
  if (option === "l") {
    for (const text of args.length > 0 ? args : SIGNALS.slice(1).map((_, i) => `${i + 1}`)) {
      const isNumber = /^\d+$/.test(text);
      shell.print(
        `${isNumber ? signalName(`${Number(text) % 128}`) : SIGNALS.indexOf(signalName(text))}\n`,
      );
    }
    return 0;
  }
  const name = signalName(option === "s" || option === "n" ? args.shift() ?? "" : option);
  if (SIGNALS.indexOf(name) > SIGNALS.indexOf("TERM")) {
    throw unsupported(`signal ${name}`, "a job can only be ended");
  }
  if (args[0] === "--") args.shift();
  if (args.length === 0) throw new CommandError("usage: kill [-s sigspec] pid | jobspec ...", 2);
  let status = 1;
  for (const id of args) {
    const pid = id[0] === "%" ? findJob(shell.visibleJobs, id)?.pid : Number(id);
    if (pid !== undefined && await sendSignal(shell, pid, name)) status = 0;
    // The job has ended by itself, which is what `kill -0` asks and what the others want.
    else shell.notice(`bash: kill: (${id}) - No such process\n`);
  }
  return status;
}
