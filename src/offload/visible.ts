// The part of a result that the tool's `toModelOutput` lets the model see. Whatever goes into a
// file or to the shell is within the model's reach, so it is made from this part alone.
import { toBase64 } from "../core/bytes.ts";
import { Pieces } from "../core/streaming.ts";
import { isFailure } from "../core/tool.ts";
import { isRecord } from "../core/values.ts";
import { ownConverter, type ToolCall } from "../core/wrap_tools.ts";
import { bytesOfFile } from "../context/attachments.ts";
import type { Part } from "../context/messages.ts";
import { hasParts, isText, type McpResult } from "./mcp.ts";
import { structureAsText } from "./structured.ts";

/** What the model may see of a result. */
export interface Visible {
  /** In the forms that a tool's own result takes. */
  value: unknown;
  /** Whether all of it is the report of a failure. */
  isError: boolean;
  /** The parts that are no text, as the converter wrote them. Absent without a converter. */
  media?: Part[];
  /** What is wrong with it. */
  warning?: string;
}

/** A tool's `toModelOutput`, for one call. */
export type Convert = (output: unknown) => unknown;

interface Shown {
  type: string;
  value?: unknown;
  reason?: string;
}

/** A tool's `toModelOutput` threw. */
export class ConverterError extends Error {}

/** A result with nothing hidden. */
export function whole(value: unknown): Visible {
  return { value, isError: value instanceof Error || (isRecord(value) && value.isError === true) };
}

/** Only the MCP client's converter writes a link out as JSON. One that picks text drops it. */
const PROBE = { type: "resource_link", uri: "about:blank", name: "" };

/**
 * The parts that the MCP client's own converter shows of a result, or undefined for any other
 * converter. That one skips `structuredContent` without meaning to hide it, but an application's
 * may mean to. A minifier takes away its name, so it is known by passing every part on unchanged.
 */
export async function shownByMcpClient(
  convert: Convert,
  result: McpResult,
): Promise<Part[] | undefined> {
  const content = [...result.content, ...structureAsText(result), PROBE];
  const shown = await Promise.resolve({ ...result, content }).then(convert)
    .catch(() => undefined) as Shown | undefined;
  const parts = shown?.type === "content" ? shown.value as Part[] : [];
  const isUnchanged = parts.length === content.length &&
    content.every((part: McpResult["content"][number], at) =>
      part.type === "image"
        ? parts[at].type !== "text"
        : parts[at].text === (isText(part) ? part.text : JSON.stringify(part))
    );
  return isUnchanged ? parts : undefined;
}

/** An MCP result without the members that the client's converter leaves out. */
function withoutExtras({ content, structuredContent }: McpResult): McpResult {
  const parts = content.map((part) =>
    isText(part) ? { type: "text", text: part.text, mimeType: part.mimeType } : part
  );
  return { content: parts, structuredContent };
}

/** A part of a model's content as the MCP part that holds the same. */
function asMcpPart(part: Part & { filename?: string }): object {
  if (part.type === "text") return { type: "text", text: part.text };
  const bytes = bytesOfFile(part);
  if (!bytes) return part;
  const [blob, mimeType] = [toBase64(bytes), part.mediaType];
  if (mimeType?.startsWith("image")) return { type: "image", data: blob, mimeType };
  return { type: "resource", resource: { uri: part.filename ?? "file", blob, mimeType } };
}

const mediaAmong = (parts: Part[]): Part[] => parts.filter(({ type }) => type !== "text");

async function throughConverter(convert: Convert, result: unknown): Promise<Visible> {
  if (hasParts(result)) {
    const parts = await shownByMcpClient(convert, result);
    if (parts) return { ...whole(result), value: withoutExtras(result), media: mediaAmong(parts) };
  }
  let shown: Shown;
  try {
    shown = await convert(result) as Shown;
  } catch (cause) {
    // The converter's own message may quote what it was meant to hide.
    throw new ConverterError("The tool did run, but its toModelOutput failed on the result", {
      cause,
    });
  }
  const parts = shown.type === "content" ? shown.value as Part[] : undefined;
  const value = parts ? { content: parts.map(asMcpPart) } : shown.value ?? shown.reason ?? null;
  const isError = !["text", "json", "content"].includes(shown.type) || whole(result).isError ||
    whole(value).isError || (isFailure(result) && !isFailure(value));
  return { value, isError, media: mediaAmong(parts ?? []) };
}

/** Converts each piece, since a stream's pieces are the outputs that a converter is written for. */
async function* eachThrough(convert: Convert, pieces: Pieces): AsyncGenerator<unknown> {
  for await (const piece of pieces) {
    const { value } = await throughConverter(convert, piece);
    // A row that became text still needs a line of its own.
    yield typeof value === "string" && typeof piece !== "string" ? `${value}\n` : value;
  }
}

/** What the model may see of a call's result. The converter may use up a stream in it. */
export async function visiblePart(
  { tool, input, options }: Omit<ToolCall, "name">,
  result: unknown,
): Promise<Visible> {
  const converter = ownConverter(tool);
  if (!converter) return whole(result);
  const convert: Convert = (output) =>
    converter({ toolCallId: options.toolCallId, input, output } as never);
  if (result instanceof Pieces) return { ...whole(eachThrough(convert, result)), media: [] };
  return await throughConverter(convert, result);
}
