import { messageOf } from "../core/errors.ts";
import { basename, dirname } from "../core/paths.ts";
import { isRecord } from "../core/values.ts";
import { parse } from "../core/yaml.ts";

/** The front matter of a SKILL.md, and where the file is. */
export interface SkillMetadata {
  /** The name that the model asks for. */
  name: string;
  /** What the skill does, and when to use it. */
  description: string;
  /** The path of its SKILL.md. */
  path: string;
  /** Its licence. */
  license?: string;
  /** What it needs from its environment. */
  compatibility?: string;
  /** Whatever else its author noted. */
  metadata?: Record<string, string>;
  /** The tools that its author would pre-approve. Sluice neither grants nor withholds any for it. */
  allowedTools?: string[];
}

/** Splits a SKILL.md into its YAML and its instructions. */
export function splitSkill(content: string, path: string): { yaml: string; body: string } {
  const lines = content.replace(/^\uFEFF/, "").trimStart().split(/\r\n?|\n/);
  const isFence = (line: string): boolean => line.trimEnd() === "---";
  const end = lines.findIndex((line, index) => index > 0 && isFence(line));
  if (!isFence(lines[0]) || end < 0) {
    throw new Error(`${path} must start with YAML front matter between two lines of ---`);
  }
  return { yaml: lines.slice(1, end).join("\n"), body: lines.slice(end + 1).join("\n").trim() };
}

/** Text that YAML would take for a mapping, a reserved mark, or a value with more after it. */
const LOOSE_TEXT = /^[^"'[{][^]*?:(\s|$)|^[`@*%]|^(".*?"|'.*?'|\[.*?\]|\{.*?\})\s*[^\s#]/;

function isYaml(value: string): boolean {
  try {
    parse(`key: ${value}`, { schema: "failsafe" });
    return true;
  } catch {
    return false;
  }
}

/**
 * Authors write `description: Use when: ...` and `argument-hint: [from] [to]`, which YAML rejects.
 * Such a value is folded text. Block text is matched too, so that nothing inside it is touched.
 */
function quoteLooseText(yaml: string): string {
  return yaml.replace(
    /^( *)([\w-]+):(?:[ \t]+|[ \t]*\n\1 +(?![\w-]+:\s|- ))(\S.*(?:\n+\1 +\S.*)*)/gm,
    (field, indent: string, key: string, value: string) =>
      !/^[|>]/.test(value) && LOOSE_TEXT.test(value) && !isYaml(value)
        ? `${indent}${key}: ${JSON.stringify(value.trim().replace(/\s*\n\s*/g, " "))}`
        : field,
  );
}

/** An optional field that is not text is no reason to lose the skill. */
function asText(value: unknown): string {
  return typeof value === "string" ? value.trim() : JSON.stringify(value);
}

function parseFields(yaml: string, path: string): Record<string, unknown> {
  let fields: unknown;
  try {
    fields = parse(yaml, { schema: "failsafe" });
  } catch (error) {
    try {
      fields = parse(quoteLooseText(yaml), { schema: "failsafe" });
    } catch {
      throw new Error(`${path} has unreadable front matter: ${messageOf(error)}`, { cause: error });
    }
  }
  return isRecord(fields) ? fields : {};
}

/**
 * Reads the front matter of a SKILL.md.
 *
 * @throws {Error} Naming the file, when it lacks a name or a description or is not YAML.
 * @example
 * ```ts
 * import assert from "node:assert";
 * import { parseSkillMetadata } from "@sluice/sluice";
 *
 * const text = "---\nname: pdf\ndescription: Use when: a PDF comes in\n---\nSteps";
 * assert.equal(parseSkillMetadata(text, "pdf/SKILL.md").description, "Use when: a PDF comes in");
 * ```
 */
export function parseSkillMetadata(content: string, skillPath: string): SkillMetadata {
  const fields = parseFields(splitSkill(content, skillPath).yaml, skillPath);
  const text = (key: string): string | undefined => {
    const value = fields[key] ?? "";
    if (typeof value === "string") return value.trim() || undefined;
    throw new Error(`In ${skillPath}, "${key}" must be text, not ${JSON.stringify(value)}`);
  };
  const required = (key: string): string => {
    const value = text(key);
    if (value) return value;
    throw new Error(`${skillPath} lacks the required field "${key}" in its front matter`);
  };
  const skill: SkillMetadata = {
    name: required("name"),
    description: required("description"),
    path: skillPath,
  };
  for (const key of ["license", "compatibility"] as const) {
    if (fields[key]) skill[key] = asText(fields[key]);
  }
  if (isRecord(fields.metadata)) {
    const entries = Object.entries(fields.metadata).map(([key, value]) => [key, asText(value)]);
    skill.metadata = Object.fromEntries(entries);
  }
  const tools = fields["allowed-tools"];
  // One entry may hold spaces inside its brackets, as in `Bash(git add:*)`.
  const listed = Array.isArray(tools)
    ? tools.map(String)
    : text("allowed-tools")?.match(/(?:[^\s,(]|\([^)]*\))+/g);
  if (listed) skill.allowedTools = [...listed];
  return skill;
}

/** Where a skill departs from the Agent Skills standard in a way that need not stop it loading. */
export function departures(
  { name, description, compatibility = "", path }: SkillMetadata,
): string[] {
  const isWellFormed = /^[a-z\d]+(-[a-z\d]+)*$/.test(name) && name.length <= 64;
  return [
    !isWellFormed && "its name should be 1 to 64 lowercase letters, digits and single hyphens",
    name !== basename(dirname(path)) && `its name "${name}" should be that of its folder`,
    description.length > 1024 && "its description is over 1,024 characters",
    compatibility.length > 500 && "its compatibility is over 500 characters",
  ].filter((departure) => departure !== false);
}
