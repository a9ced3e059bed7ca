// Where SQLite alone gives a wrong answer without a word, `sql` is right or loud.
import { workbook } from "../formats/support.ts";
import { assertEquals, assertMatch, test } from "../support/test.ts";
import { assertFails, assertRows, assertWarns, shell, sql } from "./support.ts";

const LONG = "123456789012345678901234";
const FILES = {
  o: "id,day,zip,price,qty,paid,big,at\n" +
    `1,2026-01-05,00501,1.10,2,true,${LONG}5,2026-01-05T10:00:00Z\n` +
    "2,2026-01-31,10001,0.10,3,false,99,2026-01-31T00:00:00Z\n" +
    `3,2026-02-01,90210,0.20,,true,${LONG}6,2026-02-01T23:30:00Z\n`,
  r: "id,region,zip\n1,Zürich,501\n2,South,10001\n3,Zürich,7\n",
  dirty: "id,delay,due\n1,99,2026-01-02\n2,940,soon\n3,about 120,2026-03-04\n4,5,2026-01-01\n",
  codes: "zip,name\n7,a\n007,b\n",
  times: "day,n\n2026-01-05 00:00:00,1\n2026-01-31 00:00:00,2\n",
  "tags.json": '[{"tags":["a","b"]}]',
  "mixed.json": '[{"id":1},{"id":"A2"},{"id":3}]',
  money: "n,x\n1,9007199254740.91\n2,9007199254740.92\n",
};

const RIGHT = {
  "sums of money have no noise": [
    ["select sum(price), total(price * 3), 1000.1 - 1000 from 'o'", "1.40,4.20,0.1"],
    ["select sum(price) = 0.3, avg(price), 0.1 + 0.2 = 0.3 from 'o' where id > 1", "1,0.15,1"],
    ["select id from 'o' where price + 0.2 = 0.3", "2"],
    ["select sum(price) over (order by id) from 'o'", "1.10 1.20 1.40"],
    [
      "select round(1.005, 2), round(-2.5), round(1250, -2), round(2.0 / 3, 3), 5.5 % 2",
      "1.01,-3,1300,0.667,1.5",
    ],
  ],
  "long numbers keep their digits and their order": [
    ["select big from 'o' order by big desc", `${LONG}6 ${LONG}5 99`],
    ["select min(big), count(distinct big), sum(big) from 'o'", "99,3,2469135780246913578024790"],
    [`select id from 'o' where big = ${LONG}6 or big in ('${LONG}7', 99)`, "2 3"],
    ["select id from 'o' where big between 100 and 1e30 order by coalesce(big, -1) desc", "3 1"],
    [
      "select big + 1, -big, abs(-big), big * 0.5, big / 1e10 from 'o' limit 1",
      `${LONG}6,-${LONG}5,${LONG}5,617283945061728394506172.5,123456789012346`,
    ],
    ["select decimal_sum(x) from 'money'", "18014398509481.83"],
  ],
  "text is compared with numbers by value": [
    ["select id from 'o' where strftime('%m', day) = 1 and strftime('%Y', day) >= 2026", "1 2"],
    ["select id from 'o' where zip = 501 or zip > 90000", "1 3"],
    ["select count(*) from 'o' group by paid having count(*) > '1'", "2"],
    ["select id from 'o' where paid = 'true'", "1 3"],
    ["select min(zip), max(zip) from 'o'", "00501,90210"],
    ["select r.id from 'r' where id in (select substr(zip, 1, 1) from 'o')", "1"],
    ["select count(*) from 'mixed.json' join 'r' using (id)", "2"],
    ["select id from 'mixed.json' where id = '3'", "3"],
    ["select delay from 'dirty' where id <> 3 order by 1", "5 99 940"],
    ["select sum(to_number(delay)), max(delay collate binary) from 'dirty'", "1044,about 120"],
  ],
  "dates are compared as moments": [
    ["select id from 'o' where at between '2026-01-05 10:00' and '2026-01-31'", "1 2"],
    ["select id from 'o' where at > datetime('2026-02-01 23:00')", "3"],
    ["select id from 'o' where at = '2026-01-05 12:00:00+02:00'", "1"],
    ["select id from 'o' where day >= '2026-01-31 00:00:00' and day < '2026-02'", "2"],
    ["select id, n from 'o' join 'times' t on o.day = t.day order by 1", "1,1 2,2"],
    ["select id from 'dirty' where date(due) is null", "2"],
  ],
  "letter case is ignored beyond ASCII": [
    [
      "select upper(region), lower('É'), region like 'ZÜ%', region = 'ZÜRICH' collate nocase from 'r' limit 1",
      "ZÜRICH,é,1,1",
    ],
  ],
  "a division that is plainly meant to be whole, or that leaves nothing, passes": [
    [
      "select cast(qty / 2 as int), qty / 2 * 2, qty / 2 % 2, qty / qty, 1.0 * qty / 2, qty / 0 from 'o' where id = 2",
      "1,2,1,1,1.5,",
    ],
  ],
  "floor() rounds down, and a cast to decimal has its places": [
    ["select floor(-qty / 2), floor(qty / 2), floor(-price / 2) from 'o' where id = 2", "-2,1,-1"],
    [
      "select cast(qty as decimal(9, 2)) / 2, cast(2.0 / 3 as numeric(9, 2)) from 'o' where id = 2",
      "1.5,0.67",
    ],
  ],
  "a column outside GROUP BY passes if it is the same, or stands beside max()": [
    ["select id, region, count(*) from 'r' group by id", "1,Zürich,1 2,South,1 3,Zürich,1"],
    ["select id, max(price) from 'o'", "1,1.10"],
  ],
};
for (const [name, cases] of Object.entries(RIGHT)) {
  test(name, async () => {
    for (const [query, rows] of cases) await assertRows(query, FILES, rows);
  });
}

