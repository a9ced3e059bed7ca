import { fromBase64 } from "../core/bytes.ts";
import { charsetOf, EncodingError, SAMPLE_BYTES, tryDecodeTextFile } from "../core/decode.ts";
import type { FileHandle } from "../core/large_files.ts";
import { extensionOf, mediaTypeOf, sniffExtension } from "../core/media_types.ts";

/** The content of one file that a tool result becomes. */
export interface Content {
  /** All of it, or beside `file` its start. */
  data: string | Uint8Array;
  /** All of a stream that is too large to hold. */
  file?: FileHandle;
  extension: string;
  /** The charset that the source declared. */
  charset?: string;
  /** Where it came from, when a result has several. */
  source?: string;
  /** Whether it is an MCP resource, which holds data where a text part may only talk of it. */
  isResource?: boolean;
  /** Whether it is the body of a `Response` with an error status. */
  isError?: boolean;
  /** Whether the application's `serialize` wrote it. */
  isCustom?: boolean;
  /** Why it is less than the whole and exact result, in a sentence for the model. */
  warning?: string;
  /** Whether it is a copy that leaves some of the data to another file. */
  isLesser?: boolean;
  /** The JSON and the prose in `data`, apart, when it has both. */
  sections?: Content[];
}

/** The known extension that a name, an address or a `Content-Disposition` header ends in. */
function extensionIn(name?: string | null): string | undefined {
  const extension = /\.(\w+)"?$/.exec(name ?? "")?.[1].toLowerCase();
  return mediaTypeOf(extension) && extension;
}

/** Bytes under the extension of their media type, their name, or else what they look like. */
export function fromBytes(data: Uint8Array, mediaType?: string, name?: string | null): Content {
  const charset = charsetOf(mediaType);
  const start = tryDecodeTextFile(data.subarray(0, SAMPLE_BYTES), { charset });
  const extension = extensionOf(mediaType) ?? extensionIn(name) ?? sniffExtension(data) ??
    (start instanceof EncodingError && start.isBinary ? "bin" : "txt");
  return { data, extension, charset };
}

export function fromEncoded(base64: string, mediaType: unknown, name?: string): Content {
  return fromBytes(fromBase64(base64), typeof mediaType === "string" ? mediaType : undefined, name);
}
