import { fromLatin1 } from "../../src/core/bytes.ts";
import { FormatError } from "../../src/formats/mod.ts";
import { testMeter, workbook, zipOf } from "../formats/support.ts";
import {
  assert,
  assertEquals,
  assertRejects,
  assertStringIncludes,
  test,
} from "../support/test.ts";
import { convert, fixture, markdown, p, r, tbl, tc, tr, word, wordFiles } from "./support.ts";

const lines = async (...args) => (await markdown(word(...args))).trimEnd().split(/\n+/);

test("a Word file keeps its headings, lists, merged cells, header and comments", async () => {
  const { markdown, notes, gaps } = await convert(fixture("report.docx"));
  assert(markdown.startsWith(`# Harbour report

Trade was **strong**[^c1] this year.

- Ships
  - Ferries

1. Count
2. Weigh

## Sales

| Region | Sales Q1 | Sales Q2 | Code |
| --- | --- | --- | --- |
| North | 1,200.50 | 7 | 00501 |
| North | 300.25 | 8 | a\\|b |
`));
  assert(markdown.endsWith(`| B40 | free |

<!-- page header -->

Port Authority

[^c1]: Comment by Ada:

    Check this.
`));
  assertEquals([notes, gaps], [["repeated merged cells in each row that they span"], []]);
});

const level = (index, format, text, more = "") =>
  `<w:lvl w:ilvl="${index}"><w:start w:val="1"/><w:numFmt w:val="${format}"/>${more}` +
  `<w:lvlText w:val="${text}"/></w:lvl>`;
const item = (text, id, index = 0) =>
  p(text, `<w:numPr><w:ilvl w:val="${index}"/><w:numId w:val="${id}"/></w:numPr>`);
const NUMBERING = `<w:abstractNum w:abstractNumId="0">${level(0, "decimal", "%1.")}${
  level(1, "lowerLetter", "(%2)")
}${level(2, "lowerRoman", "%1.%2.%3")}</w:abstractNum>
<w:abstractNum w:abstractNumId="1">${level(0, "upperRoman", "Article %1")}${
  level(1, "decimal", "%1.%2", '<w:pStyle w:val="Sub"/><w:isLgl/>')
}</w:abstractNum>
<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>
<w:num w:numId="2"><w:abstractNumId w:val="0"/></w:num>
<w:num w:numId="3"><w:abstractNumId w:val="0"/>
<w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride></w:num>
<w:num w:numId="4"><w:abstractNumId w:val="1"/></w:num>`;

test("lists have the numbers that Word shows", async () => {
  const body = item("a", 1) + item("b", 1, 1) + item("c", 1, 1) + item("d", 1, 2) + p("between") +
    item("e", 2) + item("", 2) + item("f", 2, 1) + item("g", 3) + item("h", 3) + item("plain", 0);
  assertEquals(await lines(body, { numbering: NUMBERING }), [
    "1. a",
    "   - (a) b",
    "   - (b) c",
    "     - 1.b.i d",
    "between",
    "2. e",
    "   - (a) f",
    "7. g",
    "8. h",
    "plain",
  ]);
});

test("headings are known by their styles' names, and take their numbers from them", async () => {
  const styles = `<w:style w:styleId="Titre1"><w:name w:val="heading 1"/>
    <w:pPr><w:numPr><w:numId w:val="4"/></w:numPr></w:pPr></w:style>
    <w:style w:styleId="Sub"><w:basedOn w:val="Titre1"/>
    <w:pPr><w:outlineLvl w:val="1"/><w:numPr><w:numId w:val="4"/></w:numPr></w:pPr></w:style>
    <w:style w:styleId="Loop"><w:basedOn w:val="Loop"/></w:style>`;
  const body = ["Titre1", "Titre1", "Sub", "Loop"].map((id) => p("T", `<w:pStyle w:val="${id}"/>`));
  assertEquals(await lines(body.join(""), { styles, numbering: NUMBERING }), [
    "# Article I T",
    "# Article II T",
    "## 2.1 T",
    "T",
  ]);
});

test("footnotes and endnotes are numbered as they come, and a header is given once", async () => {
  const mark = (kind, id) => `<w:r><w:${kind}Reference w:id="${id}"/></w:r>`;
  const note = (kind, id, text) => `<w:${kind} w:id="${id}">${p(text)}</w:${kind}>`;
  const body = p(
    r("A") + mark("footnote", 9) + r("(b)") + mark("footnote", 2) + mark("endnote", 2),
  );
  assertEquals(
    await lines(body, {
      footnotes: note("footnote", 0, "rule") + note("footnote", 2, "Two") +
        note("footnote", 9, "Nine"),
      endnotes: note("endnote", 2, "End"),
      footer1: p("Draft"),
      footer2: p("Draft"),
    }),
    [
      "A[^1]\\(b)[^2][^e1]",
      "<!-- page footer -->",
      "Draft",
      "[^1]: Nine",
      "[^2]: Two",
      "[^e1]: End",
    ],
  );
});

