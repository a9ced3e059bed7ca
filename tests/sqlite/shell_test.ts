// What the recorded cases cannot show: refusals, and the places where we differ on purpose.
import { python } from "../python/script.ts";
import { run } from "../support/sandbox.ts";
import {
  assertEquals,
  assertMatch,
  assertNotEquals,
  assertStringIncludes,
  test,
} from "../support/test.ts";

for (
  const [command, feature] of [
    ["sqlite3 -zip a.zip", "-zip"],
    ["sqlite3 -cmd .recover a.db 'SELECT 1'", ".recover"],
    ["echo '.load x' | sqlite3", ".load"],
    ["sqlite3 :memory: '.mode box --charlimit 5'", "--charlimit"],
    ["sqlite3 :memory: '.mode box --quote relaxed'", "relaxed"],
    ["sqlite3 :memory: '.eqp full'", ".eqp full"],
    ["sqlite3 :memory: 'SELECT sha3(1)'", "sha3"],
    ["sqlite3 :memory: 'CREATE VIRTUAL TABLE f USING fts4(a)'", "fts4"],
    [python("import sqlite3; sqlite3.connect('').set_authorizer(print)"), "set_authorizer"],
  ]
) {
  test(`${feature} is refused by name, with a way round`, async () => {
    const { stdout, stderr, exitCode } = await run(command);
    assertEquals(stdout, "");
    assertNotEquals(exitCode, 0);
    assertStringIncludes(stderr, feature);
    assertMatch(stderr, /not supported here; \w+/);
  });
}

test("a dump of infinities can be read back", async () => {
  const { stdout } = await run(`sqlite3 :memory: 'CREATE TABLE t AS SELECT 1e999, -1e999' .dump |
    sqlite3 a.db && sqlite3 a.db 'SELECT * FROM t'`);
  assertEquals(stdout, "Inf|-Inf\n");
});

test("each failure on a line is reported", async () => {
  const { stderr } = await run(`sqlite3 :memory: "SELECT json('{'); SELECT ntile(0) OVER ()"`);
  assertMatch(stderr, /malformed JSON\n.*ntile/);
});

test("a separator outside ASCII is refused by .import", async () => {
  const { stderr, exitCode } = await run("echo a§b > f; sqlite3 :memory: '.import --colsep § f t'");
  assertEquals(exitCode, 1);
  assertStringIncludes(stderr, "must be ASCII");
});

test("bytes that are not UTF-8 pass through unchanged", async () => {
  const { exitCode } = await run(String.raw`printf 'a\ncaf\xe9\n' > f
    sqlite3 -header :memory: '.import f t' 'SELECT * FROM t' | cmp - f`);
  assertEquals(exitCode, 0);
});

test("the settings in ~/.sqliterc apply unless -noinit is given", async () => {
  const { stdout } = await run(`echo '.separator +' > ~/.sqliterc
    sqlite3 :memory: 'SELECT 1, 2'; sqlite3 -noinit :memory: 'SELECT 1, 2'`);
  assertEquals(stdout, "1+2\n1|2\n");
});

test("Python inserts and fetches many rows, across batches, exactly", async () => {
  const { stdout, stderr } = await run(python(`
import sqlite3
rows = [(i * 2**45 * (-1)**i, "é" * (i % 40), i / 7, bytes([i % 256]), None) for i in range(12345)]
db = sqlite3.connect("a.db")
db.execute("CREATE TABLE t(a, b, c, d, e)")
for source in rows, iter(rows):
    print(db.executemany("INSERT INTO t VALUES(?, ?, ?, ?, ?)", source).rowcount)
print(db.execute("SELECT * FROM t").fetchall() == rows * 2)`));
  assertEquals(stdout + stderr, "12345\n12345\nTrue\n");
});
