// `sql` beside the sqlite3 shell, on data for which SQLite alone is right.
import { quote } from "../../src/core/quote.ts";
import { seeded } from "../support/random.ts";
import { testSandbox } from "../support/sandbox.ts";
import { assertEquals, test } from "../support/test.ts";

const { int, pick, chance } = seeded(3);
const orNull = (value) => chance(0.1) ? "" : value;
// Enough rows to be folded, and for several batches. Quarters are exact as doubles.
const FACTS = Array.from({ length: 5000 }, (_, id) => [
  id,
  orNull(pick(["north", "south", "east"])),
  orNull(int(1, 12)),
  orNull(int(-50, 50)),
  orNull((int(0, 400) / 4).toFixed(2)),
  `2026-0${int(1, 3)}-1${int(0, 9)}`,
]);
const SHOPS = Array.from({ length: 14 }, (_, i) => [1 + i % 10, `shop${i}`, int(1, 3)]);
const csv = (header, rows) => `${[header, ...rows].join("\n")}\n`;

async function open() {
  const sandbox = testSandbox({
    files: { f: csv("id,region,shop,qty,price,day", FACTS), s: csv("shop,name,size", SHOPS) },
  });
  const nulls = ["region", "shop", "qty", "price"].map((name) => `${name} = nullif(${name}, '')`);
  await sandbox.exec(
    `sqlite3 db "create table f(id int, region text, shop int, qty int, price real, day text);
    create table s(shop int, name text, size int)" ".import --csv --skip 1 f f" ".import --csv --skip 1 s s" "update f set ${nulls}"`,
  );
  const rowsOf = async (command) => {
    const { stdout, stderr, exitCode } = await sandbox.exec(command);
    assertEquals([exitCode, stderr.replace(/.*repeated names.*\n/, "")], [0, ""], command);
    const tidy = (value) => typeof value === "number" ? +value.toPrecision(12) : value;
    return JSON.parse(stdout || "[]").map((row) => Object.values(row).map(tidy));
  };
  return async (query) =>
    assertEquals(
      await rowsOf(`sql ${quote(query)} -o out.json && cat out.json`),
      await rowsOf(`sqlite3 -json db ${quote(query)}`),
      query,
    );
}

const QUERIES = [
  `/* from 'x' */ select 'f' as "from", -- from 'y'
    count(*) n from 'f' where region <> 'from ''s''';;`,
  `select a.id, b.name from 'f' a, 's' as b where a.shop = b.shop and a.id < 9 order by 1, 2`,
  `select f.id, "s".name from "f" left outer join [s] on f.shop = s.shop where id < 30 order by 1, 2`,
  `select * from 's' natural join 'f' order by id, name limit 5 offset 2`,
  `select * from ('s' join (select shop, id from 'f') using (shop)) order by id, name limit 2, 3`,
  `select shop, count(name), count(id) from 's' full join 'f' using (shop) group by 1`,
  `select name, count(id), sum(qty) from 's' left join 'f' using (shop) group by 1`,
  `select name, (select sum(qty) from 'f' where shop = s.shop) from 's' order by 1`,
  `select count(*) from 'f' where exists (select * from 's' where s.shop = f.shop and size = 2)`,
  `select count(*) from 'f' a where qty > (select avg(qty) from 'f') and shop not in (select shop from 's')`,
  `select count(*) from 'f' a join 'f' b on b.id = a.id + 1 and b.region = a.region`,
  `select (select max(f.qty) from 's' limit 1) from 'f'`,
  `with recursive n(i) as (values (1) union all select i + 1 from n where i < 5) select i, name from n join 's' on shop = i order by 1, 2`,
  `with b as (select * from a), a as not materialized (select shop from 's') select * from 'b' where shop in a`,
  `select shop from 's' union select shop from 'f' except select 3 intersect select qty from 'f' order by 1 desc`,
  `values (1, 'a'), (2, null)`,
  `select id, sum(qty) over w, rank() over (partition by region order by qty desc nulls last, id), lag(price, 2, 0) over (w) from 'f' window w as (order by id) order by id limit 40`,
  `select id, avg(price) filter (where qty > 0) over (order by id rows between 2 preceding and current row) from 'f' limit 20`,
  `select region, group_concat(distinct day order by day desc), median(qty), percentile(price, 90) from 'f' group by region`,
  `select id, max(price * 10000 + id) from 'f'`,
  `select case shop when 1 then 'one' else 'more' end k, case when qty between -5 and 5 then 1 end, count(*) from 'f' group by k, 2 having count(*) > 1`,
  `select -qty, +qty, ~qty, not qty, qty % 7, qty << 1 | 1, qty isnull, qty not null, qty is not distinct from shop, 0x10, 1_000, .5, 1e2 from 'f' limit 30`,
  `select count(*) from 'f' where(qty)*2>1 and region not like 'N!%' escape '!' and region glob '*th' collate nocase and (shop, 1) in (values (1, 1), (2, 1))`,
  `select j.value, '{"a":[1]}' ->> '$.a[0]' from 's', json_each(json_array(shop, size)) j, generate_series(1, 2) where name = 'shop3'`,
  `select distinct strftime('%Y-%m', day) m, date(day, 'start of month') from 'f' order by m`,
  `select qty * 2 as twice from 'f' where twice > 98 order by twice + id limit 3`,
  `select rowid, count(*) from 'f' group by rowid limit 3`,
  `select [qty+1] from (select qty+1, price*3 from 'f') order by "price*3", 1 limit 3`,
  `select count(), count(1), sum(2), total(qty), avg(qty) from 'f' where id < 0`,
];

test("sql takes SQLite's grammar, and gives its results", async () => {
  const assertSame = await open();
  for (const query of QUERIES) await assertSame(query);
});

test("generated aggregates give SQLite's results, although their rows are folded", async () => {
  const assertSame = await open();
  for (let round = 0; round < 40; round++) {
    const isJoin = chance(0.3);
    const operand = () =>
      pick([
        "qty",
        "price",
        "qty",
        "price",
        "shop",
        "qty * price",
        "qty > 0",
        isJoin ? "size" : "1",
      ]);
    const condition = () =>
      pick(["qty < 10", "region is not null", "day >= '2026-02-01'", "price > 50"]);
    const aggregate = () =>
      (chance(0.2)
        ? pick(["count(*)", "count(region)", "max(day)", "median(qty)"])
        : `${pick(["sum", "total", "avg", "count", "min", "max"])}(${
          chance(0.1) ? "distinct " : ""
        }${operand()})`) +
      (chance(0.2) ? ` filter (where ${condition()})` : "");
    const keys = ["region", "shop", "substr(day, 1, 7)", "price", isJoin && "name"].filter((key) =>
      key && chance(0.3)
    );
    await assertSame(
      [
        `select ${[
          ...keys,
          ..."abc".split("").map((name) => `${aggregate()} as ${name}`),
        ]} from 'f'`,
        isJoin && `${pick(["", "left"])} join 's' using (shop)`,
        chance(0.4) && `where ${condition()}`,
        keys.length > 0 && `group by ${keys} having count(*) > ${int(0, 3)} order by ${keys}`,
      ].filter(Boolean).join(" "),
    );
  }
});
