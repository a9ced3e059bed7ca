import { StoreError } from "../fs/backing.ts";
import { FsError } from "../fs/errors.ts";
import { LimitError } from "../limits.ts";
import { Stopped } from "../process/budget.ts";

/** A failed expansion or assignment. As in bash, the rest of the line is skipped. */
export class ShellError extends Error {
  override readonly name: string = "ShellError";
}

/** A failure that ends the shell or subshell, such as an unbound variable under `set -u`. */
export class FatalError extends ShellError {
  override readonly name = "FatalError";
}

/** A script that does not parse. */
export class ParseError extends Error {
  override readonly name = "ParseError";
}

/** A script passed one of the counts in `bashOptions.executionLimits`. */
export class CountError extends Error {
  override readonly name = "CountError";
}

/** Whether an error ends the whole call, so that nothing goes on with cut data. */
export function endsCall(error: unknown): boolean {
  return error instanceof Stopped || error instanceof LimitError || error instanceof CountError ||
    error instanceof StoreError || (error instanceof FsError && error.isLimit);
}
