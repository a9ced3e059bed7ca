// The names under /dev. They are not in the workspace.
import { CHUNK_BYTES, QueueSource } from "./sources.ts";

/** The descriptor that a path such as /dev/stderr or /dev/fd/3 stands for. */
export function descriptorNumber(path: string): number | undefined {
  const match = path.startsWith("/dev/") && /^\/dev\/(?:std(in|out|err)|fd\/(\d+))$/.exec(path);
  if (!match) return undefined;
  return match[1] ? ["in", "out", "err"].indexOf(match[1]) : Number(match[2]);
}

/** Whether a path is one of the devices that swallow all that is written to them. */
export function isDevice(path: string): boolean {
  return path.startsWith("/dev/") && /^\/dev\/(?:null|zero|u?random)$/.test(path);
}

/** Fills an array of any length with random bytes. */
export function fillRandom(bytes: Uint8Array): Uint8Array {
  for (let at = 0; at < bytes.length; at += CHUNK_BYTES) {
    crypto.getRandomValues(bytes.subarray(at, at + CHUNK_BYTES));
  }
  return bytes;
}

/** /dev/null, /dev/zero or /dev/urandom. */
export class DeviceSource extends QueueSource {
  constructor(private readonly path: string) {
    super();
    this.hasEnded = path === "/dev/null";
  }

  override take(max: number): Uint8Array | undefined {
    if (this.queued === 0 && !this.hasEnded) {
      const bytes = new Uint8Array(Math.min(max, CHUNK_BYTES) || 1);
      this.enqueue(this.path === "/dev/zero" ? bytes : fillRandom(bytes));
    }
    return super.take(max);
  }
}
