// Takes the gate into a sub-agent's generation, where the AI SDK makes the calls.
import { APPROVED } from "../core/approval.ts";
import { conversationOf, LEAD_MESSAGES } from "../core/held_paths.ts";
import type { AnyTools, ToolCallOptions } from "../core/tool.ts";
import { extendTool, wrapTools } from "../core/wrap_tools.ts";
import type { Gate } from "./gate.ts";
import type { ApprovalRequest } from "./options.ts";
import { contextFor, decide, toolsContextOf, type Verdict } from "./policy.ts";
import { Rejections, rejectionsOf } from "./rejections.ts";
import { type CallOptions, SUBAGENT, type SubagentRun } from "./step.ts";

/** Options of `generateText`. */
export interface GatedSettings {
  tools: AnyTools;
  toolApproval(request: ApprovalRequest): Promise<Verdict>;
  toolsContext: Record<string, unknown>;
  runtimeContext: unknown;
}

/** The settings for a sub-agent that the call with the options `lead` starts. */
export function gateSubagent(gate: Gate, lead: CallOptions, tools: AnyTools): GatedSettings {
  const gates = gate.around(lead);
  const rejections = new Rejections();
  const run: SubagentRun = { gate: gate.options, lead, told: new Set(), rejections };
  const { experimental_context, experimental_sandbox, toolCallId: parentCallId } = lead;
  const inherited = { experimental_context, experimental_sandbox };
  const marks = { [SUBAGENT]: run, [APPROVED]: true, [LEAD_MESSAGES]: conversationOf(lead) };
  return {
    tools: wrapTools(tools, [{
      inputSchema: (name, tool) => rejectionsOf(tool) && rejections.watch(name, tool.inputSchema),
      run({ name: toolName, input, options }, next) {
        Object.assign(options, inherited, marks);
        return gate.report(
          { toolName, toolCallId: options.toolCallId!, parentCallId, input },
          next,
        );
      },
    }]),
    async toolApproval({ toolCall: { toolName, toolCallId, input }, messages }) {
      const context = await contextFor(gates, toolName, tools[toolName]);
      const options = { toolCallId, messages, context, ...inherited };
      const verdict = await decide(gates, { toolName, tools, input, options });
      if (verdict.type === "denied" || verdict.type === "user-approval") {
        const error = verdict.reason ?? verdict.type;
        gate.emit({ type: "refused", toolName, toolCallId, parentCallId, input, error });
      }
      return verdict;
    },
    toolsContext: toolsContextOf(gates),
    runtimeContext: gates.find(({ runtimeContext }) => runtimeContext !== undefined)
      ?.runtimeContext,
  };
}

/** The tools for AI SDK 6, which would ignore the other settings, with those built into them. */
export function toolsForSdk6({ tools, toolApproval, toolsContext }: GatedSettings): AnyTools {
  const verdicts = new Map<string | undefined, Verdict>();
  const guarded = wrapTools(tools, [{
    async run({ name, tool, options }, next) {
      const { type = "denied", reason } = verdicts.get(options.toolCallId) ?? {};
      if (type === "denied") throw new Error(`Not run: ${reason ?? "the application denied it"}`);
      Object.assign(options, { context: await contextFor([{ toolsContext }], name, tool) });
      return await next();
    },
  }]);
  return Object.fromEntries(
    Object.entries(guarded).map(([toolName, tool]) => {
      async function needsApproval(input: unknown, { toolCallId, messages }: ToolCallOptions) {
        const request = { toolCall: { toolName, toolCallId, input }, messages };
        const verdict = await toolApproval(request as ApprovalRequest);
        verdicts.set(toolCallId, verdict);
        return verdict.type === "user-approval";
      }
      return [toolName, tool && extendTool(tool, { needsApproval })];
    }),
  );
}
