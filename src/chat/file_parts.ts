// The file parts of a history that a client may have written. No address in one is ever fetched.
import { fromBase64, fromLatin1, toBytes, toLatin1 } from "../core/bytes.ts";
import { isRecord } from "../core/values.ts";
import { type Message, type Part, partsOf } from "../context/messages.ts";

/** A part of a UI message or of a model message. */
export type AnyPart = Part & Record<string, unknown>;

/** A file's bytes, its base64 or data URL, or else the address that it only points to. */
export type Source = { inline: Uint8Array | string } | { address: string };

const isBase64 = (text: string): boolean => !/[^\w+/=\s-]/.test(text);

function sourceIn(value: unknown, takesBase64: boolean): Source {
  if (value instanceof Uint8Array) return { inline: value };
  if (value instanceof ArrayBuffer) return { inline: new Uint8Array(value) };
  if (value instanceof URL) return sourceIn(value.href, false);
  if (typeof value === "string") {
    const isInline = value.startsWith("data:") || (takesBase64 && isBase64(value));
    return isInline ? { inline: value } : { address: value };
  }
  // AI SDK 7 tags the kind of data.
  const { type, data, url, text } = Object(value);
  if (type === "text" && typeof text === "string") return { inline: toBytes(text) };
  if (type === "data" || type === "url") {
    return sourceIn(type === "url" ? url : data, type !== "url");
  }
  return { address: "" };
}

/** What a part holds or points to, in any form of AI SDK 6 or 7. An address anywhere in it wins. */
export function sourceOf(part: AnyPart): Source | undefined {
  const sources = ["data", "image", "url", "providerReference", "fileId"]
    .filter((name) => part[name] !== undefined && part[name] !== null)
    .map((name) => sourceIn(part[name], name === "data" || name === "image"));
  return sources.find((source) => "address" in source) ?? sources[0];
}

/** The media type that a data URL declares. */
export function declaredType(inline: Uint8Array | string): string | undefined {
  return typeof inline === "string" ? /^data:([^,]+),/.exec(inline)?.[1] : undefined;
}

/** Undefined when the base64 or the data URL is malformed. */
export function decodeInline(inline: Uint8Array | string): Uint8Array | undefined {
  if (typeof inline !== "string") return inline;
  const header = inline.startsWith("data:") ? /^[^,]*,/.exec(inline)?.[0] : "";
  if (header === undefined) return undefined;
  const body = inline.slice(header.length);
  if (header && !/;\s*base64,$/i.test(header)) {
    const byteOf = (_: string, hex: string) => String.fromCharCode(parseInt(hex, 16));
    return fromLatin1(toLatin1(toBytes(body)).replace(/%([\da-f]{2})/gi, byteOf));
  }
  // The decoder would skip a stray character, and stop at early padding.
  return isBase64(body) && !/=[^=\s]/.test(body) ? fromBase64(body) : undefined;
}

export const NOT_FETCHED = "was given only as an address, which is never fetched";

function guardPart(part: AnyPart, isNested = false): AnyPart {
  const source = sourceOf(part);
  if (source && "address" in source) return { type: "text", text: `[A file ${NOT_FETCHED}.]` };
  // Both versions of the SDK take a message's file without a tag.
  if (source && !isNested && isRecord(part.data)) return { ...part, data: source.inline };
  const { output } = part;
  if (output?.type !== "content" || !Array.isArray(output.value)) return part;
  const value = output.value.map((item) => guardPart(Object(item), true));
  return { ...part, output: { ...output, value } };
}

/** The SDK or the provider would fetch an address, and a provider's file id may be anybody's. */
export function withoutAddresses(messages: readonly Message[]): Message[] {
  return messages.map((message) =>
    typeof message.content === "string"
      ? message
      : { ...message, content: partsOf(message).map((part) => guardPart(part as AnyPart)) }
  );
}
