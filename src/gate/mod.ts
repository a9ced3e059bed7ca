export type {
  ApprovalRequest,
  ApprovalStatus,
  GateEvent,
  GateOptions,
  ToolApproval,
} from "./options.ts";
