// In AI SDK 7, any function given as `toolApproval` switches off every tool's `needsApproval`.
// Our own tools notice that they were run without the question being asked.
import type { AnyTool, ToolCallOptions } from "./tool.ts";
import { isRecord } from "./values.ts";

/** In a call's options, it says that a policy which we know has allowed the call. */
export const APPROVED: unique symbol = Symbol("approved");

type Part = Record<string, unknown>;

/** Whether AI SDK 7 makes a call. Version 6 has `experimental_context` in place of `context`. */
export function isFromSdk7(options: ToolCallOptions): boolean {
  return "context" in options;
}

/**
 * The parts of the step that made a call, with the results and approvals so far. They are in the
 * history only when the call has waited for an approval, so otherwise there are none.
 */
export function resumedStep({ messages = [], toolCallId }: ToolCallOptions): Part[] {
  const start = messages.findLastIndex((message) => !isRecord(message) || message.role !== "tool");
  const parts = messages.slice(Math.max(start, 0))
    .flatMap((message) => isRecord(message) ? message.content : []).filter(isRecord);
  const has = (type: string) =>
    parts.some((part) => part.type === type && part.toolCallId === toolCallId);
  return has("tool-approval-request") && !has("tool-result") ? parts : [];
}

/** Whether the history holds the user's yes to this call. */
export function isApprovedByUser(options: ToolCallOptions): boolean {
  const parts = resumedStep(options);
  const request = parts.find(({ type, toolCallId }) =>
    type === "tool-approval-request" && toolCallId === options.toolCallId
  );
  return parts.some(({ type, approvalId, approved }) =>
    type === "tool-approval-response" && approvalId === request?.approvalId && approved === true
  );
}

/** What a tool's own `needsApproval` says of a call. */
export async function needsApproval(
  tool: AnyTool,
  input: unknown,
  options: ToolCallOptions,
): Promise<boolean> {
  const setting = tool.needsApproval;
  return Boolean(
    typeof setting === "function" ? await setting.call(tool, input, options) : setting,
  );
}

/** Throws when AI SDK 7 runs a call that needs approval and has none. */
export async function checkApproval(
  tool: AnyTool,
  input: unknown,
  options: ToolCallOptions,
): Promise<void> {
  if (!isFromSdk7(options) || APPROVED in options || isApprovedByUser(options)) return;
  if (!await needsApproval(tool, input, options)) return;
  throw new Error(
    "Not run: this call needs the user's approval, and the application's toolApproval skipped " +
      'the question. It must return "user-approval" for this tool, or else return "approved" ' +
      "and be given to Sluice's tools too.",
  );
}
