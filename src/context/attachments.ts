// The images and files in messages, in all the forms that AI SDK 6 and 7 take.
import { fromBase64, toBytes } from "../core/bytes.ts";
import { charsetOf, EncodingError, legiblePart, tryDecodeTextFile } from "../core/decode.ts";
import { isRecord } from "../core/values.ts";
import type { Part } from "./messages.ts";

export function isFile({ type }: Part): boolean {
  return /image|file|media/.test(type);
}

export function isTextFile({ mediaType = "" }: Part): boolean {
  return /^text\/|json$|xml$/.test(mediaType) && !mediaType.startsWith("image");
}

function bytesOf(data: unknown): Uint8Array | undefined {
  if (data instanceof Uint8Array) return data;
  if (data instanceof ArrayBuffer) return new Uint8Array(data);
  if (isRecord(data)) {
    return typeof data.text === "string" ? toBytes(data.text) : bytesOf(data.data);
  }
  if (typeof data !== "string") return undefined;
  const base64 = data.replace(/^data:[^,]*;base64,/, "");
  // Any other string is an address, or a provider's id of a file.
  return /[^A-Za-z\d+/=\s]/.test(base64) ? undefined : fromBase64(base64);
}

/** A file's bytes, unless the part only refers to them. */
export function bytesOfFile(part: Part): Uint8Array | undefined {
  return isFile(part) ? bytesOf(part.data ?? part.image) : undefined;
}

/** What a file says, if it is text and the part holds it. */
export function textOfFile(part: Part): string | undefined {
  if (isFile(part) && isRecord(part.data) && typeof part.data.text === "string") {
    return part.data.text;
  }
  const bytes = isTextFile(part) ? bytesOfFile(part) : undefined;
  if (!bytes) return undefined;
  const decoded = tryDecodeTextFile(bytes, { charset: charsetOf(part.mediaType) });
  return decoded instanceof EncodingError ? legiblePart(bytes, decoded) : decoded.text;
}
