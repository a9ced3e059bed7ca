import { escapeXml } from "../io/xml.ts";
import { TEXT_FORMAT } from "./workbook.ts";

export const XML = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
export const SPREADSHEET = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";

/**
 * The styles that every workbook has, after the default. `text` keeps a cell text when it is edited.
 * `valueAsText` is for a number or date that Excel would change.
 */
export const STYLE = { header: 1, text: 2, valueAsText: 3 } as const;
const FIXED = [
  '<xf numFmtId="0" fontId="0" xfId="0"/>',
  `<xf numFmtId="${TEXT_FORMAT}" fontId="1" xfId="0" applyNumberFormat="1" applyFont="1"/>`,
  `<xf numFmtId="${TEXT_FORMAT}" fontId="0" xfId="0" applyNumberFormat="1"/>`,
  '<xf numFmtId="0" fontId="0" xfId="0" applyAlignment="1"><alignment horizontal="right"/></xf>',
];

/** Lower numbers are built in. */
const FIRST_FORMAT = 164;

const font = (bold: string) => `<font>${bold}<sz val="11"/><name val="Calibri"/></font>`;

/** Collects the number formats that cells use. */
export class Styles {
  readonly #codes = new Map<string, number>();

  /** The index of the style with this number format. */
  of(code: string): number {
    let style = this.#codes.get(code);
    if (style === undefined) this.#codes.set(code, style = FIXED.length + this.#codes.size);
    return style;
  }

  toXml(): string {
    const codes = [...this.#codes.keys()];
    const formats = codes.map((code, i) =>
      `<numFmt numFmtId="${FIRST_FORMAT + i}" formatCode="${escapeXml(code)}"/>`
    );
    const styles = codes.map((_, i) =>
      `<xf numFmtId="${FIRST_FORMAT + i}" fontId="0" xfId="0" applyNumberFormat="1"/>`
    );
    const list = (name: string, items: string[]) =>
      items.length > 0 ? `<${name} count="${items.length}">${items.join("")}</${name}>` : "";
    const fill = (type: string) => `<fill><patternFill patternType="${type}"/></fill>`;
    return `${XML}<styleSheet xmlns="${SPREADSHEET}">` + [
      list("numFmts", formats),
      list("fonts", [font(""), font("<b/>")]),
      list("fills", [fill("none"), fill("gray125")]),
      list("borders", ["<border><left/><right/><top/><bottom/><diagonal/></border>"]),
      list("cellStyleXfs", ['<xf numFmtId="0" fontId="0" fillId="0" borderId="0"/>']),
      list("cellXfs", [...FIXED, ...styles]),
      list("cellStyles", ['<cellStyle name="Normal" xfId="0" builtinId="0"/>']),
    ].join("") + "</styleSheet>";
  }
}
