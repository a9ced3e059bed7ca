import { inflateSync } from "node:zlib";
import { concat, fromLatin1, toLatin1 } from "../../src/core/bytes.ts";
import { canSuspend } from "../../sandboxes/virtual/wasm/suspension.ts";
import { withFrozenClock } from "../support/sandbox.ts";
import { assert, assertEquals, assertMatch, assertStringIncludes, test } from "../support/test.ts";
import { at, fixture, pdf, rowsAt, withDocuments } from "./support.ts";

const run = (command, files = {}) => withDocuments({ files }).exec(command);
const printed = async (command, files) => (await run(command, files)).stdout;
const markdownOf = (pages, options) =>
  printed("to-markdown t.pdf", { "t.pdf": pdf(pages, options) });

/** What would hold back `send`. */
async function failuresOf(command, files = {}) {
  const failures = [];
  await withDocuments({ files }).exec(command, { onFailures: (all) => failures.push(...all) });
  return failures.map(({ message }) => message).join("\n");
}

test("pdftotext has poppler's file names, page ranges and page breaks", async () => {
  const files = { "a.pdf": pdf([at(72, 72, "one"), at(72, 72, "two"), at(72, 72, "three")]) };
  assertEquals(await printed("pdftotext a.pdf; cat a.txt", files), "one\n\n\ftwo\n\n\fthree\n\n\f");
  assertEquals(await printed("pdftotext -layout -f 2 -l 2 a.pdf b; cat b", files), "two\n\f");
  assertEquals(
    await printed("cat a.pdf | pdftotext -raw -nopgbrk -eol dos -l 2 - -", files),
    "one\r\ntwo\r\n",
  );
  assertEquals(
    await printed("pdftotext -layout -f 3 -l 99 -enc UTF-8 a.pdf -", files),
    "three\n\f",
  );
});

for (
  const [command, exitCode, message] of [
    ["pdftotext none.pdf", 1, "none.pdf: No such file"],
    ["pdfinfo report.docx", 1, "not a PDF"],
    [": > e.pdf; pdftotext e.pdf", 1, "empty"],
    ["head -c 300 report.pdf > cut.pdf; pdftotext cut.pdf", 1, "damaged"],
    ["pdftotext locked.pdf", 1, "-upw PASSWORD"],
    ["to-markdown locked.pdf", 1, "-upw PASSWORD"],
    ["pdftoppm -png -upw wrong locked.pdf p", 1, "incorrect"],
    ["pdftotext report.pdf none/a.txt", 2, "cannot write"],
    ["pdftotext -f 9 report.pdf", 99, "cannot be after the last page"],
    ["pdftotext -f x report.pdf", 99, "invalid"],
    ["pdftotext", 99, "missing operand"],
    ["pdftotext -bbox report.pdf", 2, "not supported"],
    ["pdftoppm -png -r 9000 report.pdf p", 99, "Lower -r"],
  ]
) {
  test(`${command} exits with ${exitCode}, and writes nothing`, async () => {
    const { stdout, stderr } = await run(
      `${command}; echo $?; find . -name '*.txt' -o -name '*.png'`,
    );
    assertEquals(stdout, `${exitCode}\n`);
    assertStringIncludes(stderr, message);
  });
}

test("either password opens an encrypted file", async () => {
  const script = "pdftotext -layout -upw user locked.pdf -; to-markdown -opw owner locked.pdf";
  assertEquals(await printed(script), "The secret berth\n\f<!-- page 1 -->\n\nThe secret berth\n");
});

test("pdfinfo gives poppler's fields", async () => {
  assertEquals(
    (await printed("pdfinfo statement.pdf")).split("\n").filter((line) =>
      !/^(Sub|Cre|Pro|File)/.test(line)
    ),
    [
      "Title:           March",
      "Author:          Harbour Bank",
      "ModDate:         Sat Jan  1 00:00:00 2000 UTC",
      "Tagged:          no",
      "Form:            none",
      "JavaScript:      no",
      "Pages:           2",
      "Encrypted:       no",
      "Page size:       595.276 x 841.89 pts (A4)",
      "Page rot:        0",
      "Optimized:       no",
      "PDF version:     1.4",
      "",
    ],
  );
  assertStringIncludes(
    await printed("pdfinfo -isodates -f 2 -l 2 statement.pdf"),
    "Page    2 rot:   0",
  );
});

