// Checks a client's history, converts it, and closes the calls that a Stop left open.
import { type Message, type Part, partsOf } from "../context/messages.ts";
import type { AnyTools } from "../core/tool.ts";
import { isRecord } from "../core/values.ts";
import type { AnyPart } from "./file_parts.ts";

/**
 * A UI message or a model message, of AI SDK 6 or 7.
 * @internal
 */
export interface ChatMessage {
  /** `user`, `assistant` or `tool`. */
  role: string;
  /** The parts of a UI message. */
  parts?: readonly { type: string }[];
  /** The text or the parts of a model message. */
  content?: string | readonly { type: string }[];
}

function problemWith(message: unknown, isUi: boolean): string | undefined {
  if (!isRecord(message)) return "is not an object";
  const { role, parts, content } = message;
  // A client could otherwise speak as the application.
  if (role === "system") return "is a system message. Give its text as `instructions` instead";
  if (!["user", "assistant", ...isUi ? [] : ["tool"]].includes(role as string)) {
    return "has no usable role";
  }
  if (isUi !== (parts !== undefined)) return "mixes UI messages with model messages";
  const list = isUi ? parts : content;
  const isList = Array.isArray(list) && list.every((part) => typeof part?.type === "string");
  const isLost = ({ type, url }: Partial<AnyPart>) => type === "file" && !URL.canParse(`${url}`);
  if (isList && isUi && role === "assistant" && list.some(isLost)) return "has a file with no URL";
  if (isList || (typeof list === "string" && !isUi && role !== "tool")) return undefined;
  return "needs `parts` or `content`, in which each part has a `type`";
}

/** @throws {TypeError} Unless these are all UI messages, or all model messages. */
export function checkMessages(messages: unknown): void {
  if (!Array.isArray(messages) || messages.length === 0) {
    throw new TypeError("messages must be a list of at least one UI message or model message");
  }
  for (const [index, message] of messages.entries()) {
    const problem = problemWith(message, messages[0]?.parts !== undefined);
    if (problem) throw new TypeError(`messages[${index}] ${problem}`);
  }
}

/** `tools` are the wrapped ones, which know a receipt. */
export async function toModelMessages(
  messages: readonly ChatMessage[],
  tools: AnyTools,
): Promise<Message[]> {
  if (!messages[0].parts) return messages as Message[];
  const { convertToModelMessages } = await import("ai");
  // What a streaming tool had yielded when it was stopped is not its result.
  const settle = (part: Partial<AnyPart>) =>
    part.preliminary ? { ...part, state: "input-available" } : part;
  const settled = messages.map((message) => ({ ...message, parts: message.parts!.map(settle) }));
  return await convertToModelMessages(settled as never, { tools: tools as never });
}

/** A tool call of a history, with what came of it. */
export interface PastCall {
  call: Part;
  result?: Part;
  /** Whether the user was asked about it, and their answer. */
  approval?: { response?: Part };
  /** The index of the last message that may hold its result. */
  end: number;
}

/** Some providers reuse ids, so only the tool messages right after a call can answer it. */
export function callsIn(messages: readonly Message[]): PastCall[] {
  return messages.flatMap((message, index) => {
    let end = index;
    if (message.role !== "assistant") return [];
    while (messages[end + 1]?.role === "tool") end++;
    const parts = messages.slice(index, end + 1).flatMap(partsOf);
    const find = (type: string, key: "toolCallId" | "approvalId", of: Part) =>
      parts.find((part) => part.type === type && part[key] === of[key]);
    return partsOf(message).filter(({ type }) => type === "tool-call").map((call) => {
      const request = find("tool-approval-request", "toolCallId", call);
      const approval = request &&
        { response: find("tool-approval-response", "approvalId", request) };
      return { call, result: find("tool-result", "toolCallId", call), approval, end };
    });
  });
}

const STOPPED =
  "This call was stopped before its result arrived. It may have run in part or whole.";
const UNANSWERED = "Not run: the user did not answer the request for approval.";

/** Gives each open call an error as its result, but for those that the SDK will now resume. */
export function closeOpenCalls(messages: readonly Message[]): Message[] {
  const last = partsOf(messages.at(-1)!);
  const open = callsIn(messages)
    .filter(({ result, approval }) => !result && !last.includes(approval?.response as Part));
  const lastRequest = messages.findLastIndex(({ role }) => role === "user");
  const results = new Set(messages.flatMap(partsOf).map((part) => part.output && part.toolCallId));
  // Only the provider can answer a call of its own, which it may do in a later step.
  const abandoned = open.filter(({ call, end }) =>
    call.providerExecuted && end < lastRequest && !results.has(call.toolCallId)
  ).map(({ call }) => call);
  return messages.flatMap((message, index) => {
    const errors = open.filter(({ call, end }) => end === index && !call.providerExecuted)
      .map(({ call: { toolCallId, toolName }, approval }) => {
        const value = approval && !approval.response ? UNANSWERED : STOPPED;
        return { type: "tool-result", toolCallId, toolName, output: { type: "error-text", value } };
      });
    const parts = partsOf(message).filter((part) => !abandoned.includes(part));
    if (errors.length === 0 && parts.length === partsOf(message).length) return [message];
    const mended = message.role === "tool"
      ? [{ ...message, content: [...parts, ...errors] }]
      : [{ ...message, content: parts }, { role: "tool", content: errors }];
    return mended.filter(({ content }) => content.length > 0);
  });
}

/** The ids of all calls that the SDK might run because the history says that the user agreed. */
export function approvedCallIds(messages: readonly Message[]): Set<string | undefined> {
  const last: readonly (Part & { approved?: unknown })[] = partsOf(messages.at(-1)!);
  const approved = last.filter((part) => part.approved).map((part) => String(part.approvalId));
  const answered = last.filter(({ type }) => type === "tool-result").map((part) => part.toolCallId);
  return new Set(
    messages.flatMap(partsOf)
      .filter(({ type, approvalId, toolCallId }) =>
        type === "tool-approval-request" && approved.includes(String(approvalId)) &&
        !answered.includes(toolCallId)
      ).map(({ toolCallId }) => toolCallId),
  );
}
