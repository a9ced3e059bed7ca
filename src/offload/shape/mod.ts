// The `shape` of a receipt: what a model must know to get its first command right.
import { EncodingError, encodingOf } from "../../core/decode.ts";
import { clip } from "../../core/excerpt.ts";
import { mediaTypeOf } from "../../core/media_types.ts";
import { detectDialect } from "../../formats/csv/dialect.ts";
import { findDocument } from "../../formats/read_document.ts";
import { OwnMeter } from "../../formats/io/own_meter.ts";
import { chunksOf } from "../../formats/io/source.ts";
import { TextFile } from "../../formats/io/text.ts";
import { formatOfName, type Memo, sourceOf } from "../../formats/mod.ts";
import { firstLines } from "../../formats/table_readers.ts";
import { sniffPage } from "../../formats/sniff.ts";
import type { Content } from "../content.ts";
import type { Description } from "./fit.ts";
import { describeJson } from "./json_text.ts";
import { describePage, sniffMarkup } from "./page.ts";
import { type Shape, type Subject, withTables } from "./subject.ts";
import { describeTable, describeWorkbook, refusalIn } from "./table.ts";
import { TextFacts } from "./text.ts";

/** What one reading of a file has found. */
export interface Inspection {
  /** The content, unless that is a `file`. */
  bytes: Uint8Array;
  /** The one that the file should be saved with. */
  extension: string;
  /** Its result never passes the length that it is asked for. */
  describe: Description;
  /** Absent for a file that cannot be read as text. */
  text?: TextFacts;
  /** For `sql` and `table`, so that they need not read the file again to type it. */
  memo: Memo;
}

export interface InspectOptions {
  /** Whether the model has `sql` and `table`. */
  hasSql: boolean;
  sandbox?: Subject["sandbox"];
  /** How much of a text's start to keep. */
  headLength: number;
  /** A larger document is not read. */
  maxWholeBytes?: number;
  signal?: AbortSignal;
}

/** Extensions that say little of the content. Servers also send CSV as `xls`. */
const VAGUE = /^(?:txt|bin|zip|gz|xls)$/;

const saying = (text: string): Shape => ({ describe: () => text });