test("-layout keeps rows and columns for awk", async () => {
  const text = await printed("pdftotext -layout statement.pdf -");
  const rows = text.split("\f")[0].split("\n").filter((line) => /Payment/.test(line));
  assertEquals(new Set(rows.map((line) => line.indexOf("Payment"))).size, 1);
  assertEquals(new Set(rows.map(({ length }) => length)).size, 2, "amounts end in two columns");
  const sum =
    `pdftotext -layout statement.pdf - | tr -d , | awk -F '  +' '/2026-/ { s += $NF } END { printf "%.2f", s }'`;
  assertEquals(await printed(sum), (37.25 * 72 * 73 / 2).toFixed(2));
});

test("a PDF that a word processor made gives the Markdown of its source", async () => {
  const [fromPdf, fromWord] = [
    await run("to-markdown report.pdf"),
    await printed("to-markdown report.docx"),
  ];
  const body = fromWord.slice(0, fromWord.indexOf("\n<!-- page header")).replace("[^c1]", "");
  assertEquals(fromPdf.stdout, `<!-- page 1 -->\n\nPort Authority\n\n${body}`);
  assertEquals(await failuresOf("to-markdown report.pdf"), "");
});

test("columns, links, comments, turned text, forms and Japanese are read", async () => {
  const blocks = (await printed("to-markdown mixed.pdf")).trimEnd().split("\n\n");
  assertEquals(blocks.map((block) => block.replace(/ The harbour .* quay again\.$/, " …")), [
    "<!-- page 1 -->",
    "# Two columns under one long heading that spans both",
    "Left. …",
    "Right. …",
    "See the [tide tables.](https://example.com/tides)",
    "> Comment: Ask the pilot.",
    "<!-- page 2: a scan or a picture, with no text -->",
    "Stamp 17",
    "<!-- page 3 -->",
    "| Ship | Tons |\n| --- | --- |\n| Gull | 120 |\n| Tern | 85 |",
    "<!-- page 4 -->",
    "Name: Ada Quay",
    "Paid: ☒",
    "<!-- page 5 -->",
    "港の船は毎朝早く海に出て、夜に戻る。",
    "東京の港",
  ]);
  assertMatch(await printed("pdftotext -l 1 mixed.pdf -"), /Left[^]*quay again\.\n\nRight/);
});

test("Hebrew and Arabic come in the order of reading, and ligatures as letters", async () => {
  assertEquals((await printed("pdftotext -nopgbrk scripts.pdf -")).trim().split(/\n+/), [
    "שלום עולם (בדיקה) 1,234.50 עם ABC Ltd בסוף.",
    "السلام عليكم، لا يتجاوز 25 كلمة.",
    "売上高は前年比で増加しました。",
    "An efficient office in a café.",
  ]);
});

test("missing text is said, and holds back send even with -q", async () => {
  for (
    const command of ["pdftotext mixed.pdf", "pdftotext -q mixed.pdf", "to-markdown mixed.pdf"]
  ) {
    assertStringIncludes(await failuresOf(command), "no text on page 2");
  }
  assertEquals((await run("pdftotext -q mixed.pdf")).stderr, "");
  assertEquals(await failuresOf("pdftotext -l 1 mixed.pdf"), "");
  const files = {
    "glyphs.pdf": fromLatin1(
      toLatin1(fixture("scripts.pdf")).replaceAll("/ToUnicode", "/NoUnicode"),
    ),
    "cut.pdf": pdf([at(72, 72, "one")]).replace(/xref[^]*?trailer/, "trailer"),
    "blank.pdf": pdf([""]),
  };
  assertMatch(await printed("pdftotext glyphs.pdf -", files), /^\ufffd{10}/);
  assertStringIncludes(await failuresOf("pdftotext glyphs.pdf", files), "which characters");
  assertStringIncludes(await failuresOf("pdftotext cut.pdf", files), "damaged");
  assertStringIncludes(await failuresOf("pdftotext blank.pdf", files), "no text");
  assertStringIncludes(
    await failuresOf("pdftoppm -png -r 9 -f 5 mixed.pdf p"),
    "not drawn (page 5)",
  );
});

test("a number keeps its hyphen and its power, and a long line its end", async () => {
  const page = at(72, 72, "a mar-") + at(72, 84, "vellous 10-") + at(72, 96, "20") +
    at(83.2, 92, "3", 6) +
    at(590, 200, "over the edge");
  assertEquals(
    await printed("pdftotext t.pdf -", { "t.pdf": pdf([page]) }),
    "a marvellous 10-\n20^3\n\nover the edge\n\n\f",
  );
});

