// Runs a command of any kind.
import { checkCount, FatalError, ShellError } from "../errors.ts";
import { expandFields, expandNumber, expandPattern, expandText } from "../expand/words.ts";
import type { Shell } from "../state/shell.ts";
import { assign, assignTo } from "../state/values.ts";
import type { Command, CommandOf, Word } from "../syntax/tree.ts";
import { testCondition } from "./conditions.ts";
import { startJob } from "./jobs.ts";
import { runPipeline } from "./pipeline.ts";
import { withRedirects } from "./redirect.ts";
import { runSubshell, runTrap } from "./script.ts";
import { runSimple } from "./simple.ts";
import { finishSubstitutions } from "./substitution.ts";

const STEPS_PER_COMMAND = 300;

/** The commands whose own failure triggers `set -e`. The others only pass a status on. */
const CAN_FAIL = new Set(["simple", "pipeline", "subshell", "arithmetic", "conditional"]);

/** Runs a command, and gives its status. */
export async function execute(shell: Shell, command: Command): Promise<number> {
  if (shell.budget.spend(STEPS_PER_COMMAND)) await shell.budget.pause();
  const openSubstitutions = shell.substitutions.length;
  const status = shell.status = await dispatch(shell, command);
  if (shell.substitutions.length > openSubstitutions) {
    await finishSubstitutions(shell, openSubstitutions);
  }
  if (CAN_FAIL.has(command.kind)) {
    if (command.kind !== "pipeline") shell.stageStatuses = [status];
    if (status !== 0) await noteFailure(shell);
  }
  return shell.status;
}

/** Runs the `ERR` trap and obeys `set -e`, unless the failure is being tested. */
async function noteFailure(shell: Shell): Promise<void> {
  if (shell.tests > 0 || shell.jump) return;
  if (shell.functionNames.length === 0 || shell.options.has("errtrace")) {
    await runTrap(shell, "ERR");
  }
  if (shell.options.has("errexit")) shell.jump ??= { kind: "exit" };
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
      return test(shell, command.body).then((status) => shell.jump ? status : +(status === 0));
    case "time":
      return runTimed(shell, command.body);
    case "subshell":
      return runSubshell(shell.fork(), (child) => {
        child.loops = 0;
        return execute(child, command.body);
      });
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
      shell.functions = new Map(shell.functions).set(command.name, command);
      return 0;
    case "if":
      return runIf(shell, command);
    case "while":
      return runWhile(shell, command);
    case "for":
      return runFor(shell, command);
    case "count":
      return runCount(shell, command);
    case "case":
      return runCase(shell, command);
    case "arithmetic":
      return expandNumber(shell, command.expression)
        .then((value) => +(value === 0n), (error) => failSoftly(shell, error));
    case "conditional":
      return testCondition(shell, command.condition).catch((error) => failSoftly(shell, error));
  }
}

/** In `(( ))`, `[[ ]]` and `for`, an error fails only that command. */
function failSoftly(shell: Shell, error: unknown): number {
  if (!(error instanceof ShellError) || error instanceof FatalError) throw error;
  shell.warn(`bash: ${error.message}`);
  return 1;
}

/** Runs a command whose failure is an answer. */
async function test(shell: Shell, command: Command): Promise<number> {
  shell.tests++;
  try {
    return await execute(shell, command);
  } finally {
    shell.tests--;
  }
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
  for (let i = 0; i < rest.length && !shell.jump; i++) {
    if ((status === 0) !== (rest[i].operator === "&&")) continue;
    status = await (i < rest.length - 1 ? test : execute)(shell, rest[i].command);
  }
  return status;
}

async function runTimed(shell: Shell, body: Command): Promise<number> {
  const started = performance.now();
  const status = await execute(shell, body);
  const seconds = (performance.now() - started) / 1000;
  shell.warn(`\nreal\t${Math.floor(seconds / 60)}m${(seconds % 60).toFixed(3)}s`);
  return status;
}

async function runIf(shell: Shell, command: CommandOf<"if">): Promise<number> {
  const status = await test(shell, command.test);
  if (shell.jump) return status;
  const branch = status === 0 ? command.body : command.otherwise;
  return branch ? await execute(shell, branch) : 0;
}

/** Takes a `break` or `continue` that is meant for this loop, and tells whether the loop ends. */
function leavesLoop(shell: Shell): boolean {
  const { jump } = shell;
  if (!jump) return false;
  if (!("loops" in jump) || --jump.loops > 0) return true;
  shell.jump = undefined;
  return jump.kind === "break";
}

async function runLoop(
  shell: Shell,
  body: Command,
  goesOn: () => boolean | Promise<boolean>,
): Promise<number> {
  let status = 0;
  shell.loops++;
  try {
    for (let turn = 1;; turn++) {
      const runs = await goesOn();
      if (runs) checkCount(shell.machine, "maxLoopIterations", turn);
      if (shell.jump) status = shell.status;
      else if (runs) status = await execute(shell, body);
      else return status;
      if (leavesLoop(shell)) return status;
    }
  } finally {
    shell.loops--;
  }
}

function runWhile(shell: Shell, command: CommandOf<"while">): Promise<number> {
  const goesOn = async () => (await test(shell, command.test) === 0) !== command.until;
  return runLoop(shell, command.body, goesOn);
}

async function runFor(shell: Shell, { name, words, body }: CommandOf<"for">): Promise<number> {
  const values = await expandFields(shell, words);
  let next = 0;
  if (shell.variables.find(name)?.flags.includes("r")) {
    return failSoftly(shell, new ShellError(`${name}: readonly variable`));
  }
  return await runLoop(shell, body, () => {
    if (next === values.length) return false;
    const binding = { name, value: values[next++] };
    // A loop points a reference at each name in turn.
    if (!shell.variables.find(name)?.flags.includes("n")) assign(shell, binding);
    else assignTo(shell, shell.variables.visible(name), binding);
    return true;
  });
}

function runCount(shell: Shell, { start, test, step, body }: CommandOf<"count">): Promise<number> {
  let before: Word = start;
  return runLoop(shell, body, async () => {
    await expandNumber(shell, before);
    before = step;
    return test.length === 0 || await expandNumber(shell, test) !== 0n;
  });
}

async function runCase(shell: Shell, { subject, clauses }: CommandOf<"case">): Promise<number> {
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
