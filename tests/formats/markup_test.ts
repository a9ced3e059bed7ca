import { fromLatin1, toText } from "../../src/core/bytes.ts";
import { assert, assertEquals, assertStringIncludes, test } from "../support/test.ts";
import { assertReads, assertRefuses, convert, open, write } from "./support.ts";

const MARKDOWN = `# Herd
\`\`\`
| no | table |
|---|---|
\`\`\`
Yield
-----
| Cow | a\\|b |
|:--|--:|
| **Al** | 1,200.5 |
| \`x*y\` &amp; z<br>w | |
| Bo_Peep | 2 |
| **Total** | **1,202.5** |

Done | now

## Feed
kind | kg
--- | ---
hay | 3
`;

test("Markdown tables are found by their place or their heading", async () => {
  const csv = 'Cow,a|b\nAl,1200.5\n"`x*y` & z\nw",\nBo_Peep,2\n';
  const { file } = await assertReads(MARKDOWN, csv, { note: 'read only "#Yield", not "#Feed"' });
  assertEquals(file.format, "md");
  await assertReads(MARKDOWN.replaceAll("\n", "\r\n"), "kind,kg\nhay,3\n", { part: "feed" });
  await assertReads(MARKDOWN, "kind,kg\nhay,3\n", { part: "2" });
});

for (
  const [name, text, csv, options] of [
    ["Markdown in a fence", "```markdown\n| a |\n|---|\n| 1 |\n```\n", "a\n1\n"],
    [
      "Markdown that is called CSV",
      "Here it is:\n\n| a | b |\n|---|---|\n| 1 | 2 |\n",
      "a,b\n1,2\n",
      { name: "t.csv" },
    ],
    ["Markdown with an empty header", "| | |\n|-|-|\n| a | b |\n| 1 | 2 |\n", "a,b\n1,2\n"],
    ["Markdown with HTML", "# T\n\n<table><tr><th>a<tr><td>1</table>", "a\n1\n", { name: "t.md" }],
    ["Markdown with a late table", `${"Some, text.\n".repeat(9000)}\n| a |\n|-|\n| 1 |`, "a\n1\n", {
      name: "t.md",
    }],
    [
      "HTML with no end tags",
      "<table><th>a<th>b<tr><td>1<td>x<tr><td>2<td>y</table>",
      "a,b\n1,x\n2,y\n",
    ],
    ["HTML with no marked header", "<table><tr><td>a<td>b<tr><td>1<td>x</table>", "a,b\n1,x\n"],
    [
      "HTML with row headers",
      "<table><tr><th>k<th>v<tr><th>x<td>1<tr><th>y<td>2</table>",
      "k,v\nx,1\ny,2\n",
    ],
    [
      "HTML with sections",
      "<table><tr><th>k<th>n<tr><th colspan=2>North<tr><td>a<td>1</table>",
      "k,n\nNorth,\na,1\n",
    ],
    ["HTML that is called a workbook", "<html><table><tr><th>a<tr><td>1</table>", "a\n1\n", {
      name: "t.xls",
    }],
    ["HTML under a sentence", "The page:\n<table><tr><th>a<tr><td>1</table>", "a\n1\n"],
    [
      "HTML in its own charset",
      fromLatin1('<meta charset="windows-1252"><table><tr><th>\x80<tr><td>1</table>'),
      "€\n1\n",
    ],
    [
      "HTML with spans and a footer",
      `<table><thead><tr><th rowspan=2>Port<th colspan=2>In<th colspan=2>Out
       <tr><th>May<th>June<th>May<th>June</thead>
       <tr><td rowspan=2>Kiel<td>1<td>2<td>3<td>4<tr><td colspan=2>5<td>6<td>7
       <tfoot><tr><th>Total<td>6<td>2<td>9<td>11</table>`,
      "Port,In May,In June,Out May,Out June\nKiel,1,2,3,4\nKiel,5,,6,7\n",
    ],
    [
      "HTML with all kinds of content",
      `<script>"<table>"</script><!-- <table> --><table><tr><th>Net<br>kg<th title="a>b">Note
       <tr><td><span style="display:none">009</span>1,200.5<sup class="reference">[1]</sup>
       <td>  Ada&#39;s\n <b>caf&eacute;</b><style>b{}</style><tr><td>&nbsp;<td><p>10<sup>2</sup></p> <p>b</p></table>`,
      'Net kg,Note\n1200.5,Ada\'s café\n,"10^2\nb"\n',
    ],
    [
      "HTML that is laid out in a table",
      "<table><tr><td>Menu<td><table><tr><th>a<th>b<tr><td>1<td>2</table></table>",
      "a,b\n1,2\n",
    ],
    [
      "HTML with a caption",
      "<h2>A</h2><table><tr><th>a<tr><td>1</table><table><caption>Tide times</caption><tr><th>b<tr><td>2</table>",
      "b\n2\n",
      { part: "Tide times" },
    ],
  ]
) test(name, () => assertReads(text, csv, options));

test("pages with no table, or with a broken one, are refused", async () => {
  await assertRefuses("<!doctype html><p>Not found", "no table in this HTML", { name: "t.csv" });
  await assertRefuses("# Notes\n\nWell, no.\n", "no table in this Markdown", { name: "t.md" });
  await assertRefuses("| a | b |\n|-|-|\n| x|y | 1 |\n", ["more than 2 fields", "line 3"]);
  await assertRefuses('<?xml version="1.0"?><rows/>', "XML");
  await assertRefuses("<table><tr><th>a<th>b<tr><td>1<td>2<tr><td>3", "cut off");
  await assertRefuses(`<table>${"<div>".repeat(5000)}`, "nested too deeply");
});

test("text stays text in the pages that we write", async () => {
  const csv = '<b>,n\n"<script>alert(1)</script> | [a](b) *c* _d_ e_f &lt; `g`",1\n';
  const html = toText((await convert(csv, "t.html")).bytes);
  assert(!/<script|<b>/.test(html));
  assertStringIncludes(
    html,
    "<td>&lt;script&gt;alert(1)&lt;/script&gt; | [a](b) *c* _d_ e_f &amp;lt; `g`</td>",
  );
  assertEquals(toText((await convert(csv, "t.md")).bytes).split("\n"), [
    "| \\<b> | n |",
    "| --- | ---: |",
    "| \\<script>alert(1)\\</script> \\| \\[a\\](b) \\*c\\* \\_d\\_ e_f \\&lt; \\`g\\` | 1 |",
    "",
  ]);
});

test("several tables on a page keep their names", async () => {
  const [a, b] = await Promise.all(
    ["a\n1\n", "b\n2\n"].map(async (csv) => (await open(csv)).read()),
  );
  for (const name of ["t.md", "t.html"]) {
    const page = await write([{ ...a, name: "First" }, { ...b, name: "<R&D>" }], name);
    await assertReads(page, "b\n2\n", { part: "<R&D>" });
  }
});
