import { z } from "zod";
import { clip } from "../core/excerpt.ts";
import { defineTool, type Tool, type ToolCallOptions, type ToolError } from "../core/tool.ts";
import { type Layer, wrapTools } from "../core/wrap_tools.ts";
import { Gate } from "../gate/gate.ts";
import { rejectionsOf } from "../gate/rejections.ts";
import { sourceLayer } from "../gate/step.ts";
import { gateSubagent } from "../gate/subagent.ts";
import { settingsOf } from "../tools/config.ts";
import { chooseSubagent, typesOf } from "./choose.ts";
import {
  checkTaskConfig,
  lackedTools,
  type SubagentEventData,
  type TaskInput,
  type TaskToolConfig,
} from "./config.ts";
import { runSubagent, type TaskUsage } from "./run.ts";

/** What Task gives. The sub-agent's messages are not in it. */
export interface TaskOutput {
  /** The sub-agent's last reply, which is all that the lead reads. */
  result: string;
  /** Its tokens over all steps, with those of any sub-agents that it started. */
  usage: TaskUsage;
  /** How long it ran. */
  duration_ms: number;
  /** Its type. */
  subagent: string;
  /** The task's description. */
  description: string;
}

/** A Task that did not finish. */
export interface TaskError extends ToolError {
  /** The tokens spent before that. */
  usage?: TaskUsage;
}

/**
 * The Task tool.
 * @internal
 */
export type TaskTool = Tool<TaskInput, TaskOutput | TaskError>;

/** What a sub-agent's own Task calls know of the run that they are part of. */
interface Parent {
  depth: number;
  maxDepth: number;
  /** The usage of the Task calls that have ended. */
  spent: TaskUsage[];
}

const PARENT = Symbol("parent task");
type TaskCallOptions = ToolCallOptions & { [PARENT]?: Parent };

/** Hands the parent to every call that a sub-agent makes. */
function inherit(parent: Parent): Layer {
  return {
    run({ options }, next) {
      Object.assign(options, { [PARENT]: parent });
      return next();
    },
  };
}

/** The description that lists the types. */
function describeTask(config: TaskToolConfig): string {
  const types = Array.from(typesOf(config), ([name, type]) => {
    const { description, systemPrompt = "" } = type;
    const lacked = lackedTools(type, config.tools);
    const tools = type.tools?.filter((tool) => !lacked.includes(tool));
    const purpose = description ?? clip(systemPrompt.split("\n")[0], 100);
    return `- ${name} (${tools?.join(", ") ?? "all tools"})${purpose && `: ${purpose}`}`;
  });
  if (config.dynamicAgents !== false) types.push("- custom: give it a system_prompt");
  return "Hand a task to a sub-agent. It shares your files, sees only the prompt, and gives you " +
    `its last reply. \`tools\` narrows its tools. subagent_type is one of:\n${types.join("\n")}`;
}

/** Builds the tool around a configuration that may still be on its way. */
export function defineTaskTool(
  config: TaskToolConfig,
  load: () => TaskToolConfig | Promise<TaskToolConfig> = () => config,
): TaskTool {
  checkTaskConfig(config);
  const { streamWriter } = config;
  const gate = new Gate(config);
  const Task = defineTool<TaskInput, TaskOutput | TaskError>({
    description: describeTask(config),
    input: z.object({
      description: z.string().describe("3-5 words"),
      prompt: z.string(),
      subagent_type: z.string(),
      system_prompt: z.string().nullish(),
      tools: z.array(z.string()).nullish(),
    }),
    ...settingsOf(config),
    async execute(input, options: TaskCallOptions) {
      gate.checkPolicyIsKnown("createTaskTool", options);
      const started = Date.now();
      const outer = options[PARENT];
      const maxDepth = Math.min(config.maxDepth ?? 3, outer?.maxDepth ?? Infinity);
      const self: Parent = { depth: (outer?.depth ?? 0) + 1, maxDepth, spent: [] };
      if (self.depth > maxDepth) {
        throw new Error(`Sub-agents nest at most ${maxDepth} deep (maxDepth). Do this yourself.`);
      }
      const agent = chooseSubagent(await load(), input);
      const gated = gateSubagent(gate, options, wrapTools(agent.tools, [inherit(self)]));

      const about = { subagent: input.subagent_type, description: input.description };
      const emit = (data: Omit<SubagentEventData, keyof typeof about>): void =>
        streamWriter?.write({
          type: "data-subagent",
          data: { ...data, ...about, taskId: options.toolCallId },
        });
      emit({ event: "start" });
      const { text, error, usage, messages } = await runSubagent({ ...agent, ...gated }, {
        prompt: input.prompt,
        abortSignal: options.abortSignal,
        onToolCall: streamWriter &&
          ((toolName, args) => emit({ event: "tool-call", toolName, args })),
      }).catch((abort) => {
        emit({ event: "done", error: "The sub-agent was cancelled." });
        throw abort;
      });
      emit({ event: "done", ...error && { error } });
      emit({ event: "complete", messages });

      for (const inner of self.spent) {
        usage.input_tokens += inner.input_tokens;
        usage.output_tokens += inner.output_tokens;
      }
      outer?.spent.push(usage);
      if (error) return { error, usage };
      return { result: text, usage, duration_ms: Date.now() - started, ...about };
    },
    toModelText: ({ result }) => result,
  });
  // Task knows its workspace only through the tools that work in it.
  const rejections = () =>
    Object.values(config.tools ?? {}).filter((tool) => tool?.effect).map(rejectionsOf).find(
      Boolean,
    );
  const source: Layer = {
    ...sourceLayer(),
    inputSchema: (name, tool) => rejections()?.watch(name, tool.inputSchema),
  };
  return wrapTools({ Task }, [source, gate.approvalLayer()]).Task;
}

/**
 * Creates the Task tool, with which an agent hands work to sub-agents. They share its workspace,
 * and only their last reply reaches its context.
 *
 * @example
 * ```ts
 * import assert from "node:assert";
 * import { createAgentTools, createTaskTool, createVirtualSandbox } from "@sluice/sluice";
 *
 * const { tools } = createAgentTools(createVirtualSandbox());
 * const Task = createTaskTool({
 *   model: "anthropic/claude-haiku-4.5",
 *   tools,
 *   toolApproval: {},
 *   subagentTypes: { research: { description: "Only reads", tools: ["Read", "Grep"] } },
 * });
 * assert.ok(Task.description.includes("research (Read, Grep): Only reads"));
 * ```
 */
export function createTaskTool(config: TaskToolConfig): TaskTool {
  const tool = defineTaskTool(config);
  for (const [name, type] of typesOf(config)) {
    const lacked = lackedTools(type, config.tools).join(", ");
    if (lacked) {
      console.warn(`Sub-agent type "${name}" goes without ${lacked}, which \`tools\` lacks.`);
    }
  }
  return tool;
}
