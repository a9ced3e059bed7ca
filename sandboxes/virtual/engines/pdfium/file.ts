// An open PDF.
import { toLatin1 } from "../../../../src/core/bytes.ts";
import type { Findings } from "../../../../src/formats/document/types.ts";
import { damaged, FormatError } from "../../../../src/formats/io/errors.ts";
import { charge, type Meter } from "../../../../src/formats/io/meter.ts";
import { chunksOf, type Source } from "../../../../src/formats/io/source.ts";
import { counted } from "../../../../src/formats/table/wording.ts";
import { type Pdfium, type PdfOwner, withPdfium } from "./library.ts";

const Failure = { password: 4, security: 5 };
export const FormType = { none: 0, acroForm: 1, xfaOnly: 2 };

/** The size of FPDF_FORMFILLINFO. With no callbacks in it, a form can be read and drawn. */
const FORM_INFO_BYTES = 256;
const HEADER_BYTES = 1024;
const FAR = 1e9;
const STEPS_PER_PAGE = 20_000;

export interface OpenOptions {
  meter: Meter;
  password?: string;
}

export class PdfFile {
  readonly pageCount: number;
  /** The handle of its form, or 0. */
  form = 0;

  constructor(
    readonly pdfium: Pdfium,
    readonly handle: number,
    /** The first bytes of the file. */
    readonly header: string,
    readonly meter: Meter,
  ) {
    this.pageCount = pdfium.api.FPDF_GetPageCount(handle);
  }

  /** What the pages may lack. */
  get findings(): Findings {
    const { api } = this.pdfium;
    const attachments = api.FPDFDoc_GetAttachmentCount(this.handle);
    return {
      notes: attachments > 0 ? [`left out ${counted(attachments, "attached file")}`] : [],
      gaps: [
        !api.FPDF_DocumentHasValidCrossReferenceTable(this.handle) &&
        "the file is damaged or cut off. It was read as far as it could be, so text may be missing",
        api.FPDF_GetFormType(this.handle) === FormType.xfaOnly &&
        "it is an XFA form, whose content is not on its pages. Print it to a new PDF",
      ].filter((gap) => gap !== false),
    };
  }

  /** Lends the handle of a page. As in poppler, that is all of its paper unless `isCropped`. */
  async withPage<T>(
    number: number,
    isCropped: boolean,
    use: (page: number) => T | Promise<T>,
  ): Promise<T> {
    const { pdfium, pdfium: { api }, form } = this;
    await charge(this.meter, STEPS_PER_PAGE);
    const page = await pdfium.run(api.FPDF_LoadPage, this.handle, number - 1);
    if (!page) throw damaged(`page ${number} cannot be read`);
    if (!isCropped) api.FPDFPage_SetCropBox(page, -FAR, -FAR, FAR, FAR);
    if (form) await pdfium.run(api.FORM_OnAfterLoadPage, page, form);
    const result = await use(page);
    if (form) api.FORM_OnBeforeClosePage(page, form);
    await pdfium.run(api.FPDF_ClosePage, page);
    return result;
  }
}

function refusal(failure: number, header: string, password?: string): FormatError {
  if (failure === Failure.password) {
    return new FormatError(
      password === undefined
        ? "the file is encrypted. Give pdftotext or to-markdown its password, with -upw PASSWORD"
        : "the file is encrypted, and the password given with -upw or -opw is incorrect",
    );
  }
  if (failure === Failure.security) {
    return new FormatError("the file is encrypted for a certificate or a rights server");
  }
  if (header.includes("%PDF-")) return damaged("its structure is broken, or it was cut off");
  return new FormatError(header === "" ? "the file is empty" : "it is not a PDF file");
}

/** Lends a file. The instance is wiped afterwards, so nothing has to be closed. */
export function withPdf<T>(
  process: PdfOwner,
  source: Source,
  { meter, password }: OpenOptions,
  use: (file: PdfFile) => Promise<T>,
): Promise<T> {
  return withPdfium(process, async (pdfium) => {
    const { api, heap } = pdfium;
    const data = pdfium.allocate(source.size + 1);
    let end = data;
    for await (const chunk of chunksOf(source)) {
      heap.bytes.set(chunk, end);
      end += chunk.length;
    }
    const header = toLatin1(heap.span(data, Math.min(source.size, HEADER_BYTES)));
    const key = pdfium.allocate(3 * (password ?? "").length + 1);
    heap.setText(key, password ?? "");
    const handle = await pdfium.run(api.FPDF_LoadMemDocument, data, source.size, key);
    if (!handle) throw refusal(api.FPDF_GetLastError(), header, password);
    const file = new PdfFile(pdfium, handle, header, meter);
    if (file.pageCount < 1) throw damaged("it has no pages");
    if (api.FPDF_GetFormType(handle) !== FormType.none) {
      const info = pdfium.allocate(FORM_INFO_BYTES);
      heap.span(info, FORM_INFO_BYTES).fill(0);
      heap.setInt(info, 1);
      file.form = await pdfium.run(api.FPDFDOC_InitFormFillEnvironment, handle, info);
    }
    return use(file);
  });
}
