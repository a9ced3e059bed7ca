// Tells a file's format by its content. Its name only settles what the content leaves open.
import { toLatin1 } from "../core/bytes.ts";
import { FormatError } from "./io/errors.ts";
import { isRule } from "./markup/pipes.ts";
import type { Format } from "./table/types.ts";

const EXTENSIONS = new Map<string, Format>(Object.entries({
  csv: "csv",
  tsv: "tsv",
  tab: "tsv",
  json: "json",
  jsonl: "jsonl",
  ndjson: "jsonl",
  xlsx: "xlsx",
  parquet: "parquet",
  md: "md",
  markdown: "md",
  html: "html",
  htm: "html",
}));

/** What a file's name says, as in `sales.csv.gz`. */
export function formatOfName(name: string): { format?: Format; isGzipped: boolean } {
  const [, extension = "", gz] = /(?:\.(\w+?))?(\.gz)?$/.exec(name.toLowerCase())!;
  const isGzipped = gz !== undefined || extension === "gz";
  return { format: EXTENSIONS.get(extension), isGzipped };
}

export const isGzip = (start: Uint8Array): boolean => start[0] === 0x1f && start[1] === 0x8b;

const magicOf = (start: Uint8Array) => toLatin1(start.subarray(0, 8));

export const isZip = (start: Uint8Array): boolean =>
  ["PK\x03\x04", "PK\x05\x06"].includes(magicOf(start).slice(0, 4));

/** Whether it is the container of old Office files, which new ones are put in to be encrypted. */
export const isOldOffice = (start: Uint8Array): boolean =>
  magicOf(start).startsWith("\xd0\xcf\x11\xe0");

/** Such a container lists what it holds near one of its ends. */
export const isEncryptedOffice = (...ends: Uint8Array[]): boolean =>
  ends.some((bytes) => toLatin1(bytes).includes([..."EncryptedPackage"].join("\0")));

/** `end` gives the end of the file. */
export async function sniffBinary(
  start: Uint8Array,
  end: () => Promise<Uint8Array>,
  named?: Format,
): Promise<"xlsx" | "parquet" | undefined> {
  const magic = magicOf(start);
  if (isZip(start)) return "xlsx";
  // A CSV file may start with these letters, too.
  const isBinary = /[^ -~\t\r\n]/.test(magic) && !/^....[,;\w]/.test(magic);
  if (magic.startsWith("PAR1") && (isBinary || named === "parquet")) return "parquet";
  if (magic.startsWith("PARE") && toLatin1(await end()).endsWith("PARE")) {
    throw new FormatError("the Parquet file is encrypted");
  }
  if (!isOldOffice(start)) return undefined;
  if (isEncryptedOffice(start, await end())) {
    throw new FormatError("the workbook is encrypted. Save it with no password");
  }
  throw new FormatError(
    "it is an old Excel workbook (.xls) or another old Office file, which cannot be read. " +
      "Save it as .xlsx or CSV",
  );
}

const JSON_START =
  /^(?:\{\s*(?:"(?:[^"\\\n]|\\.)*"\s*:|\}|\/[/*])|\[\s*(?:[[{"\]]|\/[/*]|(?:-?\d[\d.eE+-]*|true|false|null|NaN)\s*[,\]]))/;

/** The format of a text, if its start shows it. */
export function sniffText(head: string, named?: Format): "json" | "md" | "html" | undefined {
  const start = head.slice(0, 4000).replace(/^(?:\s|(?:```|\/\/).*|\/\*[^]*?\*\/)+/, "");
  const isJson = named === "json" || named === "jsonl";
  if (JSON_START.test(start) || (isJson && /^[[{]/.test(start))) return "json";
  if (/^<\?xml/.test(start) && !/<(?:html|table)\b/.test(head)) {
    throw new FormatError("it is XML, which is not read as a table. Convert it with python3");
  }
  if (/^<(?:!doctype html|html|table)\b/i.test(start)) return named === "md" ? "md" : "html";
  if (/^<!-- (?:page|slide) \d/.test(start)) return "md";
  const [first, second = ""] = start.split(/\r\n?|\n/, 2);
  return first.includes("|") && isRule(second) ? "md" : undefined;
}

/** The format of a text that has a table further down. In delimited text, that is only a cell. */
export function sniffPage(head: string, named?: Format): "md" | "html" | undefined {
  const lines = head.split(/\r\n?|\n/);
  const hasRule = lines.some((line, index) => isRule(line) && lines[index - 1]?.includes("|"));
  if (hasRule && named !== "html") return "md";
  if (!/<table\b/i.test(head)) return undefined;
  return named === "md" ? "md" : /^[ \t]{0,40}</m.test(head) ? "html" : undefined;
}

/** Whether a text is in paragraphs with blank lines between them, as a document's Markdown is. */
export function isProse(head: string): boolean {
  const paragraphs = head.trimEnd().split(/\r?\n\r?\n/);
  const hasSentence = (text: string) => /^#{1,6} |\p{L} \p{L}{1,30} \p{L}{1,30} \p{L}/u.test(text);
  return 2 * paragraphs.filter(hasSentence).length > paragraphs.length && paragraphs.length > 1 &&
    head.split("\n").length < 20 * paragraphs.length;
}

/** The charset that a page declares for itself. */
export function declaredCharset(start: Uint8Array): string | undefined {
  const head = toLatin1(start.subarray(0, 2048));
  const charset = /^\s*<[^]*?<meta\s[^>]*charset=["']?([\w-]+)|^\s*<meta charset=["']?([\w-]+)/i
    .exec(head);
  const label = charset?.[1] ?? charset?.[2];
  // Bytes in which this could be read are not UTF-16, whatever they say.
  return /^utf-?16/i.test(label ?? "") ? undefined : label;
}
