// The legacy encodings of iconv. Each is one of the web's, amended where glibc's differs. A code is
// a character's bytes as one number.

/** A legacy encoding. */
export interface CodePage {
  /** The name by which @exodus/bytes knows it. */
  base: string;
  /** Whether glibc lacks a character that the base has. */
  lacks?(code: number, character: string): boolean;
  /** The codes that glibc reads otherwise. */
  reads?: Record<number, string>;
  /** The characters that it writes as another's code, or as one of several. */
  writes?: Record<string, number>;
  /** Whether a code repeats a later one, and is only read. */
  isRepeat?(code: number): boolean;
}

type Range = readonly [first: number, last?: number];

function within(code: number, ...ranges: Range[]): boolean {
  return ranges.some(([first, last = first]) => first <= code && code <= last);
}

const isPrivate = (character: string): boolean => character >= "\ue000" && character <= "\uf8ff";

/** EUC has no character of two bytes with either below 0xA1. */
const isOutsideEuc = (code: number): boolean => code > 0x7f && (code < 0xa100 || code % 256 < 0xa1);

/** Gives codes the characters from `start` on. */
function inTurn(codes: number[], start: number): Record<number, string> {
  return Object.fromEntries(codes.map((code, at) => [code, String.fromCharCode(start + at)]));
}

export function codesIn(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, at) => first + at);
}

/** Where Microsoft left a byte unassigned, the web has a control character. */
function windows(number: number): CodePage {
  return { base: `windows-${number}`, lacks: (_, one) => one >= "\x80" && one <= "\x9f" };
}

/** The characters that JIS and Microsoft disagree on, by their codes in Shift_JIS. */
const JIS = { "〜": 0x8160, "‖": 0x8161, "−": 0x817c, "¢": 0x8191, "£": 0x8192, "¬": 0x81ca };
const JIS_ROMAN = { "¥": 0x5c, "‾": 0x7e };

const GB18030_ONLY: Range[] = [
  [0xa2e3],
  [0xa3a0],
  [0xa6d9, 0xa6df],
  [0xa6ec, 0xa6ed],
  [0xa6f3],
  [0xa8bc],
  [0xa8bf],
  [0xa989, 0xa995],
  [0xfe50, 0xfea0],
];
const GBK_ONLY: Range[] = [[0xa2a1, 0xa2aa], [0xa6d9, 0xa6f5], [0xa8bb, 0xa8c0], [0xf8a1, 0xfefe]];
const BIG5_PRIVATE = codesIn(0xc6a1, 0xc8fe)
  .filter((code) => within(code % 256, [0x40, 0x7e], [0xa1, 0xfe]));
const ISO_PARTS = codesIn(1, 16).filter((part) => part !== 12);

/** By the names that `iconv -l` shows. */
export const CODE_PAGES: Record<string, CodePage> = {
  "ASCII": { base: "iso-8859-1", lacks: (code) => code > 0x7f },
  ...Object.fromEntries(ISO_PARTS.map((n) => [`ISO-8859-${n}`, { base: `iso-8859-${n}` }])),
  ...Object.fromEntries([874, ...codesIn(1250, 1257)].map((n) => [`WINDOWS-${n}`, windows(n)])),
  "IBM866": { base: "ibm866" },
  "KOI8-R": { base: "koi8-r" },
  "KOI8-U": { base: "koi8-u", reads: { 0xae: "╝", 0xbe: "╬" } },
  "MACINTOSH": { base: "macintosh", reads: { 0xc6: "\u0394", 0xf0: "\ue01e" } },
  "MAC-CYRILLIC": { base: "x-mac-cyrillic", reads: { 0xff: "¤" } },
  "SHIFT_JIS": {
    base: "shift_jis",
    lacks: (code) => within(code, [0x80], [0x8700, 0x87ff], [0xed00, 0xfcff]),
    reads: Object.fromEntries(
      Object.entries({ ...JIS, ...JIS_ROMAN }).map(([one, code]) => [code, one]),
    ),
    writes: { "\\": 0x5c, "~": 0x7e, "￠": 0x8191, "￡": 0x8192, "￢": 0x81ca },
  },
  "CP932": {
    base: "shift_jis",
    lacks: (code) => code === 0x80,
    writes: { ...JIS, ...JIS_ROMAN, "—": 0x815c },
    isRepeat: (code) => within(code, [0xed00, 0xeeff]),
  },
  "EUC-JP": {
    base: "euc-jp",
    lacks: (code) => within(code, [0xad00, 0xadff], [0xf900, 0xfcff]),
    reads: {
      ...inTurn(codesIn(0x80, 0x8d), 0x80),
      ...inTurn(codesIn(0x90, 0x9f), 0x90),
      ...{ 0xa1c1: "〜", 0xa1c2: "‖", 0xa1dd: "−", 0xa1f1: "¢", 0xa1f2: "£", 0xa2cc: "¬" },
    },
    writes: JIS_ROMAN,
  },
  "GB2312": {
    base: "gbk",
    lacks: (code, one) =>
      isOutsideEuc(code) || isPrivate(one) || within(code, [0xa2e3], ...GBK_ONLY),
    reads: { 0xa1a4: "・", 0xa1aa: "―" },
  },
  "GBK": { base: "gbk", lacks: (code, one) => isPrivate(one) || within(code, ...GB18030_ONLY) },
  "GB18030": {
    base: "gb18030",
    lacks: (code) => code === 0x80,
    reads: {
      ...{ 0xa3a0: "\ue5e5", 0xfe51: "\u{20087}", 0xfe52: "\u{20089}", 0xfe53: "\u{200cc}" },
      ...{ 0xfe6c: "\u{215d7}", 0xfe76: "\u{2298f}", 0xfe91: "\u{241fe}" },
    },
  },
  "BIG5": {
    base: "big5",
    lacks: (code) => within(code, [0x8100, 0xa0ff], [0xa3c0, 0xa3e0], [0xfa00, 0xfeff]),
    reads: { 0x80: "\x80", 0xf9fe: "▓", ...inTurn(BIG5_PRIVATE, 0xf6b1) },
    writes: { "十": 0xa451, "卅": 0xa4ca },
  },
  "EUC-KR": {
    base: "euc-kr",
    lacks: isOutsideEuc,
    reads: { ...inTurn(codesIn(0x80, 0x9f), 0x80), 0xa2e8: "㉾" },
    writes: { "₩": 0xa3dc },
  },
  "CP949": { base: "euc-kr" },
};

/** Other names, without their hyphens. `CP1252` and its kin need no entry. */
export const ALIASES: Record<string, string> = {
  USASCII: "ASCII",
  L1: "ISO-8859-1",
  LATIN1: "ISO-8859-1",
  LATIN2: "ISO-8859-2",
  LATIN5: "ISO-8859-9",
  LATIN9: "ISO-8859-15",
  CP866: "IBM866",
  MAC: "MACINTOSH",
  SJIS: "SHIFT_JIS",
  MS932: "CP932",
  WINDOWS31J: "CP932",
  EUCCN: "GB2312",
  CP936: "GBK",
  MS936: "GBK",
  WINDOWS936: "GBK",
  CP950: "BIG5",
  UHC: "CP949",
};
