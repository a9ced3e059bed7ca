import { Pipe } from "../../process/pipe.ts";
import type { Shell } from "../state/shell.ts";
import type { Command } from "../syntax/tree.ts";
import { execute } from "./execute.ts";
import { closeBehind, forkStage, joinStage, runStage } from "./stages.ts";

/** Under `lastpipe`, the last stage runs in the shell itself. */
async function runInShell(shell: Shell, body: Command, pipe: Pipe, feeders: Shell[]) {
  const stdin = shell.descriptors[0];
  shell.descriptors[0] = { source: pipe };
  for (const { stage } of feeders) shell.stage.feeders.add(stage);
  await shell.budget.coroutine.yield();
  return await execute(shell, body).finally(() => shell.descriptors[0] = stdin);
}

/** Runs the stages side by side, from the first on, and waits for all of them. */
export async function runPipeline(shell: Shell, bodies: Command[]): Promise<number> {
  const { call, options } = shell;
  const earlierRefusal = call.refusal;
  const keepsLast = options.has("lastpipe");
  const pipes = bodies.slice(1).map(() => new Pipe(shell.system.fs.ledger));
  const children: Shell[] = [];
  const closeInput = (at: number): void =>
    closeBehind(pipes[at - 1], children[at - 1], bodies[at - 1]);
  for (const [at, body] of bodies.slice(0, keepsLast ? -1 : undefined).entries()) {
    const isSimple = body.kind === "simple";
    if (isSimple) [shell.line, shell.command] = [body.line, body.source];
    const child = forkStage(shell, isSimple ? body.source : "{ ... }", keepsLast);
    for (const { stage } of children) child.stage.feeders.add(stage);
    children.push(child);
    // The pipeline's own status decides whether the ERR trap runs.
    if (isSimple) child.traps = new Map();
    if (at > 0) child.descriptors[0] = { source: pipes[at - 1] };
    if (pipes[at]) child.descriptors[1] = { sink: pipes[at].sink };
    runStage(child, body, () => {
      if (at > 0) closeInput(at);
      pipes[at]?.closeWriter();
    });
  }
  let last: number[] = [];
  try {
    if (keepsLast) last = [await runInShell(shell, bodies.at(-1)!, pipes.at(-1)!, children)];
  } finally {
    if (keepsLast) closeInput(pipes.length);
    for (const child of children.toReversed()) await joinStage(shell, child);
    for (const { stage } of children) shell.stage.feeders.delete(stage);
    // Stages that were stopped have left their pipes as they were.
    for (const pipe of pipes) pipe.closeReader();
  }
  shell.budget.signal.throwIfAborted();

  const statuses = shell.stageStatuses = [...children.map(({ status }) => status), ...last];
  for (const [at, { failures }] of children.entries()) {
    const decides = options.has("pipefail") ? statuses[at] !== 0 : at === pipes.length;
    if (decides) shell.failures.adopt(failures.current);
  }
  const failure = options.has("pipefail") && statuses.findLast((status) => status !== 0);
  const refusal = call.refusal === earlierRefusal ? undefined : call.refusal;
  return failure || statuses.at(-1) || (refusal?.exitCode ?? 0);
}
