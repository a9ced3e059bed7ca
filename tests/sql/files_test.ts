// How `sql` and `table` find, read and write their files.
import { fromLatin1 } from "../../src/core/bytes.ts";
import { Kind } from "../../src/formats/mod.ts";
import { cellsOf, open, workbook } from "../formats/support.ts";
import { withSink } from "../bash_tools/support.ts";
import { seeded } from "../support/random.ts";
import { assert, assertEquals, assertMatch, test } from "../support/test.ts";
import { assertFails, assertRows, assertWarns, shell, sql } from "./support.ts";

const CSV = "id,n\n1,2\n";
const BOOK = workbook({
  Orders: [["id", "amount"], [1, 10], [2, 30]],
  "Q#1": [["id", "n"], [7, 8]],
});

test("a table is a path, a sheet, a glob or a stream", async () => {
  const files = {
    "it's #1.csv": CSV,
    "[a].csv": CSV,
    "A.csv": "id\n5\n6\n",
    "a.csv": CSV,
    "b#.xlsx": BOOK,
  };
  await assertRows("select * from 'it''s #1.csv', '[a].csv' using (id, n)", files, "1,2");
  await assertRows("select count(*) from 'A.csv', 'a.csv'", files, "2");
  await assertRows(
    "select orders.amount, n from 'b#.xlsx#orders', 'b#.xlsx#Q#1'",
    files,
    "10,8 30,8",
  );
  await assertFails("select * from 'b#.xlsx#Sales'", files, /It has "#Orders", "#Q#1"/);
  await assertFails("select * from 'no.xlsx#Sales'", files, /no\.xlsx: No such file/);
  const scripts = [
    `cat a.csv | sql "select a.n from '-' a join '-' b using (id)"`,
    `sql "select n from '-'" < a.csv`,
    `sql "select n from '/dev/fd/3'" 3< <(cat a.csv)`,
    `sql <<'END'\nselect "n" from 'a.csv'\nEND`,
    `sql "-- a comment\nselect n from 'a.csv'"`,
    `gzip < a.csv | table | cut -d, -f2`,
  ];
  for (const script of scripts) assertEquals((await shell(script, files)).stdout, "n\n2\n", script);
});

test("a glob's files are matched by their columns' names", async () => {
  const files = {
    "m/1.csv": "zip,n,at\n10001,1,\n",
    "m/2.csv": "N,zip,at\n2.50,00501,2026-01-02\n",
    "m/.hidden.csv": CSV,
    "m/old/3.csv": "zip,count\n1,2\n",
    "p1.json": '[{"a":1}]',
    "p2.json": '[{"a":2,"b":3}]',
  };
  await assertRows(
    "select *, typeof(zip) from 'm/*.csv'",
    files,
    "10001,1,,text 00501,2.50,2026-01-02,text",
  );
  await assertRows("select count(zip) from 'm/**/*.csv'", files, "3");
  await assertWarns("select sum(n) from 'm/**/*.csv'", files, "3.5", /"n" \(in m\/old\/3\.csv\)/);
  await assertRows("select * from 'p{1,2}.json'", files, "1, 2,3");
  const twice = `for i in 1 2; do table 'm/*.csv' -o m/all.csv; done; wc -l < m/all.csv`;
  assertEquals((await shell(twice, files)).stdout, "3\n");
});

test("options settle what is ambiguous, for all files or for one", async () => {
  const files = {
    "uk.csv": "id,day\n1,01/02/2026\n",
    "us.csv": "id,day\n1,01/02/2026\n",
    "de.csv": fromLatin1("Titel\nid;Gr\xf6\xdfe\n1;1,234\nEnde;x\n"),
    "tilde.txt": "id~n\n 1~2\n",
  };
  const join = "select uk.day, us.day from 'uk.csv' join 'us.csv' using (id)";
  await assertFails(join, files, /column "day".*line 2.*--dates dmy.*--for FILE/);
  await assertRows("select id from 'uk.csv'", files, "1");
  await assertRows(join, files, "2026-02-01,2026-01-02", "--dates dmy --for us.csv --dates mdy");
  await assertRows(join, files, "01/02/2026,01/02/2026", "--raw");
  await assertFails(join, files, /say which table/, "--header 1");
  await assertFails(join, files, /none of the tables/, "--for fr.csv --raw");
  await assertFails("select * from 'de.csv'", files, /--encoding/);
  const flags = "--encoding windows-1252 --header 2 --last-line 3 --decimal ,";
  await assertRows("select Größe from 'de.csv'", files, "1.234", flags);
  await assertRows("select n from 'tilde.txt'", files, "2", "--delimiter '~'");
});

test("what was skipped is said, and does not hold back send as a warning does", async () => {
  const files = { "a.csv": "Sales\n\nwho;n\nAl;1,5\nBo;2\nTotal;3,5\n" };
  const { run, sent } = await withSink({ attachments: true }, { files });
  const { stderr } = await run(
    `sql "select sum(n) from 'a.csv'" -o sum.csv && table a.csv -o a.xlsx && send sum.csv a.xlsx`,
  );
  assertMatch(stderr, /^sql: a\.csv: skipped 2 lines.*1 row of totals.*"1,5" as 1\.5\ntable: /);
  assertEquals([sent.length, sent[0].content], [2, "sum(n)\n3.5\n"]);
  await run(`sql "select count(*) / 3 from 'a.csv'" -o part.csv && send part.csv`);
  assertEquals(sent.length, 2);
});

