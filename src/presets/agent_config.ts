import type { CacheConfig } from "../cache/config.ts";
import type { AnyTools, Tool } from "../core/tool.ts";
import type { GateOptions } from "../gate/options.ts";
import type { OffloadSettings } from "../offload/options.ts";
import type { SinkOptions } from "../sink/options.ts";
import type { SkillConfig, SkillTool } from "../skills/skill_tool.ts";
import type { AskUserConfig, AskUserInput, AskUserTool } from "../tools/ask_user.ts";
import type { BashConfig, BashTool } from "../tools/bash.ts";
import type { SearchConfig, ToolConfig, ToolOptions, WriteConfig } from "../tools/config.ts";
import type { EditInput, EditTool } from "../tools/edit.ts";
import type { GlobInput, GlobTool } from "../tools/glob.ts";
import type { GrepInput, GrepTool } from "../tools/grep_types.ts";
import type {
  EnterPlanModeTool,
  ExitPlanModeTool,
  PlanHandler,
  PlanModeState,
} from "../tools/plan_mode.ts";
import type { ReadConfig, ReadTool } from "../tools/read.ts";
import type { WriteInput, WriteTool } from "../tools/write.ts";
import type { WebFetchConfig, WebFetchInput, WebFetchOutput } from "../web/fetch.ts";
import type { WebError } from "../web/parallel.ts";
import type { WebSearchConfig, WebSearchInput, WebSearchOutput } from "../web/search.ts";
import type { SinkTools } from "./bash_tools.ts";

/**
 * Options by tool. An optional tool must also be switched on.
 * @internal
 */
export interface AgentToolsConfig {
  /** Options of Bash. */
  Bash?: BashConfig;
  /** Options of Read. */
  Read?: ReadConfig;
  /** Options of Write. */
  Write?: WriteConfig<WriteInput>;
  /** Options of Edit. */
  Edit?: WriteConfig<EditInput>;
  /** Options of Glob. */
  Glob?: SearchConfig<GlobInput>;
  /** Options of Grep. */
  Grep?: SearchConfig<GrepInput>;
  /** Options of AskUser. */
  AskUser?: ToolOptions<AskUserInput>;
  /** Options of EnterPlanMode. */
  EnterPlanMode?: ToolOptions<{ reason: string }>;
  /** Options of ExitPlanMode. */
  ExitPlanMode?: ToolOptions<{ plan: string }>;
  /** Options of Skill. */
  Skill?: ToolOptions<{ name: string }>;
  /** Options of WebSearch. */
  WebSearch?: ToolConfig<WebSearchInput>;
  /** Options of WebFetch. */
  WebFetch?: ToolConfig<WebFetchInput>;
}

/**
 * Plan mode in detail.
 * @internal
 */
export interface PlanModeConfig {
  /** A state to share with other tools, or to start in plan mode with. */
  state?: PlanModeState;
  /** Reviews each plan. */
  onPlanSubmit?: PlanHandler;
}

/**
 * Offloading of Glob, Grep, the web tools and the application's own.
 * @internal
 */
export interface AgentOffloadConfig extends OffloadSettings {
  /** Tools to add to the set, such as those of an MCP client. */
  tools?: AnyTools;
}

/** Options of {@linkcode createAgentTools}. */
export interface AgentConfig extends GateOptions {
  /** Options by tool. */
  tools?: AgentToolsConfig;
  /** Milliseconds, for deliveries, and for the six tools and the web tools without a `timeout`. */
  defaultTimeout?: number;
  /** The directory that the tools start in. Default: wherever the sandbox's shell is. */
  workingDirectory?: string;
  /** Adds AskUser. */
  askUser?: AskUserConfig | boolean;
  /** Adds EnterPlanMode and ExitPlanMode. */
  planMode?: PlanModeConfig | boolean;
  /** Adds Skill. */
  skill?: SkillConfig;
  /** Adds WebSearch. */
  webSearch?: WebSearchConfig;
  /** Adds WebFetch. */
  webFetch?: WebFetchConfig;
  /** Reuses results. */
  cache?: CacheConfig;
  /** Adds the tool that delivers a file to the user, and with `toolApproval` also `send`. */
  sink?: SinkOptions;
  /** Writes large results into files, and gives the model a receipt. */
  offload?: AgentOffloadConfig | boolean;
}

/**
 * `Tools` when `Config` surely switches `Key` on, and optional ones when it may.
 * @internal
 */
export type ToolsIf<Config, Key extends string, Tools> = Key extends keyof Config
  ? Config[Key] extends true | object ? Tools : Partial<Tools>
  : unknown;

/** The tools that a configuration gives. */
export type AgentTools<Config = AgentConfig> =
  & {
    Bash: BashTool;
    Read: ReadTool;
    Write: WriteTool;
    Edit: EditTool;
    Glob: GlobTool;
    Grep: GrepTool;
  }
  & ToolsIf<Config, "askUser", { AskUser: AskUserTool }>
  & ToolsIf<
    Config,
    "planMode",
    { EnterPlanMode: EnterPlanModeTool; ExitPlanMode: ExitPlanModeTool }
  >
  & ToolsIf<Config, "skill", { Skill: SkillTool }>
  & ToolsIf<Config, "webSearch", { WebSearch: Tool<WebSearchInput, WebSearchOutput | WebError> }>
  & ToolsIf<Config, "webFetch", { WebFetch: Tool<WebFetchInput, WebFetchOutput | WebError> }>
  & SinkTools<Config>
  & (Config extends { offload: { tools: infer Own } } ? Own : unknown);

/** What {@linkcode createAgentTools} gives. */
export interface AgentToolsResult<Config = AgentConfig> {
  /** Pass them to `generateText` or `streamText`. */
  tools: AgentTools<Config>;
  /** Undefined without `planMode`. */
  planModeState: Config extends { planMode: true | object } ? PlanModeState
    : PlanModeState | undefined;
}
