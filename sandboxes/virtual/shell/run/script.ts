// Running source text, and the start and end of a shell.
import { BrokenPipe } from "../../process/streams.ts";
import { FatalError, ParseError, ShellError } from "../errors.ts";
import type { Shell } from "../state/shell.ts";
import { parseLine, Scanner } from "../syntax/mod.ts";
import { execute } from "./execute.ts";
import { finishSubstitutions } from "./substitution.ts";

type Body = (shell: Shell) => Promise<number>;

/** Runs a script line by line in this shell. */
export async function runSource(shell: Shell, source: string): Promise<number> {
  const scanner = new Scanner(source, shell.budget);
  let status = 0;
  while (scanner.next !== "" && !shell.jump) {
    try {
      const command = parseLine(scanner);
      for (const warning of scanner.warnings.splice(0)) shell.warn(`bash: warning: ${warning}`);
      const isEmpty = command.kind === "list" && command.commands.length === 0;
      if (!isEmpty && !shell.options.has("noexec")) status = await execute(shell, command);
    } catch (error) {
      if (!(error instanceof ParseError || error instanceof ShellError)) throw error;
      if (error instanceof FatalError) throw error;
      shell.warn(`bash: ${error.message}`);
      if (error instanceof ParseError) return shell.status = 2;
      status = shell.status = 1;
      if (shell.options.has("errexit") && shell.tests === 0) shell.jump = { kind: "exit" };
    }
  }
  return status;
}

/** Runs `body` one level deeper, as a function, `eval` or `source` does. */
export async function deeper(shell: Shell, body: () => Promise<number>): Promise<number> {
  shell.descend();
  try {
    // A fresh stack, so that only `maxDepth` bounds recursion.
    await undefined;
    return await body();
  } finally {
    shell.depth--;
  }
}

/** Runs the trap for a signal, if there is one. The status stays, unless the trap exits. */
export async function runTrap(shell: Shell, signal: string): Promise<void> {
  const source = shell.traps.get(signal);
  if (!source) return;
  const { status, stageStatuses, jump, line } = shell;
  const silenced = shell.traps = new Map(shell.traps).set(signal, "");
  shell.jump = undefined;
  shell.trapLine = line;
  try {
    await deeper(shell, () => runSource(shell, source));
  } finally {
    if (shell.traps === silenced) silenced.set(signal, source);
    shell.trapLine = undefined;
  }
  if (!shell.jump) Object.assign(shell, { status, stageStatuses, jump, line });
}

async function untilExit(shell: Shell, body: () => Promise<unknown>): Promise<void> {
  try {
    await undefined;
    await body();
  } catch (error) {
    if (error instanceof BrokenPipe) return void (shell.status = error.exitCode);
    if (!(error instanceof ShellError)) throw error;
    shell.warn(`bash: ${error.message}`);
    // bash gives 127 only where it ends a whole `-c` command.
    const endsCommand = error instanceof FatalError && shell.subshells === 0 &&
      shell.sourceNames.length === 0 && !shell.options.has("errexit");
    shell.status = endsCommand ? 127 : 1;
  }
}

/** Runs `body` as all that a shell does, through to its `EXIT` trap. */
export async function runSubshell(shell: Shell, body: Body): Promise<number> {
  await untilExit(shell, async () => shell.status = await body(shell));
  if (shell.traps.has("EXIT")) await untilExit(shell, () => runTrap(shell, "EXIT"));
  shell.substitutions.push(...shell.lastingSubstitutions.splice(0));
  if (shell.substitutions.length > 0) await finishSubstitutions(shell, 0);
  return shell.status;
}

/** Like {@linkcode runSubshell}, for a shell whose output is read next: its jobs must end too. */
export async function runToEnd(shell: Shell, body: Body): Promise<number> {
  const writers = shell.writers = new Set();
  const status = await runSubshell(shell, body);
  for (const job of writers) await job;
  shell.budget.signal.throwIfAborted();
  return status;
}
