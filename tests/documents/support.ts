import { toBytes } from "../../src/core/bytes.ts";
import { textOfDocument } from "../../src/formats/document/convert.ts";
import { readDocument } from "../../src/formats/read_document.ts";
import { sourceOf } from "../../src/formats/mod.ts";
import { testMeter, zipOf } from "../formats/support.ts";
import { fixtureBytes, fixtureNames } from "../support/fixtures.ts";
import { testSandbox } from "../support/sandbox.ts";

export const fixture = (name) => fixtureBytes(`documents/fixtures/${name}`);

/** A sandbox with all the fixtures in it. */
export function withDocuments({ files = {}, ...options } = {}) {
  const names = fixtureNames("documents/fixtures").filter((name) => !name.endsWith(".py"));
  const all = Object.fromEntries(names.map((name) => [name, fixture(name)]));
  return testSandbox({ files: { ...all, ...files }, ...options });
}

export async function convert(content, { meter = testMeter(), name = "t", ...options } = {}) {
  const source = sourceOf(toBytes(content));
  return textOfDocument(await readDocument(source, name, { meter, ...options }), meter);
}

export const markdown = async (content, options) => (await convert(content, options)).markdown;

/** Each is `[type, target]`, and has the ids r0, r1 and so on. */
export function relationships(...targets) {
  const entries = targets.map(([type, target], i) =>
    `<Relationship Id="r${i}" Type="x/${type}" Target="${target}"${
      type === "hyperlink" ? ' TargetMode="External"' : ""
    }/>`
  );
  return `<Relationships>${entries.join("")}</Relationships>`;
}

/** The files of a Word document. `parts` are by their types, and `links` get the first ids. */
export function wordFiles(body, parts = {}, links = []) {
  const own = Object.keys(parts).map((type) => [type.replace(/\d+$/, ""), `${type}.xml`]);
  return {
    "_rels/.rels": relationships(["officeDocument", "word/document.xml"]),
    "word/document.xml": `<w:document><w:body>${body}</w:body></w:document>`,
    "word/_rels/document.xml.rels": relationships(...links, ...own),
    ...Object.fromEntries(
      Object.entries(parts).map(([type, xml]) => [`word/${type}.xml`, `<w:root>${xml}</w:root>`]),
    ),
  };
}

export const word = (...args) => zipOf(wordFiles(...args));

export const r = (text, properties = "") =>
  `<w:r><w:rPr>${properties}</w:rPr><w:t>${text}</w:t></w:r>`;

/** Content that is no XML is one run. */
export const p = (content, properties = "") =>
  `<w:p><w:pPr>${properties}</w:pPr>${content.startsWith("<") ? content : r(content)}</w:p>`;

export const tc = (content, properties = "") =>
  `<w:tc><w:tcPr>${properties}</w:tcPr>${content.startsWith("<") ? content : p(content)}</w:tc>`;

export const tr = (...cells) =>
  `<w:tr>${cells.map((cell) => cell.startsWith("<w:t") ? cell : tc(cell)).join("")}</w:tr>`;

export const tbl = (...rows) => `<w:tbl>${rows.join("")}</w:tbl>`;

/** A PDF with these content streams as its pages, and Helvetica as /F. `page` goes into each. */
export function pdf(pages, { page = "" } = {}) {
  const helvetica = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>";
  const kids = pages.map((_, i) => `${3 + 2 * i} 0 R`).join(" ");
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    `<</Type/Pages/Count ${pages.length}/Kids[${kids}]/MediaBox[0 0 612 792]>>`,
    ...pages.flatMap((content, i) => [
      `<</Type/Page/Parent 2 0 R/Contents ${4 + 2 * i} 0 R${page}` +
      `/Resources<</Font<</F${helvetica}>>>>>>`,
      `<</Length ${content.length}>>stream\n${content}\nendstream`,
    ]),
  ];
  let text = "%PDF-1.4\n";
  const offsets = objects.map((object, i) => {
    const { length } = text;
    text += `${i + 1} 0 obj\n${object}\nendobj\n`;
    return `${`${length}`.padStart(10, "0")} 00000 n \n`;
  });
  const size = objects.length + 1;
  return `${text}xref\n0 ${size}\n0000000000 65535 f \n${offsets.join("")}` +
    `trailer\n<</Size ${size}/Root 1 0 R>>\nstartxref\n${text.length}\n%%EOF\n`;
}

/** Draws a text, with y from the top of the page. */
export const at = (x, y, text, size = 10) => `BT/F ${size} Tf ${x} ${792 - y} Td(${text})Tj ET\n`;

/** Draws rows of cells at these places, from the height `top` down. */
export const rowsAt = (xs, top, rows) =>
  rows.flatMap((row, i) => row.map((cell, j) => cell ? at(xs[j], top + 16 * i, cell) : "")).join(
    "",
  );
