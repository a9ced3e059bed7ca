// What od, hexdump and xxd have in common.
import { concat, equalBytes } from "../../../../../src/core/bytes.ts";
import { deviceBytes, isEndlessDevice } from "../../../process/devices.ts";
import type { Job } from "../common/job.ts";
import { escapeLetter, padded, parseOffset } from "../common/values.ts";

/** The bytes to dump, and the address of the first. */
export interface Window {
  bytes: Uint8Array;
  start: number;
}

/** At least `count` bytes of the sources. Only so many are asked of one that may have no end. */
function firstBytes(job: Job, names: string[], count: number): Uint8Array {
  const [only = "-"] = names;
  if (names.length < 2 && only === "-") return job.process.stdin.read(count);
  if (names.length < 2 && isEndlessDevice(only) && count < Infinity) {
    job.reserve(count);
    return deviceBytes(only, count);
  }
  const files = [...job.sources(names)].map(({ bytes }) => bytes);
  return files.length === 1 ? files[0] : concat(files);
}

/** The part of all sources that the options `skip` and `length` choose. */
export function windowOf(job: Job, names: string[] = job.options.operands): Window {
  const { options } = job;

  const skip = options.get("skip") ?? "0";
  const distance = parseOffset(skip.replace(/^-/, ""), "offset");

  const length = options.has("length") ? parseOffset(options.get("length")!, "length") : Infinity;
  const fromEnd = skip.startsWith("-");
  const all = firstBytes(job, names, fromEnd ? Infinity : distance + length);
  const start = fromEnd ? Math.max(all.length - distance, 0) : distance;
  return { bytes: all.subarray(start, start + length), start: Math.min(start, all.length) };
}

/** Prints each row. With `squeezes`, a star stands for rows that repeat the one before. */
export async function printRows(
  job: Job,
  { bytes, start }: Window,
  { width, squeezes = false }: { width: number; squeezes?: boolean },
  format: (row: Uint8Array, address: number) => string,
): Promise<void> {
  let wasRepeat = false;
  for (let at = 0; at < bytes.length; at += width) {
    const row = bytes.subarray(at, at + width);
    const isRepeat = squeezes && at > 0 && equalBytes(row, bytes.subarray(at - width, at));
    if (!isRepeat) job.print(format(row, start + at));
    else if (!wasRepeat) job.print("*\n");
    wasRepeat = isRepeat;
    if (job.due(width * 70)) await job.pause();
  }
}

/** The little-endian numbers of `size` bytes in a row. */
export function unitsOf(row: Uint8Array, size: number): bigint[] {
  return Array.from(
    { length: Math.ceil(row.length / size) },
    (_, i) =>
      row.subarray(i * size, (i + 1) * size).reduceRight((n, byte) => n << 8n | BigInt(byte), 0n),
  );
}

/** A row as text, with a dot for each byte that cannot be shown. */
export function printable(row: Uint8Array): string {
  return String.fromCharCode(...row).replace(/[^ -~]/g, ".");
}

/** A byte as itself, as an escape, or in octal. */
export function asCharacter(unit: bigint): string {
  const character = String.fromCharCode(Number(unit));
  const letter = unit === 0n ? "0" : escapeLetter(character);
  return letter ? `\\${letter}` : /[ -~]/.test(character) ? character : padded(unit, 3, 8);
}
