// How a command's failure reaches the script and the caller.
import { messageOf } from "../../../../src/core/errors.ts";
import type { Rejection } from "../../fs/mirror.ts";
import { Stopped } from "../../process/budget.ts";
import { describeError } from "../../process/files.ts";
import { CommandError, Unsupported } from "../../process/process.ts";
import { CountError, endsCall } from "../errors.ts";
import type { Shell } from "../state/shell.ts";
import type { System } from "../state/system.ts";

/**
 * Prints why a command failed, and gives its status.
 * @throws When the failure ends the whole call.
 */
export function complain(shell: Shell, who: string, error: unknown): number {
  if (endsCall(error)) {
    if (!(error instanceof Stopped)) shell.call.culprit ??= who;
    throw error;
  }
  const message = `${who}: ${describeError(error, shell.cwd)}`;
  const exitCode = error instanceof CommandError ? error.exitCode : 1;
  shell.warn(message);
  if (error instanceof Unsupported) shell.refuse(message, exitCode);
  return exitCode;
}

/** The message for changes that the application's filesystem did not take. */
export function describeRejections(who: string, [first, ...rest]: readonly Rejection[]): string {
  const more = rest.length > 0 ? ` (and ${rest.length} more)` : "";
  return `${who}: cannot change ${first.path}${more}: ${messageOf(first.error)}`;
}

/** Whether the application's filesystem takes the changes just made. If not, it says why. */
export async function areChangesTaken(shell: Shell, who: string): Promise<boolean> {
  const rejections = await shell.budget.raceInTurn(shell.system.mirror?.check() ?? []);
  if (rejections.length > 0) shell.warn(describeRejections(who, rejections));
  return rejections.length === 0;
}

/** Ends the whole call, for a limit that a job or a stage has passed. */
export function failCall({ call }: Shell, error: unknown): void {
  if (error instanceof Stopped) return;
  call.failure ??= error;
  call.budget.stop();
}

/** @throws When `count` is past the limit that the application set under `name`, if any. */
export function checkCount(
  { executionLimits }: System,
  name: "maxCommandCount" | "maxLoopIterations",
  count: number,
): void {
  const limit = executionLimits[name] ?? Infinity;
  if (count <= limit) return;
  const subject = name === "maxCommandCount" ? "commands" : "iterations";
  throw new CountError(
    `too many ${subject} (limit ${limit}; raise it with the option bashOptions.executionLimits.${name})`,
  );
}
