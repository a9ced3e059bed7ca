import { createGzip, gunzipSync, inflateRawSync } from "node:zlib";
import { concat } from "../../../../../src/core/bytes.ts";
import { messageOf } from "../../../../../src/core/errors.ts";
import { isWorkers } from "../../../../../src/core/runtime.ts";
import { LimitError } from "../../../limits.ts";
import { CommandError, type Process } from "../../../process/process.ts";

/** The most that workerd's zlib accepts as a bound. */
const LARGEST_BOUND = isWorkers() ? 2 ** 27 : 2 ** 31 - 1;

const BLOCK = 1 << 18;
const STEPS_PER_BYTE = 6;

export function isGzip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

/** Makes gzip data, a block at a time so that other work gets its turn. */
export async function compress(
  { budget }: Process,
  bytes: Uint8Array,
  level = 6,
): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  const stream = createGzip({ level }).on("data", (chunk) => chunks.push(chunk));
  try {
    for (let at = 0; at < bytes.length; at += BLOCK) {
      const block = bytes.subarray(at, at + BLOCK);
      await new Promise((written) => stream.write(block, written));
      if (budget.spend(block.length * STEPS_PER_BYTE)) await budget.pause();
    }
    await new Promise((ended, failed) => stream.on("end", ended).on("error", failed).end());
    return concat(chunks);
  } finally {
    stream.destroy();
  }
}

/** Expands gzip or raw deflate data, to no more than a file may hold. */
export function expand(
  process: Process,
  bytes: Uint8Array,
  name: string,
  format: "gzip" | "raw",
): Uint8Array {
  const { budget, limits, fs } = process;
  // zlib holds the result twice while it joins the pieces.
  const room = fs.ledger.room / 2;
  const maxOutputLength = Math.floor(
    Math.min(limits.maxFileBytes, LARGEST_BOUND, Math.max(1, room)),
  );
  let expanded: Uint8Array;
  try {
    expanded = (format === "gzip" ? gunzipSync : inflateRawSync)(bytes, { maxOutputLength });
  } catch (error) {
    if (error instanceof RangeError) {
      throw new LimitError(room < limits.maxFileBytes ? "maxTotalBytes" : "maxFileBytes", limits);
    }
    throw new CommandError(`${name}: damaged compressed data (${messageOf(error)})`);
  }
  budget.spend(expanded.length);
  return expanded;
}
