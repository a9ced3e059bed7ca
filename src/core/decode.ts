// Reads text as people save it, and tells it from binary data.
import { isUtf8 } from "node:buffer";
import { sniffExtension } from "./media_types.ts";

export interface DecodedText {
  /** A byte order mark is kept, as U+FEFF. */
  text: string;
  /** A label that both `TextDecoder` and Python know. */
  encoding: string;
  /** Whether neither the bytes nor their source settle the encoding. */
  isGuess: boolean;
}

const SAMPLE_LENGTH = 4096;
// deno-lint-ignore no-control-regex -- all but white space, bell, backspace, escape and separators
const CONTROLS = /[\x00-\x06\x0e-\x19]/g;

/** Without a mark, UTF-16 shows by the zero in every other byte of its ASCII characters. */
function sniffUtf16(bytes: Uint8Array): string | undefined {
  const sample = bytes.subarray(0, SAMPLE_LENGTH);
  const zeros = [0, 0];
  const isAscii = (byte: number) => (byte >= 9 && byte <= 13) || (byte >= 32 && byte < 127);
  sample.forEach((byte, at) => zeros[at % 2] += Number(byte === 0 && isAscii(sample[at ^ 1])));
  const [even, odd] = zeros;
  if (bytes.length % 2 === 1 || Math.max(even, odd) <= sample.length / 8) return undefined;
  return odd > even * 8 ? "utf-16le" : even > odd * 8 ? "utf-16be" : undefined;
}

function knownEncoding(label?: string): string | undefined {
  try {
    return label ? new TextDecoder(label).encoding : undefined;
  } catch {
    return undefined;
  }
}

function detectEncoding(bytes: Uint8Array, declared?: string): Omit<DecodedText, "text"> {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return { encoding: "utf-16le", isGuess: false };
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return { encoding: "utf-16be", isGuess: false };
  const wide = sniffUtf16(bytes);
  if (wide) return { encoding: wide, isGuess: true };
  if (isUtf8(bytes)) return { encoding: "utf-8", isGuess: false };
  const named = knownEncoding(declared);
  if (named && named !== "utf-8") return { encoding: named, isGuess: false };
  // One damaged byte does not make a UTF-8 file Windows-1252.
  const lenient = new TextDecoder().decode(bytes.subarray(0, 16 * SAMPLE_LENGTH));
  const intact = lenient.match(/[\u0080-\ufffc]/g)?.length ?? 0;
  const damaged = lenient.match(/\ufffd/g)?.length ?? 0;
  return { encoding: intact > damaged ? "utf-8" : "windows-1252", isGuess: true };
}

/** Whether bytes survive being passed on as a string: UTF-8, without a NUL. */
export function isPlainText(bytes: Uint8Array): boolean {
  return isUtf8(bytes) && !bytes.includes(0);
}

/** Decodes a text file. Undefined for binary data. `declared` is a charset that came with it. */
export function decodeFile(bytes: Uint8Array, declared?: string): DecodedText | undefined {
  if (sniffExtension(bytes)) return undefined;
  const detected = detectEncoding(bytes, declared);
  const decoder = new TextDecoder(detected.encoding, { ignoreBOM: true });
  const text = decoder.decode(bytes);
  const sample = text.slice(0, SAMPLE_LENGTH);
  const hasNul = sample.includes("\0");
  const hasManyControls = (sample.match(CONTROLS)?.length ?? 0) > sample.length / 100;
  const isBinary = detected.isGuess ? hasNul || hasManyControls : hasNul && hasManyControls;
  return isBinary ? undefined : { text, ...detected };
}
