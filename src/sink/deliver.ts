// What the sink tool and the `send` command share.
import { abortable } from "../core/abort.ts";
import { EncodingError, tryDecodeTextFile } from "../core/decode.ts";
import { isErrorResponse, messageOf } from "../core/errors.ts";
import { clip } from "../core/excerpt.ts";
import type { FileHandle, LargeFiles } from "../core/large_files.ts";
import { mediaTypeOf, sniffExtension } from "../core/media_types.ts";
import { basename, extname } from "../core/paths.ts";
import { FormulaGuard } from "./cells.ts";
import { type Survey, surveyLarge } from "./large.ts";
import type { SinkOptions, SinkPayload } from "./options.ts";
import {
  held,
  heldPayload,
  isStreamed,
  type Label,
  streamedPayload,
  streamingSinks,
} from "./payload.ts";

export const DEFAULT_MAX_TEXT_LENGTH = 4000;
const DEFAULT_MAX_ATTACHMENT_BYTES = 25 * 1024 * 1024;

/** A file that may be sent. */
export interface Delivery {
  file: SinkPayload;
  /** What the model should know of it, since it never sees the content. Usually empty. */
  warning: string;
  /** The content of a large file. */
  handle?: FileHandle;
}

const NOT_TEXT = "The file is not UTF-8, so it went as an attachment. If that was not meant, " +
  "convert it with iconv and send it again.";

function formulaWarning(count: number): string {
  return `${count} cell${count === 1 ? "" : "s"} would run as a formula in a spreadsheet, ` +
    "and went as text, with a ' in front.";
}

function maxBytesOf({ attachments }: SinkOptions): number {
  return typeof attachments === "object" && attachments.maxBytes || DEFAULT_MAX_ATTACHMENT_BYTES;
}

function tooLarge(path: string, size: number, options: SinkOptions): Error {
  return new Error(
    `Not sent: ${path} is too large (${size} bytes, limit ${maxBytesOf(options)}). ` +
      "Compress it with zip, or tell the user of the limit.",
  );
}

/** Throws why a file cannot be sent, and what to do about it. */
function judge(path: string, survey: Survey, options: SinkOptions): [Label, warning: string] {
  const { attachments, maxOutputLength = DEFAULT_MAX_TEXT_LENGTH } = options;
  const { size, start, formulas, characters, isBlank } = survey;
  const isText = typeof characters === "number";
  if (!isText && !attachments) {
    const advice = characters.isBinary ? " Only text can be sent here, such as CSV." : "";
    throw new Error(`Not sent: ${characters.message}${advice}`);
  }
  if (isText && isBlank) {
    throw new Error(`Not sent: ${path} is empty. Check the command that should have written it.`);
  }
  const isAttachment = !isText || characters > maxOutputLength;
  if (isAttachment && !attachments) {
    throw new Error(
      `Not sent: ${path} is too long (${characters} characters, limit ${maxOutputLength}). ` +
        "Send a summary or fewer rows, and tell the user that it is not the whole.",
    );
  }
  if (isAttachment && size > maxBytesOf(options)) throw tooLarge(path, size, options);
  const mediaType = mediaTypeOf(extname(path).slice(1)) ?? mediaTypeOf(sniffExtension(start)) ??
    (isText ? "text/plain" : "application/octet-stream");
  const warnings = [
    formulas > 0 && formulaWarning(formulas),
    !isText && !characters.isBinary && NOT_TEXT,
  ];
  const characterCount = isText ? characters : 0;
  return [
    { path, fileName: basename(path), mediaType, characterCount, isAttachment },
    warnings.filter(Boolean).join(" "),
  ];
}

function prepareBytes(path: string, stored: Uint8Array, options: SinkOptions): Delivery {
  const guard = new FormulaGuard(path);
  const bytes = options.allowFormulas ? stored : guard.write(stored, true);
  const decoded = tryDecodeTextFile(bytes, { name: path, keepBom: true });
  const content = decoded instanceof EncodingError ? "" : decoded.text;
  const [label, warning] = judge(path, {
    size: bytes.length,
    start: bytes,
    formulas: guard.count,
    characters: decoded instanceof EncodingError ? decoded : content.length,
    isBlank: content.trim() === "",
  }, options);
  return { file: heldPayload(label, bytes, content), warning };
}

/** Where a delivery's file comes from. */
export interface Origin {
  read(path: string): Promise<Uint8Array>;
  largeFiles?: LargeFiles;
  signal: AbortSignal;
}

/** Reads a file for delivery. Throws why it cannot be sent, and what to do about it. */
export async function prepareFile(
  path: string,
  { read, largeFiles, signal }: Origin,
  options: SinkOptions,
): Promise<Delivery> {
  function unreadable(error: unknown): never {
    throw new Error(`Not sent: cannot read ${path} (${messageOf(error)}). Write the file first.`);
  }
  const handle = await largeFiles?.open(path).catch(unreadable);
  if (!largeFiles || !handle) {
    return prepareBytes(path, await read(path).catch(unreadable), options);
  }
  try {
    const { attachments, allowFormulas, maxOutputLength = DEFAULT_MAX_TEXT_LENGTH } = options;
    // No character takes more than three bytes, so this needs no reading.
    if (attachments && handle.size > Math.max(maxBytesOf(options), 3 * maxOutputLength)) {
      throw tooLarge(path, handle.size, options);
    }
    const survey = await largeFiles
      .scan(() => surveyLarge(path, handle, { allowFormulas, signal }), signal);
    const [label, warning] = judge(path, survey, options);
    const fits = survey.size <= largeFiles.maxWholeBytes;
    return { file: streamedPayload(label, survey, fits), warning, handle };
  } catch (error) {
    handle.close();
    throw error;
  }
}

/** Hands a file to the sink. Throws when the user did not get it, or `signal` ends the wait. */
export async function deliver(
  { file, handle }: Delivery,
  options: SinkOptions,
  signal: AbortSignal,
): Promise<void> {
  const streams = streamingSinks.has(options.sink) && !options.onBeforeSend;
  try {
    signal.throwIfAborted();
    if (handle && !streams) file = await abortable(held(file), signal);
    await abortable(Promise.resolve(options.onBeforeSend?.(file)), signal);
    const answer = await abortable(Promise.resolve(options.sink(file)), signal);
    if (isErrorResponse(answer)) throw answer;
  } catch (error) {
    signal.throwIfAborted();
    throw new Error(`Not sent: delivering ${file.path} failed (${clip(messageOf(error), 500)}).`);
  } finally {
    // The application's sink may read a stream later, as for its response.
    if (streams || !isStreamed(file)) handle?.close();
  }
}
