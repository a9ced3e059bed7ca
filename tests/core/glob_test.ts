import { expandBraces } from "../../src/core/glob/braces.ts";
import { Pattern } from "../../src/core/glob/pattern.ts";
import { seeded } from "../support/random.ts";
import { testSandbox } from "../support/sandbox.ts";
import { assert, assertEquals, assertMatch, test } from "../support/test.ts";

const FREE = { spend() {} };

test("the quick ways of matching agree with following every position", () => {
  const { int, pick, chance } = seeded(7);
  const some = (parts, most) => Array.from({ length: int(0, most) }, () => pick(parts)).join("");
  let matched = 0;
  for (let round = 0; round < 20_000; round++) {
    const source = some(["*", "*", "?", "a", "B", "ab", "💀", "[a-b]", "[!a]", "\udc80"], 5);
    const text = some(["a", "a", "b", "B", "💀", "\udc80"], 6);
    const pattern = new Pattern(source, FREE, { foldCase: chance(0.2) });
    const expected = pattern.reach(text, 0).includes(text.length);
    assertEquals(pattern.matches(text), expected, JSON.stringify([source, text]));
    matched += Number(expected);
  }
  assert(matched > 1000, `${matched} matches`);
});

test("a byte is one character without a class or a case, as the C locale needs", () => {
  const bytes = "\udcc3\udca9";
  const cases = { "?": false, "??": true, "*[[:alpha:]]*": false, "*[![:print:]]": true };
  for (const [source, expected] of Object.entries({ ...cases, "[\udc80-\udcff]?": true })) {
    assertEquals(new Pattern(source, FREE, { foldCase: true }).matches(bytes), expected, source);
  }
});

test("a pattern that retries at every place pays for it", () => {
  let steps = 0;
  const pattern = new Pattern(`*${"a?".repeat(50)}b*`, { spend: (some) => steps += some });
  assertEquals(pattern.matches("a".repeat(2000)), false);
  assert(steps > 100 * 1900, `${steps} steps`);
});

test("braces nest, and leave escapes and classes alone", () => {
  assertEquals(expandBraces("{a,b{c,d}}.e"), ["a.e", "bc.e", "bd.e"]);
  assertEquals(expandBraces("[{]a,b[}]\\{c,d\\}{e}"), ["[{]a,b[}]\\{c,d\\}{e}"]);
  assertEquals(expandBraces("{a\\,b,c}{e}", { isStrict: true }), ["a\\,be", "ce"]);
});

test("rg reports a glob that it cannot use, and goes on after one in an ignore file", async () => {
  const files = { ".git/HEAD": "", ".gitignore": "{a\n*.{log}\n", "a.log": "", "b.TS": "" };
  const sandbox = testSandbox({ files });
  const listed = await sandbox.exec("rg --files; rg --files --iglob '*.{ts}'");
  assertEquals(listed.stdout, "b.TS\nb.TS\n");
  assertMatch(listed.stderr, /\.gitignore: A brace in "\{a" is not closed/);
  const refused = await sandbox.exec("rg -g '*.{ts' x");
  assertEquals([refused.exitCode, refused.stderr], [2, 'rg: A brace in "*.{ts" is not closed\n']);
});
