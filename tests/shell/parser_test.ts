import { ParseError } from "../../sandboxes/virtual/shell/errors.ts";
import { parseLine, Scanner } from "../../sandboxes/virtual/shell/syntax/mod.ts";
import { recordedGroups } from "../corpus/cases.ts";
import { seeded } from "../support/random.ts";
import { run } from "../support/sandbox.ts";
import { assert, assertEquals, assertStringIncludes, test } from "../support/test.ts";

const TOKENS = [..."\"'`\\$(){}[]<>|&;#=\n ", "$(", "${", "((", "<<", "[[ ", " do ", " esac", "$'"];
const scripts = new Map(recordedGroups()).get("shell").map(({ command }) => command);

function mutated(random: ReturnType<typeof seeded>): string {
  let text = random.pick(scripts);
  for (let edits = random.int(1, 4); edits > 0; edits--) {
    const at = random.int(0, text.length);
    const inserted = random.chance(0.7) ? random.pick(TOKENS) : "";
    text = text.slice(0, at) + inserted + text.slice(at + random.int(0, 3));
  }
  return text;
}

test("damaged scripts parse, or fail with a syntax error", () => {
  const random = seeded(1);
  for (let i = 0; i < 4000; i++) {
    const scanner = new Scanner(mutated(random));
    try {
      while (scanner.next !== "") parseLine(scanner);
    } catch (error) {
      assert(error instanceof ParseError, `${error.stack}\n${scanner.source}`);
    }
  }
});

test("damaged scripts never trip the interpreter itself", async () => {
  const random = seeded(2);
  for (let i = 0; i < 400; i++) {
    const script = mutated(random);
    if (/sleep|python3|jq/.test(script)) continue;
    const { stderr } = await run(script, { limits: { maxSteps: 1e6 } });
    assert(
      !/undefined|not a function|Cannot read|Invalid |BigInt|call stack/.test(stderr),
      `${script}\n${stderr}`,
    );
  }
});

test("deep nesting is an error, not a crash", async () => {
  for (const opening of ["( ", "$(", "${a:-", "{ ", "! ", "[[ ( ", '"$(']) {
    const { exitCode, stderr } = await run(opening.repeat(20_000));
    assertEquals(exitCode, 2);
    assertStringIncludes(stderr, "syntax error");
  }
  assertStringIncludes((await run("a=a; echo $((a))")).stderr, "recursion level");
  assertStringIncludes((await run("a='b[a]'; echo $((a))")).stderr, "recursion level");
});

test("a syntax error names its line", async () => {
  const { stderr } = await run("echo a\nfor x in 1; do\n  echo 'b\ndone");
  assertEquals(stderr, "bash: line 4: unexpected EOF while looking for matching `''\n");
});
