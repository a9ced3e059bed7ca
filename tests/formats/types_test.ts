import { Kind } from "../../src/formats/mod.ts";
import { assertEquals, assertRejects, test } from "../support/test.ts";
import { assertReads, assertRefuses, cellsOf, open, read } from "./support.ts";

/** A column called v, beside one that keeps every row from being blank. */
const fileOf = (cells, delimiter = "\t") =>
  `id${delimiter}v\n${cells.map((cell, i) => `r${i}${delimiter}${cell}\n`).join("")}`;

async function columnOf(cells, { delimiter, ...options } = {}) {
  const { table, notes } = await read(fileOf(cells, delimiter), options);
  const all = await cellsOf(await (await open(fileOf(cells, delimiter), options)).read(), [1]);
  const texts = all.map(([[kind, text]]) => kind === Kind.Null ? null : text);
  return { type: table.columns[1].type, texts, notes };
}

for (
  const [type, cells, texts = cells, options] of [
    ["integer", ["1", "-20", "9007199254740991"]],
    ["bigint", ["1", "9007199254740993", "-123456789012345678901234567890"]],
    ["decimal", ["1.50", "2", "-0.000000000000000000000000125", "6.02E+23"]],
    ["decimal", ["1.234", "5.678"]],
    ["boolean", ["TRUE", "false", "True", ""], ["true", "false", "true", null]],
    ["date", ["2024-02-29", "0001-01-01"]],
    ["datetime", ["2026-01-02T03:04:05.678+05:30", "2026-01-02T03:04+05:30"]],
    ["datetime", ["2026-01-02", "2026-01-02 03:04:05"]],
    ["time", ["09:30", "23:59:59.5"]],
    ["json", ['{"a": 1.50}', "[]", "NULL"], ['{"a": 1.50}', "[]", null]],
    ["integer", ["1", "n/a", "NA", "-", "#DIV/0!", "NaN", "\\N"], ["1", ...Array(6).fill(null)]],
    ["decimal", ["1.5", "inf", "-Infinity"], ["1.5", "Infinity", "-Infinity"]],
    ["decimal", ["1,234.50", "1,23,456.7", "7"], ["1234.50", "123456.7", "7"]],
    ["decimal", ["1.234,5", "1.234", "7", ",5"], ["1234.5", "1234", "7", "0.5"]],
    ["decimal", ["1\u00a0234,5", "12 345"], ["1234.5", "12345"]],
    ["integer", ["1'234", "1,234,567", "+5"], ["1234", "1234567", "5"]],
    ["decimal", ["1,5", "1,234", "-1234567890123456789,50", "2"], [
      "1.5",
      "1.234",
      "-1234567890123456789.50",
      "2",
    ]],
    ["bigint", ["9,007,199,254,740,993"], ["9007199254740993"]],
    ["decimal", ["$5", "-$1,200.50", "$-3", "($4)", "$(6)", "7"], [
      "5",
      "-1200.50",
      "-3",
      "-4",
      "-6",
      "7",
    ]],
    ["integer", ["$1,200", "$3,400"], ["1200", "3400"]],
    ["decimal", ["1,50 €", "2 €"], ["1.50", "2"]],
    ["decimal", ["−1.5", "2.50-", "１２．５", ".5"], ["-1.5", "-2.50", "12.5", "0.5"]],
    ["decimal", ["12.5%", "3 %"], ["12.5", "3"]],
    ["integer", ["5 kg", "12kg"], ["5", "12"]],
    ["integer", ['"1,234"', "950"], ["1234", "950"], { delimiter: "," }],
    ["integer", ["1.234", "5"], ["1234", "5"], { delimiter: ";", decimal: "," }],
    ["decimal", ["1,234", "5"], ["1.234", "5"], { decimal: "," }],
    ["date", ["01/02/2026", "31/01/2026"], ["2026-02-01", "2026-01-31"]],
    ["date", ["1/2/26", "1/31/99"], ["2026-01-02", "1999-01-31"]],
    ["date", ["01/02/2026", "2026-03-04"], ["2026-01-02", "2026-03-04"], { dates: "mdy" }],
    ["date", ["01/01/2026", "02/02/2026"], ["2026-01-01", "2026-02-02"]],
    ["date", ["01.02.2026", "3.4.2026"], ["2026-02-01", "2026-04-03"]],
    [
      "date",
      [
        "2026/1/5",
        "5 Jan 2026",
        "05-JAN-26",
        "Monday, January 5th, 2026",
        "5. Januar 2026",
        "2026年1月5日",
      ],
      Array(6).fill("2026-01-05"),
    ],
    ["datetime", ["1/31/2026 12:05 AM", "2/1/2026 3:04:05 pm"], [
      "2026-01-31 00:05",
      "2026-02-01 15:04:05",
    ]],
    ["datetime", ["2026-01-02 03:04:05+01"], ["2026-01-02 03:04:05+01:00"]],
    [
      "datetime",
      ["2026-01-01T23:00:00-05:00", "2026-07-01 12:00:00.5Z"],
      ["2026-01-02 04:00:00+00:00", "2026-07-01 12:00:00.5+00:00"],
    ],
    ["datetime", ["2026-01-01T23:00:00-05:00", "2026-07-01T12:00:00-04:00"], undefined, {
      preserve: true,
    }],
    ["time", ["9:05", "10:15", "1:00 PM"], ["09:05", "10:15", "13:00"]],
    ...[
      ["00501", "90210"],
      ["NA", "DE", "None"],
      ["NA", "null"],
      ["yes", "no"],
      ["+442079460958", "+14155550100"],
      ["601 234 567", "512 345 678"],
      ["192.168.100.101", "10.100.200.201"],
      ["1.0.10", "2026.1.3", "10.11.12"],
      ["20-11-05", "12-01-30"],
      ["3:16", "1:05"],
      ["4B", "12A", "5m"],
      ["$5", "€6"],
      ["50%", "0.5"],
      ["1.5", "2,5"],
      ["13/01/2026", "01/13/2026"],
      ["2026-02-30", "2026-01-01"],
      ["1", "true"],
      ["inf", "Inf"],
      ["[1]", "[citation needed]"],
    ].map((cells) => ["text", cells]),
  ]
) {
  test(`${cells.join(" | ")} is ${type}${options ? ` with ${JSON.stringify(options)}` : ""}`, async () => {
    const column = await columnOf(cells, options);
    assertEquals([column.type, column.texts], [type, texts]);
  });
}

