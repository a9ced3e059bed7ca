// Finds a script's failures where the shell is not ours, and so has not recorded them.
import type { ExecResult, Failure } from "./sandbox.ts";

const QUOTED = /'[^']*'|"(?:[^"\\]|\\.)*"/gs;
/** A last command that says "no" with status 1. */
const ENDS_IN_ANSWER =
  /(?:^|[;&|\n]|=\$\()\s*(?:(?:[ef]?grep|rg|diff|cmp|test|let|expr|read)\b|\[|\(\()[^;&|\n]*\s*$/;
/** Redirected stderr, a job and `timeout` can each fail without a trace in the result. */
const HIDES_FAILURE = /(?<![\w$])2>|&>|\|&|(?<![&|<>])&(?![&>])|(?<![\w-])timeout\s/;

function isAnswer({ command = "", exitCode }: Omit<Failure, "message">): boolean {
  return exitCode === 0 || (exitCode === 1 && ENDS_IN_ANSWER.test(command.replace(QUOTED, "''")));
}

/** What a script's result suggests. `unhandled` are its commands that ended with a bad status. */
export function inferFailures(
  command: string,
  { stderr: message, exitCode }: ExecResult,
  unhandled: readonly Failure[] = [],
): Failure[] {
  if (message || !isAnswer({ command, exitCode })) return [{ command, message, exitCode }];
  const failed = unhandled.filter((failure) => !isAnswer(failure));
  if (failed.length > 0 || !HIDES_FAILURE.test(command)) return failed;
  return [{
    command,
    message: "a redirection of stderr, a job or timeout may hide a failure here",
  }];
}
