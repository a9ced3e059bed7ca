// Given an `outputSchema`, the AI SDK's MCP client returns only the parsed result. The server's
// text, which has the exact digits of long ids, is gone by then.
import type { AnyTool } from "../core/tool.ts";
import { isRecord } from "../core/values.ts";
import { replacing } from "./structured.ts";
import { looksRounded } from "./to_json.ts";
import type { Visible } from "./visible.ts";

const WARNING = 'The MCP client rounded integers over 2^53, so each is now the text "rounded:N". ' +
  "For the exact ones, the application must load this tool without an outputSchema.";

/** Turns each integer that the client has rounded into text, which cannot pass for an id. */
export function markRoundedIds(tool: AnyTool & { metadata?: unknown }, visible: Visible): Visible {
  const isFromMcp = isRecord(tool.metadata) && typeof tool.metadata.toolName === "string";
  if (!isFromMcp || !tool.outputSchema) return visible;
  let hasMarked = false;
  const value = replacing(visible.value, (value) => {
    if (typeof value !== "number" || !looksRounded(value)) return undefined;
    hasMarked = true;
    return `rounded:${value}`;
  });
  return hasMarked ? { ...visible, value, warning: WARNING } : visible;
}
