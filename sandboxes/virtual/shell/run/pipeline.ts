// Pipelines. The stages run one after another, and each reads all that the one before it wrote.
import { Input, Output } from "../../process/streams.ts";
import type { Descriptor, Shell } from "../state/shell.ts";
import type { Command } from "../syntax/tree.ts";
import { earlyReaderOf, watchWriter } from "./early_reader.ts";
import { execute } from "./execute.ts";
import { runToEnd } from "./script.ts";

/** Runs a stage that writes to a pipe, and gives its status and the pipe's other end. */
async function runWriter(
  shell: Shell,
  child: Shell,
  [stage, ...readers]: Command[],
): Promise<[number, Descriptor]> {
  const pipe = new Output(shell.machine.limits, shell.machine.fs.ledger);
  const reader = earlyReaderOf(shell, readers);
  pipe.reader = reader?.filters.length === 0 ? reader.demand() : "all";
  child.descriptors[1] = { output: pipe };
  const errors = shell.descriptors[2]?.output;
  const complaints = errors?.writes;
  const writer = runToEnd(child, () => execute(child, stage));
  const isLoop = stage.kind !== "simple";
  const status = await (reader ? watchWriter(shell, writer, pipe, reader, isLoop) : writer);
  const bytes = pipe.take();
  // The pipeline's status hides this one. Without a message it is an answer, as that of grep is.
  const hasFailed = status !== 0 && errors?.writes !== complaints;
  if (hasFailed && !pipe.isUnwanted && !shell.options.has("pipefail")) {
    shell.call.mayLackData = true;
  }
  return [status, { input: new Input(() => bytes, pipe.endless && !pipe.isUnwanted) }];
}

export async function runPipeline(shell: Shell, stages: Command[]): Promise<number> {
  const { call, descriptors, options } = shell;
  const { ledger } = shell.machine.fs;
  const statuses: number[] = [];
  const earlierRefusal = call.refusal;
  const stdin = descriptors[0];
  let source = stdin;
  for (const [index, stage] of stages.entries()) {
    const next = stages[index + 1];
    if (!next && options.has("lastpipe")) {
      descriptors[0] = source;
      statuses.push(await execute(shell, stage).finally(() => descriptors[0] = stdin));
      break;
    }
    if (stage.kind === "simple") [shell.line, shell.command] = [stage.line, stage.source];
    const child = shell.fork();
    child.descriptors[0] = source;
    // The pipeline's own status decides whether the ERR trap runs.
    if (stage.kind === "simple") child.traps = new Map();
    const waiting = source === stdin ? 0 : source?.input?.peek().length ?? 0;
    ledger.running += waiting;
    try {
      if (next) [statuses[index], source] = await runWriter(shell, child, stages.slice(index));
      else statuses.push(await runToEnd(child, () => execute(child, stage)));
    } finally {
      ledger.running -= waiting;
    }
  }
  shell.stageStatuses = statuses;
  const failure = options.has("pipefail") && statuses.findLast((status) => status !== 0);
  const refusal = call.refusal === earlierRefusal ? undefined : call.refusal;
  return failure || statuses.at(-1) || (refusal?.exitCode ?? 0);
}
