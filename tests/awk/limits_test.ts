import { quote } from "../../src/core/quote.ts";
import { run, testSandbox, withFrozenClock } from "../support/sandbox.ts";
import { assert, assertEquals, assertStringIncludes, test } from "../support/test.ts";

const RUNAWAYS = [
  "BEGIN { while (1); }",
  "BEGIN { for (;;) for (i = 0; i < 1e9; i++) do x++; while (x % 7) }",
  "function f(n) { return n < 2 ? n : f(n - 1) + f(n - 2) } BEGIN { print f(99) }",
  'BEGIN { while ((getline line < "missing") != 0); }',
  'BEGIN { while (1) system("true") }',
  "BEGINFILE { ARGV[ARGC++] = FILENAME } { n++ }",
  'function by(a, b) { while (1); } BEGIN { split("a b", x); asort(x, y, "by") }',
  'BEGIN { s = sprintf("%200000s", ""); t = s "x"; while (s < t) n += index(s, "y") }',
];
const command = (program) => `awk ${quote(program)} f`;
const files = { f: "a\n" };

test("a timeout ends any runaway, and the sandbox stays usable", async () => {
  const sandbox = testSandbox({ files });
  for (const program of RUNAWAYS) {
    const { interrupted, exitCode } = await sandbox.exec(command(program), { timeout: 40 });
    assertEquals([interrupted, exitCode], [true, 124], program);
  }
  assertEquals((await sandbox.exec("awk 1 f")).stdout, "a\n");
});

test("a runaway lets the host's timers run, so an abort reaches it", async () => {
  for (const program of RUNAWAYS) {
    const controller = new AbortController();
    setTimeout(() => controller.abort(), 30);
    const { exitCode } = await testSandbox({ files }).exec(command(program), controller);
    assertEquals(exitCode, 130, program);
  }
});

test("where the clock stands still, the step budget ends a runaway", () =>
  withFrozenClock(async () => {
    for (const program of RUNAWAYS) {
      const { interrupted, stderr } = await run(command(program), {
        files,
        limits: { maxSteps: 3e6 },
      });
      assert(interrupted, program);
      assertStringIncludes(stderr, "limits.maxSteps");
    }
  }));

test("memory that grows without end meets the limit", async () => {
  const programs = [
    "BEGIN { while (1) a[n++] }",
    "BEGIN { while (1) a[n++][1] = 1 }",
    'BEGIN { s = "x"; while (1) s = s s }',
    'BEGIN { s = sprintf("%9999s", ""); while (1) a[n++] = toupper(s n) }',
    'BEGIN { s = "xx"; while (1) gsub(/x+/, "&&&&", s) }',
    'BEGIN { while (1) print "a long enough line" | "cat" }',
    'BEGIN { printf "%2000000000d", 1 }',
    "BEGIN { $1e9 = 1 }",
    "function f(n) { return f(n + 1) } BEGIN { f(0) }",
    "function f(a,  b) { b[1]; f(b) } BEGIN { f(x) }",
  ];
  for (const program of programs) {
    const { stderr, exitCode } = await run(command(program), {
      files,
      limits: { maxMemoryBytes: 2e6 },
    });
    assert(exitCode !== 0, program);
    assertStringIncludes(stderr, "limits.maxMemoryBytes", program);
  }
});

test("memory that is given back does not count", async () => {
  const program = `function f(s,  p) { return split(s, p) }
    BEGIN { for (i = 1; i <= 1e5; i++) { q[i] = sprintf("%99d", i); delete q[i - 5]; n += f("a b") }
      print length(q), n }`;
  const { stdout } = await run(command(program), { limits: { maxMemoryBytes: 200_000 } });
  assertEquals(stdout, "5 200000\n");
});

test("endless output meets the limit, and never exits 0", async () => {
  const limits = { maxOutputBytes: 1e5, maxFileBytes: 1e5 };
  for (const [target, limit] of [["", "maxOutputBytes"], ['> "out"', "maxFileBytes"]]) {
    const { stderr, exitCode } = await run(command(`BEGIN { while (1) print 1 ${target} }`), {
      limits,
    });
    assert(exitCode !== 0);
    assertStringIncludes(stderr, `limits.${limit}`);
  }
});

test("growing a string costs steps in proportion to its size", async () => {
  const growers = [
    's = (s == "" ? $0 : s "," $0)',
    's = (s > "" ? s "," $0 : $0)',
    's = sprintf("%s%s\\n", s, $0)',
    "s = s $0; if (length(s) > 1e9) exit",
    's = s "😀" $0; t = $0 "," t; n = length(s) + length(t)',
    'k = NR % 4; a[k] = length(a[k]) ? a[k] "," $0 : $0',
  ];
  for (const grow of growers) {
    const { stdout } = await run(`seq 30000 | awk ${quote(`{ ${grow} } END { print NR }`)}`, {
      limits: { maxSteps: 2e7 },
    });
    assertEquals(stdout, "30000\n", grow);
  }
});
