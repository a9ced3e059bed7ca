/**
 * Sluice gives an AI SDK agent a sandboxed workspace, and keeps bulk data out of the model's
 * context.
 *
 * @module
 */

import "./src/core/bundles.ts";

// Chats
export { createSluice } from "./src/presets/sluice.ts";
export type { OpenOptions, Sluice, SluiceOptions, Turn } from "./src/presets/sluice_types.ts";
export type { SentFile } from "./src/chat/outbox.ts";
export type { ProgressPartData } from "./src/chat/progress.ts";
export type { RespondOptions } from "./src/chat/respond.ts";

// The bash tools, offloading and delivery
export {
  type BashTools,
  type BashToolsOptions,
  createBashTools,
  SYSTEM_PROMPT,
} from "./src/presets/bash_tools.ts";
export type { CommandOutput, PlainTools } from "./src/tools/plain_tools.ts";
export {
  type OffloadedTool,
  offloadToolOutputs,
  type OffloadToolOutputsOptions,
} from "./src/offload/offload_tool_outputs.ts";
export type { OffloadEvent, OffloadSettings } from "./src/offload/options.ts";
export { isReceipt, type OffloadFailure, type Receipt } from "./src/offload/receipt.ts";
export { addToolCommand } from "./src/offload/tool_command.ts";
export type { SinkResult } from "./src/sink/attach.ts";
export { downloadResponse, type DownloadSink, downloadSink } from "./src/sink/download.ts";
export type { Sink, SinkOptions, SinkPayload } from "./src/sink/options.ts";
export { type FilePartData, uiMessageSink } from "./src/sink/ui_message_sink.ts";
export type { GateEvent, GateOptions, ToolApproval } from "./src/gate/options.ts";

// Sandboxes and their stores
export type {
  ExecOptions,
  ExecResult,
  Failure,
  HostCommand,
  Sandbox,
  StreamingOptions,
} from "./src/core/sandbox.ts";
export * from "./sandboxes/virtual/persistence/mod.ts";
export { type Limits, SERVER_LIMITS, WORKERS_LIMITS } from "./sandboxes/virtual/limits.ts";
export type { VirtualSandboxOptions } from "./sandboxes/virtual/options.ts";
export type { Engines } from "./sandboxes/virtual/process/engines.ts";
export { createVirtualSandbox, type VirtualSandbox } from "./sandboxes/virtual/sandbox.ts";

// Agent tools
export type { AgentConfig, AgentTools, AgentToolsResult } from "./src/presets/agent_config.ts";
export { createAgentTools } from "./src/presets/agent_tools.ts";
export {
  createBashTool,
  createEditTool,
  createGlobTool,
  createGrepTool,
  createReadTool,
  createWriteTool,
} from "./src/presets/single_tools.ts";
export { ensureSandboxTools, type EnsureToolsOptions } from "./src/core/ensure_tools.ts";
export type { Model } from "./src/core/model.ts";
export type { Tool, ToolError } from "./src/core/tool.ts";
export {
  type AskUserConfig,
  createAskUserTool,
  type QuestionOption,
  type StructuredQuestion,
} from "./src/tools/ask_user.ts";
export type { BashConfig, BashInput, BashOutput } from "./src/tools/bash.ts";
export type { SearchConfig, WriteConfig } from "./src/tools/config.ts";
export type { EditInput, EditOutput } from "./src/tools/edit.ts";
export type { GlobInput, GlobOutput } from "./src/tools/glob.ts";
export type { GrepInput, GrepOutput } from "./src/tools/grep_types.ts";
export {
  createEnterPlanModeTool,
  createExitPlanModeTool,
  type PlanModeState,
} from "./src/tools/plan_mode.ts";
export type { ReadConfig, ReadInput, ReadOutput } from "./src/tools/read.ts";
export { createTodoWriteTool, type TodoItem, type TodoState } from "./src/tools/todo_write.ts";
export type { WriteInput, WriteOutput } from "./src/tools/write.ts";

// Sub-agents, the cache, context, skills and the web
export type { SubagentEventData, SubagentTypeConfig, TaskToolConfig } from "./src/agents/config.ts";
export { createTaskToolWithProfiles, type TaskProfilesConfig } from "./src/agents/profiles.ts";
export { createTaskTool, type TaskOutput } from "./src/agents/task_tool.ts";
export { cached, type CachedTool } from "./src/cache/cached.ts";
export { createRedisCacheStore, type RedisCacheStoreOptions } from "./src/cache/redis.ts";
export { type CacheEntry, type CacheStore, LRUCacheStore } from "./src/cache/store.ts";
export type { CachedToolOptions, CacheStats } from "./src/cache/tool_cache.ts";
export {
  compactConversation,
  type CompactConversationConfig,
  type CompactConversationResult,
  type CompactConversationState,
} from "./src/context/compact.ts";
export { estimateMessagesTokens } from "./src/context/estimate.ts";
export { MODEL_CONTEXT_LIMITS } from "./src/context/model_limits.ts";
export { createPrepareStep, type PrepareStepConfig } from "./src/context/prepare_step.ts";
export {
  anthropicPromptCacheMiddleware,
  anthropicPromptCacheMiddlewareV2,
} from "./src/context/prompt_cache.ts";
export { pruneMessagesByTokens, type PruneMessagesConfig } from "./src/context/prune.ts";
export {
  contextNeedsCompaction,
  type ContextStatus,
  type ContextStatusConfig,
  getContextStatus,
} from "./src/context/status.ts";
export type { SkillBundle } from "./src/skills/bundle.ts";
export { discoverSkills, type DiscoverSkillsOptions } from "./src/skills/discover.ts";
export { fetchSkill, fetchSkills } from "./src/skills/fetch.ts";
export type { FetchSkillOptions } from "./src/skills/github.ts";
export { parseSkillMetadata, type SkillMetadata } from "./src/skills/parse.ts";
export {
  type AgentEnvironmentConfig,
  setupAgentEnvironment,
  type SetupResult,
} from "./src/skills/setup.ts";
export { createSkillTool, type SkillConfig } from "./src/skills/skill_tool.ts";
export { skillsToXml } from "./src/skills/xml.ts";
export { createWebFetchTool, type WebFetchConfig, type WebFetchOutput } from "./src/web/fetch.ts";
export type { WebError } from "./src/web/parallel.ts";
export {
  createWebSearchTool,
  type WebSearchConfig,
  type WebSearchOutput,
} from "./src/web/search.ts";