test("what would be nonsense fails, with the way round", async () => {
  for (
    const [query, message] of [
      [`select "regoin" from 'r'`, /no such column: "regoin".*\nr has: id, region, zip/],
      ["select * from 'r' join 'o' using (region)", /o has: id, day/],
      ["select id from 'r' join 'o' on 1", /ambiguous column name: id/],
      ["select sum(delay) from 'dirty'", /delay has "about 120".*to_number\(delay\)/],
      ["select max(delay) from 'dirty'", /"about 120"/],
      ["select * from 'dirty' order by 2", /"about 120"/],
      ["select avg(d) from (select trim(delay) d from 'dirty')", /d has "about 120"/],
      ["select count(*) from 'dirty' where delay > 100", /"about 120"/],
      ["select max(due) from 'dirty'", /"soon".*to_date/],
      ["select sum(id) from 'mixed.json'", /"A2"/],
      ["select region + ' x' from 'r'", /is not a number/],
      ["select * from 'r' where region", /is not a number/],
      ["select at - day from 'o'", /date_diff/],
      ["select * from 'o' where day > 2026-01-10", /is a date, not a number/],
      ["select * from 'o' where day > '10/01/2026'", /Write '2026-01-31'/],
      ["select * from 'o' where paid = 'yes'", /'yes' is not a number/],
      ["select cast(day as date) from 'o'", /no type date/],
      ["select * from 'o' join 'times' using (day)", /Join with ON/],
      ["select 9223372036854775807 * id from 'o'", /passed 64 bits/],
      ["select sum(9223372036854775807) from 'o'", /overflow.*decimal_sum/],
      ["select big % 2 from 'o'", /more digits/],
      ["select to_number('1,200')", /may be 1200 or 1.200/],
      ["select tags[1] from 'tags.json'", /no subscripts.*->> 0/],
      ["select 1; select 2", /only one query/],
      ["delete from 'o'", /must be a SELECT/],
      ["select price::int from 'o'", /cast\(x as real\)/],
      ["select order from 'o'", /double quotes/],
      ["select 'it's' from 'o'", /never closed/],
      ["select skew(id) from 'o'", /no such function: skew\n.*stddev/],
      ["select * from o.csv", /path in quotes/],
      ["select * from read_csv('o')", /path alone/],
      [`select ${"(".repeat(5000)}1`, /nested too deeply/],
    ]
  ) await assertFails(query, FILES, message);
});

