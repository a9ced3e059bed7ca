import { fromLatin1, toBytes } from "../../src/core/bytes.ts";
import {
  decodeTextFile,
  EncodingError,
  TextFileDecoder,
  tryDecodeTextFile,
} from "../../src/core/decode.ts";
import { seeded } from "../support/random.ts";
import { assertEquals, assertMatch, assertThrows, test } from "../support/test.ts";

const DECLARED = [
  ["windows-1252", "\x80 M\xfcller \x93q\x94", "€ Müller “q”"],
  ["ISO-8859-1", "caf\xe9", "café"],
  ["cp1251", "\xc8\xec\xff", "Имя"],
  ["Shift_JIS", "\x96\xbc\x91O\x87\x40", "名前①"],
  ["cp932", "\x96\xbc\x91O", "名前"],
  ["GBK", "\xb3\xc7\xca\xd0", "城市"],
  ["GB18030", "\xc9\xcf\x95\x32\x82\x36", "上𠀀"],
  ["CP949", "\xbc\xad\xbf\xef\x8c\x63", "서울똠"],
  ["big5", "\xbb\x4f\xa5\x5f", "臺北"],
  ["utf-16le", "a\0\x3d\xd8\x00\xde", "a😀"],
  ["utf-8", "a\xf0\x9f\x98\x80\xef\xbf\xbd", "a😀\ufffd"],
];

test("a declared charset is used, whole or in chunks that end anywhere", () => {
  const random = seeded(1);
  for (const [charset, saved, text] of DECLARED) {
    assertEquals(decodeTextFile(fromLatin1(saved), { charset }).text, text);
    const bytes = fromLatin1(saved.repeat(2000));
    const decoder = new TextFileDecoder({ charset });
    let read = "";
    for (let at = 0; at < bytes.length;) {
      read += decoder.write(bytes.subarray(at, at += random.int(0, 50)));
    }
    assertEquals(read + decoder.end(), text.repeat(2000));
  }
});

test("a byte order mark overrides the charset, and is dropped unless it is asked for", () => {
  const marked = {
    "utf-8": "\xef\xbb\xbf\xc3\xa9",
    "utf-16le": "\xff\xfe\xe9\0",
    "utf-16be": "\xfe\xff\0\xe9",
  };
  for (const [encoding, saved] of Object.entries(marked)) {
    const bytes = fromLatin1(saved);
    assertEquals(decodeTextFile(bytes, { charset: "koi8-r" }), { text: "é", encoding });
    assertEquals(decodeTextFile(bytes, { keepBom: true }).text, "\ufeffé");
    const decoder = new TextFileDecoder();
    const pieces = [...bytes].map((byte) => decoder.write(Uint8Array.of(byte)));
    assertEquals(pieces.join("") + decoder.end(), "é");
  }
});

test("what is not UTF-8 and declares nothing is an error that names iconv", () => {
  const files = {
    western: ["M\xfcller", false],
    japanese: ["\x96\xbc\x91O", false],
    damagedLate: [`${"\xc3\xa9".repeat(9000)}\xff`, false],
    cutShort: ["caf\xc3", false],
    oddUtf16: ["\xff\xfea\0b", false],
    unmarkedUtf16: ["i\0d\0,\0b\0", false],
    utf32: ["\xff\xfe\0\0a\0\0\0", true],
  };
  for (const [name, [saved, isBinary]] of Object.entries(files)) {
    const error = tryDecodeTextFile(fromLatin1(saved), { name });
    assertMatch(error.message, new RegExp(`^${name} .*not UTF-8.*iconv`));
    assertEquals(error.isBinary, isBinary);
    const decoder = new TextFileDecoder();
    assertThrows(() => decoder.write(fromLatin1(saved)) + decoder.end(), EncodingError);
  }
});

test("a wrong or unknown charset and binary data are errors, but a stray NUL is none", () => {
  const problem = (saved, charset) => tryDecodeTextFile(fromLatin1(saved), { charset }).message;
  assertMatch(problem("\x96", "sjis"), /nor valid CP932 as declared/);
  assertMatch(problem("a", "klingon"), /"klingon" is not known/);
  assertMatch(problem("%PDF-1.7", "latin1"), /binary \(8 bytes\), in the pdf format/);
  const log = `${"line\n".repeat(50)}\0`;
  assertEquals(decodeTextFile(toBytes(log)).text, log);
  assertEquals(decodeTextFile(new Uint8Array()), { text: "", encoding: "utf-8" });
});