test("tracked changes are accepted, rejected or shown", async () => {
  const deleted = "<w:del><w:r><w:delText>10</w:delText></w:r></w:del>";
  const file = word(
    p(`${r("Pay ")}${deleted}<w:ins>${r("12")}</w:ins>`, "<w:rPr><w:del/></w:rPr>") + p(" now") +
      tbl(tr("a", "b"), tr("1", "2"), tr("<w:trPr><w:del/></w:trPr>", "3", "4")),
  );
  const table = "| a | b |\n| --- | --- |\n| 1 | 2 |\n";
  const { markdown: accepted, notes } = await convert(file);
  assertEquals(accepted, `Pay 12 now\n\n${table}`);
  assertStringIncludes(notes[0], "accepted 3 tracked changes");
  assertEquals(await markdown(file, { changes: "reject" }), `Pay 10\n\nnow\n\n${table}| 3 | 4 |\n`);
  assertStringIncludes(await markdown(file, { changes: "all" }), "<del>10</del><ins>12</ins>");
});

test("text boxes, content controls, fields, links, symbols and equations are text", async () => {
  const box = `<w:txbxContent>${p("Boxed")}</w:txbxContent>`;
  const field = (type, data = "") =>
    `<w:r><w:fldChar w:fldCharType="${type}">${data}</w:fldChar></w:r>`;
  const code = (text) => `<w:r><w:instrText>${text}</w:instrText></w:r>`;
  const math = (text) => `<m:r><m:t>${text}</m:t></m:r>`;
  const body = [
    p(`${r("Anchor")}<w:r><mc:AlternateContent><mc:Choice>${box}</mc:Choice>
      <mc:Fallback>${box}</mc:Fallback></mc:AlternateContent></w:r>`),
    `<w:sdt><w:sdtContent>${p("Controlled")}</w:sdtContent></w:sdt>`,
    p(
      field("begin") + code('HYPERLINK "https://a.example/x"') + field("separate") + r("one") +
        field("end") +
        `${r(" ")}<w:hyperlink r:id="r0">${r("two")}</w:hyperlink>`,
    ),
    p(
      field("begin", "<w:ffData><w:checkBox><w:checked/></w:checkBox></w:ffData>") + field("end") +
        r(" 5") + r("m", '<w:rFonts w:ascii="Symbol"/>') + r("g") +
        '<w:r><w:sym w:font="Symbol" w:char="F0B3"/></w:r>',
    ),
    p(`<m:oMath><m:f><m:num>${math("a+b")}</m:num><m:den>${math("2")}</m:den></m:f></m:oMath>`),
    p(r("10") + r("2", '<w:vertAlign w:val="superscript"/>') + r(" ") + r("old", "<w:strike/>")),
  ];
  assertEquals(
    await lines(body.join(""), {}, [["hyperlink", "https://b.example/?a=1&amp;b=(2)"]]),
    [
      "Anchor",
      "Boxed",
      "Controlled",
      "[one](https://a.example/x) [two](https://b.example/?a=1&b=%282%29)",
      "☒ 5μg≥",
      "((a+b)/2)",
      "10<sup>2</sup> ~~old~~",
    ],
  );
});

test("tables: titles, nested tables, lines in cells, and a first row that is data", async () => {
  const title = tc("Stock", '<w:gridSpan w:val="2"/>');
  const power = p(r("10") + r("2", '<w:vertAlign w:val="superscript"/>'));
  const inner = tbl(tr("x", "y"), tr("1", "2"));
  assertEquals(
    await lines(
      tbl(tr(title), tr("Item", "Notes"), tr(tc(p("a") + p("b")), tc(inner)), tr("c", tc(power))),
    ),
    [
      "Stock",
      "| Item | Notes |",
      "| --- | --- |",
      "| a<br>b | (table below) |",
      "| c | 10^2 |",
      "| x | y |",
      "| --- | --- |",
      "| 1 | 2 |",
    ],
  );
  assertEquals(await lines(tbl(tr("hay", "3"), tr("oats", "4")) + tbl(tr("Only a frame"))), [
    "|  |  |",
    "| --- | --- |",
    "| hay | 3 |",
    "| oats | 4 |",
    "Only a frame",
  ]);
});

