import { cacheTools } from "../cache/config.ts";
import { scoped } from "../cache/scope.ts";
import type { Sandbox } from "../core/sandbox.ts";
import { type AnyTools, checkToolSet } from "../core/tool.ts";
import { checkNumber, checkOptionNames } from "../core/values.ts";
import { type Layer, wrapTools } from "../core/wrap_tools.ts";
import { Gate } from "../gate/gate.ts";
import { GATE_OPTIONS } from "../gate/options.ts";
import { sourceLayer } from "../gate/step.ts";
import { offloadLayer, offloadLayers } from "../offload/layer.ts";
import type { OffloadSettings } from "../offload/options.ts";
import { attachSink } from "../sink/attach.ts";
import { skillTool } from "../skills/skill_tool.ts";
import { viewForSink, withSharedPaths } from "../tools/allowed_paths.ts";
import { createAskUserTool } from "../tools/ask_user.ts";
import { bashTool } from "../tools/bash.ts";
import { SETTINGS, settingsOf, type ToolOptions } from "../tools/config.ts";
import { editTool } from "../tools/edit.ts";
import { globTool } from "../tools/glob.ts";
import { grepTool } from "../tools/grep.ts";
import {
  createEnterPlanModeTool,
  createExitPlanModeTool,
  planModeLayer,
  type PlanModeState,
} from "../tools/plan_mode.ts";
import { queueLayer } from "../tools/queue.ts";
import { readTool } from "../tools/read.ts";
import { Workdir } from "../tools/workdir.ts";
import { writeTool } from "../tools/write.ts";
import { createWebFetchTool, type PageOffload } from "../web/fetch.ts";
import { createWebSearchTool } from "../web/search.ts";
import type { AgentConfig, AgentToolsResult } from "./agent_config.ts";
import { createScratch } from "./single_tools.ts";

const OPTIONS = [
  "tools",
  "defaultTimeout",
  "workingDirectory",
  "askUser",
  "planMode",
  "skill",
  "webSearch",
  "webFetch",
  "cache",
  "sink",
  "offload",
  ...GATE_OPTIONS,
] satisfies (keyof AgentConfig)[];

/** The other built-in tools give what the model has to read itself, in pages. */
const OFFLOADED = ["Glob", "Grep", "WebSearch", "WebFetch"];
/** A model reads a search result to choose its next step, so only a long one is worth a file. */
const MIN_OFFLOADED_SEARCH = 8000;

/** The details of an option that may also be just `true`. Undefined when it is off. */
function detailsOf<Details extends object>(
  option?: Details | boolean,
): Partial<Details> | undefined {
  return option === true ? {} : option || undefined;
}

function timed<Config extends { timeout?: number }>(
  config: Config,
  { defaultTimeout }: AgentConfig,
): Config {
  return { ...config, timeout: config.timeout ?? defaultTimeout };
}

function sixTools(workdir: Workdir, config: AgentConfig, instructions?: string): AnyTools {
  const { Bash = {}, Read = {}, Write = {}, Edit = {}, Glob = {}, Grep = {} } = withSharedPaths(
    config.tools ?? {},
  );
  return {
    Bash: bashTool(workdir, timed(Bash, config), instructions),
    Read: readTool(workdir, timed(Read, config)),
    Write: writeTool(workdir, timed(Write, config)),
    Edit: editTool(workdir, timed(Edit, config)),
    Glob: globTool(workdir, timed(Glob, config)),
    Grep: grepTool(workdir, timed(Grep, config), createScratch),
  };
}

/** Where WebFetch keeps whole pages, if `offload` covers it. */
function pageOffload(workdir: Workdir, offload?: OffloadSettings): PageOffload | undefined {
  if (!offload || offload.exclude?.includes("WebFetch")) return undefined;
  if (offload.include && !offload.include.includes("WebFetch")) return undefined;
  const { directory, minCharacters } = offload;
  return { sandbox: workdir.view(), directory, minCharacters };
}

function webTools(workdir: Workdir, config: AgentConfig): AnyTools {
  const { webSearch, webFetch, tools: { WebSearch, WebFetch } = {} } = config;
  const offload = pageOffload(workdir, detailsOf(config.offload));
  return {
    ...webSearch &&
      { WebSearch: createWebSearchTool(timed({ ...webSearch, ...WebSearch }, config)) },
    ...webFetch &&
      { WebFetch: createWebFetchTool(timed({ offload, ...webFetch, ...WebFetch }, config)) },
  };
}

