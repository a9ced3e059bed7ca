// What the model gets in place of a large result.
import { forReading } from "../core/changes.ts";
import { type DecodedText, type EncodingError, tryDecodeTextFile } from "../core/decode.ts";
import { clip, headOf } from "../core/excerpt.ts";
import { largeFilesOf } from "../core/large_files.ts";
import type { Sandbox } from "../core/sandbox.ts";
import { isRecord } from "../core/values.ts";
import type { Content } from "./content.ts";
import type { PreviewOptions } from "./options.ts";
import type { Description } from "./shape/fit.ts";
import { inspect, type Inspection } from "./shape/mod.ts";

/**
 * A further file from the same result, such as an MCP resource.
 * @internal
 */
export interface OffloadedFile {
  /** Where the file is. */
  path: string;
  /** The part of the result that it holds. */
  source?: string;
  /** The file's structure, when it is too long to show. */
  shape?: string;
  /** All of the file, when it is short. */
  text?: string;
}

/** Says where a result went, and what it looks like. */
export interface Receipt {
  /** Marks a receipt, also in stored history. */
  offloaded: true;
  /** The file that holds the result. */
  path: string;
  /** Zero for a file that cannot be read as text. */
  characterCount: number;
  /** Zero for a file that cannot be read as text. */
  lineCount: number;
  /** The format, with the paths and types, the columns, or the headings and tables. */
  shape: string;
  /** The file's first lines. */
  preview?: string;
  /** Whether the file goes on after the preview. */
  previewTruncated?: boolean;
  /** The result's other files, as many as fit. */
  files?: OffloadedFile[];
  /** A file that lists all of the result's files, when `files` cannot. */
  fileList?: string;
  /** What the model should do next. */
  hint: string;
  /** Images, in the AI SDK's form. The model sees them beside the receipt. */
  media?: unknown[];
}

/** Stands for an error that is too long to read, or for a result that is in no file. */
export interface OffloadFailure {
  /** Tells this from a {@linkcode Receipt}. */
  offloaded: false;
  /** Always set, so that a failure is never cached or offloaded. */
  isError: true;
  /** The cause, and what to try next. */
  error: string;
  /** The start and the end of the result. */
  excerpt: string;
  /** The file that holds the whole of a long error. */
  path?: string;
  /** Images, in the AI SDK's form. The model sees them beside the error. */
  media?: unknown[];
}

/** Whether a tool's output is a receipt. Also true for one that comes from stored history. */
export function isReceipt(output: unknown): output is Receipt {
  return isRecord(output) && output.offloaded === true && typeof output.path === "string" &&
    typeof output.hint === "string";
}

/** What a receipt says is wrong with its file, such as that it holds only a part of the data. */
export function warningIn(output: unknown): string | undefined {
  if (!isReceipt(output) || output.hint.startsWith(WHOLE)) return undefined;
  return output.hint.replace(` ${ADVICE}`, "");
}

export function isOffloadFailure(output: unknown): output is OffloadFailure {
  return isRecord(output) && output.offloaded === false && typeof output.excerpt === "string";
}

/** A file in the workspace, and what is known of it. */
export interface StoredFile extends Inspection, Pick<Content, "source"> {
  path: string;
}

/** In characters of JSON, escapes included. */
const MAX_RECEIPT_LENGTH = 1990;
const MAX_FILES_LENGTH = 600;
const MAX_SHOWN_TEXT = 200;
const DEFAULT_PREVIEW = { lines: 10, maxCharacters: 800 };
const WHOLE = "The full result is in this file.";
const ADVICE = "Process it with bash; do not print it whole.";
/** A picture or a PDF as base64, by the way that it begins, and what follows it. */
const FROM_BASE64 = /((?:;base64,|\b(?:iVBORw0KGg|R0lGOD|UklGR|JVBERi0)|\/9j\/))[\w+/]{100}[^]*/;

const costOf = (value: unknown) => JSON.stringify(value).length;

/** The longest text that `write` gives whose JSON fits into `budget`. */
export function within(budget: number, write: Description): string {
  for (let length = budget; length > 0;) {
    const text = write(length);
    if (costOf(text) <= budget) return text;
    length = Math.min(length - 1, Math.floor(length * budget / costOf(text)));
  }
  return "";
}

