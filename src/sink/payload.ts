// The two forms of a file on its way out: held in memory, or only a stream.
import { decodeTextFile } from "../core/decode.ts";
import { streamOf } from "../core/large_files.ts";
import type { Sink, SinkPayload } from "./options.ts";

/** What is known of a file without its content. */
export type Label = Omit<SinkPayload, "bytes" | "content" | "size" | "stream">;

/** The files that are only streams, and whether each may be held all the same. */
const streamed = new WeakMap<object, { fits: boolean }>();

/** Our own sinks that never read `bytes` or `content` of a large file. */
export const streamingSinks: WeakSet<Sink> = new WeakSet();

/** They are not listed, so that a payload stays plain data that can be cloned or queued. */
function withStream(file: object, size: number, chunks: () => AsyncIterator<Uint8Array>) {
  const stream = { value: () => streamOf(chunks()) };
  return Object.defineProperties(file, { size: { value: size }, stream }) as SinkPayload;
}

export function heldPayload(label: Label, bytes: Uint8Array, content: string): SinkPayload {
  return withStream({ ...label, bytes, content }, bytes.length, async function* () {
    yield bytes.slice();
  });
}

export function streamedPayload(
  label: Label,
  { size, chunks }: { size: number; chunks(): AsyncIterator<Uint8Array> },
  fits = false,
): SinkPayload {
  function get(): never {
    throw new Error(`The file is too large to hold (${size} bytes). Read it with file.stream()`);
  }
  const absent = { get, enumerable: true };
  const file = Object.defineProperties({ ...label }, { bytes: absent, content: absent });
  streamed.set(file, { fits });
  return withStream(file, size, chunks);
}

export function isStreamed(file: object): boolean {
  return streamed.has(file);
}

export function labelOf(file: SinkPayload): Label {
  const { path, fileName, mediaType, characterCount, isAttachment } = file;
  return { path, fileName, mediaType, characterCount, isAttachment };
}

/** The file with its `bytes` and `content`, unless it is too large for that. */
export async function held(file: SinkPayload): Promise<SinkPayload> {
  if (!streamed.get(file)?.fits) return file;
  const bytes = new Uint8Array(file.size);
  let at = 0;
  for await (const chunk of file.stream()) bytes.set(chunk, (at += chunk.length) - chunk.length);
  const content = file.characterCount > 0 ? decodeTextFile(bytes, { keepBom: true }).text : "";
  return heldPayload(labelOf(file), bytes, content);
}
