// Patterns that name a part of a character, as sed's `\xe2\x80(\x9c|\x9d)` does. Such a byte matches
// inside a character too, while `.` and a class still match whole characters.
//
// The text is spread for that. Each wide character stands for its first byte, and is followed by a
// mark for each of its other bytes.
import { encodeText, replaceCharacters } from "../../process/text.ts";
import { type CharNode, combine, contains, escapeChar, literalNode, type Node } from "./syntax.ts";

/** Lone surrogates, next to those from U+DC80 that stand for stray bytes. */
const MARK = 0xdd00;
const STRAY = 0xdc00;
const ANY_MARK = charNode(String.raw`\u{dd80}-\u{ddbf}`);

/** The characters of one, two, three and four bytes. */
const BY_LENGTH = String.raw`\0-\x7f \u{80}-\u{7ff} \u{800}-\u{ffff} \u{10000}-\u{10ffff}`.split(
  " ",
);

function charNode(members: string): CharNode {
  return { kind: "char", source: `[${members}]`, fold: false };
}

function isByte(node: Node): boolean {
  return node.kind === "char" && node.literal?.isWellFormed() === false;
}

/** The characters that start with a byte, as a range in a class. */
function startingWith(byte: number): string {
  if (byte < 0xc2 || byte > 0xf4) return "";
  const [bits, lowest] = byte < 0xe0 ? [6, 0x80] : byte < 0xf0 ? [12, 0x800] : [18, 0x10000];
  const first = (byte & (0x3f >> bits / 6)) << bits;
  const last = Math.min(first + (1 << bits) - 1, byte === 0xed ? 0xd7ff : 0x10ffff);
  return [Math.max(first, lowest), last].map((code) => `\\u{${code.toString(16)}}`).join("-");
}

/** Whether a pattern names a byte that is no character. */
export function namesBytes(node: Node): boolean {
  return contains(node, isByte);
}

/** The pattern that does the same on a spread text. */
export function spreadPattern(node: Node): Node {
  if ("items" in node) return { ...node, items: node.items.map(spreadPattern) };
  if ("body" in node) return { ...node, body: spreadPattern(node.body) };
  if (node.kind !== "char" || (node.literal ?? "\x80") < "\x80") return node;
  if (isByte(node)) {
    const byte = node.literal!.charCodeAt(0) - STRAY;
    const mark = escapeChar(String.fromCharCode(MARK + byte));
    return charNode(node.source + mark + startingWith(byte));
  }
  if (node.literal && !node.fold) {
    return combine("sequence", Array.from(spread(node.literal), (one) => literalNode(one, false)));
  }
  return combine(
    "choice",
    BY_LENGTH.map((range, marks) =>
      combine("sequence", [
        { kind: "char", source: `[[${node.source}]&&[${range}]]`, fold: node.fold },
        ...Array<Node>(marks).fill(ANY_MARK),
      ])
    ),
  );
}

/** Puts the marks after each wide character. */
export function spread(text: string): string {
  return replaceCharacters(
    text,
    /[^\0-\x7f\p{Cs}]/gu,
    (wide) =>
      wide + String.fromCharCode(...Array.from(encodeText(wide).subarray(1), (b) => MARK + b)),
  );
}

/** The bytes of any part of a spread text, as `asBytes` spells them. */
export function bytesIn(part: string): string {
  return replaceCharacters(part, /[^\0-\x7f]/gu, (one) => {
    const byte = one.isWellFormed() ? encodeText(one)[0] : one.charCodeAt(0) & 0xff;
    return String.fromCharCode(STRAY + byte);
  });
}
