import { cacheKey } from "../cache/key.ts";
import { toJson } from "../offload/to_json.ts";

/** The same for a call as it runs, and as it comes back in a history that was stored as JSON. */
export function keyOfCall(
  { toolCallId, toolName, input }: { toolCallId?: string; toolName?: string; input?: unknown },
): string {
  return cacheKey("", JSON.parse(toJson([toolCallId, toolName, input], 0)))!.slice(-32);
}
