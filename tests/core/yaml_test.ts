import { parse, stringify } from "../../src/core/yaml.ts";
import { assertEquals, assertThrows, test } from "../support/test.ts";

test("written YAML keeps each line of a string on a line, and reads back the same", () => {
  const lines = ["a\tb", "\tindented", "no\u00a0break ", "é 😀"];
  const value = {
    text: lines.join("\n"),
    id: "007",
    flag: "no",
    tab: "a\tb",
    codes: "\x1b[0m\r\n",
  };
  const written = stringify(value);
  assertEquals(lines.filter((line) => !written.includes(`\n  ${line}\n`)), []);
  assertEquals(parse(written), value);
});

test("the failsafe schema takes tags, templates and an empty text, but no flood of aliases", () => {
  const read = (text) => parse(text, { schema: "failsafe" });
  assertEquals(read("a: !!float 1.0\nb: !mine 007\nc:"), { a: "1.0", b: "007", c: "" });
  assertEquals([read("a: {{name}}\nb: 1").b, read("# nothing")], ["1", undefined]);
  const levels = Array.from(
    { length: 9 },
    (_, i) => `k${i + 1}: &${i + 1} [${`*${i},`.repeat(9)}]`,
  );
  assertThrows(() => read(`k0: &0 x\n${levels.join("\n")}`), Error, "aliases");
});
