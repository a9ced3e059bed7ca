import { checkModel, type Model } from "../core/model.ts";
import { checkNumber, checkOptionNames } from "../core/values.ts";
import { Archive, type ArchiveConfig } from "./archive.ts";
import { estimateMessagesTokens } from "./estimate.ts";
import { type Message, tailStart } from "./messages.ts";
import { cutAt, isSummary, withNote } from "./notes.ts";
import { checkMaxTokens, checkShare } from "./status.ts";
import { summarize } from "./summarize.ts";

/** Options of {@linkcode compactConversation}. */
export interface CompactConversationConfig extends ArchiveConfig {
  /** The model's context window. */
  maxTokens: number;
  /** Writes the summary. A small, cheap model will do. */
  summarizerModel: Model;
  /** The summariser's own window. Default: its entry in `MODEL_CONTEXT_LIMITS`, if it has one. */
  summarizerMaxTokens?: number;
  /** The share of the window at which to compact. Default: 0.85. */
  compactionThreshold?: number;
  /** At least this many messages at the end stay. Default: 10. */
  protectRecentMessages?: number;
  /** What the agent is working on, for the summariser. */
  taskContext?: string;
  /** Cancels the summariser. */
  abortSignal?: AbortSignal;
}

/** What one compaction hands to the next. */
export interface CompactConversationState {
  /** The latest summary, or an empty string. */
  conversationSummary: string;
}

/** What {@linkcode compactConversation} gives. */
export interface CompactConversationResult<M> {
  /** The history to go on with. */
  messages: M[];
  /** The state to pass next time. */
  state: CompactConversationState;
  /** Whether the history changed. */
  didCompact: boolean;
  /** Why it did not, when the summariser or the sandbox failed. */
  error?: unknown;
}

/** Checks the options that compaction shares with `createPrepareStep`. */
export function checkCompaction(
  owner: string,
  config: Omit<CompactConversationConfig, "summarizerModel">,
  ...further: string[]
): void {
  const names = "maxTokens summarizerModel compactionThreshold protectRecentMessages taskContext " +
    "summarizerMaxTokens abortSignal sandbox directory";
  checkOptionNames(owner, config, [...names.split(" "), ...further]);
  checkMaxTokens(config.maxTokens);
  checkNumber("summarizerMaxTokens", config.summarizerMaxTokens, 100);
  checkShare("compactionThreshold", config.compactionThreshold);
  checkNumber("protectRecentMessages", config.protectRecentMessages, 0);
}

/**
 * Replaces the older part of a conversation by a summary, once it fills most of the window.
 *
 * A call is never parted from its result or its approval. With a `sandbox`, the replaced messages
 * are saved there. When the summariser or the sandbox fails, the messages come back as they were,
 * with the `error`.
 */
export async function compactConversation<M extends Message>(
  messages: readonly M[],
  config: CompactConversationConfig,
  state: CompactConversationState = { conversationSummary: "" },
): Promise<CompactConversationResult<M>> {
  checkCompaction("compactConversation", config);
  checkModel(config.summarizerModel, "summarizerModel");
  const { maxTokens, compactionThreshold = 0.85, protectRecentMessages = 10, sandbox } = config;
  const unchanged = { messages: messages as M[], state, didCompact: false };
  if (estimateMessagesTokens(messages) < maxTokens * compactionThreshold) return unchanged;
  const cut = cutAt(messages, tailStart(messages, protectRecentMessages), maxTokens / 10);
  if (cut.old.every((message) => isSummary(message) || cut.kept.includes(message))) {
    return unchanged;
  }

  try {
    const background = { ...config, earlierSummary: state.conversationSummary };
    const summary = await summarize(config.summarizerModel, cut.old, background);
    const archive = sandbox && await Archive.open(sandbox, config.directory);
    const text = archive ? `${summary}\n\n${await archive.saveCut(cut)}` : summary;
    return {
      messages: withNote(cut, "conversation_summary", text),
      state: { ...state, conversationSummary: summary },
      didCompact: true,
    };
  } catch (error) {
    config.abortSignal?.throwIfAborted();
    return { ...unchanged, error };
  }
}
