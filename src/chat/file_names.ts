// A client chooses an upload's name and media type, so neither is used as it comes.
import { headOf } from "../core/excerpt.ts";
import { extensionOf, mediaTypeOf } from "../core/media_types.ts";
import { extname } from "../core/paths.ts";
import type { FileLabel } from "./files.ts";

const MEDIA_TYPE = /^[a-z\d.+-]{1,40}\/[a-z\d.+-]{1,100}(?=\s*;|$)/;
const CHARSET = /;\s*charset="?([\w-]{1,40})/;

/** A name without folders and with an extension, and a media type that is safe in a header. */
export function labelOf(givenName: unknown, givenType: unknown): FileLabel {
  const type = typeof givenType === "string" ? givenType.trim().toLowerCase() : "";
  const name = typeof givenName === "string" ? givenName.split(/[/\\]/).at(-1)!.trim() : "";
  const own = /^\.\w{1,12}$/.test(extname(name)) ? extname(name) : "";
  const stem = headOf(name.slice(0, name.length - own.length).toWellFormed(), 120) || "upload";
  const extension = own.slice(1) || extensionOf(type);
  const essence = MEDIA_TYPE.exec(type)?.[0].replace("application/octet-stream", "") ||
    mediaTypeOf(extension) || "application/octet-stream";
  const charset = CHARSET.exec(type)?.[1];
  return {
    fileName: extension ? `${stem}.${extension}` : stem,
    mediaType: charset ? `${essence}; charset=${charset}` : essence,
  };
}

/** The name in a form that a command takes without quotes, and never as an option. */
export function shellSafe(fileName: string): string {
  const extension = /\.\w+$/.exec(fileName)?.[0] ?? "";
  const stem = fileName.slice(0, fileName.length - extension.length).normalize()
    .replace(/[^\p{L}\p{M}\p{N}._-]+/gu, "_").replace(/^[._-]+|_+$/g, "");
  return (headOf(stem, 60) || "upload") + extension;
}
