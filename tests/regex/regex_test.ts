import { LimitError, resolveLimits } from "../../sandboxes/virtual/limits.ts";
import { Budget, Stopped } from "../../sandboxes/virtual/process/budget.ts";
import { Ledger } from "../../sandboxes/virtual/fs/ledger.ts";
import { CommandMemory } from "../../sandboxes/virtual/process/memory.ts";
import { Regex, RegexError } from "../../sandboxes/virtual/lib/regex/regex.ts";
import { seeded } from "../support/random.ts";
import { assert, assertEquals, assertThrows, test } from "../support/test.ts";
import { randomPattern, randomText } from "./patterns.ts";

const SYNTAXES = ["basic", "extended", "awk", "perl", "rust"];

function compile(source, options, given = {}) {
  const limits = resolveLimits(given);
  const budget = new Budget(limits);
  return {
    regex: new Regex(source, options, { memory: new CommandMemory(new Ledger(limits)), budget }),
    budget,
  };
}

const marked = (source, options, text) =>
  compile(source, options).regex.replace(text, (match) => `<${match.group(0)}>`);

test("each dialect has its own operators", () => {
  const cases = [
    ["basic", String.raw`\(a*\)b\1`, "aaba", "a<aba>"],
    ["basic", "*a+(|){1}^$x", "*a+(|){1}^$x", "<*a+(|){1}^$x>"],
    ["basic", String.raw`\<\w\{2\}\>`, "été où a", "été <où> a"],
    ["extended", "a|ab|abc", "abcd", "<abc>d"],
    ["extended", "a*(ab)?", "aab", "<aab>"],
    ["extended", String.raw`[\n]`, "\\n\n", "<\\><n>\n"],
    ["extended", "[[:upper:]].", "É😀é", "<É😀>é"],
    ["extended", ".*", "a\udcffb", "<a>\udcff<b>"],
    ["awk", String.raw`[\]\t]|\ya\y`, "]\t a", "<]><\t> <a>"],
    ["perl", "a|ab", "ab", "<a>b"],
    ["perl", String.raw`id=\K\d+?(?=,)`, "id=1 id=23,", "id=1 id=<23>,"],
    ["perl", "(?<!a|bc)d", "ad bcd cd", "ad bcd c<d>"],
    ["perl", "a++a|(?>b*)b", "aaa bbb", "aaa bbb"],
    ["perl", String.raw`(?<q>['"]).*?\k<q>`, `"a'b" c`, `<"a'b"> c`],
    ["perl", String.raw`(?x) a (?i: b ) \Q.\E # note`, "aB. Ab.", "<aB.> Ab."],
    ["perl", String.raw`\w+|\p{Han}`, "é1札", "é<1><札>"],
    ["rust", String.raw`\b\w+|[\p{P}&&[^,]]`, "é1,.", "<é1>,<.>"],
    ["fixed", "a.*", "ab a.*", "ab <a.*>"],
  ];
  for (const [syntax, source, text, expected] of cases) {
    assertEquals(marked(source, { syntax }, text), expected, `${syntax} ${source}`);
  }
});

test("options change what matches", () => {
  const syntax = "extended";
  assertEquals(marked(String.raw`(é)\1`, { syntax, ignoreCase: true }, "Éé"), "<Éé>");
  assertEquals(marked("^.+$", { syntax, multiline: true }, "a\r\nb"), "<a\r>\n<b>");
  assertEquals(marked(["a", "ab"], { syntax, whole: "word" }, "ab abc"), "<ab> abc");
  assertEquals(marked(["(a)\\1", "(b)\\1"], { syntax, whole: "line" }, "bb"), "<bb>");
  assertEquals(marked(String.raw`[\t]\xc3\xa9`, { syntax, sed: true }, "\té"), "<\té>");
  assertEquals(marked([], { syntax }, "a"), "a");
});

test("a bad pattern says what is wrong with it", () => {
  const cases = [
    ["basic", String.raw`a\(`, "Unmatched ("],
    ["basic", String.raw`\1`, "Invalid back reference"],
    ["extended", "[a", "Unmatched ["],
    ["extended", "[z-a]", "Invalid range end"],
    ["extended", "[:alpha:]", "[[:space:]]"],
    ["extended", "a{40000}", "too big"],
    ["extended", "(".repeat(5000), "nested too deeply"],
    ["perl", "(?R)", "not supported"],
    ["perl", "(?<=a*)b", "\\K"],
  ];
  for (const [syntax, source, message] of cases) {
    assertThrows(() => compile(source, { syntax }), RegexError, message);
  }
});

