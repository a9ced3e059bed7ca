import { fileSource } from "../core/file_source.ts";
import { basename, join, normalize } from "../core/paths.ts";
import { mapPooled } from "../core/pool.ts";
import { quote } from "../core/quote.ts";
import type { Sandbox } from "../core/sandbox.ts";
import { outputOf, resolvePath, startDirectory, writeBytes } from "../core/sandbox_files.ts";
import { checkOptionNames } from "../core/values.ts";
import { checkInsideFolder, type SkillBundle } from "./bundle.ts";
import { foundIn } from "./origin.ts";
import { parseSkillMetadata, type SkillMetadata } from "./parse.ts";

/** What {@linkcode setupAgentEnvironment} puts in a sandbox. */
export interface AgentEnvironmentConfig {
  /** Directories to create, under labels of your choice. */
  workspace?: Readonly<Record<string, string>>;
  /** Skills by folder name: a bundle, or the text of a SKILL.md. */
  skills?: Readonly<Record<string, string | SkillBundle>>;
}

/** What {@linkcode setupAgentEnvironment} gives. */
export interface SetupResult {
  /** The skills, ready for `skillsToXml` and the Skill tool. */
  skills: SkillMetadata[];
}

interface Plan {
  skill: SkillMetadata;
  files: (readonly [string, string | Uint8Array])[];
  executables: string[];
}

function plan(root: string, name: string, given: string | SkillBundle): Plan {
  const bundle = typeof given === "string" ? { name, files: { "SKILL.md": given } } : given;
  const inFolder = (path: string): string => {
    checkInsideFolder(path, name);
    return join(root, ".skills", name, normalize(path));
  };
  checkInsideFolder(name, name);
  if (basename(name) !== name) throw new Error(`The skill name "${name}" must not hold a /`);
  const text = bundle.files["SKILL.md"];
  if (typeof text !== "string") throw new Error(`Skill "${name}" has no SKILL.md`);
  return {
    skill: parseSkillMetadata(text, inFolder("SKILL.md")),
    files: Object.entries({ ...bundle.files, ...bundle.binaryFiles })
      .map(([path, content]) => [inFolder(path), content]),
    executables: (bundle.executables ?? []).map(inFolder),
  };
}

/**
 * Creates workspace directories, and writes skills to `.skills/`, in the sandbox's starting
 * directory. When a skill is invalid, it writes nothing.
 *
 * @example
 * ```ts
 * import assert from "node:assert";
 * import { createVirtualSandbox, setupAgentEnvironment } from "@sluice/sluice";
 *
 * const { skills } = await setupAgentEnvironment(createVirtualSandbox(), {
 *   workspace: { notes: "files/notes/" },
 *   skills: { tidy: "---\nname: tidy\ndescription: Tidies CSV files.\n---\nUse python3." },
 * });
 * assert.equal(skills[0].path, "/workspace/.skills/tidy/SKILL.md");
 * ```
 */
export async function setupAgentEnvironment(
  target: Sandbox | PromiseLike<Sandbox>,
  config: AgentEnvironmentConfig,
): Promise<SetupResult> {
  checkOptionNames("setupAgentEnvironment", config, ["workspace", "skills"]);
  // A cloud sandbox that was not awaited is written through, so that its tools' cache notices.
  const sandbox = "exec" in target ? target : await target;
  const root = await startDirectory(sandbox);
  const plans = Object.entries(config.skills ?? {}).map(([name, given]) => plan(root, name, given));
  const runOn = async (command: string, paths: string[]): Promise<void> => {
    if (paths.length > 0) await outputOf(sandbox, `${command} ${paths.map(quote).join(" ")}`);
  };
  const folders = Object.values(config.workspace ?? {});
  await runOn("mkdir -p", await mapPooled(folders, (path) => resolvePath(sandbox, path, root)));
  await mapPooled(plans.flatMap(({ files }) => files), (file) => writeBytes(sandbox, ...file));
  await runOn("chmod +x", plans.flatMap(({ executables }) => executables));
  return { skills: plans.map(({ skill }) => foundIn(fileSource(sandbox), skill)) };
}
