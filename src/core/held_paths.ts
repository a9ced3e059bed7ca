// A conversation outlives its files: a request can stop before the workspace is saved. A new file
// under an old path would then be read as the old one.
import { basename } from "./paths.ts";
import type { ToolCallOptions } from "./tool.ts";

/** In a sub-agent's calls, it holds the conversations of the agents above it. */
export const LEAD_MESSAGES: unique symbol = Symbol("leadMessages");

/** The messages of all who may come to read a path that this call gives. */
export function conversationOf(
  options: ToolCallOptions & { [LEAD_MESSAGES]?: readonly unknown[] },
): readonly unknown[] {
  return [...options[LEAD_MESSAGES] ?? [], ...options.messages ?? []];
}

/** Every string and object in a history. */
function valuesIn(value: unknown, found: (string | object)[] = []): (string | object)[] {
  if (typeof value === "string") found.push(value);
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return found;
  found.push(value);
  for (const member of Object.values(value)) valuesIn(member, found);
  return found;
}

/** Gives a test of whether the messages speak of a file: in a receipt, a summary or a reply. */
export function mentionsIn(messages: readonly unknown[]): (path: string) => boolean {
  const texts = valuesIn(messages).filter((value) => typeof value === "string");
  return (path) => {
    // A name without a number, such as cows.json, is one that people use for other files too.
    const name = /\d/.test(basename(path)) ? basename(path) : path;
    const whole = new RegExp(`(?<![\\w-])${name.replace(/\W/g, "\\$&")}(?!\\w)`);
    return texts.some((text) => text.includes(name) && whole.test(text));
  };
}

/** The members of a receipt that name files, and those of {@linkcode holdingPaths}. */
interface Holder {
  offloaded?: unknown;
  path?: unknown;
  fileList?: unknown;
  files?: unknown;
  heldPaths?: unknown;
}

function pathsOf(value: string | Holder): unknown[] {
  if (typeof value === "string") {
    // Beside an image, a receipt is a text part.
    if (!value.startsWith('{"offloaded":true,')) return [];
    return Array.from(value.matchAll(/"(?:path|fileList)":"([^"]+)"/g), ([, path]) => path);
  }
  if (Array.isArray(value.heldPaths)) return value.heldPaths;
  if (value.offloaded !== true) return [];
  const files: Holder[] = Array.isArray(value.files) ? value.files : [];
  return [value.path, value.fileList, ...files.map((file) => file?.path)];
}

/** The files that the receipts in some messages name. */
export function heldPathsIn(messages: unknown): string[] {
  const paths = valuesIn(messages).flatMap(pathsOf);
  return [...new Set(paths.filter((path) => typeof path === "string"))];
}

/**
 * Gives a note that replaces `removed` the paths of the receipts in it. They go into the note's
 * `providerOptions`, which are stored with a history and which no model reads.
 */
export function holdingPaths<Note extends object>(
  note: Note & { providerOptions?: object },
  removed: unknown,
): Note {
  const sluice = { heldPaths: heldPathsIn(removed) };
  if (sluice.heldPaths.length === 0) return note;
  return { ...note, providerOptions: { ...note.providerOptions, sluice } };
}
