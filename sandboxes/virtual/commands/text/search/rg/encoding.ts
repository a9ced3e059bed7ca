import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding.js";
import { toBytes } from "../../../../../../src/core/bytes.ts";
import type { RgJob } from "./options.ts";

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
    const marked = getBOMEncoding(bytes);
    const rest = marked === "utf-8" ? bytes.subarray(3) : bytes;
    const encoding = marked?.startsWith("utf-16") ? marked : label;
    return encoding === "auto" ? rest : toBytes(new TextDecoder(encoding).decode(rest));
  };
}
