import { offloadToolOutputs } from "../../mod.ts";
import { fromLatin1, toBytes } from "../../src/core/bytes.ts";
import { settle } from "../../src/core/streaming.ts";
import { isJson } from "../../src/offload/shape/json_scan.ts";
import { seeded } from "../support/random.ts";
import { testSandbox } from "../support/sandbox.ts";
import { assertEquals, assertRejects, assertStringIncludes, test } from "../support/test.ts";
import { convert, workbook } from "../formats/support.ts";
import { offload, source } from "./support.ts";

const shapeOf = async (data) => (await offload(data, { minCharacters: 0 })).shape;

function testShape(name: string, data, ...lines: string[]) {
  test(`shape: ${name}`, async () => assertEquals((await shapeOf(data)).split("\n"), lines));
}

function testShapeHas(name: string, data, ...parts: string[]) {
  test(`shape: ${name}`, async () => {
    const shape = await shapeOf(data);
    for (const part of parts) assertStringIncludes(shape, part);
  });
}

testShape(
  "nested JSON has paths, types, nullability and lengths",
  {
    "next page": null,
    rows: [
      { id: 1, kg: 2, at: "2026-01-02", price: "1.50", tags: [], owner: { name: "A" } },
      { id: 2, kg: 2.5, at: null, price: "2", tags: ["a", 1], grid: [[1], [2, 3]], owner: null },
    ],
  },
  "JSON object",
  '.: {"next page": null, rows: object[2]}',
  ".rows[]: {id: int, kg: number, at: date string|null, price: numeric string, " +
    "tags: (string|int)[0..2], owner: object|null, grid?: (int[1..2])[2]}",
  ".rows[].owner: {name: string}",
);
testShapeHas(
  "the last of 20,000 records counts",
  [...Array(19_999).fill({ a: 1 }), { a: null, late: true }],
  "object[20000]",
  "{a: int|null, late?: boolean}",
);
testShapeHas(
  "an id is a bigint from 2^53 on",
  '{"safe":9007199254740991,"id":9007199254740993}',
  "{safe: int, id: bigint}",
  "round it",
);
testShape(
  "an object keyed by ids is a map",
  Object.fromEntries(Array.from({ length: 10_000 }, (_, i) => [`u${i}`, { age: i }])),
  "JSON object",
  '.: map of 10000 keys ("u0", "u1", "u2", …) to object',
  ".[]: {age: int}",
);
testShape(
  "JSONL",
  '{"a":1}\r\n\r\n{"b":[]}\r\n',
  "JSONL, 2 records, each object",
  ".: {a?: int, b?: array[0]}",
  "UTF-8, CRLF",
);
testShapeHas("documents in a row", '{\n"a":1}\n{\n"a":2}', "2 documents in a row");
testShapeHas("JSON that was cut off", '[{"a":1},\n{"a":', "Not valid JSON: an early end at line 2");
testShapeHas("JSONL with a bad line", '{"a":1}\n{"a":NaN}\n', "at line 2", ".: {a: int}");
testShapeHas("JSON under a sentence", 'Found:\n\n[{"a":1}]', "Skip 2 lines", ".[]: {a: int}");

test("the JSON scanner accepts what JSON.parse accepts", () => {
  const { pick, int } = seeded(5);
  const pieces = [
    ...'{}[],:" \n\t\\-.e01',
    "true",
    "null",
    '"a"',
    '"\\u00e9"',
    '"1"',
    "\\u0",
    "{}",
  ];
  const valid = '{"a":[1,-0.5e+3,"x\\n",true,{"b":null}],"c":"2026-01-02"}';
  for (let i = 0; i < 5000; i++) {
    const at = int(0, valid.length);
    const text = valid.slice(0, at) + pick(pieces) + valid.slice(at + int(0, 2));
    let parses = true;
    try {
      JSON.parse(text);
    } catch {
      parses = false;
    }
    assertEquals(isJson(text), parses, text);
  }
});

