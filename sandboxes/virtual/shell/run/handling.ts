// Which statuses are failures, and what counts as dealing with one.
import type { Failure, ScriptState } from "../../../../src/core/sandbox.ts";
import type { Stage } from "../../process/stage.ts";
import type { Shell } from "../state/shell.ts";
import type { Ending } from "../state/system.ts";
import type { Command } from "../syntax/tree.ts";

/** The programs that say "no match", "they differ" or "false" with status 1. */
const ANSWERING = /^(?:[ef]?grep|rg|cmp|diff|expr|jq|printenv|sort|md5sum|sha\d*sum)$/;
/** What `jq --exit-status` gives for no output. Its errors are 2, 3 and 5. */
const NO_OUTPUT = 4;
const NOT_FOUND = 127;

/** Whether a program's status is a result, and not a failure. */
export function isAnswer(name: string, status: number): boolean {
  return status === 0 || (status === 1 && ANSWERING.test(name)) ||
    (status === NO_OUTPUT && name === "jq");
}

/** The failures that a script sees when it tests a command that has just ended. */
export function seenBy(shell: Shell, tested: Command, status: number): readonly Failure[] {
  return status !== 0 || tested.kind === "not" ? shell.failures.current : [];
}

/** Runs what a script does about failures. If that fails too, they have not been dealt with. */
export function handle(
  shell: Shell,
  failures: readonly Failure[],
  handler: Command,
  run: (shell: Shell, command: Command) => Promise<number>,
): Promise<number> {
  if (failures.length === 0) return run(shell, handler);
  shell.failures.dismiss(failures);
  return run(shell, handler).then((status) => {
    if (status !== 0) shell.failures.add(failures);
    return status;
  });
}

/** For a test that could not be made. `if` takes that for "no", so it has not dealt with it. */
export function unanswered(shell: Shell, status: number): number {
  shell.failures.begin();
  return status;
}

/**
 * Records a status that the script chose. It is one failure with what it passes on, as in `exit $?`,
 * or with the message that the script has just printed, as in `echo "no input" >&2; exit 1`.
 */
export function raise(shell: Shell, status: number): number {
  if (status === 0) return 0;
  const { failures } = shell;
  const passesOn = shell.status === status && /\$|^exit$/.test(shell.command);
  failures.adopt(
    failures.preceding.filter(({ command = "" }) =>
      passesOn || /^(?:>&2 )?(?:echo|printf) /.test(command)
    ),
  );
  failures.exit(shell.origin, status);
  return status;
}

/** The jobs, earlier stages and readers of `>(...)` that may still write, besides those that `shell` is in. */
function unfinishedBeside(shell: Shell): string[] {
  const around = new Set<Ending>();
  for (let { ending } = shell; ending; ending = ending.outer) around.add(ending);
  const jobs = [...shell.call.processes.values()]
    .flatMap(({ job }) => job && !around.has(job.ending) ? [`${job.source} &`] : []);
  const readers = new Set([...shell.call.readers].map(({ stage }) => stage));
  for (let stage: Stage | undefined = shell.stage; stage; stage = stage.outer) {
    readers.delete(stage);
  }
  return jobs.concat([...shell.stage.upstream(), ...readers].map(({ source }) => source));
}

/** What a command of the application may know of the script around it. */
export function scriptState(shell: Shell): ScriptState {
  return {
    source: shell.call.source,
    failures: () => failuresOf(shell),
    unfinished: () => unfinishedBeside(shell),
  };
}

/** What has gone wrong so far. A script may expect a missing command, but no missing option. */
export function failuresOf({ failures, call: { refusal } }: Shell): Failure[] {
  const unhandled = failures.unhandled();
  if (unhandled.length > 0 || !refusal || refusal.exitCode === NOT_FOUND) return unhandled;
  return [{ message: refusal.message }];
}
