import { messageOf } from "../../core/errors.ts";

/** A file cannot be read or written as asked. The message names the cause, and the way round. */
export class FormatError extends Error {
  override readonly name = "FormatError";
}

export function damaged(detail: string): FormatError {
  return new FormatError(`the file is damaged (${detail})`);
}

/** Runs a library's parser, whose every failure means that its input is damaged. */
export function parsing<T>(parse: () => T): T {
  try {
    return parse();
  } catch (error) {
    throw error instanceof FormatError ? error : damaged(messageOf(error));
  }
}
