// The pages of a PDF, as the layout takes them.
import { pagesIn } from "../../../../src/formats/document/content.ts";
import type { Document, DocumentOptions } from "../../../../src/formats/document/types.ts";
import { Reservation } from "../../../../src/formats/io/meter.ts";
import type { Source } from "../../../../src/formats/io/source.ts";
import type { Box, PdfPage } from "../../../../src/formats/pdf/page.ts";
import { readPages } from "../../../../src/formats/pdf/read.ts";
import { readAnnotations } from "./annotations.ts";
import { type OpenOptions, type PdfFile, withPdf } from "./file.ts";
import { boxAt, readText } from "./glyphs.ts";
import { readGraphics } from "./graphics.ts";
import type { PdfOwner } from "./library.ts";

export function boxOfPage({ pdfium }: PdfFile, page: number): Box {
  pdfium.api.FPDF_GetPageBoundingBox(page, pdfium.out);
  return boxAt(pdfium);
}

/** `partOf` narrows a page down. It gets the page's box and by how many degrees it is shown turned. */
export async function* pagesOf(
  file: PdfFile,
  numbers: readonly number[],
  { isCropped = false, partOf }: { isCropped?: boolean; partOf?(box: Box, rotation: number): Box } =
    {},
): AsyncGenerator<PdfPage> {
  const { pdfium } = file;
  const meter = new Reservation(file.meter);
  const isWhole = !partOf && !isCropped;
  for (const number of numbers) {
    yield await file.withPage(number, isCropped, async (page) => {
      const whole = boxOfPage(file, page);
      const box = partOf?.(whole, 90 * pdfium.api.FPDFPage_GetRotation(page)) ?? whole;
      const { links, glyphs, comments } = await readAnnotations(file, page, meter);
      const { spaced, ...graphics } = await readGraphics(pdfium, page, meter);
      const text = await readText(pdfium, page, { box, links, keepsLines: isWhole, spaced, meter });
      return {
        ...text,
        ...graphics,
        number,
        box: whole,
        glyphs: text.glyphs.concat(glyphs),
        comments,
        outsideCount: isWhole ? text.outsideCount : 0,
      };
    });
    meter.release();
  }
}

export function readPdf(
  process: PdfOwner,
  source: Source,
  options: DocumentOptions & OpenOptions,
): Promise<Document> {
  return withPdf(process, source, options, async (file) => {
    const { pageCount, findings, meter } = file;
    const { notes, gaps, ...document } = await readPages(
      pagesOf(file, pagesIn(pageCount, options)),
      meter,
    );
    return {
      ...document,
      pageCount,
      notes: [...findings.notes, ...notes],
      gaps: [...findings.gaps, ...gaps],
    };
  });
}
