// Text tools work on characters, yet must hand on bytes that are not UTF-8 unchanged. As in
// Python's "surrogateescape", such a byte travels as a lone surrogate, U+DC80 to U+DCFF.
import { concat, toBytes, toText } from "../../../src/core/bytes.ts";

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

/** Decodes UTF-8 so that {@linkcode encodeText} gives the same bytes back. */
export function decodeText(bytes: Uint8Array): string {
  try {
    return strict.decode(bytes);
  } catch {
    const parts: string[] = [];
    let start = 0;
    for (let at = 0; at < bytes.length;) {
      const length = sequenceLength(bytes, at);
      if (length === 0) {
        if (start < at) parts.push(toText(bytes.subarray(start, at)));
        parts.push(String.fromCharCode(0xdc00 + bytes[at]));
        start = at + 1;
      }
      at += length || 1;
    }
    return parts.join("") + toText(bytes.subarray(start));
  }
}

/** Encodes text as UTF-8, and escaped bytes as themselves. */
export function encodeText(text: string): Uint8Array {
  if (text.isWellFormed()) return toBytes(text);
  const parts = text.split(ESCAPES);
  return concat(
    parts.map((part, i) => i % 2 ? Uint8Array.from(part, (c) => c.charCodeAt(0)) : toBytes(part)),
  );
}

const CHUNK = 1 << 16;

/** Decodes about 64 KB at a time. Each piece but the last ends with `separator`, an ASCII byte. */
export function* textChunks(bytes: Uint8Array, separator = 0x0a): Generator<string> {
  for (let at = 0; at < bytes.length;) {
    const end = bytes.indexOf(separator, at + CHUNK) + 1 || bytes.length;
    yield decodeText(bytes.subarray(at, end));
    at = end;
  }
}
