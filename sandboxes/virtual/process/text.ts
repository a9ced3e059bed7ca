// Text tools work on characters, yet must hand on bytes that are not UTF-8 unchanged. As in
// Python's "surrogateescape", such a byte travels as a lone surrogate, U+DC80 to U+DCFF.
import { isAscii, isUtf8 } from "node:buffer";
import { concat, fromLatin1, toBytes, toText } from "../../../src/core/bytes.ts";
import type { CommandMemory } from "./memory.ts";

const strict = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
const ESCAPES = /([\udc80-\udcff]+)/u;

/** The length of the valid UTF-8 sequence at `at`, or 0. */
export function sequenceLength(bytes: Uint8Array, at: number): number {
  const lead = bytes[at];
  if (lead < 0x80) return 1;
  if (lead < 0xc2 || lead > 0xf4) return 0;
  const length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  const low = lead === 0xe0 ? 0xa0 : lead === 0xf0 ? 0x90 : 0x80;
  const high = lead === 0xed ? 0x9f : lead === 0xf4 ? 0x8f : 0xbf;
  if (!(bytes[at + 1] >= low && bytes[at + 1] <= high)) return 0;
  for (let i = 2; i < length; i++) if ((bytes[at + i] & 0xc0) !== 0x80) return 0;
  return length;
}

/** The size of the pieces in which long text is handled. */
const CHUNK = 1 << 16;

/** Pieces of a text, none of which ends within a character. */
function* piecesOf(text: string): Generator<string> {
  for (let at = 0, end; at < text.length; at = end) {
    end = at + CHUNK + Number(text.codePointAt(at + CHUNK - 1)! > 0xffff);
    yield text.slice(at, end);
  }
}

/**
 * `replace`, for a pattern that matches a character or a run of them. The runtime lists every match
 * before it replaces one, at some 100 bytes each, so this gives it a piece at a time.
 */
export function replaceCharacters(
  text: string,
  pattern: RegExp,
  replace: (match: string) => string,
): string {
  if (text.length <= CHUNK) return text.replace(pattern, replace);
  return Array.from(piecesOf(text), (piece) => piece.replace(pattern, replace)).join("");
}

/** Decodes UTF-8 so that {@linkcode encodeText} gives the same bytes back. */
export function decodeText(bytes: Uint8Array): string {
  try {
    return strict.decode(bytes);
  } catch {
    const [pieces, parts]: string[][] = [[], []];
    let start = 0;
    for (let at = 0; at < bytes.length;) {
      const length = sequenceLength(bytes, at);
      if (length === 0) {
        if (start < at) parts.push(toText(bytes.subarray(start, at)));
        parts.push(String.fromCharCode(0xdc00 + bytes[at]));
        start = at + 1;
        // A string for each byte would take twenty times the memory of the text.
        if (parts.length >= CHUNK) pieces.push(parts.splice(0).join(""));
      }
      at += length || 1;
    }
    return pieces.concat(parts).join("") + toText(bytes.subarray(start));
  }
}

function encodeEscapes(text: string): Uint8Array {
  const parts = text.split(ESCAPES);
  return concat(
    parts.map((part, i) => i % 2 ? fromLatin1(part) : toBytes(part)),
  );
}

/** Encodes text as UTF-8, and escaped bytes as themselves. */
export function encodeText(text: string): Uint8Array {
  return text.isWellFormed() ? toBytes(text) : concat(Array.from(piecesOf(text), encodeEscapes));
}

/** Spells a text with one character for each byte, in the way that invalid bytes always travel. */
export function asBytes(text: string): string {
  return replaceCharacters(
    text,
    /[^\0-\x7f]+/g,
    (wide) => Array.from(encodeText(wide), (byte) => String.fromCharCode(0xdc00 + byte)).join(""),
  );
}

/** Turns bytes that spell a character back into that character. */
export function normalText(text: string): string {
  return text.isWellFormed() ? text : decodeText(encodeText(text));
}

/**
 * Checks that a command has room to work on these bytes as one string, as it must on a huge line.
 * @throws {LimitError} When it has not.
 */
export function admitAsText(bytes: Uint8Array, memory: CommandMemory): void {
  if (bytes.length < 16 * CHUNK) return;
  // Wide text takes two bytes a character, and escaped bytes are also copied as they are joined.
  memory.admit(bytes.length * (isAscii(bytes) ? 1 : isUtf8(bytes) ? 3 : 8));
}

/** Orders texts by code point. UTF-16 alone would put emoji before U+E000 to U+FFFF. */
export function compareCodePoints(a: string, b: string): number {
  const shared = Math.min(a.length, b.length);
  for (let at = 0; at < shared; at++) {
    if (a.charCodeAt(at) !== b.charCodeAt(at)) return a.codePointAt(at)! - b.codePointAt(at)!;
  }
  return a.length - b.length;
}
