import { gzipSync } from "node:zlib";
import { unzipSync } from "fflate";
import { fromLatin1, toLatin1, toText } from "../../src/core/bytes.ts";
import { FormatError, Vector, writeTables } from "../../src/formats/mod.ts";
import {
  assert,
  assertEquals,
  assertRejects,
  assertStringIncludes,
  test,
} from "../support/test.ts";
import {
  assertReads,
  assertRefuses,
  convert,
  open,
  testMeter,
  workbook,
  workbookFiles,
  write,
  zipOf,
} from "./support.ts";

const column = (cells, options) =>
  workbook({ S: [["id", "v"], ...cells.map((v, i) => [i, v])] }, options);
const csvOf = (...cells) => `id,v\n${cells.map((cell, i) => `${i},${cell}\n`).join("")}`;
const xml = (text) => ({ xml: text });

for (
  const [format, serial, expected, is1904] of [
    [14, 45658, "2025-01-01"],
    [14, 45658.5, "2025-01-01 12:00:00"],
    [14, 44196, "2025-01-01", true],
    [14, 0, "1904-01-01", true],
    [14, 59, "1900-02-28"],
    [14, 61, "1900-03-01"],
    [22, 45658, "2025-01-01 00:00:00"],
    [22, 42488.479166666657, "2016-04-28 11:30:00"],
    [31, 45658, "2025-01-01"],
    ["[$-409]mmmm\\ d;@", 45658, "2025-01-01"],
    ["h:mm AM/PM", 0.75, "18:00:00"],
    ["mm:ss.000", 0.00001, "00:00:00.864"],
    ["[h]:mm", 1.5, "36:00:00"],
    ['0.0 "days"', 2.5, "2.5"],
    ["[Red]0.00E+00;\\d0", 2.5, "2.5"],
    ["0%", 0.5, "0.5"],
    ["00000", 501, "00501"],
    [0, "0.10000000000000001", "0.1"],
    [0, "9007199254740993", "9007199254740993"],
    [14, 1e10, "10000000000"],
  ]
) {
  test(`xlsx: ${serial} in the format ${format} is ${expected}`, () =>
    assertReads(column([[serial, 1]], { formats: [format], is1904 }), csvOf(expected)));
}

test("xlsx: text is read in each of the ways that it is stored", () =>
  assertReads(
    column([
      xml(' t="s"><v>0</v></c>'),
      xml(' t="s"><v>1</v></c>'),
      xml(' t="str"><f>UPPER(A1)</f><v>ID</v></c>'),
      xml(
        ' t="inlineStr"><v>1.0</v><is>\n<r><t>in</t></r> <r><t><![CDATA[<line>]]></t></r></is></c>',
      ),
      "&#x1F600; &amp;lt; a_x000D_b _x005F_x0041_",
    ], {
      strings: [
        "<r><t>rich </t></r><r><rPr><b/></rPr><t>text</t></r>",
        "<t>東京</t><rPh><t>トウ</t></rPh>",
      ],
    }),
    csvOf("rich text", "東京", "ID", "in<line>", '"😀 &lt; a\rb _x0041_"'),
  ));

test("xlsx: formulas give their saved results, and errors are NULL unless raw", async () => {
  const book = column([
    xml("><f>1+1</f><v>2</v></c>"),
    xml(' t="e"><f>1/0</f><v>#DIV/0!</v></c>'),
    xml("><f>A1</f><v></v></c>"),
    xml(' t="str"><f>""</f><v></v></c>'),
  ]);
  const { notes } = await assertReads(book, csvOf(2, "", "", ""), { types: "integer,integer" });
  assertStringIncludes(notes, 'read 1 error as NULL, like "#DIV/0!" at row 3');
  assertStringIncludes(notes, "no saved result as NULL in 1 row (row 4)");
  await assertReads(book, csvOf(2, "#DIV/0!", "", '""'), { raw: true });
});

test("xlsx: numbers and dates that are stored as text are converted", async () => {
  await assertReads(column([1.234, "1,5", " 7 "]), csvOf(1.234, 1.5, 7), {
    types: "integer,decimal",
  });
  const dates = column([[45658, 1], "31/01/2025"], { formats: [14] });
  await assertReads(dates, csvOf("2025-01-01", "2025-01-31"), { types: "integer,date" });
});

