// JSON for values that `JSON.stringify` would refuse, empty or turn into null.
import { toBase64 } from "../core/bytes.ts";
import { messageOf } from "../core/errors.ts";
import { isAsyncIterable, isRecord } from "../core/values.ts";
import type { Content } from "./content.ts";

const ROUNDED_BY_TOOL = "Integers over 2^53 came from the tool as floats, so their last digits " +
  "may be wrong: do not use them as ids.";

/** The bytes of an `ArrayBuffer`, or of a view that stands for raw bytes. */
export function bytesOf(value: unknown): Uint8Array | undefined {
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  if (value instanceof Uint8Array || value instanceof DataView) {
    return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  }
  return undefined;
}

/** Whether a value is an iterator or a generator, which can be read only once. */
export function isIterator(value: unknown): value is IterableIterator<unknown> {
  return isRecord(value) && Symbol.iterator in value && typeof value.next === "function";
}

/** A stand-in that JSON can hold, or undefined when the value needs none. */
function standIn(value: unknown): unknown {
  if (typeof value === "number") return Number.isFinite(value) ? undefined : String(value);
  if (!isRecord(value)) return undefined;
  if (value instanceof Map) {
    const hasTextKeys = [...value.keys()].every((key) => typeof key === "string");
    return hasTextKeys ? Object.fromEntries(value) : [...value];
  }
  if (value instanceof Error) {
    const { name, message, cause } = value;
    return { ...value, name, message, cause: cause === undefined ? cause : messageOf(cause) };
  }
  if (value instanceof Promise) return "(a promise that the tool did not await)";
  if (value instanceof RegExp) return String(value);
  const bytes = bytesOf(value);
  if (bytes) return { base64: toBase64(bytes) };
  // `Headers`, `URLSearchParams` and their like have no members for JSON to find.
  const isCollection = value instanceof Set || ArrayBuffer.isView(value) ||
    (Symbol.iterator in value && Object.keys(value).length === 0);
  return isCollection ? Array.from(value as Iterable<unknown>) : undefined;
}

/** What only an asynchronous read, or only a single one, can turn into data. */
function isUnread(value: unknown): value is object {
  return value instanceof Blob || value instanceof Response || isAsyncIterable(value) ||
    isIterator(value);
}

/** Whether a number has the looks of a 64-bit id that did not fit into a double. */
export function looksRounded(value: number): boolean {
  return Math.abs(value) > Number.MAX_SAFE_INTEGER && Math.abs(value) <= 2 ** 64 &&
    !String(value).endsWith("000000");
}

/** A number that JSON writes with exactly these digits. */
export function rawNumber(digits: string): unknown {
  return (JSON as JSON & { rawJSON(text: string): unknown }).rawJSON(digits);
}

/** Parses JSON so that {@linkcode toJson} gives every number back as it was written. */
export function parseExactly(text: string): unknown {
  return JSON.parse(
    text,
    (_, value, context?: { source: string }) =>
      typeof value === "number" ? rawNumber(context!.source) : value,
  );
}

interface Writers {
  bigint(digits: string): unknown;
  unread?(source: object): unknown;
}

function stringify(value: unknown, writers: Writers, indent = 0) {
  let isPlain = true;
  let mayBeRounded = false;
  const text = JSON.stringify(value, function (this: Record<string, unknown>, key, converted) {
    // `converted` has been through `toJSON`, which spells a Buffer out as an array.
    const original = this[key];
    const replacement = typeof original === "bigint"
      ? writers.bigint(String(original))
      : isUnread(original)
      ? writers.unread?.(original) ?? "(a stream that was not read)"
      : standIn(original instanceof Uint8Array ? original : converted);
    if (typeof converted === "number") mayBeRounded ||= looksRounded(converted);
    if (replacement !== undefined) isPlain = false;
    return replacement ?? converted;
  }, indent);
  return { text: text ?? "null", isPlain, mayBeRounded };
}

/** JSON with all the digits of a BigInt. */
export function toJson(value: unknown, indent = 2): string {
  return stringify(value, { bigint: rawNumber }, indent).text;
}

/** A value as a JSON file. `unread` writes a Blob, `Response` or stream inside. */
export function jsonContent(value: unknown, unread?: Writers["unread"]): Content {
  const { text, mayBeRounded } = stringify(value, { bigint: rawNumber, unread }, 2);
  return { data: text, extension: "json", ...mayBeRounded && { warning: ROUNDED_BY_TOOL } };
}

/** The value if the AI SDK can serialise it whole, or else a copy, with a BigInt as a string. */
export function toJsonSafe(value: unknown): unknown {
  const { text, isPlain } = stringify(value, { bigint: (digits) => digits });
  return isPlain ? value : JSON.parse(text);
}