/** In YAML, TOML and code, "# text" is a comment. */
function isCode(head: string): boolean {
  const start = head.slice(0, 4000);
  // Records are often written as "key: value" lines under a subheading each.
  if (/^#{2,6} \S/m.test(start) && !/^[ \t]+\S|^[\w.-]+ ?=/m.test(start)) return false;
  const lines = start.split("\n").filter((line) => /^\s*[^#\s]/.test(line));
  return lines.filter((line) => /^\s*[\w.-]+ ?[:=(]|^\s\s|[;{}]$/.test(line)).length >
    0.7 * lines.length;
}

async function describeDelimited(head: string, subject: Subject): Promise<Shape | undefined> {
  const isCalledCsv = /^[ct]sv$/.test(subject.extension);
  const { isPlausible, isRegular, dialect } = detectDialect(head, ",", {});
  // A Markdown table would pass for one delimited by "|".
  const isPage = (dialect.delimiter === "|" || !(isRegular || isCalledCsv)) && sniffPage(head);
  if (isPage || !(isPlausible || isCalledCsv)) return undefined;
  return await withTables(
    { ...subject, extension: isCalledCsv ? subject.extension : "csv" },
    async (file) => {
      const table = await file.read();
      // And a comment above a CSV for a heading.
      const isProse = table.layout?.header !== "certain" && !isCalledCsv && /^#{1,6} /m.test(head);
      if (isProse) return undefined;
      return { describe: describeTable(file, table, subject.hasSql), extension: file.format };
    },
  );
}

async function describeText(subject: Subject): Promise<Shape> {
  const file = new TextFile(() => chunksOf(subject.source), { charset: subject.encoding });
  const head = await firstLines(file);
  const json = await describeJson(file, head, subject);
  if (json) return json;
  if (/^\s*\[?\s*\{\s*'[^'\n]*': /.test(head.slice(0, 1000))) {
    return saying("Python literals, not JSON: read them with ast.literal_eval");
  }
  if (/^--- .*\r?\n\+\+\+ .*\r?\n@@ /m.test(head.slice(0, 4000))) {
    return saying("Text with a unified diff");
  }
  const markup = sniffMarkup(head);
  if (typeof markup === "object") {
    const { describeXml } = await import("./xml.ts");
    return { describe: await describeXml(file, markup.xmlRoot, subject.meter), extension: "xml" };
  }
  const table = markup ? undefined : await describeDelimited(head, subject);
  if (table || (!markup && !sniffPage(head) && isCode(head))) return table ?? saying("Text");
  return await describePage(file, markup === "page" ? "html" : "md", subject) ??
    saying(markup ? "HTML" : "Text");
}

async function describeBinary(subject: Subject): Promise<Shape> {
  const { extension, source, hasSql } = subject;
  const binary = `Binary, ${mediaTypeOf(extension) ?? "unknown format"}, ${source.size} bytes`;
  try {
    return await withTables(subject, async (file) => {
      if (!file.isPlausible) return saying(binary);
      const describe = file.format === "xlsx"
        ? await describeWorkbook(file, subject)
        : describeTable(file, await file.read(), hasSql);
      return { describe, extension: file.format + (file.isGzipped ? ".gz" : "") };
    });
  } catch (error) {
    const refusal = refusalIn(error);
    return saying(
      /^(?:xlsx?|ods|parquet|docx?|pptx?)$/.test(extension) ? `${binary}: ${refusal}` : binary,
    );
  }
}

/** The content overrules an extension that is vague, or that names another format of table. */
function trueExtension({ extension: given, isCustom }: Content, found = given): string {
  const named = formatOfName(`.${given}`).format;
  const isWrong = named !== undefined && named !== found && found !== "md" && named !== "md" &&
    !(named === "jsonl" && found === "json");
  return !isCustom && (VAGUE.test(given) || isWrong) ? found : given;
}

/** Reads a file, and lets other work run meanwhile. */
export async function inspect(content: Content, options: InspectOptions): Promise<Inspection> {
  const { data, file, charset = "utf-8" } = content;
  const meter = new OwnMeter(file?.size ?? data.length, options.signal);
  const text = new TextFacts(options.headLength);
  const isString = typeof data === "string";
  const bytes = isString ? await text.addString(data, meter) : data;
  const subject: Subject = {
    source: file ?? sourceOf(bytes),
    extension: content.extension,
    encoding: isString || encodingOf(charset) === "utf-8" ? undefined : charset,
    meter,
    memo: new Map(),
    hasSql: options.hasSql,
    sandbox: options.sandbox ?? {},
    signal: options.signal,
  };
  const inspection = ({ describe, extension }: Shape, suffix = ""): Inspection => ({
    bytes,
    extension: trueExtension(content, extension),
    describe: (length) => clip(describe(length - suffix.length), length - suffix.length) + suffix,
    memo: subject.memo,
  });
  const document = isString ? undefined : await findDocument(subject.source, bytes, { meter })
    // A broken archive is described below.
    .catch((error) => void refusalIn(error));
  if (document) {
    const { describeDocument } = await import("./document.ts");
    const shape = await describeDocument(document, subject, options.maxWholeBytes);
    return {
      ...inspection(shape),
      extension: content.isCustom ? content.extension : document.format,
    };
  }
  try {
    if (!isString) await text.addFile(subject.source, charset, meter);
  } catch (error) {
    if (!(error instanceof EncodingError)) throw error;
    return inspection(error.isBinary ? await describeBinary(subject) : saying(error.message));
  }
  const shape = await describeText(subject).catch((error) =>
    // A string can hold what no text file would.
    saying(error instanceof EncodingError ? "Text" : `Text (${refusalIn(error)})`)
  );
  const isPlainJson = shape.extension?.startsWith("json") && text.storage === "UTF-8";
  return { ...inspection(shape, isPlainJson ? "" : `\n${text.storage}`), text };
}