test("an area, a turned page and a watermark", async () => {
  const mark = "BT/F 40 Tf .7 .7 -.7 .7 60 600 Tm(DRAFT)Tj ET";
  const files = {
    "t.pdf": pdf([at(72, 72, "in") + at(400, 72, "out") + mark], { page: "/Rotate 90" }),
  };
  assertMatch(await printed("pdftotext t.pdf -", files), /^in {2}out\n\nDRAFT\n/);
  assertEquals(
    await printed("pdftotext -layout -nodiag -x 600 -W 192 -H 200 t.pdf -", files),
    "in\n\f",
  );
});

const XS = [72, 200, 300];
const HEADER = ["Name", "In", "Out"];
const dataRows = (from, count) =>
  Array.from({ length: count }, (_, i) => [`n${from + i}`, `${from + i}`, "1"]);
const tablesIn = (text) =>
  text.split("\n\n").filter((block) => block[0] === "|").map((block) =>
    block.trim().split("\n").length - 2
  );

test("a table goes on over pages, down to one last row with an empty cell", async () => {
  const first = rowsAt(XS, 72, [HEADER, ...dataRows(0, 40)]) + at(300, 770, "Page 1");
  const text = await markdownOf([
    first,
    rowsAt(XS, 72, [["last", "", "7"]]) + at(300, 770, "Page 2"),
  ]);
  assertEquals(tablesIn(text), [41]);
  assertStringIncludes(text, "| n39 | 39 | 1 |\n| last |  | 7 |");
  assertEquals(tablesIn(await markdownOf([first, rowsAt(XS, 72, [HEADER, ...dataRows(40, 3)])])), [
    43,
  ]);
});

test("a title or another header keeps two tables apart", async () => {
  const first = at(72, 100, "North") + rowsAt(XS, 130, [HEADER, ...dataRows(0, 36)]);
  const titled = at(72, 100, "South") + rowsAt(XS, 130, [HEADER, ...dataRows(0, 3)]);
  assertEquals(tablesIn(await markdownOf([first, titled])), [36, 3]);
  assertEquals(
    tablesIn(
      await markdownOf([first, rowsAt(XS, 72, [["Port", "Tons", "Days"], ...dataRows(0, 3)])]),
    ),
    [36, 3],
  );
});

test("a table that is drawn column by column keeps its rows", async () => {
  const rows = [HEADER, ...dataRows(0, 10)];
  const page = XS.map((x, column) => rowsAt([x], 72, rows.map((row) => [row[column]]))).join("");
  assertStringIncludes(await markdownOf([page]), "| n8 | 8 | 1 |\n| n9 | 9 | 1 |");
});

test("a row stays one when a page or a narrow column cuts its cells", async () => {
  const first = rowsAt(XS, 72, [HEADER, ...dataRows(0, 39), ["last", "long", "7"]]);
  const second = rowsAt(XS, 72, [HEADER, ["", "words", ""], ...dataRows(40, 3)]);
  assertStringIncludes(await markdownOf([first, second]), "| last | long words | 7 |\n| n40 |");
  const dated = rowsAt(XS, 72, [HEADER, ...dataRows(0, 3), ["late", "5", "2026-04-"]]) +
    at(XS[2], 147, "18") + rowsAt(XS, 163, dataRows(3, 2));
  assertStringIncludes(await markdownOf([dated]), "| late | 5 | 2026-04-18 |\n| n3 |");
});

test("the rules of a grid give its columns, however the text is aligned", async () => {
  const line = (x, y, toX, toY) => `${x} ${792 - y} m ${toX} ${792 - toY} l S\n`;
  const grid = [60, 76, 92, 108, 124].map((y) => line(y === 76 ? 200 : 72, y, 400, y)).join("") +
    [72, 200, 400].map((x) => line(x, 60, x, 124)).join("") + line(300, 76, 300, 108);
  const text = at(120, 80, "Region") + at(289, 72, "Sales") + at(244, 88, "H1") +
    at(344, 88, "H2") +
    at(76, 104, "North") + at(204, 104, "1") + at(304, 104, "2") + at(76, 120, "South") +
    at(297, 120, "5");
  assertStringIncludes(
    await markdownOf([grid + text]),
    "| Region | Sales H1 | Sales H2 |\n| --- | --- | --- |\n| North | 1 | 2 |\n| South | 5 |  |\n",
  );
});

