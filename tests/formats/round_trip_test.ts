import { toText } from "../../src/core/bytes.ts";
import { Kind, Vector } from "../../src/formats/mod.ts";
import { seeded } from "../support/random.ts";
import { assertEquals, test } from "../support/test.ts";
import { cellsOf, convert, open, write } from "./support.ts";
import { randomTable } from "./tables.ts";

const FORMATS = ["csv", "tsv", "json", "jsonl", "xlsx", "parquet", "md", "html"];
const via = async (content, name) => (await convert(content, name, { preserve: true })).bytes;

for (const format of FORMATS) {
  test(`seeded tables come back from ${format} exactly, found by their content`, async () => {
    const random = seeded(FORMATS.indexOf(format));
    for (let round = 0; round < 30; round++) {
      const rows = round === 0 ? 1500 : undefined;
      const lines = randomTable(random, { rows, hasEmptyText: format !== "md" });
      const written = await via(lines, `t.${format}${round % 5 ? "" : ".gz"}`);
      const { bytes, file } = await convert(written, "t.jsonl", { preserve: true });
      assertEquals(toText(bytes), lines);
      assertEquals([file.format, file.isGzipped], [format, round % 5 === 0]);
    }
  });
}

test("seeded tables come back from a chain of all formats", async () => {
  const random = seeded(21);
  for (let round = 0; round < 10; round++) {
    const lines = randomTable(random, { hasEmptyText: false });
    let content = lines;
    for (let step = 0; step < 8; step++) content = await via(content, `t.${random.pick(FORMATS)}`);
    assertEquals(toText(await via(content, "t.jsonl")), lines);
  }
});

test("the formats that mark strings keep digits as text", async () => {
  const lines = '{"zip":"90210","flag":"true","list":"[1]","gap":"n/a","n":1}\n';
  for (const name of ["t.json", "t.xlsx", "t.parquet"]) {
    assertEquals(toText(await via(await via(lines, name), "t.jsonl")), lines);
  }
});

test("a query's result is written by the kinds of its cells", async () => {
  const floats = [0.1 + 0.2, -1e300, 5e-324, Infinity];
  const [a, b] = [new Vector().reset(4), new Vector().reset(4)];
  floats.forEach((value, row) => a.setNumber(row, Kind.Float, value));
  b.setText(1, Kind.Text, "x");
  const rows = {
    columns: [{ name: "n" }, { name: "n" }],
    scan: () => [{ length: 4, vectors: [a, b] }],
  };
  for (const format of FORMATS) {
    const table = await (await open(await write([rows], `t.${format}`))).read();
    assertEquals(table.columns.map(({ name }) => name), ["n", "n_2"], format);
    const cells = await cellsOf(table);
    assertEquals(cells.map(([[, text]]) => Number(text)), floats, format);
    assertEquals(cells.map(([, [kind]]) => kind), [Kind.Null, Kind.Text, Kind.Null, Kind.Null]);
  }
});

test("a table with no rows keeps its names wherever the format has a header", async () => {
  for (const format of FORMATS.filter((name) => !name.startsWith("json"))) {
    assertEquals(toText(await via(await via("a,b\n", `t.${format}`), "t.csv")), "a,b\n");
  }
});