test("a failure leaves no file, and an old one whole", async () => {
  const late = `n\n${"1\n".repeat(9000)}x\n`;
  const files = {
    "late.csv": late,
    "old.xlsx": "old",
    "cut.xlsx": BOOK.slice(0, -30),
    "b.xlsx": BOOK,
    "a.csv": CSV,
  };
  for (const out of ["new.csv", "new.parquet", "old.xlsx"]) {
    for (const command of [`sql "select n + 1 from 'late.csv'"`, "table cut.xlsx"]) {
      const { stdout } = await shell(
        `${command} -o ${out} || { ls -A . /tmp | xargs; cat old.xlsx; }`,
        files,
      );
      assertEquals(stdout, ".: a.csv b.xlsx cut.xlsx late.csv old.xlsx /tmp:\nold");
    }
  }
  await assertFails("select 1", files, /must end in \.csv/, "-o out.xls");
  await assertFails("select * from 'b.xlsx'", files, /would lose all else/, "-o ./b.xlsx");
  assertMatch((await shell("table a.csv a.csv", files)).stderr, /several tables need -o/);
  const over = await shell(`sql "select n + 1 as n from 'a.csv'" -o a.csv; cat a.csv`, files);
  assertEquals(over.stdout, "n\n3\n");
});

test("several inputs become several sheets, and strings stay strings", async () => {
  const files = { "a.csv": CSV, "b.xlsx": BOOK, "c.json": '[{"code":"940"}]' };
  const { sandbox } = await shell("table a.csv b.xlsx#Orders c.json -o out.xlsx", files);
  const file = await open(await sandbox.readBytes("out.xlsx"), { preserve: true });
  assertEquals(file.parts.map(({ name }) => name), ["a", "Orders", "c"]);
  assertEquals(await cellsOf(await file.read("c")), [[[Kind.Text, "940"]]]);
  await assertRows("select typeof(code) from 'c.json'", files, "integer");
});

test("results keep their kinds through aggregates, joins and unions", async () => {
  const files = {
    t: "id,day,paid,price,at\n1,2026-01-05,true,1.50,10:30:00\n2,2026-02-01,false,2.25,09:00:00\n",
    "m.json":
      '[{"id":1,"v":"940"},{"id":2,"v":true},{"id":3,"v":{"a":1}},{"id":4,"v":1.50},{"id":5,"v":"[x"}]',
  };
  const kindsOf = async (query) => {
    const { sandbox } = await sql(query, files, "-o out.xlsx");
    const names = Object.keys(Kind);
    const rows = await cellsOf(await (await open(await sandbox.readBytes("out.xlsx"))).read());
    return rows.map((row) => row.map(([kind, text]) => `${names[kind]} ${text}`).join());
  };
  assertEquals(
    await kindsOf(
      "select max(day), max(paid), min(price), min(at), date(min(day), '+1 day'), '=1', '007' from 't'",
    ),
    ["Date 2026-02-01,Boolean true,Decimal 1.50,Time 09:00:00,Date 2026-01-06,Text =1,Text 007"],
  );
  assertEquals(
    await kindsOf(
      "select b.day, b.paid, lag(a.price, 1, a.price) over () from 't' a join (select * from 't' union select * from 't') b using (id) where id = 1",
    ),
    ["Date 2026-01-05,Boolean true,Decimal 1.50"],
  );
  const { stdout } = await shell(
    `sql "select v, json_array(id) j from 'm.json' order by -id" -o o.jsonl; cat o.jsonl`,
    files,
  );
  assertEquals(
    stdout,
    ['"[x"', "1.50", '{"a":1}', "true", '"940"'].map((v, i) => `{"v":${v},"j":[${5 - i}]}\n`).join(
      "",
    ),
  );
});

test("seeded tables pass through sql and table in every format", async () => {
  for (let seed = 0; seed < 3; seed++) {
    const { int, pick, chance } = seeded(seed);
    const digits = (count) => Array.from({ length: count }, (_, i) => int(i ? 0 : 1, 9)).join("");
    const makers = [
      () => `0${digits(4)}`,
      () => pick(["-", ""]) + digits(18),
      () => digits(pick([2, 25])),
      () => `${digits(3)}.${int(0, 9)}0`,
      (row) => `${row}${pick(["", ".5", ".50", ".0001"])}`,
      () => `${digits(12)}.${digits(12)}`,
      () => pick(["true", "false"]),
      () => `20${int(10, 40)}-0${int(1, 9)}-1${int(0, 9)}`,
      () => `2026-01-1${int(0, 9)}T0${int(0, 9)}:30:00Z`,
      () => pick(["Zoë", '"a,b"', "=1+1", "<b>|", '"say ""hi"""', "日本"]),
    ];
    const rows = Array.from(
      { length: 30 },
      (_, row) => [row, ...makers.map((make) => chance(0.1) ? "" : make(row))],
    );
    const csv = `${[["id", ...makers.map((_, i) => `c${i}`)], ...rows].join("\n")}\n`;
    const steps = "tsv json jsonl xlsx parquet md html csv.gz xlsx.gz".split(" ").map((format) =>
      `sql "select * from 'in.csv' order by -id" -o a.${format} && table a.${format} -o b.${format} &&
       sql "select * from 'b.${format}' order by id" | cmp - in.csv || echo ${format}`
    );
    const { stdout, stderr, isHeld } = await shell(steps.join("\n"), { "in.csv": csv });
    assertEquals([stdout, isHeld], ["", false], stderr);
  }
});

test("a table of over a thousand columns", async () => {
  const row = (make) => `${Array.from({ length: 1500 }, (_, i) => make(i))}\n`;
  const files = { t: row((i) => `c${i}`) + row((i) => 2 * i) + row((i) => i * i) };
  assert((await sql("select * from 't'", files)).stdout === files.t);
  await assertFails("select c14999 from 't'", files, /t has: c14, c140/);
});
