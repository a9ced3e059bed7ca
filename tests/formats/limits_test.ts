import { gzipSync } from "node:zlib";
import { unzipSync, zipSync } from "fflate";
import { concat, toBytes } from "../../src/core/bytes.ts";
import { FormatError, openTables, writeTables } from "../../src/formats/mod.ts";
import { fixtureBytes } from "../support/fixtures.ts";
import { seeded } from "../support/random.ts";
import { assert, assertEquals, assertRejects, test } from "../support/test.ts";
import { assertRefuses, convert, open, testMeter, workbook } from "./support.ts";
import { randomTable } from "./tables.ts";

const ROUNDS = 400;
const FORMATS = ["csv", "json", "jsonl", "xlsx", "parquet", "md", "html"];
/** 50 ms, at the rate that steps are calibrated to. */
const LONGEST_TURN = 10e6;

const ROW = `1234567,2026-01-02,${"x".repeat(80)}\n`;

/** A CSV file that is made as it is read. */
function endlessCsv(rows) {
  const block = toBytes(ROW.repeat(50_000));
  return {
    size: rows * ROW.length,
    reads: 0,
    read(offset, length) {
      this.reads++;
      return Promise.resolve(block.subarray(offset % ROW.length).subarray(0, length));
    },
  };
}

test("a large file streams through in little memory and few reads", async () => {
  const [source, meter] = [endlessCsv(300_000), testMeter({ maxBytes: 8e6 })];
  const table = await (await openTables(source, { name: "t.csv", meter, header: 0 })).read();
  let size = 0;
  await writeTables([table], (chunk) => void (size += chunk.length), { format: "csv", meter });
  assertEquals(size, source.size + "column1,column2,column3\n".length);
  assert(source.reads <= 2 * Math.ceil(source.size / 2 ** 22), `${source.reads} reads`);
});

test("a writer waits for its sink, and stops when that fails", async () => {
  const [source, meter] = [endlessCsv(100_000), testMeter()];
  const file = await openTables(source, { name: "t.csv", meter, header: 0 });
  const table = await file.read();
  const [before, held] = [source.reads, meter.held];
  let [calls, isBusy] = [0, false];
  async function sink() {
    assert(!isBusy);
    isBusy = true;
    await new Promise((resume) => setTimeout(resume));
    isBusy = false;
    if (++calls === 3) throw new RangeError("broken pipe");
  }
  await assertRejects(
    () => writeTables([table], sink, { format: "csv", meter }),
    RangeError,
    "broken pipe",
  );
  assertEquals([calls, source.reads - before, meter.held], [3, 1, held]);
});

const MESSY = `id,price,day,note\n${
  Array.from({ length: 3000 }, (_, i) =>
    `${i},"$1,${100 + i % 900}.50",${13 + i % 9}/01/2026,n ${i}\n`).join("")
}`;

for (const format of FORMATS) {
  test(`${format} spends steps and memory, offers pauses, and stops at a limit`, async () => {
    const [writing, reading] = [testMeter(), testMeter()];
    const { bytes } = await convert(MESSY, `t.${format}`, { meter: writing });
    await convert(bytes, "t.csv", { meter: reading });
    for (const { steps, peak, longestTurn } of [writing, reading]) {
      assert(steps > 12_000 * 10 && peak > 50_000, `${steps} steps, ${peak} bytes`);
      assert(longestTurn < LONGEST_TURN, `${longestTurn} steps in one turn`);
    }
    for (const limit of [{ maxSteps: reading.steps / 2 }, { maxBytes: 50_000 }]) {
      await assertRejects(
        () => convert(bytes, "t.csv", { meter: testMeter(limit) }),
        RangeError,
        "out of",
      );
    }
  });
}

test("a gzip bomb is refused early", async () => {
  const member = gzipSync(`1,${"x".repeat(3997)}\n`.repeat(1000));
  const bomb = concat(Array(500).fill(member));
  await assertRefuses(bomb, "zip bomb", { meter: testMeter({ maxSteps: 1e8 }) });
});

test("a sheet with cells in its far corners costs no more than its cells", async () => {
  const corner = { xml: '><v>2</v></c></row><row r="1048576"><c r="XFD1048576"><v>3</v></c>' };
  const meter = testMeter({ maxBytes: 40e6 });
  const book = workbook({ S: [["a", "b"], [1, corner]] }, { merges: ["A2:XFD1048576"] });
  const table = await (await open(book, { meter })).read();
  assertEquals([table.rowCount, table.columns.length], [2, 16_384]);
});

test("a workbook that is larger than the memory is parsed again for each scan", async () => {
  const { bytes } = await convert(`a,b,c\n${ROW.repeat(12_000)}`, "t.xlsx");
  const { table } = await convert(bytes, "t.csv", { meter: testMeter({ maxBytes: 1e6 }) });
  assertEquals(table.rowCount, 12_000);
});

test("one long text in every cell of a row is refused", async () => {
  const cell = { xml: ' t="s"><v>0</v></c>' };
  const book = workbook({ S: [Array(20).fill(cell)] }, { strings: [`<t>${"x".repeat(1e6)}</t>`] });
  await assertRefuses(book, "8 MiB");
});

test("damaged files end only in results or clear errors", async () => {
  const random = seeded(3);
  const { int, pick } = random;
  const damage = (given) => {
    const bytes = given.slice();
    const at = int(0, bytes.length - 1);
    return pick([
      () => bytes.subarray(0, at),
      () => bytes.with(at, bytes[at] ^ 1 << int(0, 7)),
      () => bytes.fill(pick([0, 0x7f, 0xff]), at, at + int(1, 5)),
      () => bytes.copyWithin(at, int(0, at), at + 1),
      () => bytes.with(at, pick(toBytes('"<>{}[],|\\\n-9'))),
    ])();
  };
  // A checksum would catch any change to a packed part.
  const damagePart = (bytes) => {
    const parts = unzipSync(bytes);
    const name = pick([...Object.keys(parts), "xl/worksheets/sheet1.xml"]);
    return zipSync({ ...parts, [name]: damage(parts[name]) }, { level: 0 });
  };
  const samples = ["types", "zstd", "lz4"]
    .map((name) => ["parquet", fixtureBytes(`formats/fixtures/${name}.parquet`)]);
  for (const format of [...FORMATS, "xlsx", "xlsx", "csv.gz"]) {
    samples.push([format, (await convert(randomTable(random), `t.${format}`)).bytes]);
  }
  let refused = 0;
  for (let round = 0; round < ROUNDS; round++) {
    const [format, sample] = pick(samples);
    const bytes = format === "xlsx" && round % 4 ? damagePart(sample) : damage(sample);
    const options = { name: `t.${format}`, meter: testMeter({ maxSteps: 1e8, maxBytes: 1e8 }) };
    await convert(bytes, `t.${pick(FORMATS)}`, options).catch((error) => {
      assert(error instanceof FormatError, `round ${round}, ${format}: ${error.stack}`);
      refused++;
    });
  }
  assert(refused > ROUNDS / 4 && refused < ROUNDS, `${refused} were refused`);
});
