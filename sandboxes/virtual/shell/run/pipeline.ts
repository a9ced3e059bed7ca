// Pipelines. The stages run one after another, and each reads all that the one before it wrote.
import { Input, Output } from "../../process/streams.ts";
import type { Descriptor, Shell } from "../state/shell.ts";
import type { Command } from "../syntax/tree.ts";
import { earlyReaderOf, watchWriter } from "./early_reader.ts";
import { execute } from "./execute.ts";
import { liveInput, mayGoLive } from "./live_pipe.ts";
import { runToEnd } from "./script.ts";

/** A stage's status, and the other end of its pipe. */
interface Written {
  source: Descriptor;
  /** For a writer that is still running, it breaks the pipe and waits. */
  status: number | (() => Promise<number>);
}

/** Runs a stage that writes to a pipe. */
async function runWriter(
  shell: Shell,
  child: Shell,
  [stage, ...readers]: Command[],
): Promise<Written> {
  const { call } = shell;
  const pipe = new Output(shell.machine.limits, shell.machine.fs.ledger);
  const reader = earlyReaderOf(shell, readers);
  pipe.reader = reader?.filters.length === 0 && reader.demand ? reader.demand() : "all";
  child.descriptors[1] = { output: pipe };
  const writer = runToEnd(child, () => execute(child, stage));
  const input = mayGoLive(shell, stage, readers[0]) && await liveInput(shell, writer, pipe);
  if (input) {
    call.livePipes++;
    const end = (): Promise<number> => {
      call.livePipes--;
      if (input.refill) pipe.breakAt(0);
      return writer.finally(() => pipe.take());
    };
    return { source: { input }, status: end };
  }
  const isLoop = stage.kind !== "simple";
  const status = await (reader ? watchWriter(shell, writer, pipe, reader, isLoop) : writer);
  const bytes = pipe.take();
  const source = { input: new Input(() => bytes, pipe.endless && !pipe.isUnwanted) };
  return { source, status };
}

export async function runPipeline(shell: Shell, stages: Command[]): Promise<number> {
  const { call, descriptors, options } = shell;
  const { ledger } = shell.machine.fs;
  const ends: Written["status"][] = [];
  const children: Shell[] = [];
  const earlierRefusal = call.refusal;
  const stdin = descriptors[0];
  let source = stdin;
  for (const [index, stage] of stages.entries()) {
    const next = stages[index + 1];
    if (!next && options.has("lastpipe")) {
      descriptors[0] = source;
      ends.push(await execute(shell, stage).finally(() => descriptors[0] = stdin));
      break;
    }
    if (stage.kind === "simple") [shell.line, shell.command] = [stage.line, stage.source];
    const child = shell.fork();
    children.push(child);
    child.descriptors[0] = source;
    // The pipeline's own status decides whether the ERR trap runs.
    if (stage.kind === "simple") child.traps = new Map();
    const waiting = source === stdin ? 0 : source?.input?.peek().length ?? 0;
    ledger.running += waiting;
    try {
      if (next) {
        ({ status: ends[index], source } = await runWriter(shell, child, stages.slice(index)));
      } else ends.push(await runToEnd(child, () => execute(child, stage)));
    } finally {
      ledger.running -= waiting;
    }
  }
  const statuses: number[] = [];
  for (const end of ends.reverse()) statuses.unshift(typeof end === "number" ? end : await end());
  shell.stageStatuses = statuses;
  for (const [index, { failures }] of children.entries()) {
    const decides = options.has("pipefail") ? statuses[index] !== 0 : index === stages.length - 1;
    if (decides) shell.failures.adopt(failures.current);
  }
  const failure = options.has("pipefail") && statuses.findLast((status) => status !== 0);
  const refusal = call.refusal === earlierRefusal ? undefined : call.refusal;
  return failure || statuses.at(-1) || (refusal?.exitCode ?? 0);
}
