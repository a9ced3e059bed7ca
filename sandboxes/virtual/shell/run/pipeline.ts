// Pipelines. The stages run one after another, and each reads all that the one before it wrote.
import { Demand } from "../../process/demand.ts";
import { Input, Output } from "../../process/streams.ts";
import { quickText } from "../expand/words.ts";
import type { Descriptor, Shell } from "../state/shell.ts";
import type { Command } from "../syntax/tree.ts";
import { execute } from "./execute.ts";
import { runToEnd } from "./script.ts";

/** What a stage will read, if it is a `head` whose arguments are known beforehand. */
function demandOf(shell: Shell, stage: Command): Demand | undefined {
  if (stage.kind !== "simple" || shell.functions.has("head")) return undefined;
  const args: string[] = [];
  for (const word of stage.words) {
    const text = Array.isArray(word) ? quickText(shell, word) : undefined;
    if (text === undefined) return undefined;
    args.push(text);
  }
  return Demand.of(args[0], args.slice(1));
}

/** Makes `child` write to a new pipe, and gives a function that turns that into an input. */
function pipeFrom(child: Shell, demand?: Demand): () => Descriptor {
  const output = new Output(child.machine.limits, child.machine.fs.ledger);
  output.reader = demand ?? "all";
  child.descriptors[1] = { output };
  return () => {
    const bytes = output.take();
    return { input: new Input(() => bytes, output.endless && !demand?.isMet) };
  };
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
    const child = shell.fork();
    child.descriptors[0] = source;
    // The pipeline's own status decides whether the ERR trap runs.
    if (stage.kind === "simple") child.traps = new Map();
    const demand = next && demandOf(shell, next);
    const drain = next && pipeFrom(child, demand);
    const complaints = descriptors[2]?.output?.writes;
    const waiting = source === stdin ? 0 : source?.input?.peek().length ?? 0;
    ledger.running += waiting;
    const status = runToEnd(child, () => execute(child, stage));
    statuses.push(await status.finally(() => ledger.running -= waiting));
    source = drain?.();
    // The pipeline's status hides this one. Without a message it is an answer, as that of grep is.
    const hasFailed = statuses[index] !== 0 && descriptors[2]?.output?.writes !== complaints;
    if (next && hasFailed && !demand?.isMet && !options.has("pipefail")) call.mayLackData = true;
  }
  shell.stageStatuses = statuses;
  const failure = options.has("pipefail") && statuses.findLast((status) => status !== 0);
  const refusal = call.refusal === earlierRefusal ? undefined : call.refusal;
  return failure || statuses.at(-1) || (refusal?.exitCode ?? 0);
}