test("numbers are the nearest doubles to their digits", async () => {
  const cells = ["0.1", "-2.675", "123456.789012345", "0.30000000000000004", "1e-7", "7"];
  const table = await (await open(fileOf(cells))).read();
  const [{ vectors: [{ numbers }] }] = await Array.fromAsync(table.scan([1]));
  assertEquals([...numbers.subarray(0, cells.length)], cells.map(Number));
});

test("the last of 20,000 rows counts", async () => {
  const many = (cell) => Array(20_000).fill(cell);
  assertEquals((await columnOf([...many("1"), "1.5"])).type, "decimal");
  assertEquals((await columnOf([...many("01/02/2026"), "01/13/2026"])).texts[0], "2026-01-02");
  const { type, notes } = await columnOf([...many("1"), "about 5"]);
  assertEquals(type, "text");
  assertEquals(notes, 'column "v": text, because it has 1 value like "about 5" at line 20002');
});

test("what is ambiguous fails with its column, its line and the option", async () => {
  await assertRefuses(fileOf(["01/01/2026", "01/02/2026"]), [
    '"v"',
    '"01/02/2026" at line 3',
    "--dates dmy",
  ]);
  await assertRefuses(fileOf(["5", "1,234"]), ['"v"', '"1,234" at line 3', "--decimal"]);
  await assertRefuses(fileOf(["1.234"], ";"), ['"1.234" at line 2', "--decimal"]);
  await assertRefuses(fileOf(["1.234 €", "5 €"]), "--decimal");
  await assertRefuses(fileOf(["1.234", '"1,234"'], ","), "--decimal");
  await assertRefuses("a\tb\n1,5\t1.234\n", ['"b"', "--decimal"]);
});

test("one column settles another", async () => {
  await assertReads("a;b\n1,5;1.234\n", "a,b\n1.5,1234\n");
  await assertReads("a\tb\n1.5\t1,234\n", "a,b\n1.5,1234\n");
  await assertReads("a,b\n31/01/2026,01/02/2026\n", "a,b\n2026-01-31,2026-02-01\n");
});

test("an ambiguous column is described, and stops only the scans that read it", async () => {
  const table = await (await open(fileOf(["01/02/2026"]))).read();
  assertEquals([table.columns[1].type, table.doubts.map(({ column }) => column)], ["date", [1]]);
  assertEquals(await cellsOf(table, [0]), [[[Kind.Text, "r0"]]]);
  await assertRejects(() => cellsOf(table, [0, 1]));
});

test("day numbers are dates only in a column that is called a date", () =>
  assertReads(
    "orderDate,salary\n45658,45658\n45740,52000\n",
    "orderDate,salary\n2025-01-01,45658\n2025-03-24,52000\n",
    {
      note: "a spreadsheet's dates",
    },
  ));
