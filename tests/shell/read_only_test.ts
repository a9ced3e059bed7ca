import { run } from "../support/sandbox.ts";
import { assert, assertEquals, assertStringIncludes, test } from "../support/test.ts";

const SETUP = "echo old > f; echo new > g; chmod -w f";

test("no command writes into a read-only file", async () => {
  const writers = [
    "echo new > f",
    "echo new >> f",
    "tee f < g",
    "cp g f",
    "sort -o f g",
    "truncate -s 0 f",
    "dd if=g of=f conv=notrunc",
    `awk '{ print > "f" }' g`,
    `python3 -c 'open("f", "w")'`,
    `node -e 'fs.writeFileSync("f", "new")'`,
    `node -e 'fs.appendFileSync("f", "new")'`,
  ];
  for (const writer of writers) {
    const { stdout, stderr } = await run(`${SETUP}; ${writer} || cat f`);
    assert(stdout.endsWith("old\n"), writer);
    assertStringIncludes(stderr.toLowerCase(), "permission denied", writer);
  }
});

test("a tool that puts a new file in its place replaces a read-only one", async () => {
  const replacers = [
    "sed -i s/old/new/ f",
    "cp -f g f",
    "mv g f",
    "install g f",
    `awk -i inplace '{ print "new" }' f`,
    "diff -u f g | patch -s f",
    "mkdir d; cp g d/f; tar cf t -C d f; tar xf t",
    "gzip < g > f.gz; gunzip -f f.gz",
  ];
  for (const replacer of replacers) {
    const { stdout, stderr } = await run(`${SETUP}; ${replacer} && cat f`);
    assertEquals([stdout, stderr], ["new\n", ""], replacer);
  }
});

test("a read-only database can be read and not changed", async () => {
  const { stdout, stderr } = await run(`sqlite3 d 'create table t as select 7'; chmod 444 d
    sqlite3 d 'delete from t' || sqlite3 d 'select * from t'`);
  assertEquals(stdout, "7\n");
  assertStringIncludes(stderr, "readonly database");
});
