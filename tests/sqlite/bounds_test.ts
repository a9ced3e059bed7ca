import { testRunaways } from "../jq/runaways.ts";
import { python } from "../python/script.ts";
import { run, testSandbox } from "../support/sandbox.ts";
import { assertEquals, assertNotEquals, assertStringIncludes, test } from "../support/test.ts";

const FOREVER = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)";
const SPIN = `${FOREVER} SELECT count(*) FROM n`;

// With so small a cache, a transaction writes to the file long before it commits.
const DAMAGE = `PRAGMA cache_size=1; BEGIN; UPDATE t SET a = -a; CREATE TABLE u AS SELECT * FROM t`;
const SETUP = "sqlite3 a.db 'CREATE TABLE t AS SELECT value AS a FROM generate_series(1, 5000)'";
const CHECK = "cmp a.db before 2>&1; ls a.db*; sqlite3 a.db 'INSERT INTO t VALUES(1) RETURNING a'";

testRunaways({
  "a recursive query": `sqlite3 a.db '${SPIN}'`,
  "endless rows": `sqlite3 a.db '.output off' '${FOREVER} SELECT i FROM n'`,
  "an endless series": "sqlite3 a.db 'SELECT sum(value) FROM generate_series(1)'",
  "a transaction": `sqlite3 a.db '${DAMAGE}; ${SPIN}'`,
  "a transaction without a journal": `sqlite3 a.db 'PRAGMA journal_mode=OFF; ${DAMAGE}; ${SPIN}'`,
}, { setup: `${SETUP}; cp a.db before`, check: CHECK, expected: "a.db\n1\n" });

const CONNECT = "import sqlite3; db = sqlite3.connect('a.db')";

testRunaways({
  "a query in Python": python(`${CONNECT}; db.executescript('${DAMAGE}; ${SPIN}')`),
  "a query that calls Python": python(`${CONNECT}; db.create_function('f', 1, abs)
db.executescript('${DAMAGE}; ${FOREVER} SELECT sum(f(i)) FROM n')`),
  "Python in a transaction": python(`${CONNECT}; db.executescript('${DAMAGE}')\nwhile 1: pass`),
}, {
  setup: `${SETUP}; cp a.db before; python3 -c 1`,
  check: CHECK,
  expected: "a.db\n1\n",
});

test("a stop inside a Python function that SQL called leaves the database whole", async () => {
  const sandbox = testSandbox();
  await sandbox.exec(`${SETUP}; cp a.db before; python3 -c 1`);
  const script = `${CONNECT}; db.create_function('f', 0, lambda: sum(range(10**13)))
db.executescript('${DAMAGE}; SELECT f()')`;
  assertEquals((await sandbox.exec(python(script), { timeout: 300 })).interrupted, true);
  assertEquals((await sandbox.exec(CHECK)).stdout, "a.db\n1\n");
});

for (const mode of ["DELETE", "MEMORY", "WAL", "WAL; PRAGMA locking_mode=EXCLUSIVE"]) {
  test(`wherever the steps run out, a database in ${mode} mode keeps whole transactions`, async () => {
    const batch = "INSERT INTO t SELECT randomblob(300) FROM generate_series(1, 100);";
    const script = `PRAGMA journal_mode=${mode}; PRAGMA cache_size=1; PRAGMA wal_autocheckpoint=20;
      CREATE TABLE t(a); ${batch.repeat(400)}`;
    for (let maxSteps = 1e6; maxSteps < 5e6; maxSteps += 1e6) {
      const sandbox = testSandbox({ limits: { maxSteps } });
      assertEquals((await sandbox.exec(`sqlite3 a.db '${script}'`)).interrupted, true);
      const { stdout, stderr } = await sandbox.exec(
        "sqlite3 a.db 'PRAGMA quick_check; SELECT count(*) % 100, count(*) > 0 FROM t'; ls",
      );
      assertEquals(stdout + stderr, "ok\n0|1\na.db\n");
    }
  });
}

const GROW = `${FOREVER} INSERT INTO t SELECT zeroblob(1000) FROM n`;

