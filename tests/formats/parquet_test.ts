import { parquetMetadata } from "hyparquet";
import { toText } from "../../src/core/bytes.ts";
import { openTables } from "../../src/formats/mod.ts";
import { fixtureBytes } from "../support/fixtures.ts";
import { assert, assertEquals, test } from "../support/test.ts";
import { assertReads, assertRefuses, cellsOf, convert, testMeter } from "./support.ts";

const fixture = (name) => fixtureBytes(`formats/fixtures/${name}.parquet`);

test("Parquet's types are read exactly", async () => {
  const { table } = await convert(fixture("types"), "t.csv");
  const rows = await cellsOf(table);
  const columns = table.columns.map((
    { name, type },
    i,
  ) => [name, type, rows[0][i][1], rows[1][i][1]]);
  assertEquals(columns, [
    ["i64", "bigint", "9223372036854775807", "-5"],
    ["u32", "integer", "4294967295", "0"],
    ["u64", "bigint", "18446744073709551615", "1"],
    ["f64", "float", "0.1", "-Infinity"],
    ["dec", "decimal", "1.50", "-12345678901234567890123.05"],
    ["flag", "boolean", "true", "false"],
    ["day", "date", "2024-02-29", "0001-01-01"],
    ["ms", "datetime", "2026-01-02 03:04:05.678", "1969-12-31 23:59:59.500"],
    ["ns", "datetime", "2026-01-02 03:04:05.123456789+00:00", "1970-01-01 00:00:00+00:00"],
    ["clock", "time", "09:05:00", "23:59:59.000001"],
    ["text", "text", "00501", ""],
    ["bytes", "text", "\\xff00", "ok"],
    ["list", "json", "[1.50,null]", "[]"],
    ["map", "json", '{"2":4611686018427387904,"1":0}', '{"__proto__":1}'],
    ["struct", "json", '{"on":"2026-01-02","tags":["a\\"b"]}', '{"on":null,"tags":null}'],
  ]);
  assertEquals(rows[2].map(([kind]) => kind), Array(15).fill(0));
});

test("Parquet's old timestamps are read", () =>
  assertReads(fixture("int96"), "ms\n2026-01-02 03:04:05.678\n1969-12-31 23:59:59.500\n\n"));

const ROWS = Array.from(
  { length: 300 },
  (_, i) =>
    JSON.stringify({ n: i % 7 ? i * i : null, s: `name ${i % 40}`, l: [0, 1, 2].slice(0, i % 4) }),
);

for (const codec of ["snappy", "gzip", "zstd", "lz4", "brotli"]) {
  test(`Parquet in ${codec} is read across its pages and row groups`, async () => {
    assertEquals(toText((await convert(fixture(codec), "t.jsonl")).bytes), `${ROWS.join("\n")}\n`);
  });
}

test("Parquet is described by its footer, and a scan reads only its own columns", async () => {
  const line = (_, i) =>
    `${i % 5},${Array.from({ length: 8 }, (_, k) => (i * 7919 + k) ** 3 % 1e15).join("-")}\n`;
  const { bytes } = await convert(
    `a,b\n${Array.from({ length: 12_000 }, line).join("")}`,
    "t.parquet",
  );
  let read = 0;
  const source = {
    size: bytes.length,
    read: (at, length) => (read += length, Promise.resolve(bytes.subarray(at, at + length))),
  };
  const table = await (await openTables(source, { name: "t.parquet", meter: testMeter() })).read();
  assertEquals([table.rowCount, table.columns[0]], [12_000, {
    name: "a",
    type: "integer",
    nulls: 0,
  }]);
  assertEquals((await cellsOf(table, [0])).length, 12_000);
  assert(read < bytes.length / 5, `${read} of ${bytes.length} bytes`);
});

test("a written column has the Parquet type that holds it exactly", async () => {
  const columns = {
    "INT64": ["1", "9223372036854775807"],
    "DECIMAL(38,0)": ["1", "9223372036854775808"],
    "DECIMAL(18,2)": ["1.50", "0.1"],
    "DECIMAL(76,25)": ["1234567890123456789012345.5", `0.${"1".repeat(25)}`],
    "DOUBLE": ["0.30000000000000004", "3.0"],
    "JSON": ["1", "9".repeat(80)],
    "DATE": ["2026-01-02", "1500-01-01"],
    "TIMESTAMP": ["2026-01-02T03:04Z", "2026-01-02T03:04:05.5+01:00"],
    "TIME": ["09:05", "09:05:01"],
    "BOOLEAN": ["true", "false"],
    "STRING": ["00501", "90210"],
  };
  const rows = [
    Object.keys(columns).map((_, i) => `c${i}`),
    ...[0, 1].map((i) => Object.values(columns).map((c) => c[i])),
  ];
  const csv = `${rows.join("\n")}\n`;
  const { bytes } = await convert(csv, "t.parquet", { preserve: true });
  const types = parquetMetadata(bytes).schema.slice(1).map(({ type, logical_type: logical }) =>
    logical?.type === "DECIMAL"
      ? `DECIMAL(${logical.precision},${logical.scale})`
      : logical?.type ?? type
  );
  assertEquals(types, Object.keys(columns));
  await assertReads(bytes, csv);
});

test("Parquet that is cut, changed or encrypted is refused", async () => {
  const bytes = fixture("snappy");
  await assertRefuses(bytes.subarray(0, 2000), "cut off");
  await assertRefuses(bytes.with(60, bytes[60] ^ 1), "checksum");
  await assertRefuses("PARE\0\0\0\0PARE", "encrypted");
  await assertRefuses("Not found", "not Parquet", { name: "t.parquet" });
  await assertReads("PAR1,PAR2\n1,2\n", "PAR1,PAR2\n1,2\n");
});
