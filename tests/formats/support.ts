import { strToU8, zipSync } from "fflate";
import { concat, toBytes, toText } from "../../src/core/bytes.ts";
import {
  describeNote,
  FormatError,
  formatOfName,
  openTables,
  sourceOf,
  writeTables,
} from "../../src/formats/mod.ts";
import { assertEquals, assertRejects, assertStringIncludes } from "../support/test.ts";

/** A meter that keeps count, and that throws past its limits. */
export function testMeter({ maxSteps = Infinity, maxBytes = Infinity } = {}) {
  return {
    steps: 0,
    sincePause: 0,
    longestTurn: 0,
    held: 0,
    peak: 0,
    spend(steps) {
      if ((this.steps += steps) > maxSteps) throw new RangeError("out of steps");
      this.longestTurn = Math.max(this.longestTurn, this.sincePause += steps);
      return this.sincePause > 1e6;
    },
    pause() {
      this.sincePause = 0;
      return Promise.resolve();
    },
    reserve(bytes) {
      if (this.held + bytes > maxBytes) throw new RangeError("out of memory");
      this.peak = Math.max(this.peak, this.held += bytes);
    },
  };
}

export function open(content, { name = "t", meter = testMeter(), ...options } = {}) {
  return openTables(sourceOf(toBytes(content)), { name, meter, ...options });
}

export async function write(tables, name, meter = testMeter()) {
  const chunks = [];
  await writeTables(tables, (chunk) => void chunks.push(chunk), { ...formatOfName(name), meter });
  return concat(chunks);
}

/** Reads a table and writes it again. Whatever happens, all memory must come back. */
export async function convert(content, to, { part, meter = testMeter(), ...options } = {}) {
  try {
    const file = await open(content, { meter, ...options });
    try {
      const table = await file.read(part);
      return { file, table, bytes: await write([table], to, meter) };
    } finally {
      file.close();
    }
  } finally {
    assertEquals(meter.held, 0, "memory that was not given back");
  }
}

/** A file as clean CSV, with its types and notes. */
export async function read(content, options) {
  const { file, table, bytes } = await convert(content, "t.csv", options);
  return {
    file,
    table,
    csv: toText(bytes),
    types: table.columns.map(({ type }) => type).join(),
    notes: table.notes.map((note) => describeNote(table, note)).join("\n"),
  };
}

/** `note` is a part of the notes, or "" for none at all. */
export async function assertReads(content, csv, { types, note, ...options } = {}) {
  const result = await read(content, options);
  assertEquals(result.csv, csv);
  if (types) assertEquals(result.types, types);
  if (note === "") assertEquals(result.notes, "");
  else if (note) assertStringIncludes(result.notes, note);
  return result;
}

export async function assertRefuses(content, parts, options) {
  const { message } = await assertRejects(() => read(content, options), FormatError);
  for (const part of [parts].flat()) assertStringIncludes(message, part);
}

/** Every cell of a table, as its kind and its text. */
export async function cellsOf(table, columns) {
  const rows = [];
  for await (const { length, vectors } of table.scan(columns)) {
    for (let row = 0; row < length; row++) {
      rows.push(vectors.map((vector) => [vector.kinds[row], vector.text(row)]));
    }
  }
  return rows;
}

const RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/** A row of XML. A value is text, a number, `[number, style]`, or the XML after `<c r="A1"`. */
function rowXml(values, line) {
  const cells = values.map((value, column) => {
    if (value === null) return "";
    const rest = value.xml ??
      (typeof value === "string"
        ? ` t="inlineStr"><is><t>${value}</t></is></c>`
        : ` s="${value[1] ?? 0}"><v>${value[0] ?? value}</v></c>`);
    return `<c r="${String.fromCharCode(65 + column)}${line}"${rest}`;
  });
  return values.length > 0 ? `<row r="${line}">${cells.join("")}</row>` : "";
}

/** The files of a workbook. Style 1 has the first of `formats`: a code, or a built-in number. */
export function workbookFiles(
  sheets,
  { formats = [], strings = [], merges = [], is1904, hidden } = {},
) {
  const names = Object.keys(sheets);
  const related = (targets) =>
    `<Relationships>${
      targets.map(([type, path], i) =>
        `<Relationship Id="r${i}" Type="${RELATIONSHIPS}/${type}" Target="${path}"/>`
      ).join("")
    }</Relationships>`;
  const isCode = (format) => typeof format === "string";
  return {
    "_rels/.rels": related([["officeDocument", "/xl/workbook.xml"]]),
    "xl/workbook.xml": `<workbook><workbookPr date1904="${is1904 ? 1 : 0}"/><sheets>${
      names.map((name, i) =>
        `<sheet name="${name}" r:id="r${i}"${name === hidden ? ' state="hidden"' : ""}/>`
      ).join("")
    }</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": related([
      ...names.map((_, i) => ["worksheet", `s${i}.xml`]),
      ["styles", "styles.xml"],
      ["sharedStrings", "../xl/strings.xml"],
    ]),
    "xl/styles.xml": `<styleSheet><numFmts>${
      formats.map((code, i) =>
        isCode(code) ? `<numFmt numFmtId="${200 + i}" formatCode='${code}'/>` : ""
      ).join("")
    }</numFmts><cellStyleXfs><xf numFmtId="14"/></cellStyleXfs><cellXfs><xf/>${
      formats.map((format, i) => `<xf numFmtId="${isCode(format) ? 200 + i : format}"/>`).join("")
    }</cellXfs></styleSheet>`,
    "xl/strings.xml": `<sst>${strings.map((xml) => `<si>${xml}</si>`).join("")}</sst>`,
    ...Object.fromEntries(names.map((name, i) => [
      `xl/s${i}.xml`,
      `<worksheet><sheetData>${
        sheets[name].map((row, index) => rowXml(row, index + 1)).join("")
      }</sheetData><mergeCells>${
        merges.map((range) => `<mergeCell ref="${range}"/>`).join("")
      }</mergeCells></worksheet>`,
    ])),
  };
}

export function zipOf(files, level = 6) {
  const entries = Object.entries(files).map(([name, text]) => [name, strToU8(text)]);
  return zipSync(Object.fromEntries(entries), { level });
}

export const workbook = (sheets, options) => zipOf(workbookFiles(sheets, options));
