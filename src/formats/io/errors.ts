import { EncodingError } from "../../core/decode.ts";
import { messageOf } from "../../core/errors.ts";

/** A file cannot be read or written as asked. The message names the cause, and the way round. */
export class FormatError extends Error {
  override readonly name = "FormatError";
}

export function damaged(detail: string): FormatError {
  return new FormatError(`the file is damaged (${detail})`);
}

/** A reader's error with the file's name in front. Any other stays as it is. */
export function named(error: unknown, name: string): unknown {
  if (!(error instanceof FormatError || error instanceof EncodingError)) return error;
  const mayBeText = error instanceof EncodingError && !error.message.includes(" format.");
  const advice = mayBeText ? " Or name its charset with --encoding." : "";
  return new FormatError(`${name}: ${error.message}${advice}`, { cause: error });
}

/** Runs a library's parser, whose every failure means that its input is damaged. */
export function parsing<T>(parse: () => T): T {
  try {
    return parse();
  } catch (error) {
    throw error instanceof FormatError ? error : damaged(messageOf(error));
  }
}
