// All of a workbook but its cells: the sheets, the epoch, the number formats and the shared text.
import { damaged, FormatError } from "../io/errors.ts";
import { relationshipsOf, targetOf } from "../io/office.ts";
import { readXml, unescapeXml } from "../io/xml.ts";
import type { ZipArchive } from "../io/zip.ts";
import type { Part } from "../table/types.ts";
import { type DateFormat, dateFormatOf } from "./serials.ts";
import { SharedStrings, unescapeCell } from "./strings.ts";

export const MAX_ROWS = 1_048_576;

/** Our workbooks name it as their maker. A program that saves one again puts in its own name. */
export const APPLICATION = "Sluice";
export const TEXT_FORMAT = 49;

/** What a cell's number format says about its value. */
export interface Style {
  date?: DateFormat;
  /** Whether the user has said that the cell is text. */
  isText?: boolean;
  /** To how many digits a code, such as a postcode, is filled with zeros. */
  digits?: number;
}

export interface Workbook {
  archive: ZipArchive;
  sheets: (Part & { path: string })[];
  is1904: boolean;
  isOwn: boolean;
  styles: Style[];
  strings: SharedStrings;
}

/** The formats that have a number and no code. Those from 27 to 36 and from 50 on are Asian. */
function builtInCode(id: number): string {
  const isIn = (first: number, last: number) => id >= first && id <= last;
  if (isIn(14, 17) || isIn(27, 31) || id === 36 || isIn(50, 58)) return "d";
  if (isIn(18, 21) || isIn(32, 35) || id === 45 || id === 47) return "h";
  return id === 22 ? "d h" : id === 46 ? "[h]" : id === TEXT_FORMAT ? "@" : "";
}

const isTrue = (value?: string) => value === "1" || value === "true";

async function readStyles(archive: ZipArchive, path: string, isOwn: boolean): Promise<Style[]> {
  const codes = new Map<number, string>();
  const styles: Style[] = [];
  let list = "";
  await readXml(archive, path, {
    open(name, attributes) {
      if (name === "numFmts" || name === "cellXfs") list = name;
      if (!(list === "numFmts" ? name === "numFmt" : list !== "" && name === "xf")) return;
      const { numFmtId = "0", formatCode = "", quotePrefix } = attributes();
      archive.meter.reserve(100 + 2 * formatCode.length);
      // Excel allows 255 characters.
      if (name === "numFmt") {
        return void codes.set(+numFmtId, unescapeXml(formatCode).slice(0, 255));
      }
      const code = codes.get(+numFmtId) ?? builtInCode(+numFmtId);
      styles.push({
        date: dateFormatOf(code, isOwn),
        isText: code === "@" || isTrue(quotePrefix),
        digits: /^00+$/.test(code) ? code.length : undefined,
      });
    },
    close(name) {
      if (name === list) list = "";
    },
  });
  return styles;
}

async function applicationOf(archive: ZipArchive, path?: string): Promise<string> {
  let [element, application] = ["", ""];
  if (!path || !archive.has(path)) return application;
  await readXml(archive, path, {
    open: (name) => void (element = name),
    text: (text) => void (application ||= element === "Application" ? text : ""),
  });
  return application;
}

/** Says what a zip archive is, if it is no xlsx workbook. */
function refusalOf(archive: ZipArchive, main: string): string | undefined {
  const save = "which cannot be read. Save it as .xlsx or CSV";
  if (archive.has("content.xml")) return `it is an OpenDocument file (.ods), ${save}`;
  if (main.endsWith(".bin")) return `it is a binary workbook (.xlsb), ${save}`;
  return archive.has(main)
    ? undefined
    : "it is a zip archive, not a workbook. Unpack it with unzip";
}

export async function readWorkbook(archive: ZipArchive): Promise<Workbook> {
  const root = await relationshipsOf(archive, "");
  const main = targetOf(root, "officeDocument") ?? "xl/workbook.xml";
  const refusal = refusalOf(archive, main);
  if (refusal) throw new FormatError(refusal);
  const parts = await relationshipsOf(archive, main);
  const sheets: Workbook["sheets"] = [];
  let is1904 = false;
  await readXml(archive, main, {
    open(element, attributes) {
      if (element === "workbookPr") is1904 ||= isTrue(attributes().date1904);
      if (element !== "sheet") return;
      const { name = "", state = "visible", ...others } = attributes();
      const id = Object.entries(others).find(([key]) => key.endsWith(":id"))?.[1];
      const part = parts.get(id ?? "");
      if (!part) throw damaged(`the sheet ${name} is missing`);
      // A chart can be a sheet, too.
      if (part.type !== "worksheet") return;
      archive.meter.reserve(200 + 2 * name.length);
      const isHidden = state !== "visible";
      sheets.push({ name: unescapeCell(unescapeXml(name)), isHidden, path: part.target });
    },
  });
  if (sheets.length === 0) throw new FormatError("the workbook has no sheet with cells");

  const isOwn = await applicationOf(archive, targetOf(root, "extended-properties")) === APPLICATION;
  const [stylesPath, stringsPath] = ["styles", "sharedStrings"]
    .map((type) => targetOf(parts, type)).map((path) => path && archive.has(path) ? path : "");
  const styles = stylesPath ? await readStyles(archive, stylesPath, isOwn) : [];
  const strings = new SharedStrings();
  if (stringsPath) await strings.read(archive, stringsPath);
  return { archive, sheets, is1904, isOwn, styles, strings };
}
