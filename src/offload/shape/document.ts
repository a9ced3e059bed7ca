// The pages, headings and tables of a PDF, a Word file or a presentation.
import { toBytes } from "../../core/bytes.ts";
import { messageOf } from "../../core/errors.ts";
import { quote } from "../../core/quote.ts";
import type { DocumentText, Sandbox } from "../../core/sandbox.ts";
import { textOfDocument } from "../../formats/document/convert.ts";
import { type DocumentFile, FORMAT_NAMES } from "../../formats/read_document.ts";
import { chunksOf, sourceOf } from "../../formats/io/source.ts";
import { TextFile } from "../../formats/io/text.ts";
import { counted } from "../../formats/table/wording.ts";
import { type Description, fitLines } from "./fit.ts";
import { outlineOf } from "./page.ts";
import type { Shape, Subject } from "./subject.ts";

/** Every page of a PDF takes some milliseconds. */
const MAX_PAGES = 50;

function adviceFor(
  { format }: DocumentFile,
  { sandbox, hasSql }: Subject,
  hasTables: boolean,
): string {
  if (!sandbox.commands?.includes("to-markdown")) return "readFile gives its text";
  const tables = hasTables && hasSql ? "; table and sql read its tables as 'FILE#N'" : "";
  return `Use to-markdown${format === "pdf" ? " or pdftotext -layout" : ""}${tables}`;
}

async function describeText(
  file: DocumentFile,
  text: DocumentText,
  subject: Subject,
): Promise<Description> {
  const { markdown, pageCount, gaps } = text;
  const source = sourceOf(toBytes(markdown));
  const outline = await outlineOf(new TextFile(() => chunksOf(source)), "md", subject, {
    hasLines: false,
  });
  const pages = pageCount === undefined
    ? ""
    : `, ${counted(pageCount, file.format === "pdf" ? "page" : "slide")}`;
  const isPart = file.format === "pdf" && pageCount! > MAX_PAGES;
  const size = counted(markdown.length, "character");
  return fitLines([
    `${FORMAT_NAMES[file.format]}${pages}${
      isPart ? `. In the first ${MAX_PAGES} alone:` : ","
    } ${size}, ${outline.counts}`,
    adviceFor(file, subject, outline.tableCount > 0),
    ...gaps.map((gap) => `Missing: ${gap}`),
    ...outline.lines,
  ]);
}

export async function describeDocument(
  file: DocumentFile,
  subject: Subject,
  maxWholeBytes = Infinity,
): Promise<Shape> {
  const { sandbox, source, meter, signal } = subject;
  const start = `${FORMAT_NAMES[file.format]}, ${source.size} bytes`;
  const saying = (text: string): Shape => ({ describe: () => text });
  if (file.format === "pdf" && !sandbox.readPdf) {
    return saying(`${start}. Reading it takes pdftotext, which was not found here`);
  }
  if (source.size > maxWholeBytes) return saying(`${start}\n${adviceFor(file, subject, false)}`);
  try {
    const text = file.format === "pdf"
      ? await sandbox.readPdf!(await source.read(0, source.size), { lastPage: MAX_PAGES, signal })
      : await textOfDocument(await file.read(), meter);
    return { describe: await describeText(file, text, subject) };
  } catch (error) {
    signal?.throwIfAborted();
    return saying(`${start}: ${messageOf(error)}`);
  }
}

/** What poppler says of a PDF that has been written, on a machine that has it. */
export async function askPdfinfo(sandbox: Sandbox, path: string): Promise<Description | undefined> {
  const answer = await sandbox.exec(`command pdfinfo ${quote(path)}`, { timeout: 10_000 }).catch(
    () => undefined,
  );
  const pages = [...answer?.stdout.matchAll(/^Pages: +(\d+)/gm) ?? []].at(-1)?.[1];
  if (pages) return () => `PDF, ${counted(Number(pages), "page")}\nUse pdftotext -layout`;
  const isEncrypted = /Incorrect password/.test(answer?.stderr ?? "");
  return isEncrypted ? () => "PDF, encrypted\nUse pdftotext -layout -upw PASSWORD" : undefined;
}