const HEADING = 'CSV, delimiter ",", 2 rows, header on line 1';
const COLUMNS = "name: text; Größe: int; price: number";
const CSV = "name,Größe,price\nCafé,1,2.5\nTea,2,3\n";
const utf16 = (text: string, isLittle: boolean) =>
  Uint8Array.from([...text].flatMap((c) => {
    const pair = [c.charCodeAt(0) >> 8, c.charCodeAt(0) & 255];
    return isLittle ? pair.reverse() : pair;
  }));
const DECODE = ", decode it first (iconv -f UTF-16 -t UTF-8)";

for (
  const [storage, bytes] of Object.entries({
    "UTF-8": toBytes(CSV),
    "UTF-8 with BOM": toBytes(`\ufeff${CSV}`),
    "UTF-8, CRLF": toBytes(CSV.replaceAll("\n", "\r\n")),
    "UTF-8, CR line ends": toBytes(CSV.replaceAll("\n", "\r")),
    [`UTF-16LE with BOM${DECODE}`]: utf16(`\ufeff${CSV}`, true),
    [`UTF-16BE with BOM${DECODE}`]: utf16(`\ufeff${CSV}`, false),
  })
) {
  test(`a CSV saved as ${storage} keeps its bytes and its shape`, async () => {
    const sandbox = testSandbox();
    const { shape, path } = await offload(bytes, { sandbox });
    assertEquals(shape.split("\n"), [HEADING, COLUMNS, storage]);
    assertEquals(await sandbox.readBytes(path), bytes);
  });
}

testShapeHas(
  "Windows-1252 beyond Latin-1",
  new Blob([fromLatin1("a,\x80\nx,1\ny,2\n")], { type: "text/csv; charset=windows-1252" }),
  '"€": int',
);
testShapeHas(
  "a declared charset",
  new Response(fromLatin1("\xe6\xe8\xf0,b\n1,2\n"), {
    headers: { "content-type": "text/csv; charset=windows-1251" },
  }),
  "жир: int",
  "Windows-1251, decode",
);
testShape(
  "semicolons with decimal commas",
  "Artikel;Preis;Summe\nA;1,5;1.234,50\nB;2,25;7\n",
  'CSV, delimiter ";", 2 rows, header on line 1',
  "Artikel: text; Preis: number; Summe: number",
  'As read (the file is unchanged): Preis: read "1,5" as 1.5; Summe: read "1.234,50" as 1234.50',
  "UTF-8",
);
testShapeHas("tabs", "a\tb c\n1, 2\t2\n", 'TSV, delimiter "\\t", 1 row', '"b c": int');
for (const title of ["Sales", "Sales,,", "Sales, March", "sep=,", "From,2026-01-01,"]) {
  testShapeHas(`the title ${title}`, `${title}\n\n${CSV}`, "2 rows, header on line 3", COLUMNS);
}
testShapeHas(
  "a title as wide as the table",
  "Sales, March\n\nrep,qty\nA,1\nB,2\n",
  "2 rows, header on line 3",
);
testShapeHas(
  "blank rows",
  `${CSV}\n,,\nSoda,3,4\n`,
  "3 rows,",
  "skipped 2 blank rows (first at line 4)",
);
testShapeHas("a repeated header", CSV + CSV, "4 rows,", "1 row repeating the header", COLUMNS);
testShapeHas("a total", `${CSV}Total,3,5.5\n`, HEADING, "skipped 1 row of totals (line 4)");
testShapeHas(
  "a short row",
  `${CSV}Soda,3,4\nMilk,1\n`,
  "1 row of fewer than 3 fields with NULL (line 5)",
);
testShapeHas(
  "rows that end in a delimiter",
  "a,b\nx,1,\ny,2,\n",
  "2 rows, header on line 1",
  "a: text; b: int\n",
);
testShapeHas("a line break in a cell", 'a,b\n"x\ny",1\n"z,",2\n', "2 rows", "use a CSV parser");
testShapeHas(
  "a footnote",
  `${CSV}\nSource: our books\n`,
  HEADING,
  'skipped 1 row of text, "Source: our books" (line 5)',
  COLUMNS,
);
testShapeHas("a list is no table", "# Farm\n\n- hay, oats\n- milk, eggs\n", "Markdown, 1 heading");

