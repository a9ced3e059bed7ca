// What Read, Write, Edit, Glob and Grep share.
import { quote } from "../core/quote.ts";
import type { Sandbox } from "../core/sandbox.ts";
import { readBytes } from "../core/sandbox_files.ts";

/** What is at a path. */
export type Entry = { kind: "directory" | "missing" } | { kind: "file"; size?: number };

/** Looks before a file is loaded, so that a huge one or a device is never read. */
export async function inspect(sandbox: Sandbox, path: string, signal: AbortSignal): Promise<Entry> {
  const it = quote(path);
  const answer = await sandbox.exec(
    `if [ -d ${it} ]; then echo directory; elif [ -f ${it} ]; then command wc -c < ${it}; ` +
      `elif [ -e ${it} ]; then echo special; else echo missing; fi`,
    { signal },
  ).then(({ stdout }) => stdout.trim(), () => "");
  signal.throwIfAborted();
  if (answer === "directory" || answer === "missing") return { kind: answer };
  if (answer === "special") throw new Error(`${path} is not a regular file`);
  if (/^\d+$/.test(answer)) return { kind: "file", size: Number(answer) };
  // The shell did not tell. The sandbox's own methods may, or else reading will say why not.
  if (await sandbox.isDirectory(path)) return { kind: "directory" };
  return { kind: await sandbox.fileExists(path) ? "file" : "missing" };
}

/** The most bytes that Read, Edit and Grep load from one file, unless configured. */
export const MAX_LOADED_BYTES = 32 * 1024 * 1024;

/** Throws when a file has, or would have, more bytes than allowed. */
export function checkSize(path: string, size = 0, limit = Infinity, advice = ""): void {
  if (size <= limit) return;
  throw new Error(`${path}: ${size} bytes is over the limit of ${limit}. ${advice}`.trim());
}

/** Throws for text that UTF-8 cannot hold, which would be stored as U+FFFD. */
export function checkWellFormed(field: string, text: string): void {
  if (!text.isWellFormed()) throw new Error(`${field} holds half of a character`);
}

/** Reads a file that {@linkcode inspect} found, unless it has more bytes than `limit`. */
export async function load(
  sandbox: Sandbox,
  { path, size }: { path: string; size?: number },
  limit: number,
  advice: string,
): Promise<Uint8Array> {
  checkSize(path, size, limit, advice);
  const bytes = await readBytes(sandbox, path);
  checkSize(path, bytes.length, limit, advice);
  return bytes;
}

/** The first items that fit in `maxLength` characters together, and always at least one. */
export function fitting<Item>(
  items: readonly Item[],
  maxLength: number,
  lengthOf: (item: Item) => number,
): Item[] {
  let used = 0;
  const end = items.findIndex((item, at) => (used += lengthOf(item)) > maxLength && at > 0);
  return items.slice(0, end < 0 ? undefined : end);
}

/** Joins the remarks that apply into a `note` property, or gives no property. */
export function noteOf(...remarks: (string | false | undefined)[]): { note?: string } {
  const note = remarks.filter(Boolean).join(" ");
  return note ? { note } : {};
}

/** A result's text for the model, with its note on a last line. */
export function withNote(text: string, note?: string): string {
  if (!note) return text;
  return `${text}${text === "" || text.endsWith("\n") ? "" : "\n"}[note: ${note}]`;
}
