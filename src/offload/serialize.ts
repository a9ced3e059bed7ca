// Turns whatever a tool returned into the contents of files.
import { concat, toBytes } from "../core/bytes.ts";
import { isErrorResponse, messageOf, statusOf } from "../core/errors.ts";
import { clip } from "../core/excerpt.ts";
import { type LargeFiles, spool, type Spooled } from "../core/large_files.ts";
import { isWorkers } from "../core/runtime.ts";
import { isAsyncIterable } from "../core/values.ts";
import { type Content, fromBytes } from "./content.ts";
import { isMcpResult, mcpContents } from "./mcp.ts";
import { bytesOf, isIterator, jsonContent, toJson } from "./to_json.ts";

/** A stream is held about three times over on its way into a file, and a Worker has 128 MB. */
const DEFAULT_MAX_STREAM_BYTES = (isWorkers() ? 24 : 256) * 1024 * 1024;

const EXCERPT_BYTES = 1 << 16;

export interface ReadOptions {
  maxStreamBytes?: number;
  signal?: AbortSignal;
  /** Where a result that is a large stream goes. With them, `maxStreamBytes` has no default. */
  largeFiles?: LargeFiles;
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
  { largeFiles, signal, ...options }: ReadOptions,
): Promise<Spooled> {
  const { maxStreamBytes = largeFiles ? Infinity : DEFAULT_MAX_STREAM_BYTES } = options;
  let first: Uint8Array | undefined;
  const joinsText = !isIterator(stream);
  let size = 0;
  let held = "";
  const encode = (piece: string): Uint8Array => {
    // A chunk may end between the two halves of a character.
    const text = held + piece;
    held = /[\ud800-\udbff]/.test(text.slice(-1)) ? text.slice(-1) : "";
    return toBytes(held ? text.slice(0, -1) : text);
  };
  async function* chunks(): AsyncGenerator<Uint8Array> {
    for await (const value of stream) {
      signal?.throwIfAborted();
      // A source may fill the same buffer again for its next chunk.
      const bytes = bytesOf(value);
      const chunk = (largeFiles ? bytes : bytes?.slice()) ??
        encode(joinsText && typeof value === "string" ? value : `${toJson(value, 0)}\n`);
      first ??= largeFiles ? chunk.slice(0, EXCERPT_BYTES) : chunk;
      size += chunk.length;
      if (size > maxStreamBytes) throw new RangeError(`maxStreamBytes is ${maxStreamBytes}`);
      yield chunk;
    }
    yield toBytes(held);
  }
  try {
    if (largeFiles) return await spool(largeFiles, chunks());
    return { data: concat(await Array.fromAsync(chunks())) };
  } catch (error) {
    // The chunk may end inside a character, and would then be taken for another encoding.
    const partial = first?.subarray(
      0,
      first.at(-1)! < 0x80 ? undefined : first.findLastIndex((byte) => byte >> 6 !== 2),
    );
    throw new StreamError(`its stream ended after ${size} bytes (${messageOf(error)})`, partial);
  }
}

/** Says so when a `Response` holds only a range of what is at its address. */
function partialWarning(result: unknown): string | undefined {
  if (!(result instanceof Response) || result.status !== 206) return undefined;
  const range = result.headers.get("content-range");
  const [, last, total] = /\b0-(\d+)\/(\d+)$/.exec(range ?? "") ?? [];
  if (Number(last) + 1 === Number(total)) return undefined;
  return `This is only a part of the data (HTTP 206${range ? `, ${clip(range, 60)}` : ""}).`;
}

/** What the model must know of a result's files, also where `serialize` or a converter made them. */
export function warningsOn(result: unknown, contents: readonly Content[]): string[] {
  const warnings = [partialWarning(result), ...contents.map(({ warning }) => warning)];
  return [...new Set(warnings.filter((warning) => warning !== undefined))].slice(0, 3);
}

/** Whether a result can be read only once. */
export function isStream(result: unknown): boolean {
  return result instanceof Response || isAsyncIterable(result) || isIterator(result);
}

async function readBinary(result: unknown, options: ReadOptions): Promise<Content | undefined> {
  if (result instanceof Response) {
    // An error's excerpt shows its end too, so it is held.
    const { data, file } = await readStream(
      result.body ?? [],
      result.ok ? options : { ...options, largeFiles: undefined },
    );
    const { headers } = result;
    const type = headers.get("content-type") ?? undefined;
    const content = fromBytes(data, type, headers.get("content-disposition"));
    return { ...content, file, isError: !result.ok, warning: partialWarning(result) };
  }
  if (result instanceof Blob) {
    const name = result instanceof File ? result.name : undefined;
    return fromBytes(new Uint8Array(await result.arrayBuffer()), result.type, name);
  }
  if (isAsyncIterable(result) || isIterator(result)) {
    const { data, file } = await readStream(result, options);
    return { ...fromBytes(data), file };
  }
  const bytes = bytesOf(result);
  return bytes && fromBytes(bytes);
}

function attachmentName(source: object, number: number): string {
  if (isErrorResponse(source)) return `attachment ${number}, failed with ${statusOf(source)}`;
  return `attachment ${number}${partialWarning(source) ? ", partial" : ""}`;
}

/** The default conversion. It uses up a stream or a `Response`. */
export async function serializeResult(result: unknown, options: ReadOptions): Promise<Content[]> {
  if (typeof result === "string") return [{ data: result, extension: "txt" }];
  if (isMcpResult(result)) return mcpContents(result);
  const binary = await readBinary(result, options);
  if (binary) return [binary];
  const nested: object[] = [];
  const contents = [
    jsonContent(result, (source) => `(${attachmentName(source, nested.push(source))})`),
  ];
  for (const [i, source] of nested.entries()) {
    contents.push({
      ...(await readBinary(source, { ...options, largeFiles: undefined }))!,
      source: attachmentName(source, i + 1),
    });
  }
  return contents;
}