test("pdftoppm names and sizes its files as poppler does", async () => {
  const files = { "t.pdf": pdf(Array(10).fill("1 0 0 rg 0 0 306 792 re f")) };
  const sandbox = withDocuments({ files });
  const { stdout } = await sandbox.exec(`mkdir o; cd o
    pdftoppm -png -r 10 -f 9 ../t.pdf a; pdftoppm -png -singlefile -scale-to 100 ../t.pdf b
    pdftoppm -r 1 -e -l 3 ../t.pdf c; pdftoppm -gray -r 1 -l 1 ../t.pdf | head -n 2; ls`);
  assertEquals(stdout, "P5\n9 11\na-09.png\na-10.png\nb.png\nc-02.ppm\n");
  const png = await sandbox.readBytes("b.png");
  const [view, data] = [new DataView(png.buffer), []];
  for (let start = 8; start < png.length; start += 12 + view.getUint32(start)) {
    const chunk = png.subarray(start + 4, start + 8 + view.getUint32(start));
    if (toLatin1(chunk.subarray(0, 4)) === "IDAT") data.push(chunk.subarray(4));
  }
  const pixels = [...inflateSync(concat(data))];
  assertEquals([view.getUint32(16), view.getUint32(20), pixels.length], [
    78,
    100,
    100 * (1 + 3 * 78),
  ]);
  assertEquals([pixels.slice(1, 4), pixels.slice(-3)], [[255, 0, 0], [255, 255, 255]]);
});

test("text and a JPEG are drawn, and a broken JPEG stops nothing", async () => {
  const ink = async (page, files) =>
    (await printed(
      `pdftoppm -gray -r 40 -f ${page} -l ${page} mixed.pdf | tr -d '\\377' | wc -c`,
      files,
    )) * 1;
  assert(await ink(1) > 2000 && await ink(2) > 200);
  const image = "612 0 0 792 0 0 cm BI/W 8/H 8/BPC 8/CS/G/F[/AHx/DCT]ID ffd8ffdb0001ffd9>\nEI";
  assertEquals((await run("pdftoppm -png -r 9 t.pdf p", { "t.pdf": pdf([image]) })).exitCode, 0);
});

const SLOW = { "t.pdf": pdf(Array(400).fill(rowsAt(XS, 72, dataRows(0, 40)))) };

for (
  const command of ["pdftotext t.pdf", "to-markdown t.pdf -o t.md", "pdftoppm -png -r 300 t.pdf p"]
) {
  test(`${command} is ended by steps, a timeout and a signal`, async () => {
    const limited = withDocuments({ files: SLOW, limits: { maxSteps: 2e7 } });
    assertStringIncludes(
      (await withFrozenClock(() => limited.exec(command))).stderr,
      "limits.maxSteps",
    );
    const sandbox = withDocuments({ files: SLOW });
    assertEquals((await sandbox.exec(command, { timeout: 50 })).exitCode, 124);
    if (canSuspend()) {
      assertEquals(
        (await sandbox.exec(command, { signal: AbortSignal.timeout(30) })).exitCode,
        130,
      );
    }
    assertEquals(
      (await sandbox.exec("ls t.*; pdftotext -layout -upw user locked.pdf -")).stdout,
      "t.pdf\nThe secret berth\n\f",
    );
  });
}

test("a page takes its memory from the limit", async () => {
  const sandbox = withDocuments({ limits: { maxMemoryBytes: 12 << 20 } });
  assertStringIncludes(
    (await sandbox.exec("pdftoppm -png -r 300 report.pdf p")).stderr,
    "limits.maxMemoryBytes",
  );
  assertEquals((await sandbox.exec("pdftotext report.pdf")).exitCode, 0);
});

test("without the engine, only PDFs are refused", async () => {
  const sandbox = withDocuments({ engines: {}, files: { "a.pdf": fixture("report.pdf") } });
  const { stdout, stderr } = await sandbox.exec(
    "to-markdown plan.pptx | head -n 1; to-markdown a.pdf; echo $?",
  );
  assertEquals(stdout, "<!-- slide 1, hidden -->\n127\n");
  assertStringIncludes(stderr, "the pdf engine was left out");
  assert(!sandbox.commands.includes("pdftotext"));
});
