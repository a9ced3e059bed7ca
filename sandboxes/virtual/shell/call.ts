// One `exec` call, from its budget to its result.
import { toText } from "../../../src/core/bytes.ts";
import type { ExecResult } from "../../../src/core/sandbox.ts";
import type { AllowanceOptions } from "../process/allowance.ts";
import { Budget, Stopped } from "../process/budget.ts";
import { describeError } from "../process/files.ts";
import { Collector } from "../process/sinks.ts";
import { Stage } from "../process/stage.ts";
import { BUILTINS } from "./builtins/mod.ts";
import { evaluate } from "./expand/arithmetic.ts";
import { changeCase } from "./expand/edits.ts";
import { expandSubscript } from "./expand/words.ts";
import { runSource, runToEnd } from "./run/script.ts";
import { substituteCommand, substituteProcess } from "./run/substitution.ts";
import { trace } from "./run/trace.ts";
import type { Session } from "./state/session.ts";
import { Shell } from "./state/shell.ts";
import { type Call, type Callbacks, idleInput, type System } from "./state/system.ts";

/** just-bash's status for a passed limit. */
const LIMIT_STATUS = 126;

const CALLBACKS: Callbacks = {
  builtins: BUILTINS,
  substituteCommand,
  substituteProcess,
  trace,
  evaluate,
  expandSubscript,
  changeCase,
};

/** How a call ended, and the shell that ran it. */
export interface Outcome {
  result: ExecResult;
  shell: Shell;
}

/** The output so far. What would pass the limit is left out, since the call has failed by then. */
function textIn(output: Collector): string {
  try {
    output.pushText();
  } catch { /* The failure is already being reported. */ }
  return toText(output.take());
}

/** Runs a script in a session's shell, which `prepare` may adjust first. It never throws. */
export async function runCall(
  system: System,
  session: Session,
  script: string,
  options: AllowanceOptions,
  prepare: (shell: Shell) => void,
): Promise<Outcome> {
  const started = performance.now();
  const { ledger } = system.fs;
  const budget = new Budget(system.limits, { ...options, claim: ledger.claim });
  // A call that is cut short leaves output that nobody takes.
  const alreadyHeld = ledger.running;
  const call: Call = {
    ...CALLBACKS,
    source: script,
    budget,
    nextPid: system.processInfo.pid ?? 1000,
    commands: 0,
    jobs: new Set(),
    processes: new Map(),
    readers: new Set(),
  };
  const shell = new Shell(system, call, budget, session.variables, session.cwd, new Stage(ledger));
  const [stdout, stderr] = [1, 2].map(() => new Collector(ledger));
  call.processes.set(shell.pid, { shell });
  shell.functions = session.functions;
  shell.exportedFunctions = session.exportedFunctions;
  shell.descriptors = [idleInput(), { sink: stdout }, { sink: stderr }];

  let exitCode: number;
  let complaint = "";
  let interrupted = false;
  try {
    budget.signal.throwIfAborted();
    prepare(shell);
    exitCode = await runToEnd(shell, () => runSource(shell, script));
    stdout.pushText();
    stderr.pushText();
  } catch (thrown) {
    const error = call.failure ?? thrown;
    interrupted = error instanceof Stopped;
    exitCode = error instanceof Stopped ? error.exitCode : LIMIT_STATUS;
    complaint = `${call.culprit ?? "bash"}: ${describeError(error, shell.cwd)}\n`;
    shell.failures.add([{ message: complaint }]);
    budget.stop();
  }
  budget.coroutine.end();
  for (const job of call.jobs) await job;
  budget.close();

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
  ledger.running = alreadyHeld;
  ledger.variables = shell.variables.bytes;
  return { result, shell };
}
