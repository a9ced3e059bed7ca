import { toBase64 } from "../core/bytes.ts";
import type { Sink } from "./options.ts";

/** The `data` of a `data-file` part. It has `content`, `url` or both. */
export interface FilePartData {
  /** The file's name. The model chose it. */
  fileName: string;
  /** The file's media type. */
  mediaType: string;
  /** The text to show. */
  content?: string;
  /** Where to download it: a turn's link, or a data URL from {@linkcode uiMessageSink}. */
  url?: string;
  /** The file's length in bytes, beside a turn's link. */
  size?: number;
}

/**
 * The part of the AI SDK's `UIMessageStreamWriter` that {@linkcode uiMessageSink} uses.
 * @internal
 */
export interface FilePartWriter {
  /** Appends a part to the message. */
  write(part: { type: "data-file"; id: string; data: FilePartData; transient?: boolean }): void;
}

/**
 * A sink that writes each file to the AI SDK's UI message stream, as a `data-file` part. Unlike a
 * text or file part, a data part does not go back to the model with the next turn's history.
 * With `transient`, the client gets it through `onData` and the message does not keep it.
 *
 * @example
 * ```ts
 * import assert from "node:assert";
 * import { createBashTools, type FilePartData, uiMessageSink } from "@sluice/sluice";
 *
 * const parts: FilePartData[] = [];
 * const sink = uiMessageSink({ write: (part) => parts.push(part.data) });
 * const { sandbox } = await createBashTools({ sink: { sink }, toolApproval: {} });
 *
 * await sandbox.exec("echo '# Done' > report.md && send report.md");
 * assert.equal(parts[0].content, "# Done\n");
 * ```
 */
export function uiMessageSink(writer: FilePartWriter, options: { transient?: boolean } = {}): Sink {
  return ({ fileName, mediaType, content, bytes, isAttachment }) => {
    const body = isAttachment
      ? { url: `data:${mediaType};base64,${toBase64(bytes)}` }
      : { content };
    const data = { fileName, mediaType, ...body };
    writer.write({ type: "data-file", id: crypto.randomUUID(), data, ...options });
  };
}
