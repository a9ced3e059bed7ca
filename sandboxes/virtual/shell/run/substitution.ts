// Command and process substitution.
import { Pipe } from "../../process/pipe.ts";
import { Collector } from "../../process/sinks.ts";
import { CHUNK_BYTES } from "../../process/sources.ts";
import { decodeText } from "../../process/text.ts";
import type { Shell } from "../state/shell.ts";
import type { Descriptor, Job, Substitution } from "../state/system.ts";
import { checkSize } from "../state/variables.ts";
import { type Command, type Part, plainText, type Word } from "../syntax/tree.ts";
import { execute } from "./execute.ts";
import { noteSubstitution } from "./jobs.ts";
import { runToEnd } from "./script.ts";
import { closeBehind, forkStage, joinStage, runStage } from "./stages.ts";

const FIRST_DESCRIPTOR = 63;
const CAT: Word = [{ kind: "text", text: "/bin/cat", quoted: true }];

/** The text of `$(...)`. */
export async function substituteCommand(shell: Shell, body: Command): Promise<string> {
  const child = shell.fork();
  if (child.options.has("errexit") && !child.options.has("inherit_errexit")) {
    child.setOption("errexit", false);
  }
  const readsFile = body.kind === "simple" && body.words.length + body.assignments.length === 0 &&
    body.redirects[0].operator === "<";
  const sink = new Collector(shell.system.fs.ledger);
  child.descriptors[1] = { sink };
  child.traceLevel++;
  await runToEnd(child, () => execute(child, readsFile ? { ...body, words: [CAT] } : body));
  const bytes = sink.take();
  shell.status = shell.substitutionStatus = child.status;
  shell.substitutionFailures = child.failures.current;
  checkSize(bytes.length, shell.system.limits);
  shell.budget.spend(bytes.length * 4);
  let text = decodeText(bytes);
  if (text.includes("\0")) {
    shell.warn("bash: warning: command substitution: ignored null byte in input");
    text = text.replaceAll("\0", "");
  }
  let end = text.length;
  while (text[end - 1] === "\n") end--;
  return text.slice(0, end);
}

/** Starts `<(...)` or `>(...)`, and gives the path of the descriptor that leads to its pipe. */
export async function substituteProcess(
  shell: Shell,
  { direction, body }: Part & { kind: "process" },
): Promise<string> {
  const { call, stage } = shell;
  const isRead = direction === "<";
  const child = forkStage(shell, `${direction}(...)`, true);
  const pipe = new Pipe(shell.system.fs.ledger, !isRead);
  const [reader, writer]: Descriptor[] = [{ source: pipe }, { sink: pipe.sink }];
  child.descriptors[isRead ? 1 : 0] = isRead ? writer : reader;
  child.traceLevel++;
  if (isRead) stage.feeders.add(child.stage);
  // A script that logs itself with `tee` has always written all of its log.
  else if (body.kind !== "simple" || plainText(body.words[0]) !== "tee") call.readers.add(child);
  const done: Promise<unknown> = runStage(child, body, () => {
    let room = CHUNK_BYTES;
    if (isRead) pipe.closeWriter();
    // In bash, the first writes come before the reader can end.
    else pipe.closeReader((bytes) => (room -= bytes) > 0);
    call.readers.delete(child);
  }).then(() => {
    if (child.budget.stopped) pipe.closeReader();
    call.jobs.delete(done);
  });
  call.jobs.add(done);
  let fd = FIRST_DESCRIPTOR;
  while (shell.descriptors[fd]) fd++;
  shell.substitutions.push({
    fd,
    descriptor: shell.descriptors[fd] = isRead ? reader : writer,
    child,
    async finish() {
      if (isRead) closeBehind(pipe, child, body);
      else pipe.closeWriter();
      await joinStage(shell, child);
      stage.feeders.delete(child.stage);
    },
  });
  noteSubstitution(shell, child);
  await shell.budget.coroutine.yield();
  return `/dev/fd/${fd}`;
}

/** Closes the numbers of all but the first `keep`, now that their command has ended. */
export function finishSubstitutions(shell: Shell, keep: number): Promise<void> {
  for (const one of shell.substitutions.splice(keep)) {
    if (shell.descriptors[one.fd] === one.descriptor) shell.descriptors[one.fd] = undefined;
    shell.lastingSubstitutions.push(one);
  }
  return finishUnused(shell);
}

function uses({ descriptors }: Shell, { descriptor: { source, sink } }: Substitution): boolean {
  return descriptors.some((one) => source ? one?.source === source : one?.sink === sink);
}

function jobsUsing(shell: Shell, one: Substitution): Job[] {
  return [...shell.call.processes.values()]
    .flatMap(({ shell: other, job }) => job && other !== shell && uses(other, one) ? [job] : []);
}

/** Ends those that nothing leads to any more. A later one may write to an earlier one's pipe. */
export async function finishUnused(shell: Shell): Promise<void> {
  const { lastingSubstitutions: all } = shell;
  for (const one of all.toReversed()) {
    const users = [shell, ...all.map(({ child }) => child).filter((child) => child !== one.child)];
    if (users.some((user) => uses(user, one)) || jobsUsing(shell, one).length > 0) continue;
    all.splice(all.indexOf(one), 1);
    await one.finish();
  }
  shell.budget.signal.throwIfAborted();
}

/** Ends all of them, as the shell does. */
export async function finishAll(shell: Shell): Promise<void> {
  const all = [...shell.lastingSubstitutions.splice(0), ...shell.substitutions.splice(0)];
  for (const one of all.reverse()) {
    for (const { done } of jobsUsing(shell, one)) await shell.budget.race(done);
    await one.finish();
  }
  shell.budget.signal.throwIfAborted();
}
