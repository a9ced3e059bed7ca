import { messageOf } from "../core/errors.ts";
import { checkModel, type Model } from "../core/model.ts";
import { Archive } from "./archive.ts";
import { checkCompaction, compactConversation, type CompactConversationConfig } from "./compact.ts";
import { estimateMessagesTokens } from "./estimate.ts";
import { type Message, tailStart } from "./messages.ts";
import { resultsToShed, shedResults } from "./old_results.ts";
import { pruneMessagesByTokens } from "./prune.ts";

/** Options of {@linkcode createPrepareStep}. */
export interface PrepareStepConfig extends Omit<CompactConversationConfig, "summarizerModel"> {
  /** Writes summaries. Without one, the oldest exchanges are removed unsummarised. */
  summarizerModel?: Model;
  /** Hears of a failed summariser or sandbox. The step goes on. Default: a console warning. */
  onError?: (error: unknown) => void;
}

/** A `prepareStep` for AI SDK 6 and 7. */
export type ContextPrepareStep = <M extends Message>(step: {
  messages: M[];
  steps?: readonly { usage?: { inputTokens?: number } }[];
}) => Promise<{ messages: M[] }>;

/** After a clean-up the history takes at most this share of the room, so the next is far off. */
const TARGET_SHARE = 0.6;

/** Goes from the step that loses least to the one that loses most, until the history fits. */
async function shrink<M extends Message>(
  history: M[],
  room: number,
  { onError: _, summarizerModel, ...config }: PrepareStepConfig,
): Promise<M[]> {
  const { sandbox, directory, protectRecentMessages = 10 } = config;
  const targetTokens = room * TARGET_SHARE;
  const archive = sandbox && await Archive.open(sandbox, directory);
  let messages = history;
  const isOver = (limit: number): boolean => estimateMessagesTokens(messages) > limit;
  const shedBefore = (end: number): Promise<M[]> =>
    shedResults(messages, resultsToShed(messages, end, targetTokens), archive);

  // Without a sandbox, the summariser is the only one to see the results again.
  if (archive) messages = await shedBefore(tailStart(messages, protectRecentMessages));
  if (summarizerModel && isOver(targetTokens)) {
    const compaction = { ...config, summarizerModel, compactionThreshold: 0 };
    const result = await compactConversation(messages, compaction);
    if ("error" in result) throw result.error;
    messages = result.messages;
  }
  if (isOver(summarizerModel ? room : targetTokens)) {
    messages = await pruneMessagesByTokens(messages, { targetTokens, sandbox, directory });
  }
  // The newest results alone would overflow the window.
  return archive && isOver(room) ? await shedBefore(messages.length) : messages;
}

/**
 * Creates a `prepareStep` that keeps a long run inside its context window. It changes nothing until
 * the window is nearly full, then moves old tool results to the sandbox, and summarises if that is
 * not enough. Between two such moments the history only grows, so prompt caching keeps working.
 */
export function createPrepareStep(config: PrepareStepConfig): ContextPrepareStep {
  checkCompaction("createPrepareStep", config, "onError");
  if (config.summarizerModel !== undefined) checkModel(config.summarizerModel, "summarizerModel");
  const limit = config.maxTokens * (config.compactionThreshold ?? 0.85);
  const onError = config.onError ??
    ((error) => console.warn(`Sluice could not shrink the context: ${messageOf(error)}`));
  // AI SDK 6 passes the whole history to every step. So each edit is remembered under the last
  // message that it replaced, which also keeps concurrent runs apart.
  const edits = new WeakMap<Message, { count: number; messages: Message[] }>();

  return async <M extends Message>(
    { messages: given, steps }: {
      messages: M[];
      steps?: Parameters<ContextPrepareStep>[0]["steps"];
    },
  ) => {
    const edited = given.findLastIndex((message, index) => edits.get(message)?.count === index + 1);
    const messages = [
      ...(edits.get(given[edited])?.messages ?? []) as M[],
      ...given.slice(edited + 1),
    ];

    // The provider's last count also covers the system prompt, the tools and our estimate's error.
    const sent = messages.slice(0, messages.findLastIndex(({ role }) => role === "assistant"));
    const counted = steps?.at(-1)?.usage?.inputTokens ?? 0;
    const unseen = counted && Math.max(0, counted - estimateMessagesTokens(sent));
    const room = Math.max(limit - unseen, limit / 4);
    if (estimateMessagesTokens(messages) < room) return { messages };

    try {
      const shrunk = await shrink(messages, room, config);
      edits.set(given.at(-1)!, { count: given.length, messages: shrunk });
      return { messages: [...shrunk] };
    } catch (error) {
      config.abortSignal?.throwIfAborted();
      onError(error);
      return { messages };
    }
  };
}
