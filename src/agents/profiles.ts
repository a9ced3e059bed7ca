import { z } from "zod";
import { messageOf } from "../core/errors.ts";
import { fileSource, readHostTextSync } from "../core/file_source.ts";
import type { Model } from "../core/model.ts";
import type { Sandbox } from "../core/sandbox.ts";
import {
  checkSubagentType,
  checkTaskConfig,
  type SubagentTypeConfig,
  type TaskToolConfig,
} from "./config.ts";
import { createTaskTool, defineTaskTool, type TaskTool } from "./task_tool.ts";

/** Options of {@linkcode createTaskToolWithProfiles}. */
export interface TaskProfilesConfig extends TaskToolConfig {
  /** The JSON file of profiles. Default: `.bashkit/agents.json`. */
  profilesPath?: string;
  /** Where the file is. Default: the host's disk. */
  sandbox?: Sandbox;
  /** The models that a profile may name in its `model`. */
  models?: Readonly<Record<string, Model>>;
}

function parseProfiles(
  text: string,
  { models = {}, tools }: TaskProfilesConfig,
): Record<string, SubagentTypeConfig> {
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
  const { data, error } = file.safeParse(JSON.parse(text.replace(/^\s*\/\/.*$/gm, "")));
  if (error) throw new Error(z.prettifyError(error));
  for (const entry of Object.entries(data.subagentTypes)) checkSubagentType(...entry, tools);
  return data.subagentTypes;
}

/**
 * Creates the Task tool with sub-agent types from a JSON file, which is read once. Types given in
 * `subagentTypes` win over the file's.
 *
 * A file on the disk is read at once. With a `sandbox`, await the result: until the file has been
 * read the tool cannot list the profiles to the model, and a bad file only fails each call.
 */
export function createTaskToolWithProfiles(
  config: TaskProfilesConfig,
): TaskTool & PromiseLike<TaskTool> {
  const { profilesPath = ".bashkit/agents.json", sandbox, models: _, ...base } = config;
  checkTaskConfig(base);
  const complete = (text: string): TaskToolConfig => ({
    ...base,
    subagentTypes: { ...parseProfiles(text, config), ...base.subagentTypes },
  });
  const fail = (cause: unknown): never => {
    throw new Error(`Cannot use the profiles in ${profilesPath}: ${messageOf(cause)}`, { cause });
  };

  if (!sandbox) {
    try {
      const tool = createTaskTool(complete(readHostTextSync(profilesPath)));
      return thenable({ ...tool }, Promise.resolve(tool));
    } catch (cause) {
      return fail(cause);
    }
  }
  const source = fileSource(sandbox);
  const loading = source.resolve(profilesPath).then(source.readText).then(complete).catch(fail);
  const early = defineTaskTool(base, () => loading);
  const ready = loading.then(createTaskTool);
  // A caller who never awaits hears of a failure from the tool's calls.
  ready.then(({ description }) => early.description = description, () => {});
  return thenable(early, ready);
}

function thenable(tool: TaskTool, ready: Promise<TaskTool>): TaskTool & PromiseLike<TaskTool> {
  return Object.assign(tool, { then: ready.then.bind(ready) });
}
