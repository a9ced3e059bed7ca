// The expected statistics are from Python's statistics module.
import { test } from "../support/test.ts";
import { assertFails, assertRows } from "./support.ts";

const FILES = { t: "g,x,y\na,2,1\na,4,3\na,4,2\na,,9\na,10,8\nb,5,5\n" };

test("statistics skip NULL, and are NULL for too few rows", async () => {
  const cases = {
    "median(x), quantile(x, 0.25), percentile(x, 25), quantile_disc(x, 0.5), mode(x)":
      "4,3.5,3.5,4,4 5,5,5,5,5",
    "variance(x), var_pop(x), round(stddev(x), 9), stddev_pop(x), mean(x)":
      "12,9,3.464101615,3,5 ,0,,0,5",
    "round(corr(x, y), 9), round(covar_samp(x, y), 9), covar_pop(x, y)":
      "0.990375137,10.666666667,8 ,,0",
    "g, variance(x + 1e12)": "a,12 b,",
  };
  for (const [items, rows] of Object.entries(cases)) {
    await assertRows(`select ${items} from 't' group by g`, FILES, rows);
  }
});

test("statistics work in windows, and an outlier leaves no trace", async () => {
  await assertRows(
    "select variance(x) over w, median(x) over w, mode(x) over w from 't' window w as (rows 1 preceding)",
    { t: "x\n1000000000000000\n1\n2\n4\n" },
    ",1000000000000000,1000000000000000 4.99999999999999e+29,500000000000001,1000000000000000 0.5,1.5,1 2,3,2",
  );
});

test("the parts of a date, its period, and the distance to another", async () => {
  const parts = "year quarter month week day weekday hour minute monthname dayname last_day".split(
    " ",
  );
  await assertRows(
    `select ${parts.map((name) => `${name}('2027-01-03 14:05:09')`)}, year(null)`,
    {},
    "2027,1,1,53,3,7,14,5,January,Sunday,2027-01-31,",
  );
  await assertRows(
    "select date_trunc(value, '1969-08-14 14:05:09'), date_diff(value, '2025-12-31', '2026-01-05') " +
      `from json_each('["year", "quarter", "month", "week", "day", "hours"]')`,
    {},
    "1969-01-01,1 1969-07-01,1 1969-08-01,1 1969-08-11,1 1969-08-14,5 1969-08-14 14:00:00,120",
  );
  await assertFails("select year('31/01/2026')", {}, /to_date/);
  await assertFails(
    "select date_trunc('2026-01-01', 'month')",
    {},
    /first argument must be one of/,
  );
});

test("to_number and to_date read what people write, and never guess", async () => {
  await assertRows(
    "select to_number('$1,200.50'), to_number('1.200', ','), to_number('n/a'), to_date('31/01/2026'), " +
      "to_date('01/02/2026', 'mdy'), to_date('soon'), to_date('2026-01-31T10:00:00Z')",
    {},
    "1200.5,1200,,2026-01-31,2026-01-02,,2026-01-31T10:00:00Z",
  );
  await assertFails("select to_date('01/02/2026')", {}, /'dmy' or 'mdy'/);
});

test("regular expressions", async () => {
  await assertRows(
    String
      .raw`select 'ab12' regexp '\d+$', regexp_extract('ab12', '([a-z]+)(\d)', 2), regexp_extract('a', 'b'),
      regexp_replace('a-b c-d', '(\w)-(\w)', '\2\1')`,
    {},
    "1,1,,ba dc",
  );
  await assertFails("select 'a' regexp '('", {}, /^sql: \(: /);
});

test("parts of a text, and extremes that skip NULL", async () => {
  await assertRows(
    `select left('😀bc', 1), left('abc', -1), right('abc', 2), right('abc', -2), right('abc', 0),
      split_part('a-b-c', '-', 2), split_part('a-b-c', '-', -1), split_part('a', '-', 2)`,
    {},
    '😀,ab,bc,c,"",b,c,""',
  );
  await assertRows(
    "select greatest(x, y), least(x, y, 4), least(x, null) from 't' where y > 5",
    FILES,
    "9,4, 10,4,10",
  );
  await assertFails("select split_part('a', '-', 0)", {}, /counts from 1/);
});