for (
  const [limit, command] of [
    ["maxMemoryBytes", `sqlite3 :memory: 'CREATE TABLE t(a); ${GROW}'`],
    ["maxMemoryBytes", `sqlite3 -box a.db '${FOREVER} SELECT hex(zeroblob(500)) FROM n'`],
    ["maxMemoryBytes", "sqlite3 a.db 'SELECT length(randomblob(5e8))'"],
    ["maxOutputBytes", `sqlite3 a.db '${FOREVER} SELECT hex(zeroblob(500)) FROM n'`],
    ["maxFileBytes", `sqlite3 a.db 'PRAGMA cache_size=1; ${GROW}'`],
    ["maxFileBytes", `sqlite3 a.db 'PRAGMA journal_mode=OFF; PRAGMA cache_size=1; ${GROW}'`],
    ["maxWorkspaceBytes", `sqlite3 a.db 'PRAGMA cache_size=1; ${GROW}'`],
    ["maxFileBytes", `sqlite3 a.db "SELECT writefile('x', zeroblob(5e6))"`],
    ["maxFileBytes", `sqlite3 a.db '.once x' 'SELECT hex(zeroblob(3e6))'`],
    ["maxFileBytes", python(`${CONNECT}; db.execute('${GROW} LIMIT 9000'); db.commit()`)],
  ]
) {
  test(`${limit} is named and the database kept: ${command.slice(0, 40)}`, async () => {
    const sandbox = testSandbox({ limits: { [limit]: 4e6 } });
    await sandbox.exec(`${SETUP}; cp a.db before`);
    const { stderr, exitCode } = await sandbox.exec(command);
    assertNotEquals(exitCode, 0);
    assertStringIncludes(stderr, `limits.${limit}`);
    assertEquals((await sandbox.exec(CHECK)).stdout, "a.db\n1\n");
  });
}

test("deep recursion is an error", async () => {
  const trigger = "CREATE TRIGGER g AFTER INSERT ON t BEGIN INSERT INTO t VALUES(1); END";
  for (
    const [command, message] of [
      [
        `sqlite3 :memory: 'SELECT ${"1 + (".repeat(5000)}1${")".repeat(5000)}'`,
        /too large|Recursion|deep/,
      ],
      [
        `sqlite3 :memory: 'PRAGMA recursive_triggers=1; CREATE TABLE t(a); ${trigger}; INSERT INTO t VALUES(1)'`,
        /nested too deep/,
      ],
      ["echo .read a.sql > a.sql; sqlite3 < a.sql", /nesting limit/],
      ["echo '.shell sqlite3 < a.sql' > a.sql; sqlite3 < a.sql", /limits.maxDepth/],
    ] as const
  ) {
    const { stderr, exitCode } = await run(command, { limits: { maxDepth: 5 } });
    assertNotEquals(exitCode, 0);
    assertEquals(message.test(stderr), true, stderr);
  }
});

test("another process finds a transaction's lock, and not its rows", async () => {
  const { stdout, stderr } = await run(`${SETUP}
sqlite3 a.db 'BEGIN; DELETE FROM t' ".shell sqlite3 a.db 'SELECT count(*) FROM t; DELETE FROM t'" COMMIT
sqlite3 a.db 'SELECT count(*) FROM t'`);
  assertEquals(stdout, "5000\n0\n");
  assertStringIncludes(stderr, "database is locked");
});

test("concurrent runs keep their databases apart", async () => {
  const sizes = Array.from({ length: 12 }, (_, i) => 20_000 + i);
  const results = await Promise.all(
    sizes.map((n) =>
      run(
        `sqlite3 a.db 'CREATE TABLE t AS SELECT value FROM generate_series(1, ${n}); SELECT count(*) FROM t'`,
      )
    ),
  );
  assertEquals(results.map(({ stdout }) => Number(stdout)), sizes);
});

test("a copy that was taken during a transaction recovers from its journal", async () => {
  const { stdout, stderr } = await run(`${SETUP}
sqlite3 a.db '${DAMAGE}' '.shell cp a.db b.db; cp a.db-journal b.db-journal'
cmp -s a.db b.db || sqlite3 b.db 'SELECT min(a) FROM t'; cmp a.db b.db; ls`);
  assertEquals(stdout + stderr, "1\na.db\nb.db\n");
});
