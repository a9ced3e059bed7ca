// Where a command's name leads. The sandbox's own commands seem to be in /usr/bin and /bin.
import { pathOf } from "../../process/files.ts";
import type { Shell } from "../state/shell.ts";
import { textOf } from "../state/values.ts";

export const DEFAULT_PATH = "/usr/bin:/bin";

/** The builtins that are also programs on a real system. */
export const BUILTIN_PROGRAMS: readonly string[] = "[ bash echo false kill pwd sh test true which"
  .split(" ");

function isProgram(shell: Shell, name: string): boolean {
  return shell.system.commands.has(name) || BUILTIN_PROGRAMS.includes(name);
}

/** The name of the sandbox's command that a path such as /usr/bin/env stands for. */
export function commandAt(shell: Shell, path: string): string | undefined {
  const name = /^(?:\/usr(?:\/local)?)?\/bin\/([^/]+)$/.exec(path)?.[1];
  return name !== undefined && isProgram(shell, name) ? name : undefined;
}

/**
 * The path that a name leads to through `PATH`. The sandbox's commands are always found, since a
 * script that sets `PATH` means to reach the standard tools.
 */
export function searchPath(shell: Shell, name: string): string | undefined {
  const isScript = (path: string): boolean => {
    const node = shell.system.fs.find(pathOf(shell, path));
    return node?.kind === "file" && (node.mode & 0o111) !== 0;
  };
  if (name.includes("/")) return isScript(name) || commandAt(shell, name) ? name : undefined;
  const own = isProgram(shell, name) ? `/usr/bin/${name}` : undefined;
  for (const directory of (textOf(shell, "PATH") ?? DEFAULT_PATH).split(":")) {
    if (own && (directory === "/usr/bin" || directory === "/bin")) break;
    if (isScript(`${directory || "."}/${name}`)) return `${directory || "."}/${name}`;
  }
  return own;
}