test("the native engine and ours find the same matches and groups", () => {
  for (let seed = 0; seed < 500; seed++) {
    const random = seeded(seed);
    const syntax = random.pick(["extended", "perl"]);
    const source = randomPattern(random, syntax);
    // A branch that never matches, and is too ambiguous to run natively.
    const forced = [source, "#(#+)+#"];
    const ignoreCase = random.chance(0.2);
    const [either, ours] = [source, forced].map((one) =>
      compile(one, { syntax, ignoreCase }).regex
    );
    const describe = (regex, text) => ({
      found: regex.test(text),
      matches: [...regex.all(text)].map((match) =>
        Array.from({ length: either.groups + 1 }, (_, n) => [match.group(n), match.span(n)])
      ),
    });
    for (let turn = 0; turn < 6; turn++) {
      const text = randomText(random);
      assertEquals(describe(either, text), describe(ours, text), `${source} on ${text}`);
    }
  }
});

test("patterns that make a backtracker explode take linear work", () => {
  const sources = [
    "(a*)*[bc]",
    "(a|aa)+[bc]",
    "^(a+)+[bc]",
    ".*.*.*[bc]",
    "a+[bc]",
    "(a?){25}a{25}[bc]",
  ];
  for (const source of sources) {
    const [short, long] = [5_000, 50_000].map((length) => {
      const { regex, budget } = compile(source, { syntax: "extended" });
      assertEquals(regex.exec("a".repeat(length)), null);
      return budget.spent;
    });
    assert(long > 50_000 && long < short * 11, `${source}: ${short} steps, then ${long}`);
  }
});

test("a match can be a million characters long", () => {
  const text = `"${"aé".repeat(500_000)}"`;
  assertEquals(compile('"([^"]|"")*"', { syntax: "extended" }).regex.exec(text).end, text.length);
});

test("what cannot be linear is stopped by the budget or the memory limit", () => {
  const text = "a".repeat(200);
  for (const source of [String.raw`(a*)*\1[bc]`, "(?=(a+)+[bc])"]) {
    const { regex } = compile(source, { syntax: "perl" }, { maxSteps: 2e6 });
    assertThrows(() => regex.test(text), Stopped, "maxSteps");
  }
  const { regex } = compile("(a|aa)*[bc]", { syntax: "perl" }, { maxMemoryBytes: 100_000 });
  assertThrows(() => regex.test(text.repeat(500)), LimitError, "maxMemoryBytes");
});

test("any text is either a pattern or a RegexError", () => {
  const pieces = String
    .raw`( ) \( \) [ ] [^ { } \{ \} {2} {1, , | * + ? ^ $ . - -- && \ \1 \b \K \d \W \x \x{110000} \u \p{L} \p{ \Q \E (? (?: (?<= (?<n> (?i) (?x) # [:alpha:] [: [. a 0 é 😀`
    .split(" ").concat(" ", "\n", "\udcff");
  let valid = 0;
  for (let seed = 0; seed < 2500; seed++) {
    const { pick, int, chance } = seeded(seed);
    const source = Array.from({ length: int(1, 7) }, () => pick(pieces)).join("");
    const options = { syntax: pick(SYNTAXES), sed: chance(0.3), multiline: chance(0.2) };
    try {
      marked(source, options, "a0 é😀\n-");
      valid++;
    } catch (error) {
      assert(error instanceof RegexError, `${options.syntax} ${source}: ${error}`);
    }
  }
  assert(valid > 500);
});

test("a list of thousands of words costs little more than a short one", () => {
  const words = Array.from({ length: 5000 }, (_, n) => `id${n * 7}`);
  for (const [syntax, expected] of [["extended", "<ID70>1"], ["perl", "<ID7>01"]]) {
    const { regex, budget } = compile(words, { syntax, ignoreCase: true });
    assertEquals(regex.replace("ID701", (match) => `<${match.group(0)}>`), expected);
    const before = budget.spent;
    assert(!regex.test("id1 ".repeat(250)));
    assert(budget.spent - before < 50_000);
  }
});