test("generated tables get their delimiter, header line and row count", async () => {
  const { pick, int, chance } = seeded(9);
  for (let round = 0; round < 300; round++) {
    const delimiter = pick([",", ";", "\t", "|"]);
    const makers = [
      () => pick(["Al", "Smith, J", 'say "hi"', "a;b", "two\nlines", "é", ""]),
      () => `${int(0, 999)}${delimiter === "," ? "." : ","}${int(0, 99)}`,
      () => `2026-01-${int(10, 28)}`,
    ];
    const columns = [
      () => `${int(1, 9999)}`,
      ...Array.from({ length: int(1, 5) }, () => pick(makers)),
    ];
    const escape = (cell) =>
      cell.includes(delimiter) || /["\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
    const rows = Array.from({ length: int(3, 30) }, () => columns.map((make) => escape(make())));
    const padding = chance(0.5) ? delimiter.repeat(columns.length - 1) : "";
    const titles = pick([[], ["Report"], ["Report", ""], ["Report 2026", "By Al", ""]]);
    const text = [
      ...titles.map((title) => title + padding),
      columns.map((_, i) => `column ${i}`).join(delimiter),
      ...rows.flatMap((row) => [row.join(delimiter), ...chance(0.1) ? [padding] : []]),
    ].join(pick(["\n", "\r\n"]));
    const facts = `${JSON.stringify(delimiter)}, ${rows.length} rows, header on line ${
      titles.length + 1
    }`;
    assertStringIncludes(await shapeOf(text), facts, JSON.stringify(text));
  }
});

testShapeHas(
  "no header",
  "A,1\nB,2\nC,3\n",
  "3 rows, probably no header",
  "column1: text; column2: int",
);
testShapeHas(
  "years as column names",
  "name,2025,2026\nA,1.5,2\nB,3,4\n",
  "2 rows, header on line 1",
  "2025: number",
);
testShapeHas("only text", "name,city\nAl,Rome\nBo,Oslo\n", "header assumed on line 1");
testShapeHas(
  "values that can be read in two ways",
  "a;b;c\n1,234;1.234;01/02/2026\n5,678;2.000;03/04/2026\n",
  'Ambiguous: a: "1,234" at line 2 may have a decimal mark or a thousands mark',
  'b: "1.234" at line 2 may have a decimal mark or a thousands mark',
  'c: "01/02/2026" at line 2 may have the day or the month first',
);
testShapeHas(
  "values that a sum would get wrong",
  "zip,id,qty,price\n01234,9007199254740993,1,$5\n99999,1,n/a,$6\n12345,2,3,$7\n",
  "zip: text; id: bigint; qty: int|null; price: int",
  'like "01234"',
  'qty: read "n/a" as NULL',
  'price: read "$5" as 5',
  "round it",
);

for (
  const [name, text] of Object.entries({
    prose: "Well, it rained all day.\nThen, at last, it stopped.\nSo, we went out.\n",
    log: "[2026-01-02 10:00:00,123] started\n[2026-01-02 10:00:01,456] stopped\n",
    code: "let a = 1;\nlet b = 2;\nprint(a);\n",
    YAML: "# settings\nname: x\nports:\n  - 80\n",
  })
) testShape(`${name} is no table`, text, "Text", "UTF-8");

testShape(
  "Markdown",
  "---\ntitle: x\n---\n# Herd\n```\n# no heading\n```\nYield\n-----\n" +
    "| Cow | a\\|b |\n|:--|--:|\n| A | 1 |\n| B | 2 |\n\nDone | now\n",
  "Markdown, 2 headings, 1 table",
  '# "Herd", ## "Yield"',
  'table #1 at line 10, 2 rows: Cow: text; "a|b": int',
  "UTF-8",
);
testShape(
  "HTML",
  "<!doctype html><script>'<h1>no</h1>'</script><!-- <table> --><H1 id=a>Herd &amp; <b>co</b></H1>" +
    "<table><thead><tr><th>Cow<th>Litres</thead><tr><td>A<td><table><tr><td>1</table><tr><td>B</table>",
  "HTML, 1 heading, 2 tables",
  'h1 "Herd & co"',
  "table #1, 2 rows: Cow: text; Litres: text|null",
  "table #2, 1 row: column1: int",
  "As read (the file is unchanged): found no header: row 1 looks like data (or pass --header 1)",
  "UTF-8",
);
testShape("binary", fromLatin1("%PDF-1.7\n"), "Binary, application/pdf, 9 bytes");

testShapeHas(
  "Markdown that opens with HTML, and has a table in it",
  '<p align="center"><img src="logo.png"></p>\n\n# Ferries\n\n<table><tr><th>Port<tr><td>Kiel</table>',
  'Markdown, 1 heading, 1 table\n# "Ferries"\ntable #1, 1 row: Port: text',
);
testShapeHas("HTML under a sentence", "Contents of the page:\n<html><h1>Tides</h1>", 'h1 "Tides"');
testShapeHas(
  "an HTML table with two header rows",
  "<table><tr><th colspan=2>Sales<tr><th>May<th>June<tr><td>1<td>2</table>",
  "table #1, 1 row: May: int; June: int",
  "took the names from rows 1 to 2",
);
testShapeHas("a feed with HTML in it", '<?xml version="1.0"?><rss><p>Hi</p></rss>', "XML");
testShape(
  "XML has its namespaces, and how often each element and attribute occurs",
  `<?xml version="1.0"?><!DOCTYPE feed><feed xmlns="urn:a" xmlns:x='urn:x'><!-- <no> -->
    <entry id="1" note="a > b/"><title><![CDATA[<b>]]></title><link href="a"/><link href='b' /></entry>
    <entry id="2"><title>B</title><x:tag>t</x:tag></entry></feed>`,
  'XML, root element "feed"',
  'xmlns="urn:a", xmlns:x="urn:x"',
  "feed: entry ×2",
  "feed/entry: @id, @note?, title, link ×0..2, x:tag?",
  "feed/entry/link: @href",
  "UTF-8",
);
testShapeHas(
  "a diff of a CSV",
  `--- a/x.csv\n+++ b/x.csv\n@@ -1,9 +1,9 @@\n${"-a,1\n+a,2\n".repeat(9)}`,
  "unified diff",
);
testShapeHas("cut XML", "<feed><entry><id>1</id>", "Not well formed");
testShape(
  "JSON in a code block has its lines",
  'Rows:\n```json\n[{"a":\n1}]\n```\nThat is all.\n',
  "Text, with a code block in lines 3 to 4:",
  "JSON object[1]",
  ".[]: {a: int}",
  "UTF-8",
);
for (const [name, word] of [["Shift_JIS", "\x96\xbc\x91O"], ["Windows-1251", "\xc8\xec\xff"]]) {
  testShapeHas(`undeclared ${name}`, fromLatin1(`${word},n\na,1\nb,2\n`), "is not UTF-8", "iconv");
}
testShapeHas("XML with a Body", "<Envelope><Body>1</Body></Envelope>", "XML");
testShapeHas("one column", "price\n12\n13\n", "one column, 2 rows, header on line 1\nprice: int");
testShapeHas(
  "one column with decimal commas",
  "Menge\n1,5\n2,25\n",
  "one column, 2 rows",
  "Menge: number",
  'read "1,5" as 1.5',
);
testShapeHas(
  "dates as the names of columns",
  "port,2026-01-01,2026-02-01\nKiel,1,2\nOslo,3,4\n",
  '2 rows, header on line 1\nport: text; "2026-01-01": int',
);
testShapeHas(
  "subtotals and a padded footnote",
  "port,a,b\nKiel,1,2\nNorth Total,1,2\nTotal Energies,3,4\nTotal,4,6\nSource: harbour office,,\n",
  "2 rows, header",
  "skipped 2 rows of totals (first at line 3)",
  '"Source: harbour office" (line 6)',
);
testShape(
  "JSON inside a string",
  { body: JSON.stringify([{ id: 1, meta: '{"by":"Al"}' }]), cite: "[1] Smith", cut: '{"a":' },
  "JSON object",
  ".: {body: JSON string, cite: string, cut: string}",
  "(.body|fromjson): object[1]",
  "(.body|fromjson)[]: {id: int, meta: JSON string}",
  "((.body|fromjson)[].meta|fromjson): {by: string}",
);
testShapeHas(
  "JSON inside a string that is longer than a row may be",
  { body: JSON.stringify(Array(9000).fill({ text: "x".repeat(1000) })) },
  "(.body|fromjson): object[9000]",
);
testShapeHas("a few bytes with a zero are no UTF-16", Uint8Array.of(0, 255, 128, 1), "Binary");

for (
  const [name, data, ...parts] of [
    ["addresses", "host,ip\na,192.168.100.101\nb,10.0.0.1\n", "ip: text\n"],
    ["billions", "a;n\nx;1.200.100.100\ny;1.999.000\n", "n: int", "as 1200100100"],
    ["versions", "pkg,version\na,1.0.10\nb,0.3.12\nc,45.2.10\n", "version: text\n"],
    [
      "numbers that are mostly missing",
      "id,v\n1,NA\n2,NA\n3,1.5\n4,NULL\n",
      "number|null",
      '"NA", "NULL"',
    ],
    ["other minus signs", "a,b\n−1.5,2.50-\n−2,3-\n", "as -1.5", "as -2.50"],
    ["a row of units", "t,kg\ns,g\n1,2\n2,3\n3,4\n", "3 rows", "skipped the units at line 2"],
    [
      "a second table",
      "a,n\nx,1\ny,2\nz,3\n\nb,m\nw,4\n",
      "another table seems to start at line 6",
    ],
    [
      "stray quotes",
      'id\tt\n1\t"Weird Al\n2\tB\n3\t27" screen\n4\tC\n',
      "4 rows",
      "unmatched quote",
    ],
    ["escaped quotes", 'id,t\n1,"a \\"b\\" c"\n2,"d"\n', 'read \\" as a quote'],
    ["Python's str() of rows", "[{'id': 1, 'n': 2},\n {'id': 2, 'n': 3},\n {}]", "literal_eval"],
    ["JSON after a label", 'Found 2: [\n{"a":1},\n{"a":2}]', "first 9 characters", "object[2]"],
    ["JSON encoded twice", JSON.stringify('[{"a":1}]'), "fromjson", ".[]: {a: int}"],
    [
      "groups under their keys",
      Object.fromEntries(Array.from({ length: 20 }, (_, day) => [`d${day}`, [{ kg: day }]])),
      "map of 20 keys",
      ".[][]: {kg: int}",
    ],
    ["records under subheadings", "## A\nid: 1\n\n## B\nid: 2\n", "Markdown, 2 headings"],
    ["XML without one root", "<row><a/></row><row><a/></row>", "2 root elements"],
    [
      "HTML as pages have it",
      `<h1 title="a>b">Ada&#39;s &#x2013;</h1><svg><title>icon</title></svg>
      <table><thead><th>Net<br>kg</thead><tr><td>1<tfoot><tr><td>1</table>`,
      "1 heading",
      `h1 "Ada's –"`,
      '2 rows: "Net kg": int',
    ],
  ]
) testShapeHas(name, data, ...parts);

const as = async (name) => (await convert(CSV, name)).bytes;

testShape(
  "a workbook has each sheet",
  workbook({
    Orders: [["Report"], [], ["id", "day"], [1, [46023, 1]], [2, null]],
    Empty: [],
    Rates: [["code", "rate"], ["EUR", 1.5]],
  }, { formats: [14], hidden: "Rates" }),
  "Workbook, 3 sheets",
  '"#Orders", 2 rows: id: int; day: date|null',
  'As read (the file is unchanged): skipped 2 rows above the table, from "Report" on',
  '"#Empty": there is no table, since every cell is empty',
  '"#Rates" (hidden), 1 row: code: text; rate: number',
);

test("shape: Parquet, a gzipped table and a damaged one", async () => {
  assertEquals(await shapeOf(await as("t.parquet")), `Parquet, 2 rows\n${COLUMNS}`);
  assertEquals(await shapeOf(await as("t.csv.gz")), `Gzipped ${HEADING}\n${COLUMNS}`);
  assertStringIncludes(await shapeOf((await as("t.parquet")).slice(0, -9)), "has no footer");
});

test("many wide sheets each get a share of the receipt", async () => {
  const names = Array.from({ length: 26 }, (_, i) => `a rather long name ${i}`);
  const sheets = Array.from({ length: 8 }, (_, i) => [`S${i}`, [names, names.map(() => 1)]]);
  const shape = await shapeOf(workbook(Object.fromEntries(sheets)));
  for (const [name] of sheets) {
    assertStringIncludes(shape, `"#${name}", 1 row: "a rather long name 0": int`);
  }
});

test("a file gets the extension of what it holds", async () => {
  const typed = (data, type) => new Blob([data], { type });
  const cases = [
    ["csv", CSV],
    ["tsv", CSV.replaceAll(",", "\t")],
    ["json", '[{"a":1}]'],
    ["jsonl", '{"a":1}\n{"a":2}\n'],
    ["md", "# Herd\n\n| a | b |\n|---|---|\n| 1 | 2 |\n"],
    ["html", "<table><tr><th>a<tr><td>1</table>"],
    ["xml", "<feed><entry/></feed>"],
    ["txt", "It rained, and then it stopped."],
    ["txt", '[{"a":1},'],
    ["xlsx", await as("t.xlsx")],
    ["xlsx", typed(await as("t.xlsx"), "application/octet-stream")],
    ["parquet", typed(await as("t.parquet"), "text/csv")],
    ["jsonl.gz", await as("t.jsonl.gz")],
    ["csv", typed(CSV, "application/vnd.ms-excel")],
    ["json", typed('{"a":1}', "text/html")],
    ["yaml", typed('{"a":1}', "application/yaml")],
  ];
  for (const [extension, data] of cases) {
    const { path } = await offload(data, { minCharacters: 0 });
    assertEquals(path, `/workspace/data/load_1.${extension}`);
  }
  const serialize = () => ({ text: CSV, extension: "txt" });
  const { path } = await offload(1, { minCharacters: 0, serialize });
  assertEquals(path, "/workspace/data/load_1.txt");
});

test("a long receipt lets timers run, and can be aborted", async () => {
  const csv = `a,b\n${"1,2\n".repeat(1e6)}`;
  const stop = new AbortController();
  const sandbox = testSandbox();
  const { load } = offloadToolOutputs({ load: source(() => csv) }, { sandbox });
  setTimeout(() => stop.abort(new Error("enough")), 0);
  await assertRejects(
    () => settle(load.execute({}, { abortSignal: stop.signal })),
    Error,
    "enough",
  );
  assertEquals(await sandbox.fileExists("data"), false);
});
