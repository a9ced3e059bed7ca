export { offloadToolOutputs } from "./offload_tool_outputs.ts";
export type {
  OffloadedReturn,
  OffloadedTool,
  OffloadToolOutputsOptions,
} from "./offload_tool_outputs.ts";
export type {
  FileNameContext,
  OffloadEvent,
  OffloadSettings,
  PreviewOptions,
  SerializedToolResult,
} from "./options.ts";
export type { BashLike } from "./plain_bash.ts";
export { isReceipt } from "./receipt.ts";
export type { OffloadedFile, OffloadFailure, Receipt } from "./receipt.ts";
export { addToolCommand } from "./tool_command.ts";
