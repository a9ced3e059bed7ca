// Command and process substitution.
import { contentOf } from "../../fs/nodes.ts";
import { Output } from "../../process/streams.ts";
import { decodeText } from "../../process/text.ts";
import type { Descriptor, Shell } from "../state/shell.ts";
import { checkSize } from "../state/variables.ts";
import type { Command, Part, Word } from "../syntax/tree.ts";
import { execute } from "./execute.ts";
import { noteSubstitution } from "./jobs.ts";
import { inputOf } from "./redirect.ts";
import { runToEnd } from "./script.ts";

const PIPES = "/dev/fd";
const CAT: Word = [{ kind: "text", text: "/bin/cat", quoted: true }];

async function capture(child: Shell, body: Command): Promise<Uint8Array> {
  const output = new Output(child.machine.limits, child.machine.fs.ledger);
  child.descriptors[1] = { output };
  child.traceLevel++;
  await runToEnd(child, () => execute(child, body));
  return output.take();
}

/** The text of `$(...)`. */
export async function substituteCommand(shell: Shell, body: Command): Promise<string> {
  const child = shell.fork();
  if (child.options.has("errexit") && !child.options.has("inherit_errexit")) {
    child.setOption("errexit", false);
  }
  const readsFile = body.kind === "simple" && body.words.length + body.assignments.length === 0 &&
    body.redirects[0].operator === "<";
  const bytes = await capture(child, readsFile ? { ...body, words: [CAT] } : body);
  shell.status = shell.substitutionStatus = child.status;
  shell.substitutionFailures = child.failures.current;
  checkSize(bytes.length, shell.machine.limits);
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

/**
 * The path of `<(...)` or `>(...)`. It is a real file while the command runs, so that every program
 * can open it. The reader of `>(...)` runs after the command.
 */
export async function substituteProcess(
  shell: Shell,
  { direction, body }: Part & { kind: "process" },
): Promise<string> {
  const { fs } = shell.machine;
  const child = shell.fork(direction === ">");
  const bytes = direction === "<" ? await capture(child, body) : new Uint8Array();
  let number = 63;
  while (fs.find(`${PIPES}/${number}`)) number++;
  const path = `${PIPES}/${number}`;
  shell.call.hasPipeFiles = true;
  fs.mkdir(PIPES, { recursive: true });
  fs.writeFile(path, bytes);
  const file = fs.open(path);
  let taken = 0;
  let hasRun = direction === "<";
  if (!hasRun) shell.call.waitingReaders.add(child);
  const feed = async (): Promise<void> => {
    if (hasRun && (direction === "<" || taken === file.size)) return;
    shell.call.waitingReaders.delete(child);
    child.descriptors[0] = inputOf(contentOf(file).subarray(taken));
    [hasRun, taken, child.jump] = [true, file.size, undefined];
    await runToEnd(child, () => execute(child, body));
  };
  shell.substitutions.push({ path, file, feed });
  noteSubstitution(shell, child);
  return path;
}

/** Ends all but the first `keep` of a shell's process substitutions. */
export async function finishSubstitutions(shell: Shell, keep: number): Promise<void> {
  const { fs } = shell.machine;
  for (const { path, file, feed } of shell.substitutions.splice(keep)) {
    if (fs.find(path) === file) fs.remove(path);
    await feed();
  }
}

/** Runs the readers of `exec > >(...)` that nothing writes to any more, among `only` if given. */
export async function feedClosed(shell: Shell, only?: (Descriptor | undefined)[]): Promise<void> {
  for (const { file, feed } of shell.lastingSubstitutions) {
    const leadsThere = (descriptor?: Descriptor): boolean => descriptor?.output?.file === file;
    if (shell.writers.size > 0 || shell.descriptors.some(leadsThere)) continue;
    if (only?.some(leadsThere) ?? true) await feed();
  }
}

/** Removes what process substitutions left in the workspace. */
export function removePipeFiles({ machine: { fs }, call }: Shell): void {
  if (!call.hasPipeFiles || !fs.find(PIPES)) return;
  fs.remove(PIPES, { recursive: true });
  if (fs.readDir("/dev").length === 0) fs.remove("/dev", { recursive: true });
}
