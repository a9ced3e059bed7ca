// How offloaded and inline results reach the model.
import { toBase64 } from "../core/bytes.ts";
import { imagePart } from "../core/images.ts";
import type { ToolCallOptions } from "../core/tool.ts";
import { isRecord } from "../core/values.ts";
import type { Substitute } from "../core/wrap_tools.ts";
import { isMcpResult, type McpResult } from "./mcp.ts";
import { isOffloadFailure, isReceipt, type OffloadFailure, type Receipt } from "./receipt.ts";
import { roundsNumbers, structureAsText } from "./structured.ts";
import { bytesOf, toJson } from "./to_json.ts";
import { type Convert, shownByMcpClient, type Visible } from "./visible.ts";

/** Stored history is JSON, and the AI SDK takes base64 wherever it takes bytes. */
function withBase64(value: unknown): unknown {
  const bytes = bytesOf(value);
  if (bytes) return toBase64(bytes);
  if (!isRecord(value) || value instanceof URL) return value;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, withBase64(part)]));
}

/** The images and files that the model would have seen in the result. */
export function mediaOf({ value, media }: Visible, options: ToolCallOptions): unknown[] {
  if (media) return media.map(withBase64);
  const images = isMcpResult(value) ? value.content.filter(({ type }) => type === "image") : [];
  return images.map(({ data, mimeType }) => imagePart(data, mimeType, options));
}

function showSubstitute({ media, ...rest }: Receipt | OffloadFailure): unknown {
  if (!media) return { type: "json", value: rest };
  return { type: "content", value: [{ type: "text", text: JSON.stringify(rest) }, ...media] };
}

/** Shows `structuredContent`, which the MCP client's converter skips, with the text's digits. */
async function showStructured(result: McpResult, own?: Convert): Promise<unknown> {
  const content = [...result.content, ...structureAsText(result)];
  if (own) {
    const adds = content.length > result.content.length && await shownByMcpClient(own, result);
    return await own(adds ? { ...result, content } : result);
  }
  const exact = roundsNumbers(result) ? { content, structuredContent: undefined } : {};
  return { type: "json", value: JSON.parse(toJson({ ...result, ...exact })) };
}

function isStructured(output: unknown): output is McpResult {
  return isMcpResult(output) && output.structuredContent !== undefined;
}

export const offloadSubstitute: Substitute = {
  matches: (output) => isReceipt(output) || isOffloadFailure(output) || isStructured(output),
  toModelOutput: (output, own) =>
    isStructured(output) ? showStructured(output, own) : showSubstitute(output as Receipt),
};
