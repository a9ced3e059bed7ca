// How offloaded and inline results reach the model.
import { toBase64 } from "../core/bytes.ts";
import { isRecord } from "../core/values.ts";
import type { Substitute, ToolCall } from "../core/wrap_tools.ts";
import { hasOwnStructure, isMcpResult } from "./mcp.ts";
import { isOffloadFailure, isReceipt } from "./receipt.ts";
import { bytesOf, toJson } from "./to_json.ts";

/** Stored history is JSON, and the AI SDK takes base64 wherever it takes bytes. */
function withBase64(value: unknown): unknown {
  const bytes = bytesOf(value);
  if (bytes) return toBase64(bytes);
  if (!isRecord(value) || value instanceof URL) return value;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, withBase64(part)]));
}

/** The images and files that the model would have seen in the result. */
export async function mediaOf(
  { tool, input, options }: ToolCall,
  output: unknown,
): Promise<unknown[]> {
  if (!tool.toModelOutput) {
    const images = isMcpResult(output) ? output.content.filter(({ type }) => type === "image") : [];
    return images.map(({ data, mimeType }) => ({ type: "image-data", data, mediaType: mimeType }));
  }
  try {
    // The tool's own converter writes the parts as the application's AI SDK version wants them.
    const seen = await tool.toModelOutput(
      { toolCallId: options.toolCallId, input, output } as never,
    );
    const parts = isRecord(seen) && seen.type === "content" ? seen.value as { type: string }[] : [];
    return parts.filter(({ type }) => type !== "text").map(withBase64);
  } catch {
    // A converter that cannot read this result has no media to show for it.
    return [];
  }
}

/** The MCP client's converter would drop this result's `structuredContent`. */
function hidesStructure(output: unknown): boolean {
  return isMcpResult(output) && hasOwnStructure(output);
}

export const offloadSubstitute: Substitute = {
  matches: (output) => isReceipt(output) || isOffloadFailure(output) || hidesStructure(output),

  toModelOutput(output, own) {
    if (isReceipt(output) && output.media) {
      const { media, ...receipt } = output;
      return {
        type: "content",
        value: [{ type: "text", text: JSON.stringify(receipt) }, ...media],
      };
    }
    if (!own || !isMcpResult(output)) return { type: "json", value: JSON.parse(toJson(output)) };
    const structure = { type: "text", text: toJson(output.structuredContent, 0) };
    return own({ ...output, content: [...output.content, structure] });
  },
};
