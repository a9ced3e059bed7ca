// Whatever a file holds, a reader gives a result or a clear error, and a layout loses no glyph.
import { unzipSync } from "fflate";
import { fromLatin1, toLatin1, toText } from "../../src/core/bytes.ts";
import { textOfDocument } from "../../src/formats/document/convert.ts";
import { FormatError } from "../../src/formats/mod.ts";
import { readPages } from "../../src/formats/pdf/read.ts";
import { linesOfPage } from "../../src/formats/pdf/text.ts";
import { cellsOf, open, testMeter, zipOf } from "../formats/support.ts";
import { seeded } from "../support/random.ts";
import { assert, assertEquals, assertMatch, test } from "../support/test.ts";
import { convert, fixture, markdown, p, r, tbl, tr, withDocuments, word } from "./support.ts";

/** Set it higher for a longer run. */
const ROUNDS = globalThis.SLUICE_FUZZ_ROUNDS ?? 1;

async function assertEnds(content, seed) {
  try {
    await convert(content, { meter: testMeter({ maxSteps: 2e8, maxBytes: 1e8 }) });
  } catch (error) {
    assert(error instanceof FormatError, `seed ${seed}: ${error.stack}`);
  }
}

const NAMES =
  ("p r t tr tc tbl br fldChar instrText numPr ilvl numId vMerge gridSpan sym ins del ph sp " +
    "AlternateContent Choice txbxContent chart ser pt lvl blip oMath f footnoteReference buAutoNum")
    .split(" ");
const VALUES = [
  "",
  "0",
  "1",
  "-1",
  "9",
  "99999999999",
  "x",
  "__proto__",
  "constructor",
  "rId1",
  "begin",
];

/** Changes values, renames elements in pairs, and repeats or drops whole ones. */
function mutated(xml, { int, pick }) {
  for (let count = int(1, 8); count > 0; count--) {
    const start = int(0, xml.length);
    const [pattern, change] = pick([
      [/="[^"]*"/, () => `="${pick(VALUES)}"`],
      [/<([\w:]+)([^<>]*)\/>/, (_, _name, rest) => `<w:${pick(NAMES)}${rest}/>`],
      [/<([\w:]+)([^<>/]*)>([^]{0,900}?)<\/\1>/, (all, _name, rest, inner) => {
        const name = pick(NAMES);
        return pick([
          "",
          all + all,
          inner,
          `<${name}${rest}>${inner}</${name}>`,
          `<${name}>${all}</${name}>`,
        ]);
      }],
    ]);
    xml = xml.slice(0, start) + xml.slice(start).replace(pattern, change);
  }
  return xml;
}

for (const name of ["report.docx", "plan.pptx"]) {
  test(`${name} with changed XML`, async () => {
    const entries = Object.entries(unzipSync(fixture(name))).filter(([path]) =>
      /(?<!styles)\.(?:xml|rels)$/.test(path)
    );
    for (let seed = 0; seed < 40 * ROUNDS; seed++) {
      const random = seeded(seed);
      const changed = entries.map((
        [path, bytes],
      ) => [
        path,
        random.chance(path.endsWith("rels") ? 0.02 : 0.5)
          ? mutated(toText(bytes), random)
          : toText(bytes),
      ]);
      await assertEnds(zipOf(Object.fromEntries(changed), 0), seed);
    }
  });
}

const TAGS =
  ("p div table tr td th thead caption ul ol li pre code b i s a h1 blockquote br hr img svg text " +
    "select title sup span template rt input math").split(" ");
const ATTRIBUTES = [
  "",
  "",
  " colspan=3",
  " rowspan=9",
  " colspan=0",
  " href=u",
  " start=-4",
  " reversed",
  " type=i",
  " role=none",
];

test("any soup of tags", async () => {
  for (let seed = 0; seed < 300 * ROUNDS; seed++) {
    const { int, pick } = seeded(seed);
    const piece = () =>
      pick([
        `<${pick(TAGS)}${pick(ATTRIBUTES)}>`,
        `<${pick(TAGS)}>`,
        `</${pick(TAGS)}>`,
        pick(["a", " ", "1", "\n", "&"]),
      ]);
    await assertEnds(Array.from({ length: int(1, 60) }, piece).join(""), seed);
  }
});

