/**
 * Sluice gives an AI SDK agent a sandboxed workspace, and keeps bulk data out of the model's
 * context.
 *
 * @module
 */

export type * from "./src/core/sandbox.ts";
export type { Model } from "./src/core/model.ts";
export type { JsonSchema, Schema, SchemaIssue, Validation } from "./src/core/schema.ts";
export type {
  AnyTool,
  AnyTools,
  Effect,
  JsonObject,
  JsonValue,
  ModelOutput,
  Tool,
  ToolCallOptions,
  ToolError,
  ToolSettings,
} from "./src/core/tool.ts";
export * from "./sandboxes/virtual/mod.ts";
export * from "./sandboxes/virtual/persistence/mod.ts";
export * from "./src/presets/sluice.ts";
export * from "./src/presets/bash_tools.ts";
export * from "./src/presets/agent_tools.ts";
export type * from "./src/gate/mod.ts";
export * from "./src/offload/mod.ts";
export * from "./src/sink/mod.ts";
export * from "./src/tools/mod.ts";
export * from "./src/cache/mod.ts";
export * from "./src/agents/mod.ts";
export * from "./src/context/mod.ts";
export * from "./src/skills/mod.ts";
export * from "./src/web/mod.ts";
