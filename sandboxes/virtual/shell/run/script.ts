// Running source text, and the start and end of a shell.
import { Stopped } from "../../process/budget.ts";
import { BrokenPipe } from "../../process/pipe.ts";
import type { ByteSource } from "../../process/sources.ts";
import { decodeText, encodeText } from "../../process/text.ts";
import { FatalError, ParseError, ShellError } from "../errors.ts";
import { FailureLog } from "../state/failure_log.ts";
import type { Shell } from "../state/shell.ts";
import { parseLine, Scanner } from "../syntax/mod.ts";
import { execute } from "./execute.ts";
import { finishAll } from "./substitution.ts";

type Body = (shell: Shell) => Promise<number>;

/** Where a script's text comes from. */
export interface Origin {
  /** The number of its first line. */
  line?: number;
  /** Where it lies unread, so that its commands can read its later lines. */
  input?: ByteSource;
}

/** A script that lies unread in an input, where its own commands can read its later lines. */
class SharedScript {
  readonly #bytes: Uint8Array;
  readonly #start: number;

  constructor(source: string, readonly input: ByteSource, readonly scanner: Scanner) {
    this.#bytes = encodeText(source);
    this.#start = input.position;
  }

  /** Runs the line that ends where the scanner is, and skips what it reads of the script. */
  async runLine(line: string, run: () => Promise<number>): Promise<number> {
    const { input, scanner } = this;
    const end = input.position + encodeText(line).length;
    if (input.size !== undefined) input.position = end;
    while (input.position < end && input.take(end - input.position)?.length);
    try {
      return await run();
    } finally {
      const read = this.#bytes.subarray(end - this.#start, input.position - this.#start);
      scanner.at += decodeText(read).length;
    }
  }
}

/** Runs a script line by line in this shell. */
export async function runSource(
  shell: Shell,
  source: string,
  { line, input }: Origin = {},
): Promise<number> {
  const scanner = new Scanner(source, shell.budget, line);
  const shared = input && new SharedScript(source, input, scanner);
  let status = 0;
  while (scanner.next !== "" && !shell.jump) {
    try {
      const start = source.length - scanner.left;
      scanner.aliases = shell.options.has("expand_aliases") ? shell.aliases : undefined;
      const command = parseLine(scanner);
      for (const warning of scanner.warnings.splice(0)) shell.warn(`bash: warning: ${warning}`);
      const isEmpty = command.kind === "list" && command.commands.length === 0;
      const isSkipped = isEmpty || shell.options.has("noexec");
      const run = () => isSkipped ? Promise.resolve(status) : execute(shell, command);
      const text = source.slice(start, source.length - scanner.left);
      status = await (shared ? shared.runLine(text, run) : run());
    } catch (error) {
      if (!(error instanceof ParseError || error instanceof ShellError)) throw error;
      if (error instanceof FatalError) throw error;
      shell.failures.begin();
      shell.failures.add([{ message: `bash: ${error.message}` }]);
      shell.notice(`bash: ${error.message}\n`);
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
  if (!source || shell.runningTraps.includes(signal)) return;
  const { status, stageStatuses, jump, line, command, interrupted, failures, runningTraps } = shell;
  shell.runningTraps = [...runningTraps, signal];
  shell.jump = undefined;
  shell.interrupted = { line, status, command };
  shell.failures = new FailureLog(failures);
  try {
    await deeper(shell, () => runSource(shell, source, { line }));
  } finally {
    shell.runningTraps = runningTraps;
    shell.interrupted = interrupted;
    if (shell.jump) failures.adopt(shell.failures.current);
    shell.failures = failures;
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
      !shell.frames.some(({ kind }) => kind === "main") && !shell.options.has("errexit");
    shell.status = endsCommand ? 127 : 1;
  }
}

/** Runs the traps of a shell that `kill` or `timeout` has stopped, unless the whole call ends. */
async function cleanUp(shell: Shell): Promise<void> {
  const { budget } = shell;
  let { ending } = shell;
  while (ending?.budget.stopped) ending = ending.outer;
  const signal = ending?.signal;
  if (!ending || !signal || signal === "KILL") return;
  shell.budget = ending.budget.for(budget.coroutine);
  Object.assign(shell, { ending: ending.outer, regexes: new Map() });
  try {
    for (const name of [signal, "EXIT"]) await untilExit(shell, () => runTrap(shell, name));
  } finally {
    shell.budget = budget;
  }
}

/** Runs `body` as all that a shell does, through to its `EXIT` trap. */
export async function runSubshell(shell: Shell, body: Body): Promise<number> {
  try {
    await untilExit(shell, async () => shell.status = await body(shell));
  } catch (error) {
    if (error instanceof Stopped) await cleanUp(shell);
    throw error;
  }
  if (shell.traps.has("EXIT")) await untilExit(shell, () => runTrap(shell, "EXIT"));
  if (shell.substitutions.length + shell.lastingSubstitutions.length > 0) await finishAll(shell);
  return shell.status;
}

/** Like {@linkcode runSubshell}, for a shell whose output is read next: its jobs must end too. */
export async function runToEnd(shell: Shell, body: Body): Promise<number> {
  const writers = shell.writers = new Set();
  const status = await runSubshell(shell, body);
  for (const job of writers) await shell.budget.coroutine.waitFor(job);
  shell.budget.signal.throwIfAborted();
  return status;
}
