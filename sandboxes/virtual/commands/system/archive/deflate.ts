import { gunzipSync, gzipSync, inflateRawSync } from "node:zlib";
import { messageOf } from "../../../../../src/core/errors.ts";
import { isWorkers, LimitError } from "../../../limits.ts";
import { CommandError, type Process } from "../../../process/process.ts";

/** The most that workerd's zlib accepts as a bound. */
const LARGEST_BOUND = isWorkers() ? 2 ** 27 : 2 ** 31 - 1;

export function isGzip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

export function compress({ budget }: Process, bytes: Uint8Array, level = 6): Uint8Array {
  budget.spend(bytes.length * 6);
  return gzipSync(bytes, { level });
}

/** Expands gzip or raw deflate data, to no more than a file may hold. */
export function expand(
  process: Process,
  bytes: Uint8Array,
  name: string,
  format: "gzip" | "raw",
): Uint8Array {
  const { budget, limits } = process;
  const maxOutputLength = Math.floor(Math.min(limits.maxFileBytes, LARGEST_BOUND));
  let expanded: Uint8Array;
  try {
    expanded = (format === "gzip" ? gunzipSync : inflateRawSync)(bytes, { maxOutputLength });
  } catch (error) {
    if (error instanceof RangeError) throw new LimitError("maxFileBytes", limits);
    throw new CommandError(`${name}: damaged compressed data (${messageOf(error)})`);
  }
  budget.spend(expanded.length);
  return expanded;
}
