import type { Message } from "../context/messages.ts";
import { checkModel, type Model } from "../core/model.ts";
import { type AnyTools, checkToolSet } from "../core/tool.ts";
import { checkNumber, checkOptionNames } from "../core/values.ts";
import { checkGateOptions, GATE_OPTIONS, type GateOptions } from "../gate/options.ts";
import { SETTINGS, type ToolOptions } from "../tools/config.ts";

/**
 * The input of Task.
 * @internal
 */
export interface TaskInput {
  /** A few words for the user. */
  description: string;
  /** The whole task. */
  prompt: string;
  /** A configured type, or any other name for a dynamic agent. */
  subagent_type: string;
  /** Instructions for a dynamic agent. They are added to those of a configured type. */
  system_prompt?: string | null;
  /** The tools to keep, out of those that the type has. */
  tools?: string[] | null;
}

/**
 * A function that Sluice hands to the AI SDK unchanged. One that is written inline gets `Options`,
 * and one that takes the SDK's own types fits too.
 */
export type SdkCallback<Options = never> = ((options: Options) => unknown) | CallableFunction;

/** What AI SDK 6 and 7 both tell of a finished step. */
export interface SubagentStep {
  /** What the model said. */
  readonly text: string;
  /** The calls that it made. */
  readonly toolCalls: readonly { toolCallId: string; toolName: string; input: unknown }[];
  /** What they gave. */
  readonly toolResults: readonly { toolCallId: string; toolName: string; output: unknown }[];
  /** Why it stopped. */
  readonly finishReason: string;
  /** The tokens of this step. */
  readonly usage: { inputTokens?: number; outputTokens?: number; totalTokens?: number };
}

/** Tells from the steps so far whether to stop. */
export type SubagentStopCondition = SdkCallback<{ steps: readonly SubagentStep[] }>;

/**
 * How a sub-agent runs. A type's settings take the place of the Task tool's.
 * @internal
 */
export interface SubagentSettings {
  /** The most model calls in one run. Default: 50. */
  maxSteps?: number;
  /** Ends a run sooner. */
  stopWhen?: SubagentStopCondition | SubagentStopCondition[];
  /** Runs before each step, as `createPrepareStep` does. */
  prepareStep?: SdkCallback<
    { stepNumber: number; steps: readonly SubagentStep[]; messages: Message[] }
  >;
  /** Hears of each finished step. */
  onStepFinish?: SdkCallback<SubagentStep>;
}

/** One kind of sub-agent. */
export interface SubagentTypeConfig extends SubagentSettings {
  /** Tells the lead when to choose it. */
  description?: string;
  /** Default: the Task tool's. */
  model?: Model;
  /** Its instructions. */
  systemPrompt?: string;
  /** The names of its tools. Default: all of the Task tool's but the two of plan mode. */
  tools?: readonly string[];
}

/** The data of a `data-subagent` part. */
export interface SubagentEventData {
  /** Every run has a `start`, a `tool-call` for each call, a `done` and a `complete`. */
  event: "start" | "tool-call" | "done" | "complete";
  /** The type. */
  subagent: string;
  /** The task's description. */
  description: string;
  /** The id of the Task call, which tells parallel runs apart. */
  taskId?: string;
  /** On `tool-call`: the tool. */
  toolName?: string;
  /** On `tool-call`: its input. */
  args?: unknown;
  /** On `done`: why the run failed, if it did. */
  error?: string;
  /** On `complete`: the messages that the sub-agent produced. */
  messages?: unknown[];
}

/**
 * The part of the AI SDK's UI message stream writer that Task uses.
 * @internal
 */
export interface SubagentStreamWriter {
  /** Sends one part to the client. */
  write(part: { type: "data-subagent"; id?: string; data: SubagentEventData }): void;
}

/** Options of `createTaskTool`. */
export interface TaskToolConfig extends SubagentSettings, GateOptions, ToolOptions<TaskInput> {
  /** The model of every type that names none. */
  model: Model;
  /** The most that any sub-agent can use. They work on the same sandbox as the lead. */
  tools: AnyTools;
  /** The kinds of sub-agent, by name. Default: one, `general-purpose`, with every tool. */
  subagentTypes?: Readonly<Record<string, SubagentTypeConfig>>;
  /** Whether the lead may make up an agent from `system_prompt` and `tools`. Default: true. */
  dynamicAgents?: boolean;
  /** How deep sub-agents may start sub-agents, where `tools` holds a Task tool. Default: 3. */
  maxDepth?: number;
  /** Receives the `data-subagent` events. */
  streamWriter?: SubagentStreamWriter;
}

const SHARED = ["model", "tools", "maxSteps", "stopWhen", "prepareStep", "onStepFinish"];
const OWN = [
  "subagentTypes",
  "dynamicAgents",
  "maxDepth",
  ...GATE_OPTIONS,
  "streamWriter",
] satisfies (keyof TaskToolConfig)[];

/** Tools that an application may switch off, while its profiles stay as they are. */
const OPTIONAL_TOOLS = ["AskUser", "Skill", "TodoWrite", "WebFetch", "WebSearch"];

/** The tools that a type names, and that are not there. */
export function lackedTools({ tools: names = [] }: SubagentTypeConfig, tools: AnyTools): string[] {
  // A Task tool can be given to its own sub-agents only after it has been created.
  return names.filter((name) => name !== "Task" && !(Object.hasOwn(tools, name) && tools[name]));
}

/** Throws when a type is malformed, or names a tool that is neither there nor optional. */
export function checkSubagentType(name: string, type: SubagentTypeConfig, tools: AnyTools): void {
  const owner = `Sub-agent type "${name}"`;
  checkOptionNames(owner, type, [...SHARED, "description", "systemPrompt"]);
  if (type.model !== undefined) checkModel(type.model, `${owner}: model`);
  checkNumber(`${owner}: maxSteps`, type.maxSteps);
  const missing = lackedTools(type, tools).find((tool) => !OPTIONAL_TOOLS.includes(tool));
  if (missing === undefined) return;
  throw new TypeError(
    `${owner} names the tool "${missing}", which is not among: ${Object.keys(tools).join(", ")}`,
  );
}

/** Throws when the configuration is malformed. */
export function checkTaskConfig(config: TaskToolConfig): void {
  checkOptionNames("createTaskTool", config, [...SHARED, ...OWN, ...SETTINGS]);
  checkModel(config.model, "model");
  checkGateOptions(config);
  checkToolSet("createTaskTool's `tools`", config.tools);
  if ("planModeState" in config.tools) {
    throw new TypeError(
      "createTaskTool takes the `tools` of what createAgentTools gives, not all of it",
    );
  }
  checkNumber("maxSteps", config.maxSteps);
  checkNumber("maxDepth", config.maxDepth);
  for (const [name, type] of Object.entries(config.subagentTypes ?? {})) {
    checkSubagentType(name, type, config.tools);
  }
}
