import { z } from "zod";
import { type AnyTool, defineTool, isToolError, type Tool, type ToolError } from "../core/tool.ts";
import { isRecord } from "../core/values.ts";
import type { Layer } from "../core/wrap_tools.ts";

/** Whether the agent is planning. The application may set it too. */
export interface PlanModeState {
  /** While it is true, Bash, Write, Edit and the MCP tools that may write refuse every call. */
  isActive: boolean;
  /** When the model entered plan mode. */
  enteredAt?: Date;
  /** Why it did. */
  reason?: string;
}

/**
 * Reviews a plan. `false` rejects it and keeps plan mode on. Anything else ends plan mode.
 * @internal
 */
export type PlanHandler = (plan: string) => boolean | void | Promise<boolean | void>;

/**
 * Starts plan mode.
 * @internal
 */
export type EnterPlanModeTool = Tool<
  { reason: string },
  { message: string; mode: "planning" } | ToolError
>;

/**
 * Submits a plan. `approved` is the verdict, if there was one.
 * @internal
 */
export type ExitPlanModeTool = Tool<
  { plan: string },
  { message: string; approved?: boolean } | ToolError
>;

function checkState(state: unknown): void {
  if (isRecord(state) && typeof state.isActive === "boolean") return;
  throw new TypeError("The state of plan mode must be an object such as { isActive: false }");
}

/** Creates the EnterPlanMode tool. Give `createAgentTools` the same state, as `planMode.state`. */
export function createEnterPlanModeTool(
  state: PlanModeState,
  onEnter?: (reason: string) => unknown,
): EnterPlanModeTool {
  checkState(state);
  return defineTool({
    description: "Start planning a large or unclear task. Until ExitPlanMode, you can read and " +
      "search, but not change files or run commands.",
    input: z.object({ reason: z.string() }),
    async execute({ reason }) {
      if (state.isActive) throw new Error("Plan mode is already on. End it with ExitPlanMode.");
      Object.assign(state, { isActive: true, enteredAt: new Date(), reason });
      await onEnter?.(reason);
      const message = "Plan mode is on. Explore, and then submit a plan with ExitPlanMode.";
      return { message, mode: "planning" as const };
    },
  });
}

/** Creates the ExitPlanMode tool. Given only a handler, it has no state to change. */
export function createExitPlanModeTool(
  stateOrHandler?: PlanModeState | PlanHandler,
  onPlanSubmit?: PlanHandler,
): ExitPlanModeTool {
  const [state, review] = typeof stateOrHandler === "function"
    ? [undefined, stateOrHandler]
    : [stateOrHandler, onPlanSubmit];
  if (state !== undefined) checkState(state);
  return defineTool({
    description: "Submit your finished plan, which ends plan mode unless the user rejects it.",
    input: z.object({ plan: z.string() }),
    async execute({ plan }) {
      const approved = await review?.(plan);
      if (approved === false) {
        return { message: "The plan was rejected. Revise it, and submit it again.", approved };
      }
      if (state) Object.assign(state, { isActive: false, enteredAt: undefined, reason: undefined });
      const message = "Plan mode is over. Carry out the plan.";
      return approved === true ? { message, approved } : { message };
    },
  });
}

/** By MCP's rule, a server's tool may write unless it says that it only reads. */
function mayWrite({ effect, metadata }: AnyTool & { metadata?: unknown }): boolean {
  if (effect || !isRecord(metadata)) return effect === "write" || effect === "exec";
  const { annotations, toolName } = metadata;
  const isReadOnly = isRecord(annotations) ? annotations.readOnlyHint : undefined;
  // The AI SDK's MCP client is what sets `toolName`.
  return isReadOnly === false || (isReadOnly === undefined && typeof toolName === "string");
}

/** Refuses inside `execute`, because an approval setting can be overridden for a whole call. */
export function planModeLayer(state: PlanModeState): Layer {
  return {
    appliesTo: (_, tool) => mayWrite(tool),
    run: ({ name }, next) =>
      state.isActive
        ? Promise.resolve({ error: `${name} is blocked in plan mode. End it with ExitPlanMode.` })
        : next(),
    substitute: {
      matches: isToolError,
      toModelOutput: (output) => ({ type: "error-text", value: (output as ToolError).error }),
    },
  };
}
