// `file`, for the common formats and for the encoding and line ends of text.
import { toLatin1, toText } from "../../../../src/core/bytes.ts";
import { command, type Context, openInput, type Program } from "../../command/mod.ts";
import { sequenceLength } from "../../process/text.ts";

interface Verdict {
  words: string;
  type: string;
  charset?: string;
}

/** How much of a file decides its encoding, as in the real tool. */
const SAMPLE_BYTES = 1 << 16;
/** The largest file that is checked for being JSON. */
const JSON_BYTES = 1 << 20;
const LONG_LINE = 300;

const SIGNATURES: [start: string, offset: number, words: string, type: string][] = [
  ["\x1f\x8b", 0, "gzip compressed data", "application/gzip"],
  ["PK\x03\x04", 0, "Zip archive data", "application/zip"],
  ["ustar", 257, "POSIX tar archive", "application/x-tar"],
  ["\x89PNG", 0, "PNG image data", "image/png"],
  ["\xff\xd8\xff", 0, "JPEG image data", "image/jpeg"],
  ["GIF8", 0, "GIF image data", "image/gif"],
  ["%PDF-", 0, "PDF document", "application/pdf"],
  ["SQLite format 3\0", 0, "SQLite 3.x database", "application/vnd.sqlite3"],
];

const MARKUP: [start: RegExp, words: string, type: string][] = [
  [/^#!.*\bbash/, "Bourne-Again shell script", "text/x-shellscript"],
  [/^#!.*\bsh\b/, "POSIX shell script", "text/x-shellscript"],
  [/^#!.*\bpython/, "Python script", "text/x-script.python"],
  [/^(<\?xml[^>]*>\s*)?<svg/, "SVG Scalable Vector Graphics image", "image/svg+xml"],
  [/^<\?xml/, "XML 1.0 document", "text/xml"],
  [/<(!doctype html|html|head|title|script|style|table|a href=)/i, "HTML document", "text/html"],
];

function isUtf8(bytes: Uint8Array, end: number): boolean {
  for (let at = 0, length; at < end; at += length) {
    if ((length = sequenceLength(bytes, at)) === 0) return false;
  }
  return true;
}

/** The start of a text with the name and charset of its encoding. Undefined for binary data. */
function decode(bytes: Uint8Array): [text: string, name: string, charset: string] | undefined {
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  const raw = toLatin1(sample);
  if (/^(\xff\xfe|\xfe\xff)/.test(raw)) {
    const low = +(sample[0] === 0xfe);
    const units = raw.slice(2).replace(/../gs, (pair) => pair[1 - low] === "\0" ? pair[low] : "?");
    return [
      units,
      `Unicode text, UTF-16, ${low ? "big" : "little"}-endian`,
      `utf-16${low ? "be" : "le"}`,
    ];
  }
  if (
    sample.some((byte) =>
      byte < 7 || byte === 127 || (byte > 13 && byte < 32 && byte !== 26 && byte !== 27)
    )
  ) return;
  if (!/[\x80-\xff]/.test(raw)) return [raw, "ASCII", "us-ascii"];
  if (isUtf8(bytes, sample.length)) {
    const mark = raw.startsWith("\xef\xbb\xbf") ? " (with BOM)" : "";
    return [toText(sample.subarray(mark ? 3 : 0)), `Unicode text, UTF-8${mark}`, "utf-8"];
  }
  return /[\x80-\x84\x86-\x9f]/.test(raw)
    ? [raw, "Non-ISO extended-ASCII", "unknown-8bit"]
    : [raw, "ISO-8859", "iso-8859-1"];
}

function isJson(text: string): boolean {
  try {
    return /^\s*[[{]/.test(text) && Boolean(JSON.parse(text));
  } catch {
    return false;
  }
}

/** Whether the first lines have the same two or more fields. */
function isCsv(text: string): boolean {
  const lines = text.replace(/"[^"]*"/g, "").split("\n").slice(0, -1).slice(0, 10);
  const counts = lines.map((line) => line.split(",").length);
  return counts.length > 2 && counts[0] > 1 && counts.every((count) => count === counts[0]);
}

function layoutOf(text: string): string {
  const longest = text.split(/[\r\n]/).reduce((most, line) => Math.max(most, line.length), 0);
  const ends = Object.entries({ CRLF: /\r\n/, CR: /\r(?!\n|$)/, LF: /(?<!\r)\n/ })
    .filter(([, end]) => end.test(text)).map(([name]) => name).join(", ");
  return (longest > LONG_LINE ? `, with very long lines (${longest})` : "") +
    (ends === "LF" ? "" : `, with ${ends || "no"} line terminators`) +
    (text.includes("\x1b") ? ", with escape sequences" : "");
}

function judge(bytes: Uint8Array): Verdict {
  if (bytes.length === 0) return { words: "empty", type: "inode/x-empty" };
  const start = toLatin1(bytes.subarray(0, 512));
  const known = SIGNATURES.find(([signature, offset]) => start.startsWith(signature, offset));
  if (known) return { words: known[2], type: known[3] };
  const decoded = decode(bytes);
  if (!decoded) return { words: "data", type: "application/octet-stream" };

  const [text, encoding, charset] = decoded;
  const whole = /^\s*[[{]/.test(start) && bytes.length < JSON_BYTES ? toText(bytes) : "";
  const [first, second = ""] = text.split("\n", 2);
  if (isJson(whole)) return { words: "JSON text data", type: "application/json", charset };
  if (isJson(first) && isJson(second)) {
    return { words: "New Line Delimited JSON text data", type: "application/x-ndjson", charset };
  }
  if (isCsv(text)) return { words: "CSV text", type: "text/csv", charset };
  const [, kind, type = "text/plain"] =
    MARKUP.find(([pattern]) => pattern.test(text.slice(0, 4096))) ?? [];
  const runs = text.startsWith("#!") ? " executable" : "";
  return {
    words: `${kind ? `${kind}, ` : ""}${encoding} text${runs}${layoutOf(text)}`,
    type,
    charset,
  };
}

async function judgeOperand(ctx: Context, name: string): Promise<Verdict> {
  const isStream = name === "-" || name.startsWith("/dev/");
  const node = ctx.find(name, ctx.options.has("follow"));
  if (node?.kind === "directory") return { words: "directory", type: "inode/directory" };
  if (node?.kind === "symlink") {
    return { words: `symbolic link to ${node.target}`, type: "inode/symlink" };
  }
  const missing = `cannot open \`${name}' (No such file or directory)`;
  if (!node && !isStream) return { words: missing, type: "" };
  ctx.spend(SAMPLE_BYTES * 4);
  const input = openInput(ctx.process, name);
  return judge(await input.readAll(JSON_BYTES).finally(() => input.hold(0)));
}

const OPTIONS = {
  brief: { short: "b", long: "brief", help: "print no names" },
  mime: { short: "i", long: "mime", help: "print the media type and the charset" },
  type: { long: "mime-type", help: "print the media type" },
  charset: { long: "mime-encoding", help: "print the charset" },
  follow: { short: "L", long: "dereference", help: "follow links" },
};

export const file: Program = command({
  summary: "Name a file's format, or a text's encoding and line ends.",
  usage: "[OPTION]... FILE...",
  options: OPTIONS,
}, (ctx) => {
  const { options } = ctx;
  const labelOf = (name: string): string => `${name === "-" ? "/dev/stdin" : name}: `;
  const width = ctx.required().reduce((most, name) => Math.max(most, labelOf(name).length), 0);
  return ctx.each(ctx.operands, async (name) => {
    const { words, type, charset = "binary" } = await judgeOperand(ctx, name);
    const parts = [
      ...options.has("mime") || options.has("type") ? [type] : [],
      ...options.has("mime") || options.has("charset") ? [charset] : [],
    ];
    const label = options.has("brief") ? "" : labelOf(name).padEnd(width);
    ctx.printLine(label + (type && parts.length > 0 ? parts.join("; charset=") : words));
  });
});
