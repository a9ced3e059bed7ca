import { Buffer } from "node:buffer";

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

function view(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

function plain(buffer: Buffer): Uint8Array {
  return new Uint8Array(buffer.buffer, buffer.byteOffset, buffer.byteLength);
}

/** Encodes text as UTF-8, and passes bytes through. */
export function toBytes(content: string | Uint8Array): Uint8Array {
  return typeof content === "string" ? encoder.encode(content) : content;
}

/** Decodes UTF-8. A BOM is kept, and invalid bytes become U+FFFD. */
export function toText(bytes: Uint8Array): string {
  return decoder.decode(bytes);
}

/** A string with one character for each byte. */
export function toLatin1(bytes: Uint8Array): string {
  return view(bytes).toString("latin1");
}

/** The inverse of {@linkcode toLatin1}. */
export function fromLatin1(text: string): Uint8Array {
  return plain(Buffer.from(text, "latin1"));
}

/** Encodes bytes as base64. */
export function toBase64(bytes: Uint8Array): string {
  return view(bytes).toString("base64");
}

/** Decodes base64, skipping white space. */
export function fromBase64(text: string): Uint8Array {
  return plain(Buffer.from(text, "base64"));
}

/** Joins chunks into a new array. */
export function concat(chunks: readonly Uint8Array[]): Uint8Array {
  const joined = new Uint8Array(chunks.reduce((size, chunk) => size + chunk.length, 0));
  let at = 0;
  for (const chunk of chunks) {
    joined.set(chunk, at);
    at += chunk.length;
  }
  return joined;
}

/** Whether two arrays hold the same bytes. */
export function equalBytes(a: Uint8Array, b: Uint8Array): boolean {
  return view(a).equals(b);
}
