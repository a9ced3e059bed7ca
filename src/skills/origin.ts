// A skill found on the disk may be offered to an agent in a sandbox, and the other way round. So a
// skill remembers where it was found, in a property that stays out of JSON and comparisons.
import type { FileSource } from "../core/file_source.ts";
import type { SkillMetadata } from "./parse.ts";

const ORIGIN = Symbol("origin");

export function foundIn(source: FileSource, skill: SkillMetadata): SkillMetadata {
  return Object.defineProperty(skill, ORIGIN, { value: source });
}

export function originOf(skill: SkillMetadata): FileSource | undefined {
  return (skill as { [ORIGIN]?: FileSource })[ORIGIN];
}
