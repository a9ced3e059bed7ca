// One `exec` call, from its budget to its result.
import { toText } from "../../../src/core/bytes.ts";
import type { ExecResult } from "../../../src/core/sandbox.ts";
import { Budget, type BudgetOptions, Stopped } from "../process/budget.ts";
import { describeError } from "../process/files.ts";
import { Output } from "../process/streams.ts";
import { runSource, runToEnd } from "./run/script.ts";
import { removePipeFiles } from "./run/substitution.ts";
import type { Session } from "./state/session.ts";
import { type Call, idleInput, type Machine, Shell } from "./state/shell.ts";

/** just-bash's status for a passed limit. */
const LIMIT_STATUS = 126;

/** How a call ended, and the shell that ran it. */
export interface Outcome {
  result: ExecResult;
  shell: Shell;
}

/** The output so far. What would pass the limit is left out, since the call has failed by then. */
function textIn(output: Output): string {
  try {
    output.flush();
  } catch { /* The failure is already being reported. */ }
  return toText(output.take());
}

/** Runs a script in a session's shell, which `prepare` may adjust first. It never throws. */
export async function runCall(
  machine: Machine,
  session: Session,
  script: string,
  options: BudgetOptions,
  prepare: (shell: Shell) => void,
): Promise<Outcome> {
  const started = performance.now();
  const budget = new Budget(machine.limits, options);
  // A call that is cut short leaves output that nobody takes.
  const alreadyHeld = machine.fs.ledger.running;
  const call: Call = {
    source: script,
    budget,
    nextPid: machine.processInfo.pid ?? 1000,
    commands: 0,
    jobs: new Set(),
    processes: new Map(),
    waitingReaders: new Set(),
    livePipes: 0,
  };
  const shell = new Shell(machine, call, budget, session.variables, session.cwd);
  const [stdout, stderr] = [1, 2].map(() => new Output(machine.limits, machine.fs.ledger));
  call.processes.set(shell.pid, { shell });
  shell.functions = session.functions;
  shell.exportedFunctions = session.exportedFunctions;
  shell.descriptors = [idleInput(), { output: stdout }, { output: stderr }];

  let exitCode: number;
  let complaint = "";
  let interrupted = false;
  try {
    budget.signal.throwIfAborted();
    prepare(shell);
    exitCode = await runToEnd(shell, () => runSource(shell, script));
    stdout.flush();
    stderr.flush();
  } catch (thrown) {
    const error = call.failure ?? thrown;
    interrupted = error instanceof Stopped;
    exitCode = error instanceof Stopped ? error.exitCode : LIMIT_STATUS;
    complaint = `${call.culprit ?? "bash"}: ${describeError(error, shell.cwd)}\n`;
    shell.failures.add([{ message: complaint }]);
    budget.stop();
  }
  for (const job of call.jobs) await job;
  budget.close();
  removePipeFiles(shell);

  const errors = textIn(stderr);
  if (exitCode === 0 && call.refusal) {
    exitCode = call.refusal.exitCode;
    if (!errors.includes(call.refusal.message)) complaint = `${call.refusal.message}\n`;
  }
  const durationMs = Math.round(performance.now() - started);
  const result = {
    stdout: textIn(stdout),
    stderr: errors + complaint,
    exitCode,
    durationMs,
    interrupted,
  };
  machine.fs.ledger.running = alreadyHeld;
  machine.fs.ledger.variables = shell.variables.bytes;
  return { result, shell };
}
