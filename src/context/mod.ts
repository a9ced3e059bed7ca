export type { ArchiveConfig } from "./archive.ts";
export { compactConversation } from "./compact.ts";
export type {
  CompactConversationConfig,
  CompactConversationResult,
  CompactConversationState,
} from "./compact.ts";
export { estimateMessagesTokens, estimateMessageTokens } from "./estimate.ts";
export type { Message } from "./messages.ts";
export { MODEL_CONTEXT_LIMITS } from "./model_limits.ts";
export { createPrepareStep } from "./prepare_step.ts";
export type { ContextPrepareStep, PrepareStepConfig } from "./prepare_step.ts";
export {
  anthropicPromptCacheMiddleware,
  anthropicPromptCacheMiddlewareV2,
} from "./prompt_cache.ts";
export type { PromptCacheMiddleware } from "./prompt_cache.ts";
export { pruneMessagesByTokens } from "./prune.ts";
export type { PruneMessagesConfig } from "./prune.ts";
export { contextNeedsCompaction, getContextStatus } from "./status.ts";
export type {
  ContextMetrics,
  ContextStatus,
  ContextStatusConfig,
  ContextStatusLevel,
} from "./status.ts";
export { estimateTokens } from "./text_tokens.ts";
