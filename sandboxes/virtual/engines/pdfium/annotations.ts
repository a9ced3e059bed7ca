// What lies on top of a page: links, the values of a form, typed notes and comments.
import { PLAIN } from "../../../../src/formats/document/content.ts";
import { charge, type Meter } from "../../../../src/formats/io/meter.ts";
import { type Box, type Glyph, type PdfPage, turned } from "../../../../src/formats/pdf/page.ts";
import type { PdfFile } from "./file.ts";
import { boxAt, type Link } from "./glyphs.ts";

const Subtype = { link: 2, freeText: 3, popup: 16, widget: 20 };
const Field = { checkBox: 2, radioButton: 3, comboBox: 4, listBox: 5, text: 6 };
const HIDDEN = 1 << 1;
const PASSWORD = 1 << 13;
const URI_ACTION = 3;
const MAX_SIZE = 10;
const STEPS_PER_ANNOTATION = 3000;
const ANNOTATION_BYTES = 500;
const BYTES_PER_CHARACTER = 6;

export interface Annotations extends Pick<PdfPage, "comments"> {
  links: Link[];
  /** The text that they show, a line to a glyph. */
  glyphs: Glyph[];
}

/** Lines of text that fit into a box, which is upright when the page is shown. */
function glyphsIn(text: string, box: Box, angle: number): Glyph[] {
  const lines = text.split(/[\r\n]+/).map((line) => line.trim()).filter(Boolean);
  const { left, right, top, bottom } = turned(box, angle);
  const size = Math.max(Math.min(MAX_SIZE, (bottom - top) / lines.length), 1);
  return lines.map((line, index) => ({
    text: line,
    left: left + 2,
    right: Math.max(left + 3, Math.min(right, left + 2 + line.length * size / 2)),
    baseline: lines.length > 1 ? top + (index + 0.8) * size : (top + bottom) / 2 + 0.3 * size,
    pen: { angle, size, style: PLAIN },
  }));
}

function valueOf({ pdfium, form }: PdfFile, annotation: number): string {
  const { api } = pdfium;
  const type = api.FPDFAnnot_GetFormFieldType(form, annotation);
  if (type === Field.checkBox || type === Field.radioButton) {
    return api.FPDFAnnot_IsChecked(form, annotation) ? "☒" : "☐";
  }
  const isSecret = type === Field.text &&
    api.FPDFAnnot_GetFormFieldFlags(form, annotation) & PASSWORD;
  if (!Object.values(Field).includes(type) || isSecret) return "";
  const count = type === Field.text ? 0 : api.FPDFAnnot_GetOptionCount(form, annotation);
  const chosen = Array.from({ length: count }, (_, index) => index)
    .filter((index) => api.FPDFAnnot_IsOptionSelected(form, annotation, index))
    .map((index) =>
      pdfium.string((...to) => api.FPDFAnnot_GetOptionLabel(form, annotation, index, ...to))
    );
  return chosen.join("\n") ||
    pdfium.string((...to) => api.FPDFAnnot_GetFormFieldValue(form, annotation, ...to));
}

function urlOf({ pdfium, handle }: PdfFile, annotation: number): string {
  const { api } = pdfium;
  const action = api.FPDFLink_GetAction(api.FPDFAnnot_GetLink(annotation));
  if (!action || api.FPDFAction_GetType(action) !== URI_ACTION) return "";
  return pdfium.string((...to) => api.FPDFAction_GetURIPath(handle, action, ...to), "utf-8");
}

/** They take memory from the meter. */
export async function readAnnotations(
  file: PdfFile,
  page: number,
  meter: Meter,
): Promise<Annotations> {
  const { pdfium, pdfium: { api, out } } = file;
  const found: Annotations = { links: [], glyphs: [], comments: [] };
  const angle = (360 - 90 * api.FPDFPage_GetRotation(page)) % 360;
  for (let index = 0, count = api.FPDFPage_GetAnnotCount(page); index < count; index++) {
    const annotation = api.FPDFPage_GetAnnot(page, index);
    const type = api.FPDFAnnot_GetSubtype(annotation);
    const field = (key: string) =>
      pdfium.withText(
        key,
        (name) => pdfium.string((...to) => api.FPDFAnnot_GetStringValue(annotation, name, ...to)),
      );
    const isShown = annotation && type !== Subtype.popup &&
      !(api.FPDFAnnot_GetFlags(annotation) & HIDDEN);
    const text = !isShown
      ? ""
      : type === Subtype.link
      ? urlOf(file, annotation)
      : type === Subtype.widget
      ? valueOf(file, annotation)
      : field("Contents");
    meter.reserve(ANNOTATION_BYTES + BYTES_PER_CHARACTER * text.length);
    await charge(meter, STEPS_PER_ANNOTATION + 10 * text.length);
    if (text.trim() !== "" && api.FPDFAnnot_GetRect(annotation, out)) {
      const box = boxAt(pdfium);
      if (type === Subtype.link) found.links.push({ ...box, url: text });
      else if (type !== Subtype.widget && type !== Subtype.freeText) {
        found.comments.push({ author: field("T"), text });
      } else for (const glyph of glyphsIn(text, box, angle)) found.glyphs.push(glyph);
    }
    api.FPDFPage_CloseAnnot(annotation);
  }
  return found;
}
