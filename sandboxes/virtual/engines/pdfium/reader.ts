import type { DocumentOptions, PdfReader } from "../../../../src/formats/document/types.ts";
import type { Process } from "../../command/mod.ts";

/** Reads a PDF at the expense of a process. The engine loads only when there is one to read. */
export function pdfReader(process: Process, options: DocumentOptions = {}): PdfReader {
  return async (source, meter) =>
    (await import("./pages.ts")).readPdf(process, source, { ...options, meter });
}
