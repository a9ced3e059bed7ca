// Turns the lead's request into a sub-agent, which never has more than its type allows.
import type { Model } from "../core/model.ts";
import type { AnyTools } from "../core/tool.ts";
import type { SubagentSettings, SubagentTypeConfig, TaskInput, TaskToolConfig } from "./config.ts";

/** A sub-agent that is ready to run. */
export interface Subagent extends SubagentSettings {
  model: Model;
  system?: string;
  tools: AnyTools;
}

/** Plan mode is the lead's. A sub-agent that could end it would write before any plan was seen. */
const LEAD_TOOLS = ["EnterPlanMode", "ExitPlanMode"];

/** The types on offer. */
export function typesOf({ subagentTypes = {} }: TaskToolConfig): Map<string, SubagentTypeConfig> {
  const types = Object.entries(subagentTypes);
  return new Map(types.length > 0 ? types : [["general-purpose", {}]]);
}

/** Throws, in words for the lead, when it asks for a type or a tool that it cannot have. */
export function chooseSubagent(config: TaskToolConfig, input: TaskInput): Subagent {
  const types = typesOf(config);
  const { dynamicAgents = true } = config;
  const isDynamic = dynamicAgents && Boolean(input.system_prompt || input.tools);
  const type = types.get(input.subagent_type) ?? (isDynamic ? {} : undefined);
  if (!type) {
    throw new Error(
      `There is no subagent_type ${JSON.stringify(input.subagent_type)}. Use one of: ` +
        `${[...types.keys()].join(", ")}${
          dynamicAgents ? '; or "custom" with a system_prompt' : ""
        }.`,
    );
  }
  const allowed = Object.keys(config.tools).filter((name) =>
    config.tools[name] && (type.tools?.includes(name) ?? !LEAD_TOOLS.includes(name))
  );
  const refused = (input.tools ?? []).filter((name) => !allowed.includes(name));
  if (refused.length > 0) {
    throw new Error(
      `${input.subagent_type} cannot have ${refused.join(", ")}: tools can only narrow its own, ` +
        `which are ${allowed.join(", ") || "none"}.`,
    );
  }
  return {
    model: type.model ?? config.model,
    system: [type.systemPrompt, input.system_prompt].filter(Boolean).join("\n\n") || undefined,
    tools: Object.fromEntries((input.tools ?? allowed).map((name) => [name, config.tools[name]])),
    maxSteps: type.maxSteps ?? config.maxSteps,
    stopWhen: type.stopWhen ?? config.stopWhen,
    prepareStep: type.prepareStep ?? config.prepareStep,
    onStepFinish: type.onStepFinish ?? config.onStepFinish,
  };
}
