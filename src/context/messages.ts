/**
 * A model message of AI SDK 6 or 7. Functions give back the type of message that they took.
 * @internal
 */
export interface Message {
  /** `system`, `user`, `assistant` or `tool`. */
  role: string;
  /** Text, or parts such as `text`, `tool-call` and `tool-result`. */
  content: string | readonly { type: string }[];
}

/** The fields of message parts that this folder reads. */
export interface Part {
  type: string;
  text?: string;
  toolCallId?: string;
  toolName?: string;
  approvalId?: string;
  input?: unknown;
  output?: { type: string; value?: unknown; reason?: string };
  data?: unknown;
  image?: unknown;
  mediaType?: string;
  providerExecuted?: boolean;
  providerOptions?: Record<string, Record<string, unknown> | undefined>;
}

export function partsOf({ content }: Message): readonly Part[] {
  if (typeof content === "string") return [{ type: "text", text: content }];
  if (Array.isArray(content)) return content;
  throw new TypeError(
    "A message has no `content`. For UI messages, pass `await convertToModelMessages(messages)`.",
  );
}

/** How many system messages open the conversation. They are never removed. */
export function systemCount(messages: readonly Message[]): number {
  const first = messages.findIndex(({ role }) => role !== "system");
  return first < 0 ? messages.length : first;
}

/**
 * The indexes at which the history can be cut, in order: no call, result, approval request or
 * approval response before such an index has a partner at or after it.
 */
export function safeCuts(messages: readonly Message[]): number[] {
  // Some providers reuse ids, so a part belongs to the latest opener of its id.
  const openers = new Map<string, number>();
  const reach = messages.map((message, index) => {
    let earliest = message.role === "tool" ? index - 1 : index;
    for (const { type, toolCallId, approvalId } of partsOf(message)) {
      if (type === "tool-call") openers.set(`call ${toolCallId}`, index);
      if (type === "tool-approval-request") openers.set(`approval ${approvalId}`, index);
      for (const id of [`call ${toolCallId}`, `approval ${approvalId}`]) {
        earliest = Math.min(earliest, openers.get(id) ?? index);
      }
    }
    return earliest;
  });
  const cuts: number[] = [];
  for (let index = messages.length - 1, earliest = Infinity; index >= 0; index--) {
    earliest = Math.min(earliest, reach[index]);
    if (earliest >= index) cuts.push(index);
  }
  return cuts.reverse();
}

/** Where the protected end starts: at least `count` messages, and always the last exchange. */
export function tailStart(messages: readonly Message[], count: number): number {
  return safeCuts(messages).findLast((cut) => cut <= messages.length - count) ?? 0;
}

/** Whether a part is the model's reasoning, as text or as a file. */
export function isReasoning({ type }: Part): boolean {
  return type.startsWith("reasoning");
}

/** OpenAI rejects a stored item whose reasoning is gone, but takes the same item without its id. */
function withoutItemId(part: Part): Part {
  const { providerOptions, providerExecuted, type } = part;
  if (!providerOptions || providerExecuted || !["text", "tool-call"].includes(type)) return part;
  const entries = Object.entries(providerOptions).map(([provider, options]) => {
    const { itemId: _, ...rest } = options ?? {};
    return [provider, rest];
  });
  return { ...part, providerOptions: Object.fromEntries(entries) };
}

/** OpenAI takes a call that it ran itself only by its id, and so only with its reasoning. */
function needsReasoning(message: Message): boolean {
  return partsOf(message).some(({ providerExecuted }) => providerExecuted) &&
    partsOf(message).some(({ type, providerOptions = {} }) =>
      type === "reasoning" && Object.values(providerOptions).some((options) => options?.itemId)
    );
}

/**
 * Removes the reasoning from a history that has been edited. Anthropic ties a thinking block to
 * everything before it, and rejects the request when any of that has changed.
 */
export function withoutReasoning<M extends Message>(messages: readonly M[]): M[] {
  return messages.flatMap((message) => {
    if (!partsOf(message).some(isReasoning) || needsReasoning(message)) return [message];
    const content = partsOf(message).filter((part) => !isReasoning(part)).map(withoutItemId);
    return content.length === 0 ? [] : [{ ...message, content }];
  });
}