test("what cannot become text is named", async () => {
  const body =
    p(`<w:r><wp:inline><wp:docPr descr="A crane"/><a:blip r:embed="r0"/></wp:inline></w:r>`) +
    p('<w:r><w:object><o:OLEObject r:id="r1"/></w:object></w:r>') + '<w:altChunk r:id="r2"/>' +
    p(r("secret", "<w:vanish/>") + '<w:r><w:sym w:font="Webdings" w:char="F021"/></w:r>');
  const parts = [["image", "media/1.png"], ["oleObject", "embeddings/1.xlsx"], [
    "aFChunk",
    "1.html",
  ]];
  const { markdown, notes, gaps } = await convert(word(body, {}, parts));
  assertEquals(markdown.trimEnd().split("\n\n"), [
    "![A crane](word/media/1.png)",
    "<!-- not read: an embedded file (word/embeddings/1.xlsx) -->",
    "<!-- not read: an embedded file (word/1.html) -->",
    "secret\ufffd",
  ]);
  assertEquals(notes, [
    "kept text that the document hides",
    "named 1 picture, which unzip can take out",
  ]);
  assertStringIncludes(gaps[0], "word/embeddings/1.xlsx");
  assertStringIncludes(gaps[1], "1 symbol");
});

test("SmartArt is a list, and a scatter chart a table", async () => {
  const point = (id, text) =>
    `<d:pt modelId="${id}"><d:t><a:p><a:r><a:t>${text}</a:t></a:r></a:p></d:t></d:pt>`;
  const edge = (from, to, order) => `<d:cxn srcId="${from}" destId="${to}" srcOrd="${order}"/>`;
  const values = (...all) => all.map((v, i) => `<c:pt idx="${i}"><c:v>${v}</c:v></c:pt>`).join("");
  const series = (name, xs, ys) =>
    `<c:ser><c:tx><c:v>${name}</c:v></c:tx><c:xVal>${xs}</c:xVal><c:yVal>${ys}</c:yVal></c:ser>`;
  assertEquals(
    await lines(p('<w:r><d:relIds r:dm="r0"/><c:chart r:id="r1"/></w:r>'), {
      diagramData:
        `<d:pt modelId="0" type="doc"/>${point(1, "Second")}${point(2, "First")}${
          point(3, "Below")
        }` +
        edge(0, 1, 1) + edge(0, 2, 0) + edge(2, 3, 0) + edge(3, 2, 0),
      chart: series("A", values(1), values(2)) + series("B", values(3), values(4)),
    }),
    [
      "- First",
      "  - Below",
      "- Second",
      "Chart",
      "| Series | x | y |",
      "| --- | --- | --- |",
      "| A | 1 | 2 |",
      "| B | 3 | 4 |",
    ],
  );
});

const OLD = "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1";

for (
  const [name, make, message, options] of [
    ["an old .doc", () => fromLatin1(`${OLD}\0\0`), "old Office file"],
    ["an encrypted file", () => fromLatin1(OLD + [..."EncryptedPackage"].join("\0")), "encrypted"],
    ["a file that is cut off", () => fixture("report.docx").slice(0, 9000), "damaged"],
    ["broken XML", () => word("<w:p><w:r></w:p"), "damaged"],
    [
      "XML that ends early",
      () => zipOf({ ...wordFiles(""), "word/document.xml": `<d>${p("a")}<w:p>` }),
      "damaged",
    ],
    ["a workbook", () => workbook({ a: [] }), "Read a workbook with table"],
    ["RTF", () => "{\\rtf1 a}", "RTF"],
    ["text that is called a Word file", () => "Not found", "no docx file", { name: "a.docx" }],
    ["pages of a Word file", () => word(p("a")), "-f and -l", { first: 2 }],
    ["a zip bomb", () => word(" ".repeat(17 << 20)), "zip bomb"],
    [
      "a cell over a million columns",
      () => word(tbl(tr("a", tc("b", '<w:gridSpan w:val="1000000"/>')))),
      "columns",
    ],
  ]
) {
  test(`${name} is refused at once`, async () => {
    const meter = testMeter({ maxSteps: 1e7 });
    await assertRejects(() => convert(make(), { meter, ...options }), FormatError, message);
  });
}

test("a long table is read in turns, and counts as memory", async () => {
  const file = word(tbl(...Array.from({ length: 4000 }, (_, i) => tr(`n${i}`, `${i}`))));
  const meter = testMeter();
  assertStringIncludes(await markdown(file, { meter }), "| n3999 | 3999 |");
  assert(meter.longestTurn < 4e6, `${meter.longestTurn}`);
  await assertRejects(() => convert(file, { meter: testMeter({ maxBytes: 2e6 }) }), RangeError);
});
