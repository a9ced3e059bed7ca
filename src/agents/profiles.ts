import { z } from "zod";
import { messageOf } from "../core/errors.ts";
import { fileSource } from "../core/file_source.ts";
import type { Model } from "../core/model.ts";
import type { Sandbox } from "../core/sandbox.ts";
import { checkSubagentType, type SubagentTypeConfig, type TaskToolConfig } from "./config.ts";
import { defineTaskTool, describeTask, type TaskTool } from "./task_tool.ts";

/** Options of {@linkcode createTaskToolWithProfiles}. */
export interface TaskProfilesConfig extends TaskToolConfig {
  /** The JSON file of profiles. Default: `.bashkit/agents.json`. */
  profilesPath?: string;
  /** Where the file is. Default: the host's disk. */
  sandbox?: Sandbox;
  /** The models that a profile may name in its `model`. */
  models?: Readonly<Record<string, Model>>;
}

async function readProfiles(
  { profilesPath = ".bashkit/agents.json", sandbox, models = {}, tools }: TaskProfilesConfig,
): Promise<Record<string, SubagentTypeConfig>> {
  const profile = z.strictObject({
    description: z.string(),
    systemPrompt: z.string(),
    tools: z.array(z.string()),
    maxSteps: z.int().positive(),
    model: z.string()
      .refine((name) => Object.hasOwn(models, name), "Not a key of the option `models`")
      .transform((name) => models[name]),
  }).partial();
  const file = z.strictObject({
    $schema: z.string().optional(),
    subagentTypes: z.record(z.string(), profile),
  });
  try {
    const source = fileSource(sandbox);
    const text = await source.readText(await source.resolve(profilesPath));
    const { data, error } = file.safeParse(JSON.parse(text.replace(/^\s*\/\/.*$/gm, "")));
    if (error) throw new Error(z.prettifyError(error));
    for (const entry of Object.entries(data.subagentTypes)) checkSubagentType(...entry, tools);
    return data.subagentTypes;
  } catch (cause) {
    throw new Error(`Cannot use the profiles in ${profilesPath}: ${messageOf(cause)}`, { cause });
  }
}

/**
 * Creates the Task tool with sub-agent types from a JSON file, which is read once. Types given in
 * `subagentTypes` win over the file's.
 *
 * Await the result: that reports a bad file at once, and lists the profiles to the model from its
 * first step. Used without `await` it is a tool all the same, and a bad file fails each call.
 */
export function createTaskToolWithProfiles(
  config: TaskProfilesConfig,
): TaskTool & PromiseLike<TaskTool> {
  const { profilesPath: _path, sandbox: _sandbox, models: _models, ...base } = config;
  const tool = defineTaskTool(base, () => loading);
  const loading = readProfiles(config).then((profiles) => {
    const complete = { ...base, subagentTypes: { ...profiles, ...base.subagentTypes } };
    tool.description = describeTask(complete);
    return complete;
  });
  const ready = loading.then((complete) => defineTaskTool(complete));
  // A caller who never awaits hears of a failure from the tool's calls.
  ready.catch(() => {});
  return Object.assign(tool, { then: ready.then.bind(ready) });
}