/** A file's text, or why it has none. */
export function textOf({ data, charset }: Content): DecodedText | EncodingError {
  if (typeof data === "string") return { text: data.toWellFormed(), encoding: "utf-8" };
  return tryDecodeTextFile(data, {
    name: `This text of ${data.length} bytes`,
    charset,
    keepBom: true,
  });
}

/** Reads a content for all that its receipt will say. */
export function inspectFor(
  sandbox: Sandbox,
  content: Content,
  { preview, signal }: { preview?: PreviewOptions | false; signal?: AbortSignal },
): Promise<Inspection> {
  const headLength = Math.max(preview && preview.maxCharacters || 0, DEFAULT_PREVIEW.maxCharacters);
  const hasSql = sandbox.commands?.includes("sql") ?? false;
  const large = content.file && largeFilesOf(sandbox);
  const maxWholeBytes = large?.maxWholeBytes;
  const read = () => inspect(content, { hasSql, sandbox, headLength, signal, maxWholeBytes });
  return large ? large.scan(read, signal) : read();
}

/** Says where an inspected content has been written, so that `sql` can use what was found. */
export async function storedAt(
  sandbox: Sandbox,
  path: string,
  found: Inspection,
): Promise<StoredFile> {
  const memo = found.memo.size > 0 ? sandbox.memoOf?.(path) : undefined;
  found.memo.forEach((value, key) => memo?.set(key, value));
  const mayHavePoppler = found.extension === "pdf" && !sandbox.readPdf && !sandbox.commands;
  const describe = mayHavePoppler &&
    await (await import("./shape/document.ts")).askPdfinfo(forReading(sandbox), path);
  return { ...found, path, describe: describe || found.describe };
}

/** The entries for as many files as a receipt has room for. */
export function listFiles(stored: readonly StoredFile[], showsText: boolean): OffloadedFile[] {
  const files: OffloadedFile[] = [];
  const shapeLength = Math.max(80, MAX_FILES_LENGTH / stored.length - 160);
  for (const { path, source, text, describe } of stored) {
    const file = {
      path,
      ...source && { source: clip(source, 80) },
      ...text && showsText && costOf(headOf(text.head, MAX_SHOWN_TEXT)) <= MAX_SHOWN_TEXT
        ? { text: text.head }
        : { shape: within(shapeLength, describe) },
    };
    if (costOf([...files, file]) > MAX_FILES_LENGTH) break;
    files.push(file);
  }
  return files;
}

/**
 * Writes the receipt for a result's main file. `rest` names its other files, and has the warnings
 * that take the place of the promise that the file is whole.
 */
export function writeReceipt(
  { path, text, describe }: StoredFile,
  { warning, ...rest }: Pick<Receipt, "files" | "fileList"> & { warning?: string },
  options: PreviewOptions | false = {},
): Receipt {
  const { head: start = "", characterCount = 0, lineCount = 0 } = text ?? {};
  const receipt: Receipt = {
    offloaded: true,
    path,
    characterCount,
    lineCount,
    shape: "",
    ...text && options && { preview: "", previewTruncated: false },
    ...rest,
    hint: `${warning || WHOLE} ${ADVICE}`,
  };
  const { lines = DEFAULT_PREVIEW.lines, maxCharacters = DEFAULT_PREVIEW.maxCharacters } =
    options || { lines: 0 };
  const head = headOf(start, maxCharacters).split("\n", Math.min(lines, start.length + 1)).join(
    "\n",
  )
    .replace(FROM_BASE64, "$1");
  // An application that asks for a longer preview gets it on top of the usual length.
  const surplus = maxCharacters > DEFAULT_PREVIEW.maxCharacters ? costOf(head) : 0;
  const room = MAX_RECEIPT_LENGTH - costOf(receipt);
  const shapeRoom = room - Math.min(costOf(head), room / 2);
  receipt.shape = within(shapeRoom, describe);
  if (receipt.preview === undefined) return receipt;
  receipt.preview = within(
    room + surplus - costOf(receipt.shape),
    (length) => headOf(head, length),
  );
  receipt.previewTruncated = receipt.preview.length < characterCount;
  return receipt;
}
