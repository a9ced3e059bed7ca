import { toText } from "../../core/bytes.ts";

const encoder = new TextEncoder();

/** Below this length, a loop beats a call into the runtime. */
const SHORT = 48;

/** Decodes a range of UTF-8. */
export function textAt(bytes: Uint8Array, start: number, end: number): string {
  if (end - start > SHORT) return toText(bytes.subarray(start, end));
  const codes = new Array<number>(end - start);
  for (let at = start; at < end; at++) {
    if ((codes[at - start] = bytes[at]) > 127) return toText(bytes.subarray(start, end));
  }
  return String.fromCharCode(...codes);
}

/** A copy of a typed array, at least twice as long. */
export function grown<T extends Uint8Array | Int32Array>(array: T, least = 0): T {
  const Type = array.constructor as new (length: number) => T;
  const larger = new Type(Math.max(least, 2 * array.length));
  larger.set(array);
  return larger;
}

/** Bytes that grow at the end. */
export class ByteBuffer {
  /** It is replaced when it grows. */
  bytes: Uint8Array = new Uint8Array(64);
  length = 0;

  /** Makes room for so many more bytes. */
  ensure(more: number): void {
    if (this.length + more > this.bytes.length) this.bytes = grown(this.bytes, this.length + more);
  }

  push(byte: number): void {
    this.ensure(1);
    this.bytes[this.length++] = byte;
  }

  copy(from: Uint8Array, start: number, end: number): void {
    this.ensure(end - start);
    const { bytes, length } = this;
    if (end - start > SHORT) bytes.set(from.subarray(start, end), length);
    else for (let at = start; at < end; at++) bytes[length + at - start] = from[at];
    this.length += end - start;
  }

  /** Appends text as UTF-8. */
  write(text: string): void {
    this.ensure(3 * text.length);
    const { bytes, length } = this;
    let at = 0;
    if (text.length <= SHORT) {
      for (let code; at < text.length && (code = text.charCodeAt(at)) < 128; at++) {
        bytes[length + at] = code;
      }
    }
    this.length += at === text.length
      ? at
      : encoder.encodeInto(text, bytes.subarray(length)).written;
  }

  /** Empties the buffer into a new array. */
  take(): Uint8Array {
    const taken = this.bytes.slice(0, this.length);
    this.length = 0;
    return taken;
  }
}
