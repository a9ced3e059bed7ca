// What pipelines and process substitutions share: a subshell that runs beside others, on pipes.
import { clip } from "../../../../src/core/excerpt.ts";
import { Coroutine } from "../../process/coroutine.ts";
import { BrokenPipe, type Pipe } from "../../process/pipe.ts";
import { Stage } from "../../process/stage.ts";
import type { Shell } from "../state/shell.ts";
import type { Command } from "../syntax/tree.ts";
import { execute } from "./execute.ts";
import { failCall } from "./failures.ts";
import { runToEnd } from "./script.ts";

const BROKEN_PIPE = 141;

/** How long a program that writes files may go on once its reader has gone: a second, or 16 MiB. */
const GRACE = { steps: 200_000_000, bytes: 16 << 20 };

/** A subshell for a stage. A `concurrent` one runs while `shell` goes on. */
export function forkStage(shell: Shell, source: string, concurrent: boolean): Shell {
  const child = shell.fork(concurrent);
  child.budget = shell.budget.for(new Coroutine(shell.budget.coroutine));
  child.stage = new Stage(shell.system.fs.ledger, shell.stage, source);
  return child;
}

/**
 * Runs a stage when its turn comes. `close` closes its pipes, before any other stage goes on.
 * A failure that ends the call stops every stage at once, so that none takes cut data for whole.
 */
export async function runStage(child: Shell, body: Command, close: () => void): Promise<void> {
  const { stage, budget: { coroutine } } = child;
  try {
    await coroutine.yield();
    await runToEnd(child, () => execute(child, body));
    close();
    if (child.status === BROKEN_PIPE && stage.hasWritten) child.warn(cutShort(stage));
  } catch (error) {
    if (!(error instanceof BrokenPipe)) failCall(child, error);
  } finally {
    stage.hasEnded = true;
    coroutine.end();
  }
}

function cutShort({ source }: Stage): string {
  const problem =
    "was stopped because its reader had ended, so the files that it writes may be cut";
  return `bash: \`${clip(source, 60)}\` ${problem}. Run it without that reader`;
}

/** Closes the reader's side of a stage's pipe. `make | tee log | head` still gets its whole log. */
export function closeBehind(pipe: Pipe, writer: Shell, body: Command): void {
  const { budget, stage, system: { limits } } = writer;
  const deadline = budget.spent + Math.min(GRACE.steps, limits.maxSteps / 4);
  let room = Math.min(GRACE.bytes, limits.maxFileBytes / 4);
  pipe.closeReader((bytes) =>
    body.kind === "simple" && stage.hasWritten && (room -= bytes) > 0 && budget.spent < deadline
  );
}

/** Waits for a stage to end. */
export function joinStage(shell: Shell, child: Shell): Promise<void> {
  return shell.budget.coroutine.join(child.budget.coroutine);
}
