import { headOf } from "../../core/excerpt.ts";
import type { Meter } from "../io/meter.ts";
import { zip, type ZipFile } from "../io/zip_writer.ts";
import type { Rows } from "../table/types.ts";
import { escapeCell } from "./strings.ts";
import { APPLICATION } from "./workbook.ts";
import { type Extent, lastCell, measure, writeSheet } from "./write_sheet.ts";
import { SPREADSHEET, Styles, XML } from "./write_styles.ts";

const SCHEMAS = "http://schemas.openxmlformats.org";
const RELATIONSHIPS = `${SCHEMAS}/officeDocument/2006/relationships`;
const OFFICE_TYPE = "application/vnd.openxmlformats-officedocument";
const MAX_NAME_LENGTH = 31;

/** Names as Excel takes them: short, different, and without the characters that it forbids. */
function sheetNames(tables: readonly Rows[]): string[] {
  const taken = new Set(["history"]);
  return tables.map(({ name = "" }, index) => {
    const allowed = name.replace(/[[\]:*?/\\\p{Cc}]/gu, "_");
    for (let use = 1;; use++) {
      const suffix = use > 1 ? ` (${use})` : "";
      const base = headOf(allowed, MAX_NAME_LENGTH - suffix.length).replace(/^'|'$/g, "_").trim();
      const fitted = (base || `Sheet${index + 1}`) + suffix;
      if (taken.size < taken.add(fitted.toLowerCase()).size) return fitted;
    }
  });
}

function relationships(targets: [type: string, path: string][]): string {
  const items = targets.map(([type, path], index) =>
    `<Relationship Id="rId${index + 1}" Type="${RELATIONSHIPS}/${type}" Target="${path}"/>`
  );
  const namespace = `${SCHEMAS}/package/2006/relationships`;
  return `${XML}<Relationships xmlns="${namespace}">${items.join("")}</Relationships>`;
}

function contentTypes(sheetPaths: string[]): string {
  const overrides = [
    ["xl/workbook.xml", "spreadsheetml.sheet.main"],
    ["xl/styles.xml", "spreadsheetml.styles"],
    ["docProps/app.xml", "extended-properties"],
    ...sheetPaths.map((path) => [`xl/${path}`, "spreadsheetml.worksheet"]),
  ].map(([path, type]) =>
    `<Override PartName="/${path}" ContentType="${OFFICE_TYPE}.${type}+xml"/>`
  );
  return `${XML}<Types xmlns="${SCHEMAS}/package/2006/content-types">` +
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>' +
    `<Default Extension="xml" ContentType="application/xml"/>${overrides.join("")}</Types>`;
}

function workbook(names: string[], extents: Extent[]): string {
  const sheets = names.map((name, index) =>
    `<sheet name="${escapeCell(name)}" sheetId="${index + 1}" r:id="rId${index + 1}"/>`
  );
  // A filter works only with this name for its range.
  const filters = names.map((name, index) => {
    const range = `'${name.replaceAll("'", "''")}'!$A$1:$${lastCell(extents[index]).join("$")}`;
    return `<definedName name="_xlnm._FilterDatabase" localSheetId="${index}" hidden="1">` +
      `${escapeCell(range)}</definedName>`;
  });
  return `${XML}<workbook xmlns="${SPREADSHEET}" xmlns:r="${RELATIONSHIPS}">` +
    `<bookViews><workbookView/></bookViews><sheets>${sheets.join("")}</sheets>` +
    `<definedNames>${filters.join("")}</definedNames></workbook>`;
}

/** Writes a sheet for each table. */
export async function* writeXlsx(
  tables: readonly Rows[],
  meter: Meter,
): AsyncGenerator<Uint8Array> {
  const extents: Extent[] = [];
  for (const table of tables) extents.push(await measure(table, meter));
  const paths = tables.map((_, index) => `worksheets/sheet${index + 1}.xml`);
  const styles = new Styles();
  const file = (name: string, text: string): ZipFile => ({ name, texts: [text] });

  function* files(): Generator<ZipFile> {
    yield file("[Content_Types].xml", contentTypes(paths));
    yield file(
      "_rels/.rels",
      relationships([
        ["officeDocument", "xl/workbook.xml"],
        ["extended-properties", "docProps/app.xml"],
      ]),
    );
    yield file("xl/workbook.xml", workbook(sheetNames(tables), extents));
    yield file(
      "xl/_rels/workbook.xml.rels",
      relationships([
        ...paths.map((path): [string, string] => ["worksheet", path]),
        ["styles", "styles.xml"],
      ]),
    );
    for (const [index, table] of tables.entries()) {
      const texts = writeSheet(table, { extent: extents[index], styles, meter });
      yield { name: `xl/${paths[index]}`, texts };
    }
    yield file("xl/styles.xml", styles.toXml());
    yield file(
      "docProps/app.xml",
      `${XML}<Properties xmlns="${SCHEMAS}/officeDocument/2006/extended-properties">` +
        `<Application>${APPLICATION}</Application></Properties>`,
    );
  }
  yield* zip(files(), meter);
}