test("any text in a cell comes back from the Markdown", async () => {
  const pieces = [..."\\|*_`~[]()!#<&-:1a", "<br>", "&amp;", "[^1]", "a b", "](u)"];
  for (let seed = 0; seed < 20 * ROUNDS; seed++) {
    const { int, pick } = seeded(seed);
    const texts = Array.from(
      { length: 10 },
      () => `x${Array.from({ length: int(1, 6) }, () => pick(pieces)).join("")}`.slice(seed % 2),
    );
    const cell = (text) =>
      p(r(text.replaceAll("&", "&amp;").replaceAll("<", "&lt;"), pick(["", "<w:b/>"])));
    const text = await markdown(
      word(tbl(tr("Key", "Text"), ...texts.map((one, i) => tr(`${i}`, cell(one))))),
    );
    const table = await (await open(text, { raw: true })).read();
    assertEquals((await cellsOf(table)).map((row) => row[1][1]), texts, `seed ${seed}`);
  }
});

/** Words on a coarse grid, so that they line up, overlap and meet rules by chance. */
function randomPage(number, { int, pick, chance }) {
  const glyphs = [];
  const [columns, step] = [int(1, 6), pick([6, 12, 14, 30])];
  for (let y = int(20, 400), count = int(0, 40); count > 0; count--, y += step) {
    for (let column = 0; column < columns; column++) {
      if (chance(0.3)) continue;
      const pen = {
        angle: chance(0.02) ? pick([90, 45]) : 0,
        size: pick([10, 10, 10, 7, 16]),
        style: { isBold: chance(0.1), isCode: chance(0.1) },
      };
      let left = 40 + 90 * column + pick([0, 0, 0, 9, 50]);
      for (
        const text of pick([
          "word",
          "12",
          "3.50",
          "•",
          "1.",
          "$",
          "two words",
          "港の",
          "שלום",
          "a long run of many small words",
        ])
      ) {
        if (text !== " ") {
          glyphs.push({ text, left, right: left + 5, baseline: y + (chance(0.01) ? 4 : 0), pen });
        }
        left += 5;
      }
    }
  }
  const rules = Array.from({ length: pick([0, 4, 40]) }, () => {
    const [left, top] = [36 + 90 * int(0, 5), step * int(0, 50)];
    return chance(0.5)
      ? { left, right: left + 90 * int(1, 6), top, bottom: top }
      : { left, right: left, top, bottom: top + step * int(1, 40) };
  });
  const box = { left: 0, right: 612, top: 0, bottom: 792 };
  return {
    number,
    box,
    glyphs,
    rules,
    dots: [],
    pictures: [],
    comments: [],
    unknownCount: 0,
    outsideCount: 0,
  };
}

test("any page keeps all its letters", async () => {
  const count = (text, letter) => text.split(letter).length - 1;
  for (let seed = 0; seed < 100 * ROUNDS; seed++) {
    const pages = () => [1, 2].map((number) => randomPage(number, seeded(2 * seed + number)));
    const drawn = pages().map(({ glyphs }) => glyphs.map(({ text }) => text).join(""));
    const meter = testMeter({ maxSteps: 1e9 });
    for (const order of ["reading", "layout", "drawn"]) {
      const text = (await linesOfPage(pages()[0], meter, { order })).join("");
      assertEquals(
        [...text.replace(/[ ^]/g, "")].sort().join(""),
        [...drawn[0]].sort().join(""),
        `seed ${seed}`,
      );
    }
    const { markdown, notes } = await textOfDocument(await readPages(pages(), meter), meter);
    if (notes.some((note) => note.includes("repeat inside"))) continue;
    for (const letter of "w5港ש") {
      assert(count(markdown, letter) >= count(drawn.join(""), letter), `seed ${seed}: ${letter}`);
    }
  }
});

test("a PDF with changed bytes", async () => {
  const sandbox = withDocuments({ limits: { maxSteps: 1e9 } });
  for (let seed = 0; seed < 30 * ROUNDS; seed++) {
    const { int, pick } = seeded(seed);
    let text = toLatin1(fixture(pick(["mixed.pdf", "statement.pdf", "scripts.pdf"])));
    for (let count = int(1, 6); count > 0; count--) {
      const start = int(0, text.length);
      text = text.slice(0, start) +
        text.slice(start).replace(pick([/\d+/, /\/\w+/, /[^]/]), pick(VALUES));
    }
    await sandbox.writeBytes("t.pdf", fromLatin1(text));
    const command = pick([
      "to-markdown t.pdf",
      "pdftotext -layout t.pdf",
      "pdftoppm -png -scale-to 50 t.pdf p",
      "pdfinfo -l 9 t.pdf",
    ]);
    const { exitCode, stderr } = await sandbox.exec(command);
    if (exitCode !== 0) {
      assertMatch(stderr, /damaged|not a PDF|encrypted|limits\./, `seed ${seed}: ${stderr}`);
    }
  }
});
