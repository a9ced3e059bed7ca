// How a command's failure reaches the script and the caller.
import { messageOf } from "../../../../src/core/errors.ts";
import type { Rejection } from "../../fs/mirror.ts";
import { Stopped } from "../../process/budget.ts";
import { describeError } from "../../process/files.ts";
import { CommandError, Unsupported } from "../../process/process.ts";
import { endsCall } from "../errors.ts";
import type { Shell } from "../state/shell.ts";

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
  if (error instanceof Unsupported) noteRefusal(shell, message, exitCode);
  return exitCode;
}

/** The message for changes that the application's filesystem did not take. */
export function describeRejections(who: string, [first, ...rest]: readonly Rejection[]): string {
  const more = rest.length > 0 ? ` (and ${rest.length} more)` : "";
  return `${who}: cannot change ${first.path}${more}: ${messageOf(first.error)}`;
}

/** Whether the application's filesystem takes the changes just made. If not, it says why. */
export async function areChangesTaken(shell: Shell, who: string): Promise<boolean> {
  const rejections = await shell.budget.race(shell.machine.mirror?.check() ?? []);
  if (rejections.length > 0) shell.warn(describeRejections(who, rejections));
  return rejections.length === 0;
}

/** Makes the call fail. The real tool would have worked, so what follows is wrong. */
export function noteRefusal({ call }: Shell, message: string, exitCode: number): void {
  call.refusal = { message, exitCode, earlier: call.refusal?.earlier ?? call.refusal };
}
