import { toBytes } from "../../../../../../src/core/bytes.ts";
import type { RgJob } from "./options.ts";

function decoded(bytes: Uint8Array, label: string): Uint8Array {
  const decoder = new TextDecoder(label);
  // Streaming avoids a shortcut in Node that reads Windows-1252 as Latin-1.
  return toBytes(decoder.decode(bytes, { stream: true }) + decoder.decode());
}

/** Gives a file as UTF-8. UTF-16's byte order mark says what it was, or else `--encoding` does. */
export function transcoderOf(job: RgJob): (bytes: Uint8Array) => Uint8Array {
  const label = job.options.get("encoding") ?? "auto";
  if (label === "none") return (bytes) => bytes;
  try {
    if (label !== "auto") new TextDecoder(label);
  } catch {
    throw job.error(`unknown encoding: ${label}`);
  }
  return (bytes) => {
    const mark = bytes[0] << 8 | bytes[1];
    if (mark === 0xfffe) return decoded(bytes, "utf-16le");
    if (mark === 0xfeff) return decoded(bytes, "utf-16be");
    const rest = mark === 0xefbb && bytes[2] === 0xbf ? bytes.subarray(3) : bytes;
    return label === "auto" ? rest : decoded(rest, label);
  };
}