test("xlsx: a report with a title, merges and a total gives its table", async () => {
  const book = workbook({
    Report: [
      [null, "Sales 2026"],
      [],
      [null, "Region", "Units", null, "Revenue", null],
      [null, null, "Q1", "Q2", "Q1", "Q2"],
      [null, "North", 1, 2, 10, 20],
      [null, null, 3, 4, 30, 40],
      [],
      [null, "South", 5, 6, 50, 60],
      [null, "Total", 9, 12, 90, 120],
      [null, "* provisional"],
    ],
  }, { merges: ["B1:F1", "B3:B4", "C3:D3", "E3:F3", "B5:B6"] });
  const csv =
    "Region,Units Q1,Units Q2,Revenue Q1,Revenue Q2\nNorth,1,2,10,20\nNorth,3,4,30,40\nSouth,5,6,50,60\n";
  await assertReads(book, csv, { note: "repeated merged cells" });
  await assertReads(gzipSync(book), csv);
});

test("xlsx: the first sheet with a table is read, and any can be named", async () => {
  const sheets = {
    Old: [["o"], [0]],
    Notes: [["Read me"]],
    "1 ": [["a"], [1]],
    "R&amp;D": [["b"], [2]],
  };
  const book = workbook(sheets, { hidden: "Old" });
  await assertReads(book, "a\n1\n", { note: 'read only "#1 ", not "#Notes", "#R&D"' });
  await assertReads(book, "b\n2\n", { part: "r&d", note: "" });
  await assertReads(book, "b\n2\n", { part: "4" });
  await assertReads(book, "a\n1\n", { part: "1" });
  await assertReads(book, "o\n0\n", { part: 1 });
  await assertRefuses(book, ['no "#Orders"', '"#Notes"'], { part: "Orders" });
});

test("xlsx: prefixes, and cells and rows with no reference", () => {
  const sheet =
    '<x:worksheet xmlns:x="u"><x:sheetData><x:row><x:c t="str"><x:v>a</x:v></x:c></x:row>' +
    '<x:row hidden="1"><x:c t="b"><x:v>1</x:v></x:c></x:row></x:sheetData></x:worksheet>';
  const book = zipOf({ ...workbookFiles({ S: [] }), "xl/s0.xml": sheet }, 0);
  return assertReads(book, "a\ntrue\n", { note: "included 1 row that the sheet hides" });
});

const FILES = workbookFiles({ S: [["a"], [12345]] });
const withSheet = (text) => zipOf({ ...FILES, "xl/s0.xml": text });
const oldOffice = (stream) =>
  fromLatin1(`\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0${[...stream].join("\0")}\0`);

function bomb() {
  const bytes = zipOf(FILES);
  const entry = toLatin1(bytes).lastIndexOf("xl/s0.xml") - 46;
  new DataView(bytes.buffer).setUint32(entry + 24, 2e9, true);
  return bytes;
}

for (
  const [name, make, parts] of [
    ["an .xls file", () => oldOffice("Workbook"), ".xls"],
    ["an encrypted workbook", () => oldOffice("EncryptedPackage"), "encrypted"],
    ["an .ods file", () => zipOf({ "content.xml": "<a/>" }), ".ods"],
    [
      "an .xlsb file",
      () => zipOf({ "_rels/.rels": FILES["_rels/.rels"].replace(".xml", ".bin") }),
      ".xlsb",
    ],
    [
      "a Word file",
      () => zipOf({ "_rels/.rels": FILES["_rels/.rels"].replace("xl/", "word/") }),
      ".docx",
    ],
    ["another zip archive", () => zipOf({ "a.csv": "a" }), "unzip"],
    ["a cut workbook", () => zipOf(FILES).subarray(0, 700), "cut off"],
    [
      "a changed byte",
      () => fromLatin1(toLatin1(zipOf(FILES, 0)).replace("12345", "12346")),
      "checksum",
    ],
    ["a cut sheet", () => withSheet(FILES["xl/s0.xml"].slice(0, -30)), "damaged"],
    ["a missing string", () => column([xml(' t="s"><v>3</v></c>')]), "the text of B2 is missing"],
    ["a row past the last", () => withSheet('<a><row r="2000000"/></a>'), "row 2000000"],
    ["a zip bomb", bomb, "zip bomb"],
    ["an empty sheet", () => workbook({ S: [] }), "every cell is empty"],
  ]
) test(`${name} is refused`, () => assertRefuses(make(), parts));

