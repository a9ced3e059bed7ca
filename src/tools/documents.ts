// The text of a PDF, a Word file or a presentation, on any sandbox.
import { messageOf } from "../core/errors.ts";
import { quote } from "../core/quote.ts";
import type { DocumentText, Sandbox } from "../core/sandbox.ts";
import { findDocument, isPdf } from "../formats/read_document.ts";
import { OwnMeter } from "../formats/io/own_meter.ts";
import { sourceOf } from "../formats/io/source.ts";
import { isZip } from "../formats/sniff.ts";
import { listed } from "../formats/table/wording.ts";

const NOT_FOUND = 127;

/** With poppler, where a machine has it. */
async function withPdftotext(
  sandbox: Sandbox,
  path: string,
  signal?: AbortSignal,
): Promise<DocumentText> {
  const command = `command pdftotext -layout -enc UTF-8 ${quote(path)} -`;
  const { stdout, stderr, exitCode } = await sandbox.exec(command, { signal });
  if (exitCode === NOT_FOUND && !sandbox.commands) {
    throw new Error(
      "it is in the binary pdf format, and this sandbox has no pdftotext (poppler-utils) to read it",
    );
  }
  if (exitCode !== 0) {
    const advice = /password/i.test(stderr) ? ". It is encrypted: run pdftotext -upw PASSWORD" : "";
    throw new Error(stderr.trim() + advice);
  }
  const pages = stdout.replace(/\f$/, "").split("\f");
  const empty = pages.flatMap((text, index) => /\S/.test(text) ? [] : `${index + 1}`);
  return {
    markdown: pages.map((text, index) => `<!-- page ${index + 1} -->\n${text}`).join("\n"),
    notes: [],
    gaps: [
      ...empty.length > 0 ? [`no text on page ${listed(empty, 12)}, which may be scanned`] : [],
      ...stderr.trim() ? [stderr.trim().split("\n", 1)[0]] : [],
    ],
  };
}

async function convert(sandbox: Sandbox, path: string, bytes: Uint8Array, signal?: AbortSignal) {
  if (isPdf(bytes)) {
    return await (sandbox.readPdf?.(bytes, { signal }) ?? withPdftotext(sandbox, path, signal));
  }
  if (!isZip(bytes)) return undefined;
  const meter = new OwnMeter(bytes.length, signal);
  // Another kind of archive, or a broken one, is refused as any binary file is.
  const file = await findDocument(sourceOf(bytes), bytes, { meter })
    .catch((error) => /\.(?:docx|pptx)$/i.test(path) ? Promise.reject(error) : undefined);
  const { textOfDocument } = await import("../formats/document/convert.ts");
  return file && textOfDocument(await file.read(), meter);
}

/** A document's text, and a note on what that is and lacks. Undefined for any other file. */
export async function documentText(
  sandbox: Sandbox,
  path: string,
  bytes: Uint8Array,
  signal?: AbortSignal,
): Promise<{ text: string; note: string } | undefined> {
  const found = await convert(sandbox, path, bytes, signal).catch((cause) => {
    throw new Error(`${path}: ${messageOf(cause)}`, { cause });
  });
  if (!found) return undefined;
  const remarks = ["This is the document's text, not its bytes", ...found.gaps, ...found.notes];
  return { text: found.markdown, note: `${remarks.join("; ")}.` };
}
