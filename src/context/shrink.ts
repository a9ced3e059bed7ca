// One clean-up of a history that has filled its room.
import type { Model } from "../core/model.ts";
import { Archive } from "./archive.ts";
import { compactConversation, type CompactConversationConfig } from "./compact.ts";
import { estimateMessagesTokens } from "./estimate.ts";
import { shortenRequests } from "./long_requests.ts";
import { type Message, tailStart } from "./messages.ts";
import { resultsToShed, shedResults } from "./old_results.ts";
import { pruneMessagesByTokens } from "./prune.ts";

type ShrinkConfig = Omit<CompactConversationConfig, "summarizerModel"> & {
  summarizerModel?: Model;
};

/** After a clean-up the history takes at most this share of the room, so the next is far off. */
const TARGET_SHARE = 0.6;

/**
 * Ten messages, or as many as fit. A protected end that is over the target by itself would have
 * every step pay for a summary, and miss the provider's cache.
 */
function affordableTail(messages: readonly Message[], targetTokens: number): number {
  const fits = (count: number): boolean =>
    estimateMessagesTokens(messages.slice(tailStart(messages, count))) <= targetTokens;
  let count = 10;
  while (count > 1 && !fits(count)) count--;
  return count;
}

/** Goes from the step that loses least to the one that loses most, until the history fits. */
export async function shrink<M extends Message>(
  history: M[],
  room: number,
  { summarizerModel, ...config }: ShrinkConfig,
): Promise<M[]> {
  const targetTokens = room * TARGET_SHARE;
  const { sandbox, directory } = config;
  const { protectRecentMessages = affordableTail(history, targetTokens) } = config;
  const archive = sandbox && await Archive.open(sandbox, directory);
  let messages = history;
  const isOver = (limit: number): boolean => estimateMessagesTokens(messages) > limit;
  const shedBefore = (end: number): Promise<M[]> =>
    shedResults(messages, resultsToShed(messages, end, targetTokens), archive);

  // Compaction and pruning keep the latest request only if it is under this size.
  const maxTokens = Math.min(config.maxTokens / 10, targetTokens / 2);
  const shortenBefore = (end: number): Promise<M[]> =>
    shortenRequests(messages, { end, maxTokens, archive });

  // Without a sandbox, the summariser is the only one to see the old messages whole again.
  if (archive) {
    messages = await shedBefore(tailStart(messages, protectRecentMessages));
    if (isOver(targetTokens)) {
      messages = await shortenBefore(tailStart(messages, protectRecentMessages));
    }
  }
  if (summarizerModel && isOver(targetTokens)) {
    const compaction = {
      ...config,
      summarizerModel,
      protectRecentMessages,
      compactionThreshold: 0,
    };
    const result = await compactConversation(messages, compaction);
    if ("error" in result) throw result.error;
    messages = result.messages;
  }
  if (isOver(summarizerModel ? room : targetTokens)) {
    messages = await shortenBefore(tailStart(messages, 1));
    const pruning = { targetTokens, protectRecentMessages: 1, sandbox, directory };
    messages = await pruneMessagesByTokens(messages, pruning);
  }
  // The newest messages alone would overflow the window.
  if (archive && isOver(room)) messages = await shedBefore(messages.length);
  if (archive && isOver(room)) messages = await shortenBefore(messages.length);
  return messages;
}
