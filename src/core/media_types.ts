import { toLatin1 } from "./bytes.ts";

const OFFICE = "application/vnd.openxmlformats-officedocument";

/** By extension. Where two share a type, the first is the one that new files get. */
const MEDIA_TYPES = new Map(Object.entries({
  txt: "text/plain",
  md: "text/markdown",
  markdown: "text/markdown",
  csv: "text/csv",
  tsv: "text/tab-separated-values",
  html: "text/html",
  htm: "text/html",
  css: "text/css",
  js: "text/javascript",
  ics: "text/calendar",
  json: "application/json",
  jsonl: "application/x-ndjson",
  ndjson: "application/x-ndjson",
  xml: "application/xml",
  yaml: "application/yaml",
  yml: "application/yaml",
  pdf: "application/pdf",
  zip: "application/zip",
  gz: "application/gzip",
  tgz: "application/gzip",
  tar: "application/x-tar",
  sqlite: "application/vnd.sqlite3",
  parquet: "application/vnd.apache.parquet",
  xls: "application/vnd.ms-excel",
  ods: "application/vnd.oasis.opendocument.spreadsheet",
  xlsx: `${OFFICE}.spreadsheetml.sheet`,
  docx: `${OFFICE}.wordprocessingml.document`,
  pptx: `${OFFICE}.presentationml.presentation`,
  png: "image/png",
  jpg: "image/jpeg",
  jpeg: "image/jpeg",
  gif: "image/gif",
  webp: "image/webp",
  bmp: "image/bmp",
  svg: "image/svg+xml",
  mp3: "audio/mpeg",
  wav: "audio/wav",
  ogg: "audio/ogg",
  mp4: "video/mp4",
}));

/** How files begin, read as Latin-1. */
const SIGNATURES = Object.entries({
  png: "\x89PNG\r\n",
  jpg: "\xff\xd8\xff",
  pdf: "%PDF-",
  zip: "PK\x03\x04",
  gz: "\x1f\x8b",
  parquet: "PAR1\x15",
  sqlite: "SQLite format 3\0",
});

/** The media type for an extension, which has no dot. */
export function mediaTypeOf(extension = ""): string | undefined {
  return MEDIA_TYPES.get(extension.toLowerCase());
}

/** The extension for a media type, which may carry parameters. */
export function extensionOf(mediaType = ""): string | undefined {
  const essence = mediaType.split(";")[0].trim().toLowerCase();
  const known = [...MEDIA_TYPES].find(([, type]) => type === essence);
  return known?.[0] ?? /[+/](json|xml)$/.exec(essence)?.[1];
}

/** The extension of the binary format that the bytes begin like. */
export function sniffExtension(bytes: Uint8Array): string | undefined {
  const start = toLatin1(bytes.subarray(0, 16));
  if (/^GIF8[79]a/.test(start)) return "gif";
  if (/^RIFF[^]{4}WEBP/.test(start)) return "webp";
  return SIGNATURES.find(([, signature]) => start.startsWith(signature))?.[0];
}
