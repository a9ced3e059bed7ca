// Tells a document's format by its content, and loads the reader for it.
import { toLatin1 } from "../core/bytes.ts";
import { damaged, FormatError, named } from "./io/errors.ts";
import type { Meter } from "./io/meter.ts";
import { BufferedSource, CHUNK_BYTES, chunksOf, type Source } from "./io/source.ts";
import { TextFile } from "./io/text.ts";
import { declaredCharset, isEncryptedOffice, isOldOffice, isZip } from "./sniff.ts";
import type { Document, DocumentFormat, DocumentOptions, PdfReader } from "./document/types.ts";

export interface DocumentContext extends DocumentOptions {
  /** All that the document takes stays reserved. */
  meter: Meter;
  readPdf?: PdfReader;
}

/** A file that is a document, and not yet read. */
export interface DocumentFile {
  format: DocumentFormat;
  read(): Promise<Document>;
}

export const FORMAT_NAMES: Readonly<Record<DocumentFormat, string>> = {
  docx: "Word document (.docx)",
  pptx: "PowerPoint file (.pptx)",
  html: "HTML",
  pdf: "PDF",
};

/** Readers find the header after a few other bytes, too. */
export function isPdf(start: Uint8Array): boolean {
  return /^[^]{0,1000}?(?<![ -~])%PDF-\d\.\d[^]*? obj\b|^%PDF-.*\s+\S/.test(
    toLatin1(start.subarray(0, 2048)),
  );
}

async function openPackage(source: Source, context: DocumentContext) {
  const [{ ZipArchive }, { relationshipsOf, targetOf }] = await Promise.all([
    import("./io/zip.ts"),
    import("./io/office.ts"),
  ]);
  const archive = await ZipArchive.open(source, context.meter);
  const main = targetOf(await relationshipsOf(archive, ""), "officeDocument") ?? "";
  const format = main.startsWith("word/") ? "docx" : main.startsWith("ppt/") && "pptx";
  if (!format) return undefined;
  const read = async (): Promise<Document> => {
    if (!archive.has(main)) throw damaged(`this ${FORMAT_NAMES[format]} has no ${main}`);
    return format === "docx"
      ? (await import("./docx/read.ts")).readDocx(archive, main, context)
      : (await import("./pptx/read.ts")).readPptx(archive, main, context);
  };
  return { format, read } as const;
}

/** Finds out whether a file is a PDF, a Word document or a presentation. */
export async function findDocument(
  source: Source,
  start: Uint8Array,
  context: DocumentContext,
): Promise<DocumentFile | undefined> {
  const { meter, readPdf } = context;
  if (isZip(start)) {
    return await openPackage(
      source instanceof BufferedSource ? source : new BufferedSource(source, meter),
      context,
    );
  }
  if (!isPdf(start)) return undefined;
  const refusal = "it is in the pdf format, and there is no engine here that reads it";
  return {
    format: "pdf",
    read: () => readPdf?.(source, meter) ?? Promise.reject(new FormatError(refusal)),
  };
}

/** Why a file that is no document cannot be read as HTML either. */
async function refusalOf(source: Source, start: Uint8Array, name: string) {
  const head = toLatin1(start.subarray(0, 200));
  if (isOldOffice(start)) {
    const length = Math.min(source.size, CHUNK_BYTES);
    return isEncryptedOffice(start, await source.read(source.size - length, length))
      ? "the file is encrypted. Save it with no password"
      : "it is an old Office file (.doc, .ppt or .xls). Save it as .docx, .pptx or .xlsx";
  }
  if (head.startsWith("{\\rtf")) return "it is RTF, which cannot be read. Save it as .docx";
  if (isZip(start)) {
    return head.includes("opendocument")
      ? "it is an OpenDocument file, which cannot be read. Save it as .docx or .pptx"
      : "it is a zip archive, but no Word or PowerPoint file. Read a workbook with table";
  }
  const [, extension] = /\.(docx|pptx|pdf)$/i.exec(name) ?? [];
  if (!extension || /<(?:!doctype html|html)/i.test(head)) return undefined;
  return source.size === 0 ? "the file is empty" : `it is no ${extension} file, or it is damaged`;
}

/**
 * Reads a document of any format. Text is taken as HTML.
 * @throws {FormatError} With the file's name. What the source or the meter throws passes unchanged.
 */
export async function readDocument(
  source: Source,
  name: string,
  context: DocumentContext,
): Promise<Document> {
  try {
    const start = await source.read(0, Math.min(source.size, CHUNK_BYTES));
    const file = await findDocument(source, start, context);
    const hasPages = file?.format === "pdf" || file?.format === "pptx";
    const refusal = !file && await refusalOf(source, start, name) ||
      !hasPages && (context.first ?? context.last) !== undefined &&
        "only PDF and PowerPoint files have pages to choose with -f and -l";
    if (refusal) throw new FormatError(refusal);
    if (file) return await file.read();
    const charset = context.encoding ?? declaredCharset(start);
    const buffered = new BufferedSource(source, context.meter);
    const text = new TextFile(() => chunksOf(buffered), { charset, name: "it" });
    return await (await import("./html/read.ts")).readHtmlDocument(text, context.meter);
  } catch (error) {
    throw named(error, name);
  }
}
