import { toBase64, toLatin1 } from "../core/bytes.ts";
import { bytesOfFile, isFile, isTextFile, textOfFile } from "./attachments.ts";
import { type Message, type Part, partsOf } from "./messages.ts";
import { estimateTokens } from "./text_tokens.ts";

const PER_MESSAGE = 4;
const PER_TOOL_PART = 6;
/** Providers scale an image down to about this, whatever the size of its file. */
const PER_IMAGE = 1600;
/** A PDF page is sent as its text and as an image. */
const PER_PAGE = 2500;

/** JSON, with bytes as base64 and BigInt as digits. */
export function toJson(value: unknown, indent?: number): string {
  return JSON.stringify(value, function (this: Record<string, unknown>, key, replaced: unknown) {
    const given = this[key];
    const bytes = given instanceof ArrayBuffer ? new Uint8Array(given) : given;
    if (bytes instanceof Uint8Array) return toBase64(bytes);
    return typeof replaced === "bigint" ? String(replaced) : replaced;
  }, indent) ?? "";
}

function fileTokens(part: Part): number {
  const text = textOfFile(part);
  if (text !== undefined) return estimateTokens(text);
  if (isTextFile(part)) return PER_PAGE;
  if (part.mediaType !== "application/pdf") return PER_IMAGE;
  const pages = toLatin1(bytesOfFile(part) ?? new Uint8Array()).match(/\/Type\s?\/Page\b/g);
  return PER_PAGE * (pages?.length ?? 1);
}

/** Estimates one part of a message, or of a tool's result. */
export function partTokens(part: Part): number {
  if (part.text !== undefined) return estimateTokens(part.text);
  if (isFile(part)) return fileTokens(part);
  const frame = PER_TOOL_PART + estimateTokens(part.toolName ?? "");
  const value = part.output ? part.output.value ?? part.output.reason : part.input;
  if (part.output?.type === "content") {
    return (value as Part[]).reduce((sum, inner) => sum + partTokens(inner), frame);
  }
  return frame + estimateTokens(typeof value === "string" ? value : toJson(value));
}

/** Estimates the tokens of one message. */
export function estimateMessageTokens(message: Message): number {
  return partsOf(message).reduce((sum, part) => sum + partTokens(part), PER_MESSAGE);
}

/**
 * Estimates the tokens of a conversation as o200k would count them. An image counts as a fixed
 * 1,600 tokens, whatever its size in bytes.
 *
 * @example
 * ```ts
 * import assert from "node:assert";
 * import { estimateMessagesTokens } from "@sluice/sluice";
 *
 * assert.equal(estimateMessagesTokens([{ role: "user", content: "Count the cows." }]), 8);
 * ```
 */
export function estimateMessagesTokens<M extends Message>(messages: readonly M[]): number {
  return messages.reduce((sum, message) => sum + estimateMessageTokens(message), 0);
}
