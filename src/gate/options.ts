import { checkFunctions, isRecord } from "../core/values.ts";

/**
 * What a policy says of a call: `approved`, `denied`, `user-approval` or `not-applicable`, alone or
 * as a `type` with a `reason`. Undefined is no opinion.
 * @internal
 */
export type ApprovalStatus = string | { type: string; reason?: string } | undefined;

/**
 * What a policy that is one function is asked.
 * @internal
 */
export interface ApprovalRequest {
  /** The call. */
  toolCall: { type: "tool-call"; toolCallId: string; toolName: string; input: unknown };
  /** The tools that it is one of. */
  tools: Readonly<Record<string, unknown>>;
  /** The option of that name. */
  toolsContext: Readonly<Record<string, unknown>>;
  /** The option of that name. */
  runtimeContext: unknown;
  /** The messages that led to the model's call. */
  messages: readonly unknown[];
}

/** AI SDK 7's `toolApproval`: one function, or a status or a function for each tool. */
export type ToolApproval =
  | ((request: ApprovalRequest) => ApprovalStatus | PromiseLike<ApprovalStatus>)
  | CallableFunction
  | Readonly<Record<string, ApprovalStatus | CallableFunction>>;

/** A delivery, a `tool` command or a sub-agent's call, as it passes the gate. */
export interface GateEvent {
  /** A call is either `refused`, or has a `start` and an `end`. */
  type: "refused" | "start" | "end";
  /** The tool. For `send` it is the sink tool. */
  toolName: string;
  /** The id of this call. */
  toolCallId: string;
  /** The id of the `bash` or Task call that it is a part of. */
  parentCallId?: string;
  /** The tool's input. */
  input: unknown;
  /** Why the call was refused, or what it threw. */
  error?: string;
}

/** What the AI SDK knows of a generation, and does not show to a tool. */
export interface GateOptions {
  /** The policy that you give `generateText`, or `{}` if you have none. It binds nested calls. */
  toolApproval?: ToolApproval;
  /** Each tool's context, by its name. */
  toolsContext?: Readonly<Record<string, unknown>>;
  /** What the policy gets as `runtimeContext`. */
  runtimeContext?: unknown;
  /** Hears of what leaves, and of what is refused. */
  onGateEvent?: (event: GateEvent) => void;
}

export const GATE_OPTIONS = [
  "toolApproval",
  "toolsContext",
  "runtimeContext",
  "onGateEvent",
] satisfies (keyof GateOptions)[];

const STATUSES = ["approved", "denied", "user-approval", "not-applicable"] as const;

/** The word of a status in either form, if it is one of the four. */
export function wordOf(status: unknown): typeof STATUSES[number] | undefined {
  return STATUSES.find((word) => word === (isRecord(status) ? status.type : status));
}

/** A promise or a `Map` has no entries of its own, and would pass for "no policy". */
function isTable(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === "[object Object]";
}

export function checkGateOptions({ toolApproval, toolsContext, onGateEvent }: GateOptions): void {
  checkFunctions({ onGateEvent });
  if (toolsContext !== undefined && !isTable(toolsContext)) {
    throw new TypeError("toolsContext must be an object with each tool's context under its name");
  }
  if (toolApproval === undefined || typeof toolApproval === "function") return;
  if (!isTable(toolApproval)) {
    throw new TypeError("toolApproval must be a function or an object. For no policy, give {}");
  }
  for (const [name, status] of Object.entries(toolApproval)) {
    if (status === undefined || status === null || typeof status === "function") continue;
    if (wordOf(status)) continue;
    throw new TypeError(
      `toolApproval.${name} must be a function or one of ${STATUSES.join(", ")}, ` +
        `not ${JSON.stringify(status)}`,
    );
  }
}
