export * from "../core/ensure_tools.ts";
export { createAskUserTool } from "./ask_user.ts";
export type {
  Answers,
  AskUserConfig,
  AskUserInput,
  AskUserOutput,
  AskUserTool,
  QuestionHandler,
  QuestionOption,
  StructuredQuestion,
} from "./ask_user.ts";
export type { BashConfig, BashInput, BashOutput, BashTool } from "./bash.ts";
export type {
  FileToolConfig,
  SearchConfig,
  ToolConfig,
  ToolOptions,
  WriteConfig,
} from "./config.ts";
export type { EditInput, EditOutput, EditTool } from "./edit.ts";
export type { GlobInput, GlobOutput, GlobTool } from "./glob.ts";
export type * from "./grep_types.ts";
export { createEnterPlanModeTool, createExitPlanModeTool } from "./plan_mode.ts";
export type {
  EnterPlanModeTool,
  ExitPlanModeTool,
  PlanHandler,
  PlanModeState,
} from "./plan_mode.ts";
export type {
  ReadConfig,
  ReadDirectoryOutput,
  ReadInput,
  ReadOutput,
  ReadTextOutput,
  ReadTool,
} from "./read.ts";
export * from "./todo_write.ts";
export type { WriteInput, WriteOutput, WriteTool } from "./write.ts";