test("what may be meant gives SQLite's answer, and a warning that holds back send", async () => {
  for (
    const [query, rows, message] of [
      ["select sum(qty) / count(*) from 'o'", "1", /5 \/ 3 gave 1.*1\.0 \*/],
      ["select coalesce(null, qty, 0.5) / 2 from 'o' where id = 2", "1", /divides integers/],
      ["select sum(cast(delay as real)) from 'dirty'", "1044", /"about 120"/],
      ["select count(date(due)) from 'dirty'", "3", /gave NULL for "soon"/],
      ["select strftime('%b', day), 1 from 'o' limit 1", ",1", /monthname/],
      ["select date(1700000000), 1", ",1", /unixepoch/],
      ["select length(tags) from 'tags.json'", "9", /json_array_length/],
      ["select percentile(id, 0.5) from 'o'", "1.01", /quantile/],
      [
        "select count(*) from (select region, sum(id) from 'r')",
        "1",
        /region differs within a group/,
      ],
      ["select count(*) from 'codes' join 'r' using (zip)", "2", /"007" equals 7/],
      ["select count(*) from (select zip from 'o' union select zip from 'r')", "6", /stay apart/],
      ["select sum(x) > 0 from 'money'", "1", /decimal_sum/],
    ]
  ) await assertWarns(query, FILES, rows, message);
});

test("a row that may be no data is a warning, until the query or an option settles it", async () => {
  const parts = "a,11\nb,25\nc,32\nd,47\ne,53\nf,62\n";
  for (
    const [t, label, message] of [
      [`k,n\nname,count\n${parts}`, "name", /--header 2.*--first-line 3/],
      [`k,n,m\nname,2025,2026\n${parts.replaceAll("\n", ",1\n")}`, "name", /kept line 2/],
      [`k,n\nname,2026-01-01\n${parts}`, "name", /kept line 2/],
      [`g,k,n\n${parts.replace(/^\w/gm, "x,$&")}x,Total,230\n`, "Total", /sum up the other/],
      [`k,n\nTotal,230\n${parts}`, "Total", /labelled as a total/],
      [`k,n\n${parts}Total,231\n`, "Total", /labelled as a total/],
      [`k,n\nWorld,230\n${parts}`, "World", /"World" at line 2.*sum of the other/],
      [`k,n\n${parts}Razem,230\n`, "Razem", /"Razem" at line 8/],
      [`k,n\n${parts}Average,38.3\n`, "Average", /mean of the other/],
    ]
  ) {
    await assertWarns("select count(*) from 't'", { t }, "7", message);
    await assertRows(`select count(*) from 't' where k <> '${label}'`, { t }, "6");
  }
  const t = `k,n\nname,count\nof shop,in stock\n${parts}`;
  await assertWarns("select count(*) from 't'", { t }, "8", /--first-line 4/);
  await assertRows("select sum(n) from 't'", { t }, "230", "--first-line 4");
  await assertRows("select count(*) from 't'", { t }, "8", "--header 1");
  await assertRows("select count(*) from 't'", { t: `k,n\nz,<5\n${parts}` }, "7");
  const fuel = "day,station,litres\nMo,Total,40\nTu,Esso,35\nWe,Aral,50\nTh,Esso,45\n";
  await assertRows("select sum(litres) from 'fuel'", { fuel }, "170");
  await assertRows("select sum(n) from 't'", { t: `k,n\n${parts}Total,20\n` }, "250");
});

test("formulas with no saved result are a warning for whoever reads their column", async () => {
  const files = { b: workbook({ S: [["n", "twice"], [1, 2], [2, { xml: "><f>2*A3</f></c>" }]] }) };
  await assertWarns("select sum(twice) from 'b'", files, "2", /"twice": .*no saved result/);
  await assertRows("select sum(n) from 'b'", files, "3");
  assertEquals((await shell("table b", files)).isHeld, true);
});

test("codes of one width match the numbers that they spell, with a note", async () => {
  for (const join of ["using (zip)", "on o.zip = r.zip"]) {
    const { stderr } = await assertRows(
      `select o.zip from 'o' join 'r' ${join} order by 1`,
      FILES,
      "00501 10001",
    );
    assertMatch(stderr, /"00501" equals 501/);
  }
});

test("a result's names are the user's, and none is lost", async () => {
  const { stdout } = await sql(
    "select *, sum(price) , qty/1 from 'r' join 'o' on 0",
    FILES,
    "-o /dev/stdout",
  );
  assertEquals(
    stdout.split("\n")[0],
    "id,region,zip,id_2,day,zip_2,price,qty,paid,big,at,sum(price),qty/1",
  );
});
