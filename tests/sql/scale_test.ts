// Memory, steps and repeated reading, on files that are large beside the limits given.
import { offload } from "../bash_tools/support.ts";
import { open, printed, remoteStore } from "../persistence/support.ts";
import { testSandbox } from "../support/sandbox.ts";
import { assert, assertEquals, assertMatch, test } from "../support/test.ts";
import { rowsOf, shell, sql } from "./support.ts";

const MIB = 1 << 20;
const lines = (length, make) => Array.from({ length }, (_, i) => `${make(i)}\n`).join("");

test("a sort, a join and a JSON array that are larger than the command's memory", async () => {
  const note = "x".repeat(1000);
  const csv = `id,note\n${lines(28_000, (i) => `${i * 7919 % 28_000},${note}`)}`;
  const limits = {
    maxMemoryBytes: 27 * MIB,
    maxWorkspaceBytes: 200 * MIB,
    maxTotalBytes: 300 * MIB,
  };
  const sandbox = testSandbox({ files: { "t.csv": csv }, limits });
  const scripts = {
    [`sql "select * from 't.csv' order by id desc" | cut -d, -f1 | sed -n '2p;$p'`]: "27999\n0\n",
    [`sql "select count(*) from 't.csv' a join 't.csv' b on a.id = b.id + 1 and a.note = b.note" | tail -1`]:
      "27999\n",
    [`table t.csv -o t.json && rm t.csv && table t.json | wc -l`]: "28001\n",
    [`cat t.json | sql "select max(length(note)) n from '-'"; ls -A /tmp`]: "n\n1000\n",
  };
  for (const [script, expected] of Object.entries(scripts)) {
    const { stdout, stderr } = await shell(script, {}, { sandbox });
    assertEquals([stdout, stderr], [expected, ""]);
  }
});

test("with a store, sorts, groups and joins spill into it, and leave nothing there", async () => {
  const note = "x".repeat(2000);
  const keys = Array.from({ length: 12_000 }, (_, i) => i * 7919 % 12_000);
  const store = remoteStore();
  const files = { "t.csv": `id,note\n${keys.map((key) => `${key},${note}${key}\n`).join("")}` };
  const sandbox = await open(store, { files, limits: { maxMemoryBytes: 36 * MIB } });
  await sandbox.save();
  const saved = await store.keys("data/");
  const scripts = {
    [`sql "select id from 't.csv' order by note"`]: `id\n${keys.toSorted().join("\n")}\n`,
    [`sql "select count(*) n from (select 1 from 't.csv' group by note)"`]: "n\n12000\n",
    [`sql "select sum(a.note = b.note) n from 't.csv' a join 't.csv' b using (id)"`]: "n\n12000\n",
  };
  for (const [script, expected] of Object.entries(scripts)) {
    store.calls.length = 0;
    assert(await printed(sandbox, script) === expected, script);
    assert(store.calls.includes("put data") && store.calls.length < 1500, script);
  }
  await sandbox.destroy();
  assertEquals(await store.keys("data/"), saved);
});

test("an aggregate that cannot hold its values names the way round", async () => {
  const query = "select length(group_concat(printf('%.99999c', 'x'))) from generate_series(1, 999)";
  const { stderr } = await sql(query, {}, "", { limits: { maxMemoryBytes: 27 * MIB } });
  assertMatch(stderr, /out of memory.*group_concat\(\) holds all of a group's values/);
});

test("joins and correlated subqueries do not read a file again for each row", async () => {
  const files = {
    a: `id,n\n${lines(8000, (i) => `${i},1`)}`,
    b: `id,n\n${lines(7000, (i) => `${i},2`)}`,
  };
  for (
    const query of [
      "select sum(b.n) from 'a' join 'b' using (id)",
      "select 2 * sum(a.n) from 'b' left join 'a' using (id)",
      "select sum((select n from 'b' where id = a.id)) from 'a'",
      "select 2 * count(*) from 'b' where exists (select 1 from 'a' where id = b.id)",
      "select sum(b.n) from 'a' join 'b' on b.id between a.id - 0.5 and a.id",
      "with x as (select * from 'a') select 2 * count(*) from 'b' left join x using (id)",
    ]
  ) {
    const result = await sql(query, files, "", { limits: { maxSteps: 1e8 } });
    assertEquals([rowsOf(result), result.stderr], ["14000", ""], query);
  }
});

test("folded rows stay exact past 2^53, and with more groups than are held at once", async () => {
  const files = {
    t: `k,n\n${lines(140_000, (i) => `${i % 70_000},${i < 2 ? "4000000000000000001" : 1}`)}`,
  };
  assertEquals(
    rowsOf(await sql("select sum(n), max(n) from 't'", files)),
    "8000000000000140000,4000000000000000001",
  );
  const query = "select count(*), min(c), max(c) from (select count(n) c from 't' group by k)";
  assertEquals(rowsOf(await sql(query, files)), "70000,2,2");
});

test("an endless query ends with its reader, or with the budget", async () => {
  const endless = "with recursive n(i) as (select 1 union all select i + 1 from n) select * from n";
  const limits = { maxSteps: 1e8 };
  assertEquals((await shell(`sql "${endless}" | head -2`, {}, { limits })).stdout, "i\n1\n");
  const { stderr, sandbox } = await sql(endless, {}, "-o out.parquet", { limits });
  assertMatch(stderr, /step budget/);
  assertEquals((await sandbox.exec("ls -A . /tmp | xargs")).stdout, ".: /tmp:\n");
});

test("a query after a receipt does not type the file again, unless it has changed", async () => {
  const csv = `id,n\n${lines(300_000, (i) => `${i},1`)}`;
  const sandbox = testSandbox({ limits: { maxSteps: 7e6 } });
  const { path } = await offload(csv, { sandbox });
  const query = `sql "select * from '${path}' limit 1"`;
  assertEquals((await sandbox.exec(query)).stdout, "id,n\n0,1\n");
  assertMatch((await sandbox.exec(`echo 0,x >> ${path}; ${query}`)).stderr, /step budget/);
});

test("a receipt names what sql makes of JSON's strings", async () => {
  const rows = [{ price: "$1,200", day: "01/02/2026", who: "Al" }];
  const { shape } = await offload(rows, { minCharacters: 0 });
  assertMatch(shape, /\nIn sql, price: int; day: date\nAmbiguous: day: .*--dates dmy/);
});
