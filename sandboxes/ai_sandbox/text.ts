// The SDK's own sandboxes take Node's names for encodings. The web's names work here too.
import { Buffer } from "node:buffer";
import { createMultibyteEncoder } from "@exodus/bytes/multi-byte.js";
import { createSinglebyteEncoder } from "@exodus/bytes/single-byte.js";
import { toBytes } from "../../src/core/bytes.ts";
import { decodeTextFile, encodingOf, fileContent } from "../../src/core/decode.ts";
import { checkNumber } from "../../src/core/values.ts";

const UTF8 = /^utf-?8$/i;
/** These spell bytes, and are no charsets. */
const NOTATIONS = /^(?:base64|base64url|hex)$/i;
const MULTIBYTE = /^(?:big5|euc-|gb|iso-2022|shift_jis)/;

export function decodeAs(bytes: Uint8Array, name: string, encoding = "utf-8"): string {
  if (UTF8.test(encoding)) return fileContent(bytes, name);
  if (!Buffer.isEncoding(encoding)) return decodeTextFile(bytes, { name, charset: encoding }).text;
  const text = Buffer.from(bytes).toString(encoding);
  if (Buffer.from(text, encoding).equals(bytes)) return text;
  throw new Error(`${name} is not valid ${encoding}`);
}

export function encodeAs(text: string, encoding = "utf-8"): Uint8Array {
  if (UTF8.test(encoding)) return toBytes(text);
  const unfit = `The text cannot be written as ${encoding}`;
  if (Buffer.isEncoding(encoding)) {
    const bytes = Buffer.from(text, encoding);
    if (NOTATIONS.test(encoding) || bytes.toString(encoding) === text) return bytes;
    throw new Error(unfit);
  }
  const name = encodingOf(encoding);
  if (!name) throw new Error(`The encoding "${encoding}" is not known`);
  if (name === "utf-8" || name === "utf-16le") return encodeAs(text, name);
  if (name === "utf-16be") return Buffer.from(text, "utf16le").swap16();
  try {
    return (MULTIBYTE.test(name) ? createMultibyteEncoder : createSinglebyteEncoder)(name)(text);
  } catch (cause) {
    throw new Error(unfit, { cause });
  }
}

/** As in the SDK, the last line of a range comes without its line ending. */
export function linesOf(text: string, startLine?: number, endLine?: number): string {
  checkNumber("startLine", startLine, 0);
  checkNumber("endLine", endLine, 0);
  if (startLine === undefined && endLine === undefined) return text;
  const parts = text.split(text.includes("\n") ? /(\r?\n)/ : /(\r)/);
  const end = Math.max(2 * (endLine ?? Infinity) - 1, 0);
  return parts.slice(2 * Math.max((startLine ?? 1) - 1, 0), end).join("");
}
