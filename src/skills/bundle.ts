/** A skill's whole folder. Paths are relative to it. */
export interface SkillBundle {
  /** The folder's name. */
  name: string;
  /** The files that are UTF-8 text. */
  files: Record<string, string>;
  /** The others, such as fonts and images. */
  binaryFiles?: Record<string, Uint8Array>;
  /** The paths of the files that can be run. */
  executables?: string[];
}

/** Throws unless a path stays inside the folder that it is relative to, on any system. */
export function checkInsideFolder(path: string, skill: string): void {
  const isPlain = (name: string): boolean => !["", ".", ".."].includes(name);
  if (path.replace(/^\.\//, "").split(/[/\\]/).every(isPlain) && !/^[a-z]:|\0/i.test(path)) return;
  throw new Error(
    `Skill ${JSON.stringify(skill)} has the path ${
      JSON.stringify(path)
    }, which is not inside its folder`,
  );
}
