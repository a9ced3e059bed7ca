import { replaceText } from "../../src/tools/replace_text.ts";
import { assertEquals, test } from "../support/test.ts";

const CASES = [
  ["a match that starts at a line end", "a\r\nb\r\n", "\nb", "\nc", "a\r\nc\r\n"],
  ["a match that stops at a line end", "a\r\nb\r\n", "a", "x", "x\r\nb\r\n"],
  ["a whole line removed", "a\r\nb\r\nc\r\n", "b\n", "", "a\r\nc\r\n"],
  ["each line's own ending", "k\nk\r\nk\n", "k", "k\nv", "k\nv\nk\r\nv\r\nk\nv\n"],
  ["a carriage return that is spelt out", "a\r\nb\r\n", "\r\n", "\n", "a\nb\n"],
  ["a lone carriage return", "a\rb\r\r\nc", "c", "d", "a\rb\r\r\nd"],
  ["a file without line ends", "a", "a", "b\nc", "b\nc"],
];

for (const [name, text, from, to, expected] of CASES) {
  test(`replacing respects ${name}`, () => {
    assertEquals(replaceText(text, { from, to, all: true }).text, expected);
  });
}
