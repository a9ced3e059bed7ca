import { assertEquals, assertMatch, test } from "../support/test.ts";
import { draw, quantity, rows, spec, time } from "./support.ts";

const TYPO = { field: "typo" };
const UNKNOWN =
  /there is no field "typo"\. The fields there are "region", "day", "amount", "units"/;
const step = (...transform) => spec({}, { transform });
const points = (channels, more) => spec(channels, { mark: "point", ...more });
const inline = (channels, ...pairs) =>
  points({ x: { field: "a" }, y: quantity("b"), ...channels }, { data: rows(...pairs) });
const { data, ...unit } = spec({ color: TYPO });
const lookup = (from) =>
  step({ lookup: "region", from: { data, key: "region", fields: ["note"], ...from } });

const REFUSALS = {
  "an unknown field in an encoding": [
    spec({ y: quantity("typo") }),
    /encoding\.y\.field: there is no field "typo"/,
  ],
  "an unknown field in a count": [spec({ y: { ...TYPO, aggregate: "count" } }), UNKNOWN],
  "an unknown field in a tooltip": [spec({ tooltip: [TYPO] }), UNKNOWN],
  "an unknown field in a sort": [
    spec({ x: { field: "region", sort: { ...TYPO, op: "sum" } } }),
    UNKNOWN,
  ],
  "an unknown field in a facet": [spec({ row: TYPO }), UNKNOWN],
  "an unknown field in an expression": [step({ calculate: "datum['typo'] * 2", as: "b" }), UNKNOWN],
  "an unknown field in a transform": [step({ fold: ["amount", "typo"] }), UNKNOWN],
  "an unknown field in a lookup": [lookup({ fields: ["typo"] }), UNKNOWN],
  "an unknown field in a layer of a concat": [{ data, hconcat: [{ layer: [unit] }] }, UNKNOWN],
  "a field that a transform took away": [
    step({ aggregate: [{ op: "count", as: "n" }], groupby: ["region"] }),
    /no field "amount"\. The fields there are "region", "n"/,
  ],
  "a misspelt property": [
    spec({ colour: { field: "region" } }),
    /encoding\.colour is not a property here\. Write "color"/,
  ],
  "a misplaced property": [
    spec({ y: quantity("amount", { format: "$" }) }),
    /Put it in encoding\.y\.axis/,
  ],
  "an invalid value": [
    spec({}, { mark: { type: "pie" } }),
    /mark\.type cannot be "pie"\. Use one of: .*"arc"/,
  ],
  "a missing property": [step({ calculate: "1" }), /transform\[0\] needs "as"/],
  "a channel that the mark ignores": [spec({ shape: { field: "region" } }), /shape dropped/],
  "a colour that is none": [
    spec({}, { mark: { type: "bar", fill: "url(a.svg)" } }),
    /is not a colour/,
  ],
  "a URL": [lookup({ data: { url: "https://example.invalid/a.csv" } }), /nothing is fetched/],
  "an image": [spec({}, { mark: "image" }), /nothing is fetched/],
  "a link": [spec({ href: { field: "note" } }), /nothing is fetched/],
  "an empty result": [step({ filter: "datum.region == 'north'" }), /no rows to draw/],
  "text on a quantitative axis": [
    spec({ y: quantity("note") }),
    /"note" has "a" where a number is needed/,
  ],
  "text in a sum": [
    inline({ y: { field: "b", aggregate: "sum" } }, ["x", "1,200"], ["x", 3]),
    /"1,200" where a number/,
  ],
  "text compared with a number": [
    step({ filter: "datum.note > 1" }),
    /neither a number nor a date/,
  ],
  "a null": [
    points({ y: quantity("units") }),
    /"units" is empty in 1 of 4 rows.*isValid\(datum\.units\)/,
  ],
  "a null in a calculation": [
    points({ y: quantity("b") }, { transform: [{ calculate: "datum.units * 2", as: "b" }] }),
    /"b" is empty in 1/,
  ],
  "zero on a log scale": [
    inline({ y: quantity("b", { scale: { type: "log" } }) }, ["x", 0], ["y", 1]),
    /log scale.*symlog/,
  ],
  "a value outside the domain": [
    points({ y: quantity("amount", { scale: { domain: [0, 100] } }) }),
    /reaches 120, outside/,
  ],
  "a category outside the domain": [
    spec({ x: { field: "region", scale: { domain: ["North"] } } }, {
      mark: { type: "bar", cornerRadiusEnd: 4 },
    }),
    /domain leaves out/,
  ],
  "a negative slice": [
    { data: rows(["x", -1]), mark: "arc", encoding: { theta: quantity("b") } },
    /negative values/,
  ],
  "rows that cover each other": [
    {
      data: rows(["x", 1], ["x", 2]),
      mark: "rect",
      encoding: { x: { field: "a" }, color: quantity("b") },
    },
    /only the last would be seen/,
  ],
  "a line of one point": [
    spec({ color: { field: "note" } }, { mark: "line" }),
    /no line has two points/,
  ],
  "years as milliseconds": [
    inline({ x: time("a") }, [2026, 1]),
    /the number 2026, which as a date means milliseconds/,
  ],
  "an ambiguous date": [
    inline({ x: time("a") }, ["01/02/2026", 1]),
    /"01\/02\/2026", which is not a date/,
  ],
  "times in several zones": [
    points({ x: time("day") }, {
      data: { values: "day,amount\n2026-01-31T23:30:00-05:00,1\n2026-07-31T23:30:00-04:00,1" },
    }),
    /times in several zones/,
  ],
  "more categories than colours": [
    inline({ color: { field: "a" } }, ...[..."abcdefghijk"].map((name) => [name, 1])),
    /"a" has 11 categories, and there are 10 colours/,
  ],
  "labels that cannot fit": [
    spec({}, { width: 20 }),
    /3 labels of "region" would collide\. Leave "width" out/,
  ],
  "characters that the font lacks": [
    spec({}, { title: "売上" }),
    /the font lacks "売", "上".*write an \.svg/,
  ],
  "a huge width": [spec({}, { width: 1e9 }), /"width" is 1000000000, and the most is 8000/],
  "too many pixels": [spec({}, { width: 5000, height: 5000 }), /8 million in all/],
};

for (const [name, [given, message]] of Object.entries(REFUSALS)) {
  test(`chart names the cause and writes nothing for ${name}`, async () => {
    const { exitCode, stdout, stderr, bytes } = await draw(given, { output: "out.png" });
    assertMatch(stderr, message);
    assertEquals([exitCode, stdout, bytes], [1, "", undefined]);
  });
}

test("the ways round that chart names do work", async () => {
  const line = { type: "line", invalid: "break-paths-show-domains" };
  for (
    const given of [
      points({ y: quantity("units") }, { transform: [{ filter: "isValid(datum.units)" }] }),
      spec({ x: time("day"), y: quantity("units") }, { mark: line }),
      {
        ...inline({}, ["x", "n/a"], ["y", "2"]),
        transform: [{ filter: "isFinite(toNumber(datum.b))" }],
      },
      {
        ...inline({ x: time("date") }, [1960, 1]),
        transform: [{ calculate: "datetime(datum.a, 0, 1)", as: "date" }],
      },
      spec({ y: quantity("amount", { scale: { type: "symlog" } }) }),
      inline({ x: time("a", { scale: { type: "utc" } }) }, ["2026-01-31T23:30-05:00", 1], [
        "2026-07-31T23:30-04:00",
        1,
      ]),
    ]
  ) assertEquals((await draw(given)).stderr, "");
});
