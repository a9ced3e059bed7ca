import { createBashTools } from "../../mod.ts";
import { offload, shownToModel, withSink } from "../bash_tools/support.ts";
import { engines } from "../support/sandbox.ts";
import { assertEquals, assertMatch, assertStringIncludes, test } from "../support/test.ts";
import { toolsOn } from "../tools/setup.ts";
import { fixture, withDocuments } from "./support.ts";

test("readFile and Read give a document's text, and say what it lacks", async () => {
  const sandbox = withDocuments();
  const { tools } = await createBashTools({ sandbox });
  const { Read } = await toolsOn(sandbox);
  const readers = [
    (path) => tools.readFile.execute({ path }, {}),
    (path) => Read({ file_path: path }),
  ];
  for (const read of readers) {
    for (const path of ["report.pdf", "report.docx", "plan.pptx"]) {
      assertStringIncludes((await read(path)).content, "| North | 1,200.50 | 7 | 00501 |");
    }
    assertStringIncludes((await read("mixed.pdf")).note, "no text on page 2");
    assertMatch((await read("locked.pdf")).error, /encrypted.*pdftotext.*-upw/);
  }
});

test("the model gets an image as an image, and never a broken one", async () => {
  const sandbox = withDocuments();
  await sandbox.exec("pdftoppm -png -r 10 -singlefile report.pdf a; head -c 99 a.png > cut.png");
  const { tools } = await createBashTools({ sandbox });
  const [whole, cut] = await shownToModel(
    tools,
    { tool: "readFile", input: { path: "a.png" } },
    { tool: "readFile", input: { path: "cut.png" } },
  );
  assertMatch(whole.value[0].text, /^PNG image, \d+ by \d+ pixels$/);
  assertEquals(whole.value[1].mediaType, "image/png");
  assertStringIncludes(cut.value.error, "damaged or cut off");
});

test("a receipt gives a document's pages, headings, tables and command", async () => {
  const shapeOf = async (name) => (await offload(fixture(name))).shape;
  const report = await shapeOf("report.pdf");
  assertMatch(report, /^PDF, 2 pages, \d+ characters, 3 headings, 2 tables\nUse to-markdown/);
  assertStringIncludes(report, '# "Harbour report", ## "Sales", ## "Berths"');
  assertStringIncludes(report, "table #2, 40 rows: Berth: text; Use: text");
  assertMatch(await shapeOf("report.docx"), /^Word document .* 3 headings, 2 tables\n/);
  assertMatch(await shapeOf("plan.pptx"), /^PowerPoint file \(.pptx\), 2 slides/);
  assertStringIncludes(await shapeOf("mixed.pdf"), "Missing: no text on page 2");
  assertStringIncludes(await shapeOf("locked.pdf"), "-upw");
});

test("table, sql and chart read a document's tables", async () => {
  const sandbox = withDocuments();
  for (const name of ["report.pdf", "report.docx", "plan.pptx"]) {
    assertEquals(
      (await sandbox.exec(`table '${name}#1' -o t.csv && cat t.csv`)).stdout,
      "Region,Sales Q1,Sales Q2,Code\nNorth,1200.50,7,00501\nNorth,300.25,8,a|b\n",
    );
  }
  const count = await sandbox.exec(
    `sql "select count(*) n from 'statement.pdf'" -o n.csv; cat n.csv`,
  );
  assertEquals(count.stdout, "n\n72\n");
  const spec = {
    data: { url: "report.pdf#1" },
    mark: "bar",
    encoding: { x: { field: "Code" }, y: { field: "Sales Q2", type: "quantitative" } },
  };
  await sandbox.writeFile("spec.json", JSON.stringify(spec));
  assertStringIncludes((await sandbox.exec("chart spec.json -o a.svg")).stdout, "2 bars");
});

test("a table from a PDF with a scanned page is not sent unseen", async () => {
  const { tools, sent } = await withSink({}, { engines, files: { "a.pdf": fixture("mixed.pdf") } });
  const { stderr } = await tools.bash.execute({ command: "table a.pdf -o t.csv; send t.csv" }, {});
  assertStringIncludes(stderr, "no text on page 2");
  assertEquals(sent, []);
});
