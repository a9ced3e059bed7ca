import { BcError } from "../../sandboxes/virtual/commands/numbers/bc/number.ts";
import { Parser } from "../../sandboxes/virtual/commands/numbers/bc/parser.ts";
import { parseDate } from "../../sandboxes/virtual/lib/time/date_string.ts";
import { fixed, significant, toBinary } from "../../sandboxes/virtual/lib/printf/decimal.ts";
import { UTC } from "../../sandboxes/virtual/lib/time/zones.ts";
import { quote } from "../../src/core/quote.ts";
import { seeded } from "../support/random.ts";
import { run, testSandbox, withFrozenClock } from "../support/sandbox.ts";
import { assert, assertEquals, assertStringIncludes, test } from "../support/test.ts";

/** A Wednesday. */
const NOW = { seconds: Date.parse("2025-01-29T15:30:00Z") / 1000, nanoseconds: 0 };

/** Seeded rows of the given words. */
function jumbles(words: string, count: number) {
  return Array.from({ length: count }, (_, seed) => {
    const { pick, int } = seeded(seed);
    return Array.from({ length: int(1, 7) }, () => pick(words.split(" ")));
  });
}

test("the quick way to round agrees with the exact one", () => {
  const { int, next } = seeded(1);
  for (let turn = 0; turn < 5000; turn++) {
    const value = turn % 2 ? int(0, 99_999) / 1000 : next() * 10 ** int(-25, 25);
    const places = int(0, 17);
    assertEquals(fixed(value, places), fixed(toBinary(value), places));
    assertEquals(significant(value, places + 1), significant(toBinary(value), places + 1));
  }
});

test("a relative date counts from the present", async () => {
  const expected = {
    yesterday: "2025-01-28T15:30",
    "1 month": "2025-03-01T15:30",
    "2 hours ago": "2025-01-29T13:30",
    wednesday: "2025-01-29T00:00",
    "next wednesday": "2025-02-05T00:00",
    "last monday 5pm": "2025-01-27T17:00",
    "third friday": "2025-02-14T00:00",
    "10 Mar": "2025-03-10T00:00",
  };
  for (const [text, iso] of Object.entries(expected)) {
    assertEquals((await parseDate(text, NOW, UTC)).seconds, Date.parse(`${iso}Z`) / 1000, text);
  }
});

test("any text is either a date or none", async () => {
  const words =
    "2025-01-31 12:30 99999999999 1 0 - + : / , . T z utc pm mar monday next day years ago ( ) @";
  for (const row of jumbles(words, 3000)) {
    const instant = await parseDate(row.join(row.length % 2 ? " " : ""), NOW, UTC);
    assert(!instant || Number.isSafeInteger(instant.seconds), row.join(" "));
  }
});

test("any text is either a bc program or a syntax error", () => {
  const words =
    'define auto if else for while return print f x 1 . 1.2.3 A ( ) [ ] { } ; , = += ++ - ^ ! < "s" " /* \\ \n';
  for (const row of [...jumbles(words, 3000), ["(".repeat(20_000)], ["{".repeat(20_000)]]) {
    for (const parser = new Parser(row.join(" ")); !parser.done;) {
      try {
        parser.line();
      } catch (error) {
        if (error instanceof RangeError && error.message.includes("nested")) break;
        assert(error instanceof BcError, `${row.join(" ")}: ${error}`);
      }
    }
  }
});

test("odd arguments never surface an error of the runtime", async () => {
  const sandbox = testSandbox({ limits: { maxSteps: 1e6 } });
  const commands = {
    printf: String.raw`% %d %*s %.*f %b %q %( %(%F)T %a %c \ \x \u \777 -1 1e99999 0x 09 ' é .`,
    expr: String.raw`1 0 -1 a ( ) + / % : | & = length substr index match \( [`,
    seq: "1 -1 0 .5 1e2 1e . -w -s -f %g %5.1f %% x",
    numfmt:
      "1 1.5K 1Ki . -- -5 --to=si --to=iec-i --from=auto --format=%05.1f --field=2- -d, --to-unit=K --padding=-3",
  };
  for (const [name, words] of Object.entries(commands)) {
    for (const row of jumbles(words, 200)) {
      const command = `${name} ${row.map(quote).join(" ")}`;
      const { stdout, stderr } = await sandbox.exec(command);
      assert(
        !/undefined|NaN|BigInt|Invalid (array|count|string)/.test(stdout + stderr),
        `${command}: ${stderr}`,
      );
    }
  }
});

test("runaways end, with or without a clock", async () => {
  const commands = [
    "seq 1e15 > /dev/null",
    "bc <<< 'while (1) x += 1'",
    "bc -l <<< 'scale = 9000; while (1) x = a(1)'",
  ];
  for (const command of commands) {
    assert((await testSandbox().exec(command, { timeout: 40 })).interrupted, command);
    const { stderr } = await withFrozenClock(() => run(command, { limits: { maxSteps: 3e6 } }));
    assertStringIncludes(stderr, "limits.maxSteps");
  }
});

test("what is too large is refused before it is built", async () => {
  const cases = [
    ["bc <<< '9^9^9'", "over 100000 digits"],
    ["bc <<< 'scale = 10^9; 1/3'", "over 100000 digits"],
    ["bc <<< 'define f(n) { return f(n + 1) }; f(0)'", "limits.maxMemoryBytes"],
    ["bc <<< 'while (1) a[i++] = 1'", "limits.maxMemoryBytes"],
    ["printf %9999999999d 1", "limits.maxOutputBytes"],
  ];
  for (const [command, message] of cases) {
    const { stderr, exitCode } = await run(command, { limits: { maxMemoryBytes: 2e6 } });
    assert(exitCode !== 0, command);
    assertStringIncludes(stderr, message);
  }
});
