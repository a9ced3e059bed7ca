export type {
  SdkCallback,
  SubagentEventData,
  SubagentSettings,
  SubagentStep,
  SubagentStopCondition,
  SubagentStreamWriter,
  SubagentTypeConfig,
  TaskInput,
  TaskToolConfig,
} from "./config.ts";
export { createTaskToolWithProfiles } from "./profiles.ts";
export type { TaskProfilesConfig } from "./profiles.ts";
export type { TaskUsage } from "./run.ts";
export { createTaskTool } from "./task_tool.ts";
export type { TaskError, TaskOutput, TaskTool } from "./task_tool.ts";
