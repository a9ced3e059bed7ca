// What the client gets of a call.
import { isToolError } from "../../core/tool.ts";
import { isOffloadFailure, isReceipt } from "../../offload/receipt.ts";
import { roundsNumbers, structureAsText } from "../../offload/structured.ts";
import { toModelText } from "../../tools/bash.ts";
import { withNote } from "../../tools/file_tool.ts";
import type { CommandOutput } from "../../tools/plain_tools.ts";
import { textPart, type ToolResult } from "../protocol.ts";

/** What `readFile` gives a caller that is not AI SDK 6. */
interface FileOutput {
  content: string;
  note?: string;
  media?: { data: { data: string }; mediaType: string }[];
}

export function errorResult(text: string): ToolResult {
  return { content: [textPart(text)], isError: true };
}

/** From the output of one of the workspace's own tools. */
export function workspaceResult(name: string, output: unknown): ToolResult {
  if (isToolError(output)) return errorResult(output.error);
  if (name === "readFile") {
    const { content, note, media = [] } = output as FileOutput;
    const images = media.map(({ data, mediaType }) => ({
      type: "image",
      data: data.data,
      mimeType: mediaType,
    }));
    return { content: [textPart(withNote(content, note)), ...images] };
  }
  if (name !== "bash") return { content: [textPart(JSON.stringify(output))] };
  const { exitCode, ...streams } = output as CommandOutput;
  const text = toModelText({ ...streams, exit_code: exitCode, interrupted: false, duration_ms: 0 });
  return exitCode === 0 ? { content: [textPart(text)] } : errorResult(text);
}

/** From a server's `result`, and the `output` that offloading has made of it. */
export function offloadedResult(result: ToolResult, output: unknown): ToolResult {
  if (isReceipt(output) || isOffloadFailure(output)) {
    const receipt = textPart(JSON.stringify({ ...output, media: undefined }));
    const images = result.content.filter(({ type }) => type === "image");
    return { content: [receipt, ...images], isError: !output.offloaded, _meta: result._meta };
  }
  // Without the tool's output schema, a client may show only the parts.
  const content = [...result.content, ...structureAsText(result)];
  // Another may show only the structure, whose long numbers parsing has rounded.
  return { ...result, content, ...roundsNumbers(result) && { structuredContent: undefined } };
}
