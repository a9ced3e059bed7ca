import { z } from "zod";
import { fileSource } from "../core/file_source.ts";
import { dirname } from "../core/paths.ts";
import type { Sandbox } from "../core/sandbox.ts";
import { defineTool, type Tool, type ToolError } from "../core/tool.ts";
import { checkOptionNames, isRecord } from "../core/values.ts";
import { SETTINGS, settingsOf, type ToolOptions } from "../tools/config.ts";
import { originOf } from "./origin.ts";
import { type SkillMetadata, splitSkill } from "./parse.ts";

/**
 * Skills as `discoverSkills` gives them, or by name.
 * @internal
 */
export type Skills = readonly SkillMetadata[] | Readonly<Record<string, SkillMetadata>>;

/** Options of {@linkcode createSkillTool}. */
export interface SkillConfig extends ToolOptions<{ name: string }> {
  /** The skills on offer. */
  skills: Skills;
  /**
   * Where to read a skill that does not come straight from Sluice. Default: the host's disk, after
   * the sandbox of `createAgentTools`.
   */
  sandbox?: Sandbox;
  /** Called when the model loads a skill. */
  onActivate?: (skill: SkillMetadata, instructions: string) => unknown;
}

/** What the Skill tool gives. */
export interface SkillOutput {
  /** The skill's name. */
  name: string;
  /** Its SKILL.md, without the front matter. */
  instructions: string;
  /** Its `allowed-tools`, for information. */
  allowed_tools?: string[];
  /** Where its other files are. */
  message: string;
}

function isSkill(value: unknown): value is SkillMetadata {
  return isRecord(value) && typeof value.name === "string" && typeof value.path === "string";
}

/**
 * Loads a skill's instructions.
 * @internal
 */
export type SkillTool = Tool<{ name: string }, SkillOutput | ToolError>;

/** Creates the Skill tool, which lists the skills and loads one's instructions on demand. */
export function createSkillTool(given: Skills | SkillConfig): SkillTool {
  return skillTool(given);
}

/** `home` is the agent's own sandbox, where a skill of unknown origin most likely is. */
export function skillTool(given: Skills | SkillConfig, home?: Sandbox): SkillTool {
  const isConfig = "skills" in given && !isSkill(given.skills);
  const config = (isConfig ? given : { skills: given }) as SkillConfig;
  checkOptionNames("createSkillTool", config, ["skills", "sandbox", "onActivate", ...SETTINGS]);
  const entries = Object.entries(config.skills);
  if (config.skills instanceof Promise || !entries.every(([, skill]) => isSkill(skill))) {
    throw new TypeError(
      "skills must be what `await discoverSkills()` gives, or such skills by name",
    );
  }
  const skills = new Map<string, SkillMetadata>(
    entries.map(([key, skill]) => [Array.isArray(config.skills) ? skill.name : key, skill]),
  );
  const list = Array.from(skills, ([name, { description }]) => `- ${name}: ${description}`);

  async function read(skill: SkillMetadata): Promise<string> {
    const origin = originOf(skill) ?? (config.sandbox && fileSource(config.sandbox));
    const source = origin ?? fileSource(await home?.fileExists(skill.path) ? home : undefined);
    return await source.readText(skill.path);
  }

  return defineTool({
    description: ["Load a skill's instructions when it fits the task, then follow them.", ...list]
      .join("\n"),
    input: z.object({ name: z.string() }),
    ...settingsOf(config),
    async execute({ name }): Promise<SkillOutput> {
      const skill = skills.get(name);
      if (!skill) {
        const known = [...skills.keys()].join(", ") || "none";
        throw new Error(`There is no skill ${JSON.stringify(name)}. The skills are: ${known}.`);
      }
      const instructions = splitSkill(await read(skill), skill.path).body;
      await config.onActivate?.(skill, instructions);
      return {
        name,
        instructions,
        ...skill.allowedTools && { allowed_tools: skill.allowedTools },
        message: `Skill ${name} is loaded. Its paths are relative to ${dirname(skill.path)}.`,
      };
    },
    toModelText: ({ message, instructions }) => `${message}\n\n${instructions}`,
  });
}
