import type { Sandbox } from "../core/sandbox.ts";
import { checkNumber, checkOptionNames } from "../core/values.ts";
import { Archive, type ArchiveConfig } from "./archive.ts";
import { estimateMessagesTokens, estimateMessageTokens } from "./estimate.ts";
import { type Message, safeCuts, tailStart } from "./messages.ts";
import { type Cut, cutAt, isSummary, withNote } from "./notes.ts";
import { dropResults, NOTE_TOKENS, resultsToShed, shedResults } from "./old_results.ts";

/** Options of {@linkcode pruneMessagesByTokens}. */
export interface PruneMessagesConfig extends ArchiveConfig {
  /** The size to get down to. Default: 40,000. */
  targetTokens?: number;
  /** Changes nothing unless the history is at least this far over the target. Default: 0. */
  minSavingsThreshold?: number;
  /** How many messages at the end stay as they are. The last exchange always does. Default: 2. */
  protectRecentMessages?: number;
  /** Protects everything from this many user messages back as well. Default: 0. */
  protectLastNUserMessages?: number;
}

/** The shortest span of whole exchanges whose removal makes the history fit, or the longest. */
function spanToDrop<M extends Message>(
  messages: M[],
  end: number,
  target: number,
): Cut<M> | undefined {
  const sizes = new Map(messages.map((message) => [message, estimateMessageTokens(message)]));
  const sizeOf = (span: M[]): number => span.reduce((sum, message) => sum + sizes.get(message)!, 0);
  const excess = sizeOf(messages) - target;
  if (excess <= 0) return undefined;
  const spanTo = (index: number): Cut<M> => {
    const cut = cutAt(messages, index, target / 2);
    const kept = new Set(cut.kept);
    return { ...cut, kept: cut.old.filter((message) => isSummary(message) || kept.has(message)) };
  };
  const saving = ({ old, kept }: Cut<M>): number => sizeOf(old) - sizeOf(kept) - NOTE_TOKENS;

  // A longer span never saves less, so bisection finds the shortest that is enough.
  const cuts = safeCuts(messages).filter((index) => index <= end);
  let [low, high] = [0, cuts.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (saving(spanTo(cuts[middle])) >= excess) high = middle;
    else low = middle + 1;
  }
  const cut = spanTo(cuts[low] ?? 0);
  return saving(cut) > 0 ? cut : undefined;
}

function dropSpan<M extends Message>(cut: Cut<M>, whereabouts = ""): M[] {
  const text = `Earlier messages were removed to save context. ${whereabouts}`;
  return withNote(cut, "removed_messages", text.trimEnd());
}

/**
 * Shrinks a conversation without a model. Old tool results become short notes, oldest first; if
 * that is not enough, the oldest exchanges go too. With a `sandbox`, all of it is saved there first
 * and the call is asynchronous.
 *
 * @example
 * ```ts
 * import assert from "node:assert";
 * import { createVirtualSandbox, pruneMessagesByTokens } from "@sluice/sluice";
 *
 * const sandbox = createVirtualSandbox();
 * const history = Array.from({ length: 100 }, (_, i) => ({
 *   role: i % 2 ? "assistant" : "user",
 *   content: `Fact number ${i} about the herd.`,
 * }));
 * const messages = await pruneMessagesByTokens(history, { targetTokens: 300, sandbox });
 * assert.ok(messages.length < 30);
 * assert.equal((await sandbox.exec("grep -rq 'number 0 ' .sluice")).exitCode, 0);
 * ```
 */
export function pruneMessagesByTokens<M extends Message>(
  messages: readonly M[],
  config: PruneMessagesConfig & { sandbox: Sandbox },
): Promise<M[]>;
/** Shrinks a conversation at once. What it removes is gone, and a note says so. */
export function pruneMessagesByTokens<M extends Message>(
  messages: readonly M[],
  config?: PruneMessagesConfig & { sandbox?: undefined },
): M[];
/** Shrinks a conversation, asynchronously if there is a `sandbox`. */
export function pruneMessagesByTokens<M extends Message>(
  messages: readonly M[],
  config: PruneMessagesConfig,
): M[] | Promise<M[]>;
export function pruneMessagesByTokens<M extends Message>(
  messages: readonly M[],
  config: PruneMessagesConfig = {},
): M[] | Promise<M[]> {
  const { targetTokens = 40_000, minSavingsThreshold = 0, sandbox, directory } = config;
  const { protectRecentMessages = 2, protectLastNUserMessages = 0 } = config;
  const numbers = {
    targetTokens,
    minSavingsThreshold,
    protectRecentMessages,
    protectLastNUserMessages,
  };
  checkOptionNames("pruneMessagesByTokens", config, [
    ...Object.keys(numbers),
    "sandbox",
    "directory",
  ]);
  for (const [name, value] of Object.entries(numbers)) checkNumber(name, value, 0);

  const isWorthIt = estimateMessagesTokens(messages) - targetTokens >= minSavingsThreshold;
  const target = isWorthIt ? targetTokens : Infinity;
  const endOf = (history: readonly M[]): number => {
    const users = history.flatMap(({ role }, index) => role === "user" ? index : []);
    const from = protectLastNUserMessages ? users.at(-protectLastNUserMessages) ?? 0 : Infinity;
    return tailStart(history, Math.max(protectRecentMessages, history.length - from));
  };
  const parts = resultsToShed(messages, endOf(messages), target);
  if (!sandbox) {
    const lighter = dropResults(messages, parts);
    const cut = spanToDrop(lighter, endOf(lighter), target);
    return cut ? dropSpan(cut) : lighter;
  }
  return Archive.open(sandbox, directory).then(async (archive) => {
    const lighter = await shedResults(messages, parts, archive);
    const cut = spanToDrop(lighter, endOf(lighter), target);
    return cut ? dropSpan(cut, await archive.saveCut(cut)) : lighter;
  });
}
