// Reads and writes a legacy encoding one character at a time, as iconv's options need.
import { createMultibyteDecoder, createMultibyteEncoder } from "@exodus/bytes/multi-byte.js";
import { createSinglebyteDecoder } from "@exodus/bytes/single-byte.js";
import { fromLatin1, toLatin1 } from "../../../../src/core/bytes.ts";
import type { Charset } from "./charsets.ts";
import { type CodePage, codesIn } from "./code_pages.ts";

const MULTIBYTE = ["big5", "euc-jp", "euc-kr", "gb18030", "gbk", "shift_jis"];
/** In EUC-JP, this byte starts a character of three. */
const SHIFT_3 = 0x8f;

function spell(code: number): string {
  return (code > 0xff ? spell(code >> 8) : "") + String.fromCharCode(code & 0xff);
}

/** The code point of each code of up to three bytes, in the order of the codes. */
function codePointsOf({ base, lacks, reads = {} }: CodePage): Map<number, number> {
  const isMultibyte = MULTIBYTE.includes(base);
  const decode = (isMultibyte ? createMultibyteDecoder : createSinglebyteDecoder)(base, true);
  const table = new Map<number, number>();
  /** Adds the codes that begin with the bytes of `prefix`. */
  const addRow = (prefix: number, first: number): void => {
    const codes = codesIn(prefix << 8 | first, prefix << 8 | 0xff);
    // No invalid code swallows a line feed, so one call reads the whole row.
    const texts = decode(fromLatin1(codes.map(spell).join("\n"))).split("\n");
    codes.forEach((code, at) => {
      const text = reads[code] ?? (lacks?.(code, texts[at]) ? "\ufffd" : texts[at]);
      if (!text.includes("\ufffd")) table.set(code, text.codePointAt(0)!);
    });
  };
  for (const control of codesIn(0, 0x1f)) table.set(control, control);
  addRow(0, 0x20);
  if (!isMultibyte) return table;
  for (const lead of codesIn(0x81, 0xfe)) if (!table.has(lead)) addRow(lead, 0x40);
  if (base === "euc-jp") {
    for (const row of codesIn(0xa1, 0xfe)) {
      addRow(SHIFT_3 << 8 | row, 0xa1);
    }
  }
  return table;
}

function tabled(page: CodePage): Charset {
  const points = codePointsOf(page);
  const codes = new Map<number, number>();
  const leads = new Set<number>();
  for (const [code, point] of points) {
    if (!codes.has(point) && !page.isRepeat?.(code)) codes.set(point, code);
    if (code > 0xff) leads.add(code > 0xffff ? SHIFT_3 : code >> 8);
  }
  for (const [one, code] of Object.entries(page.writes ?? {})) codes.set(one.codePointAt(0)!, code);
  return {
    hasAscii: points.get(0x5c) === 0x5c,
    read(bytes, at) {
      let [code, size] = [bytes[at], 1];
      if (leads.has(code) && at + 1 < bytes.length) code = code << 8 | bytes[at + size++];
      if (page.base === "euc-jp" && code >> 8 === SHIFT_3) code = code << 8 | bytes[at + size++];
      const point = points.get(code);
      if (point !== undefined) return [String.fromCodePoint(point), size];
      // ASCII after a stray lead byte, such as a comma, is a character of its own.
      return [undefined, (code & 0xff) < 0x80 ? 1 : size];
    },
    write(character) {
      const code = codes.get(character.codePointAt(0)!);
      return code === undefined ? undefined : spell(code);
    },
  };
}

/** GB18030 spells the rest of Unicode in four bytes, of which the second is a digit. */
function withFourBytes(short: Charset): Charset {
  const [decode, encode] = [
    createMultibyteDecoder("gb18030", true),
    createMultibyteEncoder("gb18030"),
  ];
  const isLong = (bytes: Uint8Array, at: number) =>
    bytes[at] > 0x80 && bytes[at + 1] >= 0x30 && bytes[at + 1] <= 0x39;
  return {
    ...short,
    read(bytes, at) {
      if (!isLong(bytes, at)) return short.read(bytes, at);
      const long = bytes.subarray(at, at + 4);
      const text = decode(long);
      const isValid = !text.includes("\ufffd") || toLatin1(long) === toLatin1(encode("\ufffd"));
      return isValid ? [text, 4] : [undefined, 1];
    },
    write(character) {
      const brief = short.write(character);
      if (brief !== undefined) return brief;
      const long = encode(character);
      return long.length === 4 ? toLatin1(long) : undefined;
    },
  };
}

/** The tables hold no user data, and one of Chinese takes a while to make. */
const made = new WeakMap<CodePage, Charset>();

export function charsetOfPage(page: CodePage): Charset {
  if (!made.has(page)) {
    made.set(page, page.base === "gb18030" ? withFourBytes(tabled(page)) : tabled(page));
  }
  return made.get(page)!;
}
