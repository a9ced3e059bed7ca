// The encodings of iconv. `TextDecoder` supplies the legacy tables, which are then amended where
// the web's differ from glibc's.
import { fromLatin1, toBytes, toLatin1 } from "../../../../../src/core/bytes.ts";
import { unsupported } from "../../../process/process.ts";
import { decodeText, sequenceLength } from "../../../process/text.ts";

/** A character that was read, and how many bytes it took. An invalid sequence has no character. */
export type Read = [character: string | undefined, size: number];

/** An encoding. Its bytes are strings with one code unit for each. */
export interface Charset {
  read(bytes: Uint8Array, at: number): Read;
  /** Undefined when the encoding lacks the character. */
  write(character: string): string | undefined;
  /** What output starts with. */
  bom?: string;
}

const UTF8: Charset = {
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
    read(bytes, at) {
      if (at === 0 && !order) isBig = bytes[size - 2] === 0xfe && bytes[size - 1] === 0xff;
      const unit = unitAt(bytes, at);
      if (at === 0 && !order && unit === 0xfeff) return ["", size];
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

function bytesOf(code: number): string {
  return code > 0xff ? String.fromCharCode(code >> 8, code & 0xff) : String.fromCharCode(code);
}

/** An encoding of one or two bytes a character. `table` is by the bytes as one number. */
function tabled(table: (string | undefined)[], alsoWrites: Record<string, string> = {}): Charset {
  const spellings = new Map(Object.entries(alsoWrites));
  table.forEach((character, code) => {
    if (character === undefined || spellings.has(character)) return;
    spellings.set(
      character,
      bytesOf(code),
    );
  });
  return {
    read(bytes, at) {
      const double = at + 1 < bytes.length && bytes[at] > 0x7f &&
        table[bytes[at] << 8 | bytes[at + 1]];
      return double ? [double, 2] : [table[bytes[at]], 1];
    },
    write: (character) => spellings.get(character),
  };
}

function firstCharacters(count: number): (string | undefined)[] {
  return Array.from({ length: count }, (_, code) => String.fromCharCode(code));
}

function singleByte(label: string): Charset {
  const high = fromLatin1(firstCharacters(256).slice(128).join(""));
  // Streaming avoids a shortcut in Node that reads Windows-1252 as Latin-1.
  const characters = [...new TextDecoder(label).decode(high, { stream: true })];
  const unassigned = label.startsWith("windows") ? /[\x80-\x9f\ufffd]/ : /\ufffd/;
  const assigned = characters.map((one) => unassigned.test(one) ? undefined : one);
  return tabled([...firstCharacters(128), ...assigned]);
}

/** Where plain Shift_JIS differs from Microsoft's code page 932. */
const JIS = {
  0x5c: "¥",
  0x7e: "‾",
  0x8160: "〜",
  0x8161: "‖",
  0x817c: "−",
  0x8191: "¢",
  0x8192: "£",
  0x81ca: "¬",
};

function japanese(isMicrosoft: boolean): Charset {
  const decoder = new TextDecoder("shift_jis");
  const table = firstCharacters(128);
  const decode = (...bytes: number[]): string | undefined => {
    const text = decoder.decode(Uint8Array.from(bytes));
    return text.length === 1 && text > "\x80" && text !== "\ufffd" ? text : undefined;
  };
  const alsoWrites: Record<string, string> = { "\\": "\\", "~": "~" };
  for (let lead = 0x81; lead <= (isMicrosoft ? 0xfc : 0xea); lead++) {
    if (lead >= 0xa0 && lead < 0xe0) table[lead] = decode(lead);
    else if (isMicrosoft || lead !== 0x87) {
      for (let trail = 0x40; trail <= 0xfc; trail++) table[lead << 8 | trail] = decode(lead, trail);
    }
  }
  for (const [code, character] of Object.entries(JIS)) {
    alsoWrites[character] = bytesOf(Number(code));
  }
  const written = tabled(Object.assign([], table).fill(undefined, 0xed00, 0xef00), alsoWrites);
  // Microsoft's rows ED and EE repeat later ones, and are only read.
  return {
    read: tabled(isMicrosoft ? table : Object.assign(table, JIS)).read,
    write: written.write,
  };
}

const LATIN_PARTS: Record<string, string> = { LATIN1: "1", L1: "1", LATIN2: "2", LATIN9: "15" };

/** The encoding of a name, in any of its usual spellings. */
export function charsetOf(name: string): Charset {
  const key = name.toUpperCase().replace(/[-_]/g, "");
  const unicode = /^UTF(16|32)(LE|BE|)$/.exec(key);
  const part = LATIN_PARTS[key] ?? /^ISO8859(1|2|5|7|15)$/.exec(key)?.[1];
  const page = /^(?:WINDOWS|CP)(125[0-4])$/.exec(key)?.[1];
  if (key === "UTF8" || key === "") return UTF8;
  if (unicode) return wide(Number(unicode[1]) / 8, unicode[2]);
  if (/^(US)?ASCII$/.test(key)) return tabled(firstCharacters(128));
  if (part) return part === "1" ? tabled(firstCharacters(256)) : singleByte(`iso-8859-${part}`);
  if (page) return singleByte(`windows-${page}`);
  if (key === "KOI8R") return singleByte("koi8-r");
  if (/^(SHIFTJIS|SJIS|CP932|MS932|WINDOWS31J)$/.test(key)) return japanese(/3/.test(key));
  throw unsupported(`the encoding ${name}`, "use python3, or one that iconv -l lists");
}

/** One name for each encoding. */
export const CHARSET_NAMES: readonly string[] = [
  ..."ASCII UTF-8 KOI8-R SHIFT_JIS CP932".split(" "),
  ...["16", "16LE", "16BE", "32", "32LE", "32BE"].map((form) => `UTF-${form}`),
  ...[1, 2, 5, 7, 15].map((part) => `ISO-8859-${part}`),
  ...[0, 1, 2, 3, 4].map((digit) => `WINDOWS-125${digit}`),
];
