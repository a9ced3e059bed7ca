// Runs a command of any kind.
import { FatalError, ShellError } from "../errors.ts";
import { expandNumber, expandPattern, expandText } from "../expand/words.ts";
import type { Shell } from "../state/shell.ts";
import type { Command, CommandOf } from "../syntax/tree.ts";
import { testCondition } from "./conditions.ts";
import { handle, seenBy, unanswered } from "./handling.ts";
import { startJob } from "./jobs.ts";
import { runCount, runFor, runSelect, runWhile } from "./loops.ts";
import { runPipeline } from "./pipeline.ts";
import { withRedirects } from "./redirect.ts";
import { runSubshell, runTrap } from "./script.ts";
import { takeSignals } from "./signals.ts";
import { runSimple } from "./simple.ts";
import { finishSubstitutions } from "./substitution.ts";
import { runTimed } from "./time.ts";
import { trace } from "./trace.ts";

const STEPS_PER_COMMAND = 300;

/** The commands whose own failure triggers `set -e`. The others only pass a status on. */
const CAN_FAIL = new Set(["simple", "pipeline", "subshell", "arithmetic", "conditional"]);

/** Runs a command, and gives its status. */
export async function execute(shell: Shell, command: Command): Promise<number> {
  if (shell.budget.spend(STEPS_PER_COMMAND)) await shell.budget.pause();
  const openSubstitutions = shell.substitutions.length;
  shell.failures.begin();
  const status = shell.status = await dispatch(shell, command);
  shell.failures.end();
  if (shell.substitutions.length > openSubstitutions) {
    await finishSubstitutions(shell, openSubstitutions);
  }
  if (shell.signals.length > 0) await takeSignals(shell);
  if (CAN_FAIL.has(command.kind)) {
    if (command.kind !== "pipeline") shell.stageStatuses = [status];
    if (status !== 0) await noteFailure(shell);
  }
  return shell.status;
}

/** Runs the `ERR` trap and obeys `set -e`, unless the failure is being tested. */
async function noteFailure(shell: Shell): Promise<void> {
  if (shell.tests > 0 || shell.jump) return;
  await runTrap(shell, "ERR");
  if (!shell.options.has("errexit") || shell.jump) return;
  shell.jump = { kind: "exit" };
  // Even an answer cuts the script short here.
  if (shell.failures.current.length === 0) shell.failures.exit(shell.origin, shell.status);
}

function dispatch(shell: Shell, command: Command): number | Promise<number> {
  switch (command.kind) {
    case "simple":
      return runSimple(shell, command);
    case "list":
      return runList(shell, command.commands);
    case "chain":
      return runChain(shell, command);
    case "pipeline":
      return runPipeline(shell, command.stages);
    case "not":
      return runNot(shell, command.body);
    case "time":
      return runTimed(shell, command);
    case "subshell":
      [shell.line, shell.command] = [command.line, command.source];
      return runApart(shell, command.body);
    case "background":
      return startJob(shell, command);
    case "redirected":
      return withRedirects(
        shell,
        command.redirects,
        () => execute(shell, command.body),
        noteFailure,
      );
    case "function":
      shell.budget.spend(shell.functions.size * 10);
      shell.functions = new Map(shell.functions).set(command.name, {
        ...command,
        file: shell.frames[0]?.file,
      });
      return 0;
    case "if":
      return runIf(shell, command);
    case "while":
      return runWhile(shell, command);
    case "for":
    case "select":
      shell.line = command.line;
      return command.kind === "for" ? runFor(shell, command) : runSelect(shell, command);
    case "count":
      return runCount(shell, command);
    case "case":
      shell.line = command.line;
      return runCase(shell, command);
    case "arithmetic":
      [shell.line, shell.command] = [command.line, command.source];
      return expandNumber(shell, command.expression, true)
        .then((value) => +(value === 0n), (error) => failSoftly(shell, error));
    case "conditional":
      [shell.line, shell.command] = [command.line, command.source];
      return testCondition(shell, command.condition).then(
        (status) => status > 1 ? unanswered(shell, status) : status,
        (error) => failSoftly(shell, error),
      );
  }
}

/** In `(( ))`, `[[ ]]` and `for`, an error fails only that command. */
export function failSoftly(shell: Shell, error: unknown): number {
  if (!(error instanceof ShellError) || error instanceof FatalError) throw error;
  shell.warn(`bash: ${error.message}`);
  return unanswered(shell, 1);
}

/** Runs a command whose failure is an answer. */
export async function test(shell: Shell, command: Command): Promise<number> {
  shell.tests++;
  shell.failures.beginTest();
  try {
    return await execute(shell, command);
  } finally {
    shell.tests--;
  }
}

async function runNot(shell: Shell, body: Command): Promise<number> {
  const status = await test(shell, body);
  if (shell.jump) return status;
  shell.failures.current = seenBy(shell, body, status);
  return +(status === 0);
}

async function runApart(shell: Shell, body: Command): Promise<number> {
  const child = shell.fork();
  child.loops = 0;
  const status = await runSubshell(child, () => execute(child, body));
  shell.failures.adopt(child.failures.current);
  return status;
}

async function runList(shell: Shell, commands: Command[]): Promise<number> {
  let status = 0;
  for (let i = 0; i < commands.length && !shell.jump; i++) {
    status = await execute(shell, commands[i]);
  }
  return status;
}

async function runChain(shell: Shell, { first, rest }: CommandOf<"chain">): Promise<number> {
  let status = await test(shell, first);
  for (let i = 0, last = first; i < rest.length && !shell.jump; i++) {
    if ((status === 0) !== (rest[i].operator === "&&")) continue;
    const seen = seenBy(shell, last, status);
    last = rest[i].command;
    status = await handle(shell, seen, last, i < rest.length - 1 ? test : execute);
  }
  return status;
}

async function runIf(shell: Shell, command: CommandOf<"if">): Promise<number> {
  const status = await test(shell, command.test);
  if (shell.jump) return status;
  const branch = status === 0 ? command.body : command.otherwise;
  const seen = [...seenBy(shell, command.test, status), ...shell.failures.examined];
  if (branch) return await handle(shell, seen, branch, execute);
  shell.failures.dismiss(seen);
  return 0;
}

async function runCase(
  shell: Shell,
  { subject, clauses, head }: CommandOf<"case">,
): Promise<number> {
  if (shell.options.has("xtrace")) await trace(shell, `case ${head} in`);
  const text = await expandText(shell, subject);
  let status = 0;
  let matched = false;
  for (const { patterns, body, terminator } of clauses) {
    for (let i = 0; i < patterns.length && !matched; i++) {
      matched = (await expandPattern(shell, patterns[i])).matches(text);
    }
    if (!matched) continue;
    status = await execute(shell, body);
    if (terminator === ";;" || shell.jump) break;
    matched = terminator === ";&";
  }
  return status;
}