test("xlsx: an entity in a DTD is not expanded", () => {
  const sheet = FILES["xl/s0.xml"].replace("<t>a", "<t>&big;");
  return assertReads(withSheet(`<!DOCTYPE x [<!ENTITY big "BIG">]>${sheet}`), '"&big;"\n12345\n');
});

const partsOf = (bytes) =>
  Object.fromEntries(Object.entries(unzipSync(bytes)).map(([name, part]) => [name, toText(part)]));

test("a written sheet has real values, a bold frozen header, a filter and fitted widths", async () => {
  const csv = "note,n,day,id\n=1+1,1.50,2025-01-01,1234567890123456\n" +
    `${"long ".repeat(5)}x,2,,1\n`;
  const parts = partsOf((await convert(csv, "t.xlsx")).bytes);
  const sheet = parts["xl/worksheets/sheet1.xml"];
  const styles = parts["xl/styles.xml"].split("<cellXfs")[1].split("<xf ").slice(1);
  const formatAt = (cell) => {
    const [, id] = /numFmtId="(\d+)"/.exec(
      styles[new RegExp(`r="${cell}" s="(\\d+)"`).exec(sheet)[1]],
    );
    return new RegExp(`"${id}" formatCode="([^"]*)"`).exec(parts["xl/styles.xml"])?.[1] ?? id;
  };
  for (
    const part of [
      'state="frozen"',
      '<autoFilter ref="A1:D3"/>',
      'min="1" max="1" width="28"',
      "<v>1.50</v>",
      "<v>45658</v>",
      "<t>=1+1</t>",
      "<t>1234567890123456</t>",
    ]
  ) {
    assertStringIncludes(sheet, part);
  }
  assert(!sheet.includes("<f>"));
  assertEquals(["A2", "B2", "C2"].map(formatAt), ["49", "0.00", "yyyy-mm-dd"]);
  assertStringIncludes(styles[/r="A1" s="(\d+)"/.exec(sheet)[1]], 'fontId="1"');
  assertStringIncludes(parts["xl/styles.xml"], "</font><font><b/>");
});

test("several tables become sheets, with names that Excel takes", async () => {
  const table = await (await open("a\n1\n")).read();
  const names = ["a/b:c", "A_B_C", "x".repeat(40), "x".repeat(41), "", "'q'", "History"];
  const { parts } = await open(await write(names.map((name) => ({ ...table, name })), "t.xlsx"));
  assertEquals(parts.map(({ name }) => name), [
    "a_b_c",
    "A_B_C (2)",
    "x".repeat(31),
    `${"x".repeat(27)} (2)`,
    "Sheet5",
    "_q_",
    "History (2)",
  ]);
  await assertRejects(() => write([table, table], "t.csv"), FormatError, "holds one table");
});

test("a workbook that we wrote is read back with no guesses", async () => {
  const records =
    '[{"2025":"kg","x":null},{"2025":null,"x":null},{"2025":" a ","x":1},{"2025":"Total","x":1}]';
  const { bytes } = await convert(records, "t.xlsx");
  await assertReads(bytes, '2025,x\nkg,\n,\n" a ",1\nTotal,1\n', { note: "", preserve: true });
});

test("past Excel's limits, nothing is written", async () => {
  const nulls = (width, length) => ({
    columns: Array.from({ length: width }, (_, i) => ({ name: `c${i}` })),
    scan: () => [{ length, vectors: Array(width).fill(new Vector().reset(length)) }],
  });
  const long = await (await open(`a,b\n1,${"é".repeat(32_768)}\n`)).read();
  for (
    const [table, message] of [[nulls(1, 1_048_576), "1048575 rows"], [
      nulls(16_385, 1),
      "16384 columns",
    ], [long, 'row 2 of "b" has over 32767']]
  ) {
    const chunks = [];
    const meter = testMeter();
    await assertRejects(
      () => writeTables([table], (chunk) => chunks.push(chunk), { format: "xlsx", meter }),
      FormatError,
      message,
    );
    assertEquals(chunks, []);
  }
});
