import { inflateSync } from "node:zlib";
import { concat } from "../../src/core/bytes.ts";
import { convert } from "../formats/support.ts";
import { testSandbox } from "../support/sandbox.ts";
import { assert, assertEquals, assertMatch, assertStringIncludes, test } from "../support/test.ts";
import { draw, quantity, rows, SALES, spec, time } from "./support.ts";

const AB = { x: { field: "a" }, y: quantity("b") };

test("chart draws bars as tall as their sums, and says what it drew", async () => {
  const { stdout, stderr, svg, labels } = await draw(
    spec({ y: { field: "amount", aggregate: "sum" } }),
  );
  assertEquals(stderr, "");
  assertMatch(
    stdout,
    /^out\.svg \(\d+x\d+\): 3 bars; x region \(East, North, South\), y Sum of amount \(10 to 160\)\n$/,
  );
  const heights = [...svg.matchAll(/fill="#0072b2" d="M[^v]*v([\d.]+)/g)].map(([, height]) =>
    Number(height)
  );
  assertEquals(heights.map((height) => Math.round(height / heights[0] * 160)), [160, 80, 10]);
  assertEquals(labels.slice(0, 4), ["East", "North", "South", "region"]);
});

test("a PNG has the size that chart reports, and its text is drawn", async () => {
  const pixelsOf = async (title) => {
    const { stdout, bytes } = await draw(spec({}, { title, width: 200, height: 60 }), {
      output: "out.png",
    });
    const view = new DataView(bytes.buffer, bytes.byteOffset);
    assertStringIncludes(stdout, `out.png (${view.getUint32(16)}x${view.getUint32(20)})`);
    const chunks = [];
    for (let at = 8; at < bytes.length; at += 12 + view.getUint32(at)) {
      if (view.getUint32(at + 4) === 0x49444154) {
        chunks.push(bytes.subarray(at + 8, at + 8 + view.getUint32(at)));
      }
    }
    const pixels = inflateSync(concat(chunks));
    assertEquals(pixels.length, (view.getUint32(16) * 4 + 1) * view.getUint32(20));
    return pixels;
  };
  const [one, other] = [await pixelsOf("Größe"), await pixelsOf("Привет")];
  assertEquals([one.length, one.equals(other)], [other.length, false]);
});

test("the spec may be inline or piped, and the data piped, a sheet or Parquet", async () => {
  const [book, parquet] = [await convert(SALES, "a.xlsx"), await convert(SALES, "a.parquet")];
  const files = { "sales.csv": SALES, "book.xlsx": book.bytes, "s.parquet": parquet.bytes };
  const sandbox = testSandbox({ files });
  const json = (url) => `'${JSON.stringify(spec({}, { data: { url } }))}'`;
  const { stdout, stderr } = await sandbox.exec(`set -e
    echo ${json("book.xlsx#1")} | chart - -o a.svg
    chart ${json("s.parquet")} -o b.svg
    chart ${json("-")} -o c.svg < sales.csv
    cmp a.svg b.svg; cmp a.svg c.svg`);
  assertEquals([stderr, stdout.match(/4 bars/g).length], ["", 3]);
});

test("only a column that is drawn needs its doubts settled", async () => {
  const files = { "sales.csv": "region,day,amount\nNorth,01/02/2026,1\nSouth,03/04/2026,2\n" };
  assertEquals((await draw(spec(), { files })).exitCode, 0);
  assertMatch((await draw(spec({ x: time("day") }), { files })).stderr, /Pass --dates dmy/);
  const { stdout } = await draw(spec({ x: time("day") }), { files, flags: "--dates dmy" });
  assertStringIncludes(stdout, "2026-02-01 to 2026-04-03");
});

test("dates are drawn as they are written, in any time zone", async () => {
  const env = { TZ: "America/Los_Angeles" };
  const byMonth = { x: { field: "a", timeUnit: "month", type: "ordinal" }, y: quantity("b") };
  const data = rows(["2026-01-31T23:30:00-05:00", 1], ["2026-03-01", 1]);
  assertEquals((await draw(spec(byMonth, { data }), { env })).labels.slice(0, 2), ["Jan", "Mar"]);
  byMonth.x.timeUnit = "utcmonth";
  assertEquals((await draw(spec(byMonth, { data }), { env })).labels.slice(0, 2), ["Feb", "Mar"]);
});

test("filters compare dates with text, and pass over nulls", async () => {
  const transform = [
    { filter: "datum.day >= '2026-02-01' && substring(datum.day, 0, 4) == 2026" },
    { filter: { field: "day", range: ["2026-01-01", "2026-03-01"] } },
    { filter: "datum.day > datetime(2025, 0, 1) && datum.units < 5" },
  ];
  const { stdout } = await draw(spec({ x: time("day") }, { transform }));
  assertStringIncludes(stdout, "1 bar; x day (2026-03-01 to 2026-03-01)");
});

test("a rule at a date's text stands at that date", async () => {
  const line = { mark: "line", encoding: { x: time("a"), y: AB.y } };
  const layer = [line, { mark: "rule", encoding: { x: { datum: "2026-01-02" } } }];
  const { svg } = await draw({
    data: rows(["2026-01-01", 1], ["2026-01-05", 2]),
    width: 400,
    layer,
  });
  assertMatch(svg, /<line [^>]*stroke="#4b5260"[^>]*translate\(100,/);
});

test("a field needs neither a type nor a backslash before its dot", async () => {
  assertStringIncludes(
    (await draw(spec({ y: { field: "Unit.Price" } }))).stdout,
    "y Unit.Price (1 to 4)",
  );
});

test("months keep their order, years have no comma, and large numbers are short", async () => {
  const months = await draw(spec(AB, { data: rows(["Mar", 1], ["Jan", 3e9], ["Feb", 1]) }));
  assertStringIncludes(months.stdout, "x a (Jan, Feb, Mar)");
  assertEquals(months.labels.at(-2), "3B");
  const data = { values: [{ year: 2024, b: 1 }, { year: 2026, b: 2 }] };
  const years = await draw(spec({ x: quantity("year"), y: AB.y }, { data, mark: "line" }));
  assertEquals(years.labels, ["2024", "2025", "2026", "year", "1", "2", "b"]);
});

test("long labels wrap, many make the chart grow, and none is cut or left out", async () => {
  const names = (count, text) =>
    rows(...Array.from({ length: count }, (_, i) => [`${text} ${i + 10}`, i]));
  const long = await draw(spec(AB, { data: names(5, "Wholesale and retail trade") }));
  assertEquals(long.labels[0], "Wholesale and\nretail trade 10");
  const many = await draw(spec({ x: AB.y, y: AB.x }, { data: names(40, "Shop") }));
  const places = [...many.svg.matchAll(/translate\(-[\d.]+,([\d.]+)\)[^>]*opacity="1">Shop/g)].map((
    [, y],
  ) => y);
  assertEquals(places.length, 40);
  assert(places[1] - places[0] >= 14);
});

test("facets with scales of their own, layers, box plots and selections are drawn", async () => {
  const y = { field: "amount", aggregate: "sum" };
  const resolve = { scale: { x: "independent" } };
  assertMatch(
    (await draw(
      spec({ x: { field: "note", sort: "-y" }, y, column: { field: "region" } }, { resolve }),
    )).stdout,
    /4 bars/,
  );
  const layer = [{ mark: "bar" }, { mark: "text", encoding: { text: { field: "amount" } } }];
  const labelled = await draw(
    spec({ x: { field: "note", sort: "-y" } }, { mark: undefined, layer }),
  );
  assertMatch(labelled.stdout, /4 bars, 4 labels; x note \(a, b, c, about 5\)/);
  assertMatch((await draw(spec({}, { mark: "boxplot" }))).stdout, /3 boxplots/);
  assertMatch(
    (await draw(spec({}, { params: [{ name: "brush", select: "interval" }] }))).stdout,
    /4 bars/,
  );
});

test("text from the data stays text in an SVG, which may hold any script", async () => {
  const { svg, labels } = await draw(
    spec({ ...AB, color: AB.x }, { data: rows(['<script>"&', 1], ["日本語", 2]) }),
  );
  assertEquals([svg.includes("<script"), labels.includes("日本語")], [false, true]);
});

test("a spec cannot outlast the budgets, and leaves nothing to the next", async () => {
  const limits = { maxSteps: 1e8, maxMemoryBytes: 40e6 };
  const sequence = { sequence: { start: 0, stop: 1e9, as: "b" } };
  for (
    const more of [
      { data: sequence },
      { transform: [{ filter: `test(/(a+)+$/, '${"a".repeat(50)}!')` }] },
      { transform: [{ density: "amount", steps: 1e9 }] },
      { transform: [{ calculate: "pad('', 1e9)", as: "wide" }] },
    ]
  ) {
    const { exitCode, stderr, svg } = await draw(spec({}, more), { limits });
    assert((exitCode === 124 || exitCode === 126) && svg === undefined, stderr);
  }
  await draw(spec({}, { transform: [{ calculate: "1", as: "__proto__.polluted" }] }));
  assertEquals("polluted" in {}, false);
  assertMatch(
    (await draw(spec({ y: quantity("polluted") }))).stderr,
    /there is no field "polluted"/,
  );
});

test("an abort signal ends a chart", async () => {
  const sandbox = testSandbox({ files: { "sales.csv": SALES } });
  const endless = spec({}, { transform: [{ filter: `test(/(a+)+$/, "${"a".repeat(50)}!")` }] });
  const signal = AbortSignal.timeout(300);
  assertEquals(
    (await sandbox.exec(`chart '${JSON.stringify(endless)}' -o a.png`, { signal })).exitCode,
    130,
  );
});

test("a month's bar stands over its label, and a row without a date is refused", async () => {
  const byMonth = {
    x: time("a", { timeUnit: "yearmonth" }),
    y: quantity("b", { aggregate: "sum" }),
  };
  const data = rows(["2026-01-31", 1], ["2026-03-01", 2]);
  const { stdout, labels } = await draw(spec(byMonth, { data }));
  assertEquals(labels.slice(0, 4), ["Jan 2026", "Feb 2026", "Mar 2026", "a"]);
  assertStringIncludes(stdout, "2 bars; x a (2026-01-01 to 2026-03-01)");
  data.values.push({ a: null, b: 5 });
  assertStringIncludes((await draw(spec(byMonth, { data }))).stderr, "is empty in 1 of 3 rows");
});

test("no bar hides another, and a line does not vanish in the bars", async () => {
  const y = quantity("amount", { stack: null });
  assertStringIncludes((await draw(spec({ y }))).stderr, "only the last would be seen");
  assertEquals((await draw(spec({ y }, { mark: { type: "bar", opacity: 0.5 } }))).exitCode, 0);
  const layer = [{ mark: "bar" }, { mark: "line" }];
  const { svg } = await draw({ data: rows(["p", 1], ["q", 2]), encoding: AB, layer });
  assertMatch(svg, /fill="#0072b2"[^]*stroke="#e69f00"/);
});

test("a name with a dot also works in a regression, a box plot and an error bar", async () => {
  const y = quantity("Unit.Price");
  const transform = [{ regression: "Unit.Price", on: "amount" }];
  const fitted = spec({ x: quantity("amount"), y }, { mark: "line", transform });
  for (
    const one of [
      fitted,
      spec({ y }, { mark: "boxplot" }),
      spec({ x: { field: "shop" }, y }, {
        mark: "errorbar",
        data: { values: [1, 2].map((price) => ({ shop: "a", "Unit.Price": price })) },
      }),
    ]
  ) {
    const { stderr, labels } = await draw(one);
    assertEquals([stderr, labels.includes("Unit.Price")], ["", true]);
  }
});
