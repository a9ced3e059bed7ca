import { seeded } from "../support/random.ts";
import { run, testSandbox } from "../support/sandbox.ts";
import {
  assertEquals,
  assertNotEquals,
  assertStringIncludes,
  runtime,
  test,
} from "../support/test.ts";
import { testRunaways } from "./runaways.ts";

testRunaways({
  "a long range": "jq -n 'last(range(1e13))'",
  "a loop that catches errors": "jq -n '0 | until(false; try error catch .)'",
  "a catastrophic regex": `jq -n '"a" * 30 | repeat(test("^(a*)*\\\\1b")) | empty'`,
}, { setup: "jq -n 1 > kept", check: "jq . kept", expected: "1\n" });

for (const filter of ["[range(1e9)]", "def f: 1 + f; f", '"x" * 1e9']) {
  test(`the memory limit ends ${filter}, and names itself`, async () => {
    const sandbox = testSandbox({ limits: { maxMemoryBytes: 8e6 } });
    const { stderr, exitCode } = await sandbox.exec(`jq -n 'try (${filter}) catch 0'`);
    assertNotEquals(exitCode, 0);
    assertStringIncludes(stderr, "limits.maxMemoryBytes");
    assertEquals((await sandbox.exec("jq -n 1")).stdout, "1\n");
  });
}

test("data nested too deeply for the stack is an error", async () => {
  const { stderr, exitCode } = await run("jq -n 'reduce range(9000) as $i (1; [.]) | tojson'");
  assertNotEquals(exitCode, 0);
  assertStringIncludes(stderr, "nested too deeply");
});

test("endless output ends at its limit", async () => {
  const { stderr, exitCode } = await run("jq -n 'repeat(1)'", { limits: { maxOutputBytes: 1e5 } });
  assertNotEquals(exitCode, 0);
  assertStringIncludes(stderr, "limits.maxOutputBytes");
});

test("5 MB of records are grouped within 64 MB", async () => {
  const record = (id: number) => ({
    id,
    date: "2026-10-11",
    region: `region ${id % 5}`,
    product: "kettle",
    qty: 2,
    price: 10.25,
  });
  const data = JSON.stringify(Array.from({ length: 55_000 }, (_, i) => record(i)));
  const { stdout, stderr } = await run("jq -c 'group_by(.region) | map(length)' data.json", {
    files: { "/workspace/data.json": data.padEnd(5e6) },
    limits: { maxMemoryBytes: 64 << 20 },
  });
  assertEquals(stdout + stderr, "[11000,11000,11000,11000,11000]\n");
});

test("on a server, memory grows past the 256 MB that jq was built for", async () => {
  const limits = { maxMemoryBytes: 2 ** 30, maxTotalBytes: 2 ** 30 };
  assertEquals(
    (await run(`jq -n '"x" * 1e6 * 280 | utf8bytelength'`, { limits })).stdout,
    "280000000\n",
  );
}, { skip: runtime === "workerd" });

test("sorting is stable and right for runs of any length", async () => {
  const random = seeded(4);
  const lists = Array.from({ length: 200 }, () => {
    const kinds = random.pick([1, 2, 5, 50, 1e6]);
    return Array.from({ length: random.int(0, 400) }, (_, at) => [random.int(1, kinds), at]);
  });
  const files = { lists: JSON.stringify(lists) };
  const { stdout } = await run("jq -c 'map(sort_by(.[0]))' lists", { files });
  assertEquals(JSON.parse(stdout), lists.map((list) => list.toSorted(([a], [b]) => a - b)));
});

test("a timestamp in nanoseconds is refused, not made a date", async () => {
  for (const filter of ["todate", "gmtime", "localtime"]) {
    const { stderr, exitCode } = await run(`jq -n '1709622245000000000 | ${filter}'`);
    assertEquals(exitCode, 5);
    assertStringIncludes(stderr, "nanoseconds");
  }
});

test("concurrent runs share no data, variables or time zone", async () => {
  const hours = Array.from({ length: 12 }, (_, i) => i);
  const filter = `[last(range(2e4)), ., env.N, (0 | strflocaltime("%-H"))] | join(" ")`;
  const results = await Promise.all(
    hours.map((n) => run(`echo ${n} | N=${n} TZ=ABC-${n} jq -r '${filter}'`)),
  );
  assertEquals(results.map(({ stdout }) => stdout), hours.map((n) => `19999 ${n} ${n} ${n}\n`));
});

test("when jq cannot hold a document, the ways that it names work", async () => {
  const rows = Array.from({ length: 60_000 }, (_, id) => ({ id, tags: { a: "x" }, note: "y" }));
  const files = { "my rows.json": JSON.stringify(rows) };
  const sandbox = testSandbox({ files, limits: { maxMemoryBytes: 24e6 } });
  const { stderr, exitCode } = await sandbox.exec("jq length 'my rows.json'");
  assertEquals(exitCode, 126);
  const [, sql, table] = /size: (sql ".*"), or (table .*) and then jq/.exec(stderr);
  const script = `${sql.replace("...", "count(*) AS n")}; ${table}; jq -c . rows.jsonl | tail -n 1`;
  assertEquals((await sandbox.exec(script)).stdout, `n\n60000\n${JSON.stringify(rows.at(-1))}\n`);
  assertStringIncludes((await sandbox.exec("cat my* | jq length")).stderr, "FROM '-'");
});
