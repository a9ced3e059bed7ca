import { messageOf } from "../core/errors.ts";
import { fileSource } from "../core/file_source.ts";
import { join } from "../core/paths.ts";
import { mapPooled } from "../core/pool.ts";
import type { Sandbox } from "../core/sandbox.ts";
import { checkOptionNames } from "../core/values.ts";
import { foundIn } from "./origin.ts";
import { departures, parseSkillMetadata, type SkillMetadata } from "./parse.ts";

/**
 * Something wrong with one skill.
 * @internal
 */
export interface SkillWarning {
  /** The file or folder. */
  path: string;
  /** What is wrong. It names the path. */
  message: string;
  /** Whether the skill was left out. */
  skipped: boolean;
}

/** Options of {@linkcode discoverSkills}. */
export interface DiscoverSkillsOptions {
  /**
   * The folders to search; of two skills with one name, the first wins. Default: `.skills`,
   * `.agents/skills`, `~/.bashkit/skills` and `~/.agents/skills`.
   */
  paths?: readonly string[];
  /** What relative paths start from. Default: the current directory. */
  cwd?: string;
  /** Where to search. Default: the host's disk. */
  sandbox?: Sandbox;
  /** Hears of each bad skill. Default: a console warning. */
  onWarning?: (warning: SkillWarning) => void;
}

const PATHS = [".skills", ".agents/skills", "~/.bashkit/skills", "~/.agents/skills"];

/**
 * Finds the skills in a sandbox or on the disk. A bad one is named, and does not hide the others.
 *
 * @example
 * ```ts
 * import assert from "node:assert";
 * import { createVirtualSandbox, discoverSkills } from "@sluice/sluice";
 *
 * const files = { ".skills/tidy/SKILL.md": "---\nname: tidy\ndescription: Tidies CSV.\n---" };
 * const [skill] = await discoverSkills({ sandbox: createVirtualSandbox({ files }) });
 * assert.equal(skill.description, "Tidies CSV.");
 * ```
 */
export async function discoverSkills(
  options: DiscoverSkillsOptions = {},
): Promise<SkillMetadata[]> {
  checkOptionNames("discoverSkills", options, ["paths", "cwd", "sandbox", "onWarning"]);
  const { paths = PATHS, cwd, onWarning = ({ message }) => console.warn(message) } = options;
  const source = fileSource(options.sandbox);
  const skip = (path: string, error: unknown): never[] => {
    const reason = messageOf(error);
    const message = `Skill skipped: ${reason.includes(path) ? "" : `${path}: `}${reason}`;
    onWarning({ path, message, skipped: true });
    return [];
  };

  async function load(folder: string): Promise<SkillMetadata[]> {
    const file = (await source.list(folder)).sort().find((name) => /^skill\.md$/i.test(name));
    if (!file) return [];
    const path = join(folder, file);
    try {
      const skill = parseSkillMetadata(await source.readText(path), path);
      for (const departure of departures(skill)) {
        onWarning({ path, message: `Skill ${path}: ${departure}`, skipped: false });
      }
      return [foundIn(source, skill)];
    } catch (error) {
      return skip(path, error);
    }
  }

  const skills = new Map<string, SkillMetadata>();
  for (const root of new Set(await Promise.all(paths.map((path) => source.resolve(path, cwd))))) {
    const names = await source.list(root).catch((error) => skip(root, error));
    const folders = names.sort().map((name) => join(root, name));
    const found = await mapPooled(folders, (one) => load(one).catch((error) => skip(one, error)));
    for (const skill of found.flat()) if (!skills.has(skill.name)) skills.set(skill.name, skill);
  }
  return [...skills.values()];
}
