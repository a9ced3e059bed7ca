// What the model gets of a failure that is too long to read, or of a result that is in no file.
import { toBytes } from "../core/bytes.ts";
import { EncodingError, legiblePart } from "../core/decode.ts";
import { messageOf } from "../core/errors.ts";
import { clip, headAndTail } from "../core/excerpt.ts";
import type { Content } from "./content.ts";
import { type OffloadFailure, textOf, within } from "./receipt.ts";
import { toJson } from "./to_json.ts";

const MAX_EXCERPT_LENGTH = 1200;
const NOT_KEPT = "They are not kept.";

/** A file's content as text for an excerpt. */
export function readable(content: Content): string {
  const decoded = textOf(content);
  return decoded instanceof EncodingError
    ? legiblePart(toBytes(content.data), decoded)
    : decoded.text;
}

/** Whether an excerpt can show all of a text. */
export function fitsExcerpt(text: string): boolean {
  return JSON.stringify(text).length <= MAX_EXCERPT_LENGTH;
}

/** The start and the end of a text. `whereabouts` tells where the middle is. */
export function excerptOf(text: string, whereabouts = NOT_KEPT): string {
  return within(MAX_EXCERPT_LENGTH, (length) => headAndTail(text, length, whereabouts));
}

export function failure(error: string, excerpt: string): OffloadFailure {
  return {
    offloaded: false,
    isError: true,
    error: within(600, (length) => clip(error, length)),
    excerpt,
  };
}

export function notStored(cause: unknown, text: string): OffloadFailure {
  const advice = "The tool did run, but this excerpt is all that is left of its result.";
  return failure(`${advice} It could not be saved: ${messageOf(cause)}`, excerptOf(text));
}

/** What the AI SDK shows a model of whatever a tool threw. Never throws itself. */
export function thrownText(error: unknown): string {
  if (typeof error === "string") return error;
  try {
    return error instanceof Error ? error.message : toJson(error, 0);
  } catch {
    return messageOf(error);
  }
}
