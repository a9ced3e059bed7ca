// The names under /dev. They are not in the workspace.
import { Input } from "./streams.ts";

/** How much of an endless stream a reader gets, when we cannot tell how much it wants. */
export const SAMPLE_BYTES = 1 << 20;

const RANDOM_AT_ONCE = 1 << 16;

/** The descriptor that a path such as /dev/stderr or /dev/fd/3 stands for. */
export function descriptorNumber(path: string): number | undefined {
  const match = /^\/dev\/(?:std(in|out|err)|fd\/(\d+))$/.exec(path);
  if (!match) return undefined;
  return match[1] ? ["in", "out", "err"].indexOf(match[1]) : Number(match[2]);
}

export function isEndlessDevice(path: string): boolean {
  return /^\/dev\/(?:zero|u?random)$/.test(path);
}

/** Bytes from /dev/zero or /dev/urandom. */
export function deviceBytes(path: string, length: number): Uint8Array {
  const bytes = new Uint8Array(length);
  for (let at = 0; at < length && path !== "/dev/zero"; at += RANDOM_AT_ONCE) {
    crypto.getRandomValues(bytes.subarray(at, at + RANDOM_AT_ONCE));
  }
  return bytes;
}

/** A sample of /dev/zero or /dev/urandom as an input. */
export function endlessInput(path: string): Input {
  return new Input(() => deviceBytes(path, SAMPLE_BYTES), true);
}
