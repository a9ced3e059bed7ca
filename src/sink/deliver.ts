// What the sink tool and the `send` command share.
import { abortable } from "../core/abort.ts";
import { EncodingError, tryDecodeTextFile } from "../core/decode.ts";
import { isErrorResponse, messageOf } from "../core/errors.ts";
import { clip } from "../core/excerpt.ts";
import { mediaTypeOf, sniffExtension } from "../core/media_types.ts";
import { basename, extname } from "../core/paths.ts";
import { neutralizeFormulas } from "./cells.ts";
import type { SinkOptions, SinkPayload } from "./options.ts";

export const DEFAULT_MAX_TEXT_LENGTH = 4000;
const DEFAULT_MAX_ATTACHMENT_BYTES = 25 * 1024 * 1024;

/** A file that may be sent. */
export interface Delivery {
  file: SinkPayload;
  /** What the model should know of it, since it never sees the content. Usually empty. */
  warning: string;
}

const NOT_TEXT = "The file is not UTF-8, so it went as an attachment. If that was not meant, " +
  "convert it with iconv and send it again.";

function formulaWarning(count: number): string {
  return `${count} cell${count === 1 ? "" : "s"} would run as a formula in a spreadsheet, ` +
    "and went as text, with a ' in front.";
}

function refusalOf(file: SinkPayload, isText: boolean, options: SinkOptions): string | undefined {
  const { attachments, maxOutputLength = DEFAULT_MAX_TEXT_LENGTH } = options;
  if (isText && file.content.trim() === "") {
    return "is empty. Check the command that should have written it.";
  }
  if (!file.isAttachment) return undefined;
  if (!attachments) {
    return `is too long (${file.characterCount} characters, limit ${maxOutputLength}). ` +
      "Send a summary or fewer rows, and tell the user that it is not the whole.";
  }
  const { maxBytes = DEFAULT_MAX_ATTACHMENT_BYTES } = attachments === true ? {} : attachments;
  if (file.bytes.length <= maxBytes) return undefined;
  return `is too large (${file.bytes.length} bytes, limit ${maxBytes}). ` +
    "Compress it with zip, or tell the user of the limit.";
}

/** Reads a file for delivery. Throws why it cannot be sent, and what to do about it. */
export async function prepareFile(
  path: string,
  read: (path: string) => Promise<Uint8Array>,
  options: SinkOptions,
): Promise<Delivery> {
  const stored = await read(path).catch((error) => {
    throw new Error(`Not sent: cannot read ${path} (${messageOf(error)}). Write the file first.`);
  });
  const { bytes, count } = options.allowFormulas
    ? { bytes: stored, count: 0 }
    : neutralizeFormulas(path, stored);
  const decoded = tryDecodeTextFile(bytes, { name: path, keepBom: true });
  if (decoded instanceof EncodingError && !options.attachments) {
    const advice = decoded.isBinary ? " Only text can be sent here, such as CSV." : "";
    throw new Error(`Not sent: ${decoded.message}${advice}`);
  }
  const text = decoded instanceof EncodingError ? undefined : decoded.text;
  const content = text ?? "";
  const file: SinkPayload = {
    path,
    fileName: basename(path),
    mediaType: mediaTypeOf(extname(path).slice(1)) ?? mediaTypeOf(sniffExtension(bytes)) ??
      (text === undefined ? "application/octet-stream" : "text/plain"),
    bytes: bytes as Uint8Array<ArrayBuffer>,
    content,
    characterCount: content.length,
    isAttachment: text === undefined ||
      content.length > (options.maxOutputLength ?? DEFAULT_MAX_TEXT_LENGTH),
  };
  const refusal = refusalOf(file, text !== undefined, options);
  if (refusal) throw new Error(`Not sent: ${path} ${refusal}`);
  const warnings = [
    count > 0 && formulaWarning(count),
    decoded instanceof EncodingError && !decoded.isBinary && NOT_TEXT,
  ];
  return { file, warning: warnings.filter(Boolean).join(" ") };
}

/** Hands a file to the sink. Throws when the user did not get it, or `signal` ends the wait. */
export async function deliver(
  file: SinkPayload,
  options: SinkOptions,
  signal: AbortSignal,
): Promise<void> {
  try {
    signal.throwIfAborted();
    await abortable(Promise.resolve(options.onBeforeSend?.(file)), signal);
    const answer = await abortable(Promise.resolve(options.sink(file)), signal);
    if (isErrorResponse(answer)) throw answer;
  } catch (error) {
    signal.throwIfAborted();
    throw new Error(`Not sent: delivering ${file.path} failed (${clip(messageOf(error), 500)}).`);
  }
}
