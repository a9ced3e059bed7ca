// XML as a stream of events, as the parts of Office files hold it. No DTD is ever expanded.
import { decodeXML } from "entities/decode";
import { Parser } from "saxen";
import { EncodingError } from "../../core/decode.ts";
import { damaged, FormatError } from "./errors.ts";
import { charge } from "./meter.ts";
import { MAX_RECORD_BYTES, TextFile } from "./text.ts";
import type { ZipArchive } from "./zip.ts";

const MAX_DEPTH = 500;
const STEPS_PER_CHARACTER = 10;

/** Values as they are written: pass any that may hold entities through {@linkcode unescapeXml}. */
export type Attributes = Record<string, string | undefined>;

/** Element names come without their prefixes. Attributes are parsed only when they are asked for. */
export interface XmlHandlers {
  open?(name: string, attributes: () => Attributes): void;
  text?(text: string): void;
  close?(name: string): void;
}

/** saxen's own decoder breaks characters beyond U+FFFF. */
export function unescapeXml(text: string): string {
  return text.includes("&") ? decodeXML(text) : text;
}

export function escapeXml(text: string): string {
  return text.replace(/[&<>"\r]/g, (character) => ESCAPES[character]);
}

const ESCAPES: Record<string, string> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  "\r": "&#13;",
};

const localName = (name: string) => name.slice(name.indexOf(":") + 1);
const withLf = (text: string) => text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;

/** The text of a file in an archive, in pieces that end just before a tag. */
export async function* xmlPieces(archive: ZipArchive, path: string): AsyncGenerator<string> {
  let rest = "";
  try {
    for await (const text of new TextFile(() => archive.read(path)).strings()) {
      const cut = text.lastIndexOf("<");
      if (cut >= 0) yield rest + text.slice(0, cut);
      rest = cut >= 0 ? text.slice(cut) : rest + text;
      if (rest.length > MAX_RECORD_BYTES) throw tooLong(path);
    }
  } catch (error) {
    throw error instanceof EncodingError ? damaged(`${path} is not UTF-8`) : error;
  }
  yield rest;
}

const tooLong = (path: string) =>
  new FormatError(`a tag or text in ${path} is longer than the limit of 8 MiB`);

/** Parses a file in an archive. It yields after each piece, so that the caller can pass it on. */
export async function* streamXml(
  archive: ZipArchive,
  path: string,
  handlers: XmlHandlers,
): AsyncGenerator<void> {
  let [depth, sinceTag] = [0, 0];
  const parser = new Parser();
  parser.on("error", (error: Error) => {
    throw damaged(`${error.message} in ${path}`);
  });
  parser.on("openTag", (name: string, attributes: () => Attributes) => {
    if (++depth > MAX_DEPTH) throw damaged(`${path} is nested too deeply`);
    sinceTag = 0;
    handlers.open?.(localName(name), attributes);
  });
  parser.on("closeTag", (name: string) => {
    depth--;
    handlers.close?.(localName(name));
  });
  parser.on("text", (text: string) => handlers.text?.(unescapeXml(withLf(text))));
  parser.on("cdata", (text: string) => handlers.text?.(withLf(text)));
  for await (const piece of xmlPieces(archive, path)) {
    // saxen reads an unfinished comment or CDATA section anew with each piece.
    const unfinished = sinceTag;
    if ((sinceTag += piece.length) > 2 * MAX_RECORD_BYTES) throw tooLong(path);
    parser.write(piece);
    await charge(archive.meter, STEPS_PER_CHARACTER * piece.length + unfinished);
    yield;
  }
  parser.end();
}

/** Parses the whole of a file in an archive. */
export async function readXml(
  archive: ZipArchive,
  path: string,
  handlers: XmlHandlers,
): Promise<void> {
  for await (const _ of streamXml(archive, path, handlers));
}
