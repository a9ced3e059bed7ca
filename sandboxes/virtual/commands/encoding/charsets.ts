// The encodings of iconv.
import { toBytes, toLatin1 } from "../../../../src/core/bytes.ts";
import { unsupported } from "../../command/mod.ts";
import { decodeText, sequenceLength } from "../../process/text.ts";
import { ALIASES, CODE_PAGES } from "./code_pages.ts";
import { charsetOfPage } from "./code_table.ts";

/** A character that was read, and how many bytes it took. An invalid sequence has no character. */
export type Read = [character: string | undefined, size: number];

/** An encoding. Its bytes are strings with one code unit for each. */
export interface Charset {
  read(bytes: Uint8Array, at: number, isStart?: boolean): Read;
  /** Undefined when the encoding lacks the character. */
  write(character: string): string | undefined;
  /** What output starts with. */
  bom?: string;
  /** Whether each byte below 0x80 that starts a character is that character of ASCII. */
  hasAscii?: boolean;
}

const UTF8: Charset = {
  hasAscii: true,
  read(bytes, at) {
    if (bytes[at] < 0x80) return [String.fromCharCode(bytes[at]), 1];
    const size = sequenceLength(bytes, at);
    return size ? [decodeText(bytes.subarray(at, at + size)), size] : [undefined, 1];
  },
  write: (character) => character < "\x80" ? character : toLatin1(toBytes(character)),
};

/** UTF-16 or UTF-32. Without a stated order, a byte order mark is read and written. */
function wide(size: number, order: string): Charset {
  let isBig = order === "BE";
  const unitAt = (bytes: Uint8Array, at: number): number => {
    let unit = 0;
    for (let i = 0; i < size; i++) unit = unit * 256 + bytes[at + (isBig ? i : size - 1 - i)];
    return unit;
  };
  const spell = (unit: number): string => {
    let bytes = "";
    for (let i = 0; i < size; i++) {
      bytes += String.fromCharCode(unit >> 8 * (order === "BE" ? size - 1 - i : i) & 0xff);
    }
    return bytes;
  };
  return {
    bom: order ? "" : spell(0xfeff),
    read(bytes, at, isStart) {
      if (isStart && !order) isBig = bytes[size - 2] === 0xfe && bytes[size - 1] === 0xff;
      const unit = unitAt(bytes, at);
      if (isStart && !order && unit === 0xfeff) return ["", size];
      if (!(unit <= 0x10ffff)) return [undefined, size];
      if (unit < 0xd800 || unit > 0xdfff) return [String.fromCodePoint(unit), size];
      const pair = String.fromCharCode(unit, unitAt(bytes, at + size));
      return size === 2 && pair.isWellFormed() ? [pair, 4] : [undefined, size];
    },
    write: (character) =>
      size === 4 || character.length === 1
        ? spell(character.codePointAt(0)!)
        : spell(character.charCodeAt(0)) + spell(character.charCodeAt(1)),
  };
}

function keyOf(name: string): string {
  return name.toUpperCase().replace(/[-_]/g, "");
}

/** The encoding of a name, in any of its usual spellings. */
export function charsetOf(name: string): Charset {
  const key = keyOf(name).replace(/^CP(?=125\d$|874$)/, "WINDOWS");
  const unicode = /^UTF(16|32)(LE|BE|)$/.exec(key);
  if (key === "UTF8" || key === "") return UTF8;
  if (unicode) return wide(Number(unicode[1]) / 8, unicode[2]);
  const page = ALIASES[key] ?? Object.keys(CODE_PAGES).find((page) => keyOf(page) === key);
  if (page) return charsetOfPage(CODE_PAGES[page]);
  throw unsupported(`the encoding ${name}`, "use python3, or one that iconv -l lists");
}

/** One name for each encoding. */
export const CHARSET_NAMES: readonly string[] = [
  ...["8", "16", "16LE", "16BE", "32", "32LE", "32BE"].map((form) => `UTF-${form}`),
  ...Object.keys(CODE_PAGES),
];
