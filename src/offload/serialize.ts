// Turns whatever a tool returned into the contents of files.
import { concat, toBytes } from "../core/bytes.ts";
import { isErrorResponse, messageOf, statusOf } from "../core/errors.ts";
import { isWorkers } from "../core/runtime.ts";
import { isAsyncIterable } from "../core/values.ts";
import { type Content, fromBytes } from "./content.ts";
import { isMcpResult, mcpContents } from "./mcp.ts";
import { bytesOf, isIterator, toJson } from "./to_json.ts";

/** A stream is held about three times over on its way into a file, and a Worker has 128 MB. */
const DEFAULT_MAX_STREAM_BYTES = (isWorkers() ? 24 : 256) * 1024 * 1024;

export interface ReadOptions {
  maxStreamBytes?: number;
  signal?: AbortSignal;
}

/** Reading a stream failed. `partial` is its first chunk. */
export class StreamError extends Error {
  constructor(message: string, readonly partial: Uint8Array = new Uint8Array()) {
    super(message);
  }
}

/** Joins a stream's text and bytes. Other chunks, and an iterator's items, become lines of JSON. */
async function readStream(
  stream: AsyncIterable<unknown> | Iterable<unknown>,
  { maxStreamBytes = DEFAULT_MAX_STREAM_BYTES, signal }: ReadOptions,
): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  const joinsText = !isIterator(stream);
  let size = 0;
  let held = "";
  const encode = (piece: string): Uint8Array => {
    // A chunk may end between the two halves of a character.
    const text = held + piece;
    held = /[\ud800-\udbff]/.test(text.slice(-1)) ? text.slice(-1) : "";
    return toBytes(held ? text.slice(0, -1) : text);
  };
  try {
    for await (const value of stream) {
      signal?.throwIfAborted();
      // A source may fill the same buffer again for its next chunk.
      const chunk = bytesOf(value)?.slice() ??
        encode(joinsText && typeof value === "string" ? value : `${toJson(value, 0)}\n`);
      chunks.push(chunk);
      size += chunk.length;
      if (size > maxStreamBytes) throw new RangeError(`maxStreamBytes is ${maxStreamBytes}`);
    }
  } catch (error) {
    throw new StreamError(`its stream ended after ${size} bytes (${messageOf(error)})`, chunks[0]);
  }
  return concat([...chunks, toBytes(held)]);
}

async function readBinary(result: unknown, options: ReadOptions): Promise<Content | undefined> {
  if (result instanceof Response) {
    const body = result.body ? await readStream(result.body, options) : new Uint8Array();
    const { headers } = result;
    const type = headers.get("content-type") ?? undefined;
    return { ...fromBytes(body, type, headers.get("content-disposition")), isError: !result.ok };
  }
  if (result instanceof Blob) {
    const name = result instanceof File ? result.name : undefined;
    return fromBytes(new Uint8Array(await result.arrayBuffer()), result.type, name);
  }
  const isStream = isAsyncIterable(result) || isIterator(result);
  const bytes = isStream ? await readStream(result, options) : bytesOf(result);
  return bytes && fromBytes(bytes);
}

function attachmentName(source: object, number: number): string {
  return `attachment ${number}${
    isErrorResponse(source) ? `, failed with ${statusOf(source)}` : ""
  }`;
}

/** The default conversion. It uses up a stream or a `Response`. */
export async function serializeResult(result: unknown, options: ReadOptions): Promise<Content[]> {
  if (typeof result === "string") return [{ data: result, extension: "txt" }];
  if (isMcpResult(result)) return mcpContents(result);
  const binary = await readBinary(result, options);
  if (binary) return [binary];
  const nested: object[] = [];
  const data = toJson(result, 2, (source) => `(${attachmentName(source, nested.push(source))})`);
  const contents: Content[] = [{ data, extension: "json" }];
  for (const [i, source] of nested.entries()) {
    contents.push({
      ...(await readBinary(source, options))!,
      source: attachmentName(source, i + 1),
    });
  }
  return contents;
}
