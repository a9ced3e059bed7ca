// Finds the reader for a file, and loads it.
import { concat, toBytes } from "../core/bytes.ts";
import { detectDialect, type Detection, HEAD_LENGTH } from "./csv/dialect.ts";
import { openCsv } from "./csv/read.ts";
import { type DocumentFile, findDocument, FORMAT_NAMES } from "./read_document.ts";
import type { PdfReader } from "./document/types.ts";
import { FormatError } from "./io/errors.ts";
import { charge, type Meter } from "./io/meter.ts";
import { BufferedSource, CHUNK_BYTES, chunksOf, type Source, sourceOf } from "./io/source.ts";
import { TextFile } from "./io/text.ts";
import { inflate } from "./io/zlib.ts";
import { readerOf } from "./markup/page.ts";
import { readPage } from "./markup/read.ts";
import {
  declaredCharset,
  formatOfName,
  isGzip,
  isProse,
  sniffBinary,
  sniffPage,
  sniffText,
} from "./sniff.ts";
import type { Format, ReadContext, Reader } from "./table/types.ts";

const STEPS_PER_HEAD_CHARACTER = 40;

export interface Opened {
  reader: Reader;
  isGzipped: boolean;
  isPlausible: boolean;
  gaps?: readonly string[];
}

async function firstBytes(chunks: AsyncIterable<Uint8Array>): Promise<Uint8Array> {
  const start: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of chunks) {
    start.push(chunk);
    if ((length += chunk.length) >= CHUNK_BYTES) break;
  }
  return concat(start);
}

/** xlsx and Parquet are read from their ends, which gzip can only reach through all the rest. */
async function unpacked(chunks: AsyncIterable<Uint8Array>, meter: Meter): Promise<Source> {
  const all: Uint8Array[] = [];
  for await (const chunk of chunks) {
    meter.reserve(2 * chunk.length);
    all.push(chunk);
  }
  const bytes = concat(all);
  meter.reserve(-bytes.length);
  return sourceOf(bytes);
}

/** The first whole lines of a text. */
export async function firstLines(file: TextFile): Promise<string> {
  let head = "";
  for await (const text of file.strings()) {
    if ((head += text).length < HEAD_LENGTH) continue;
    head = head.slice(0, HEAD_LENGTH);
    const end = Math.max(head.lastIndexOf("\n"), head.lastIndexOf("\r"));
    return end > 0 ? head.slice(0, end) : head;
  }
  return head;
}

/** The format of a text whose start shows none, unless it is to be read as delimited. */
function otherFormat(
  head: string,
  detection: Detection,
  named?: Format,
): "json" | "md" | "html" | undefined {
  const { isRegular, dialect: { delimiter } } = detection;
  const isCalledCsv = named === "csv" || named === "tsv";
  const mayBePage = delimiter === "|" || !(isCalledCsv || isRegular);
  const page = mayBePage ? sniffPage(head, named) : undefined;
  if (page || !named || isCalledCsv) return page;
  if (isRegular) return undefined;
  if (named === "md" || named === "html") return named;
  if (named === "json" || named === "jsonl") return "json";
  throw new FormatError(`it is text, not ${named === "xlsx" ? "a workbook" : "Parquet"}`);
}

async function openText(file: TextFile, named: Format | undefined, context: ReadContext) {
  const { meter, options } = context;
  const head = await firstLines(file);
  if (head.length < HEAD_LENGTH / 2 && /^[\s,;]*$/.test(head)) {
    throw new FormatError("the file is empty");
  }
  let format = options.delimiter ? undefined : sniffText(head, named);
  if (!format) {
    const detection = detectDialect(head, named === "tsv" ? "\t" : ",", options);
    await charge(meter, STEPS_PER_HEAD_CHARACTER * head.length);
    format = options.delimiter ? undefined : otherFormat(head, detection, named);
    // Standard input has no name to say that it is Markdown, and its first table may be far down.
    if (!format && !named && !options.delimiter && isProse(head)) {
      const page = await readPage(file, "md", context);
      if (page.tables.length > 0 || page.headingCount > 0 && !detection.isPlausible) {
        return { reader: readerOf("md", page, context), isPlausible: true };
      }
    }
    if (!format) {
      return { reader: openCsv(file, detection, context), isPlausible: detection.isPlausible };
    }
  }
  if (format === "json") {
    const { openJson } = await import("./json/read.ts");
    return { reader: await openJson(file, named === "jsonl", context), isPlausible: true };
  }
  const page = await readPage(file, format, context);
  return { reader: readerOf(format, page, context), isPlausible: true };
}

/** A document's tables are those of its Markdown, so that `to-markdown | table` gives the same. */
async function openDocument(file: DocumentFile, context: ReadContext): Promise<Opened> {
  const { textOfDocument } = await import("./document/convert.ts");
  const { markdown, gaps } = await textOfDocument(await file.read(), context.meter);
  const source = sourceOf(toBytes(markdown));
  const page = await readPage(new TextFile(() => chunksOf(source)), "md", context);
  if (page.tables.length === 0) {
    throw new FormatError(
      [`no table was found in this ${FORMAT_NAMES[file.format]}`, ...gaps].join("; "),
    );
  }
  return { reader: readerOf("md", page, context), isGzipped: false, isPlausible: true, gaps };
}

export async function openReader(
  file: Source,
  name: string,
  context: ReadContext,
  readPdf?: PdfReader,
): Promise<Opened> {
  const { meter, options } = context;
  const { format: named } = formatOfName(name);
  const buffered = new BufferedSource(file, meter);
  // Parquet wants only some of its columns, so a large file's first read is a small one.
  const first = await (named === "parquet" ? file : buffered).read(
    0,
    Math.min(file.size, CHUNK_BYTES),
  );
  const document = await findDocument(buffered, first, { meter, readPdf });
  if (document) return openDocument(document, context);
  const isGzipped = isGzip(first);
  const chunks = () =>
    isGzipped ? inflate(chunksOf(buffered), { wrapper: "gzip", meter }) : chunksOf(buffered);
  const start = isGzipped ? await firstBytes(chunks()) : first;
  const tail = Math.min(file.size, CHUNK_BYTES);
  const binary = await sniffBinary(start, () => buffered.read(file.size - tail, tail), named);
  if (!binary) {
    const charset = options.encoding ?? declaredCharset(start);
    const text = new TextFile(chunks, { charset, name: "it" });
    return { ...await openText(text, named, context), isGzipped };
  }
  const whole = isGzipped ? await unpacked(chunks(), meter) : file;
  const reader = binary === "parquet"
    ? await (await import("./parquet/read.ts")).openParquet(whole, context)
    : await (await import("./xlsx/read.ts"))
      .openXlsx(isGzipped ? new BufferedSource(whole, meter) : buffered, context);
  return { reader, isGzipped, isPlausible: true };
}
