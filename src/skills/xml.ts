import type { SkillMetadata } from "./parse.ts";

const ENTITIES: Record<string, string> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  "'": "&apos;",
};

function element(tag: string, text: string): string {
  const escaped = text.toWellFormed()
    .replace(/[&<>"']/g, (mark) => ENTITIES[mark])
    .replace(/(?![\t\n\r])\p{Cc}/gu, "\uFFFD");
  return `    <${tag}>${escaped}</${tag}>`;
}

/**
 * Lists skills for a system prompt.
 *
 * @example
 * ```ts
 * import assert from "node:assert";
 * import { skillsToXml } from "@sluice/sluice";
 *
 * const xml = skillsToXml([{ name: "qa", description: "Q&A", path: "/skills/qa/SKILL.md" }]);
 * assert.match(xml, /<description>Q&amp;A<\/description>/);
 * ```
 */
export function skillsToXml(skills: readonly SkillMetadata[]): string {
  const entries = skills.flatMap(({ name, description, path }) => [
    "  <skill>",
    element("name", name),
    element("description", description),
    element("location", path),
    "  </skill>",
  ]);
  return ["<available_skills>", ...entries, "</available_skills>"].join("\n");
}