function workflowTools(workdir: Workdir, config: AgentConfig, planState?: PlanModeState): AnyTools {
  const askUser = detailsOf(config.askUser);
  const tools: AnyTools = {
    ...askUser && { AskUser: createAskUserTool(askUser) },
    ...planState && {
      EnterPlanMode: createEnterPlanModeTool(planState),
      ExitPlanMode: createExitPlanModeTool(planState, detailsOf(config.planMode)?.onPlanSubmit),
    },
    ...config.skill && { Skill: skillTool(config.skill, workdir.reader) },
  };
  for (const [name, settings] of Object.entries(config.tools ?? {})) {
    if (!Object.hasOwn(tools, name) || !settings) continue;
    checkOptionNames(`tools.${name}`, settings, SETTINGS);
    tools[name] = { ...tools[name], ...settingsOf(settings as ToolOptions<unknown>) };
  }
  return tools;
}

function offloadBuiltIn(
  workdir: Workdir,
  settings: OffloadSettings,
  planState?: PlanModeState,
): Layer {
  const minCharacters = settings.minCharacters ?? MIN_OFFLOADED_SEARCH;
  const layer = offloadLayer(workdir.view(), { ...settings, minCharacters });
  return {
    ...layer,
    appliesTo: (name, tool) => OFFLOADED.includes(name) && (layer.appliesTo?.(name, tool) ?? true),
    run: (call, next) => planState?.isActive ? next() : layer.run(call, next),
  };
}

function merge(...sets: AnyTools[]): AnyTools {
  const names = sets.flatMap((set) => Object.keys(set));
  const repeated = names.find((name, at) => names.indexOf(name) < at);
  if (repeated) throw new TypeError(`Two tools are named "${repeated}"`);
  return Object.assign({}, ...sets);
}

/**
 * Creates Bash, Read, Write, Edit, Glob and Grep for a sandbox of any kind, and the optional tools
 * that `config` asks for. An option that cannot work is rejected at once.
 *
 * @example
 * ```ts
 * import assert from "node:assert";
 * import { createAgentTools, createVirtualSandbox } from "@sluice/sluice";
 *
 * const sandbox = createVirtualSandbox({ files: { "notes.txt": "draft\n" } });
 * const { tools } = createAgentTools(sandbox, { tools: { Bash: { timeout: 30_000 } } });
 *
 * // A model makes this call when you pass `tools` to `generateText`.
 * await tools.Edit.execute({ file_path: "notes.txt", old_string: "draft", new_string: "final" });
 * assert.equal(await sandbox.readFile("notes.txt"), "final\n");
 * ```
 */
export function createAgentTools<const Config extends AgentConfig>(
  sandbox: Sandbox,
  config: Config | undefined,
): AgentToolsResult<Config>;
/** Creates the six tools with their defaults. */
export function createAgentTools(sandbox: Sandbox): AgentToolsResult<Record<never, never>>;
export function createAgentTools(sandbox: Sandbox, config: AgentConfig = {}): AgentToolsResult {
  checkOptionNames("createAgentTools", config, OPTIONS);
  checkNumber("defaultTimeout", config.defaultTimeout);
  const workdir = new Workdir(sandbox, config.workingDirectory);
  const planMode = detailsOf(config.planMode);
  checkOptionNames("planMode", planMode ?? {}, ["state", "onPlanSubmit"]);
  const planModeState = planMode && (planMode.state ?? { isActive: false });
  const offload = detailsOf(config.offload);
  const { tools: own = {}, ...settings } = offload ?? {};
  checkToolSet("offload.tools", own);

  const gate = new Gate(config, sandbox);
  const timeout = config.defaultTimeout ?? config.tools?.Bash?.timeout;
  const sink = config.sink &&
    attachSink(viewForSink(workdir, config.tools ?? {}), gate, config.sink, timeout);
  const builtIn = scoped(
    {
      ...sixTools(workdir, config, sink?.instructions),
      ...workflowTools(workdir, config, planModeState),
      ...webTools(workdir, config),
    },
    sandbox,
    workdir,
  );
  const configured = Object.entries(config.tools ?? {}).filter(([, options]) => options);
  checkOptionNames("tools", Object.fromEntries(configured), Object.keys(builtIn));

  const planning = planModeState ? [planModeLayer(planModeState)] : [];
  // The cache sits inside the queue, so that it never answers ahead of an earlier write.
  const tools = wrapTools(merge(cacheTools(builtIn, config.cache), sink?.tools ?? {}), [
    ...offload
      ? [{ ...sourceLayer(sandbox), appliesTo: (name: string) => name === "WebFetch" }]
      : [],
    ...gate.layers([
      ...planning,
      ...offload ? [offloadBuiltIn(workdir, settings, planModeState)] : [],
      queueLayer(sandbox),
    ]),
  ]);
  const offloaded = wrapTools(own, [...planning, ...offloadLayers(workdir.view(), settings)]);
  const kept = settings.include?.find((name) => !OFFLOADED.includes(name) && !(name in own));
  if (kept) {
    throw new TypeError(`offload.include takes ${OFFLOADED} and offload.tools, not "${kept}"`);
  }
  return { tools: merge(tools, offloaded), planModeState } as AgentToolsResult;
}
