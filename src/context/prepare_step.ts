import { messageOf } from "../core/errors.ts";
import { checkModel, type Model } from "../core/model.ts";
import { checkCompaction, type CompactConversationConfig } from "./compact.ts";
import { estimateMessageTokens } from "./estimate.ts";
import type { Message } from "./messages.ts";
import { shrink } from "./shrink.ts";

/** Options of {@linkcode createPrepareStep}. */
export interface PrepareStepConfig extends Omit<CompactConversationConfig, "summarizerModel"> {
  /** Writes summaries. Without one, the oldest exchanges are removed unsummarised. */
  summarizerModel?: Model;
  /** Hears of a failed summariser or sandbox. The step goes on. Default: a console warning. */
  onError?: (error: unknown) => void;
}

/**
 * A `prepareStep` for AI SDK 6 and 7.
 * @internal
 */
export type ContextPrepareStep = <M extends Message>(step: {
  messages: M[];
  steps?: readonly { usage?: { inputTokens?: number } }[];
}) => Promise<{ messages: M[] }>;

function warn(error: unknown): void {
  console.warn(`Sluice could not shrink the context: ${messageOf(error)}`);
}

/** A clean-up: the messages that a step was given, and those that it sent instead. */
interface Edit {
  given: readonly Message[];
  sent: readonly Message[];
}

/** Applies the latest edit of which the whole input still opens the history. */
function withEdit<M extends Message>(history: M[], edits: WeakMap<Message, Edit>): M[] {
  const edit = history.flatMap((message) => edits.get(message) ?? [])
    .findLast(({ given }) => given.every((message, at) => message === history[at]));
  return edit ? [...edit.sent as M[], ...history.slice(edit.given.length)] : history;
}

/**
 * Creates a `prepareStep` that keeps a long run inside its context window. It changes nothing until
 * the window is nearly full, then moves old tool results to the sandbox, and summarises if that is
 * not enough. Between two such moments the history only grows, so prompt caching keeps working.
 *
 * @example
 * ```ts
 * import assert from "node:assert";
 * import { createPrepareStep, createVirtualSandbox } from "@sluice/sluice";
 *
 * const prepareStep = createPrepareStep({ maxTokens: 2000, sandbox: createVirtualSandbox() });
 *
 * // The AI SDK makes this call when you pass `prepareStep` to `generateText`.
 * const content = `Sum these:\n${"12.5\n".repeat(9000)}`;
 * const { messages } = await prepareStep({ messages: [{ role: "user", content }] });
 * assert.match(JSON.stringify(messages), /The whole text is in \/workspace/);
 * ```
 */
export function createPrepareStep(config: PrepareStepConfig): ContextPrepareStep {
  checkCompaction("createPrepareStep", config, "onError");
  if (config.summarizerModel !== undefined) checkModel(config.summarizerModel, "summarizerModel");
  const limit = config.maxTokens * (config.compactionThreshold ?? 0.85);
  const { onError = warn, ...shrinking } = config;
  // AI SDK 6 passes the whole history to every step. So each edit is remembered under the last
  // message that it replaced, which also keeps concurrent runs apart.
  const edits = new WeakMap<Message, Edit>();
  // Each step measures the whole history, of which only the end is new.
  const sizes = new WeakMap<Message, number>();
  const sizeOf = (messages: Message[]): number =>
    messages.reduce((sum, message) => {
      if (!sizes.has(message)) sizes.set(message, estimateMessageTokens(message));
      return sum + sizes.get(message)!;
    }, 0);

  return async ({ messages: given, steps }) => {
    const messages = withEdit(given, edits);

    // The provider's last count also covers the system prompt, the tools and our estimate's error.
    const sent = messages.slice(0, messages.findLastIndex(({ role }) => role === "assistant"));
    const counted = steps?.at(-1)?.usage?.inputTokens ?? 0;
    const unseen = counted && Math.max(0, counted - sizeOf(sent));
    const room = Math.max(limit - unseen, limit / 4);
    if (sizeOf(messages) < room) return { messages };

    try {
      const shrunk = await shrink(messages, room, shrinking);
      edits.set(given.at(-1)!, { given: [...given], sent: shrunk });
      return { messages: [...shrunk] };
    } catch (error) {
      config.abortSignal?.throwIfAborted();
      onError(error);
      return { messages };
    }
  };
}
