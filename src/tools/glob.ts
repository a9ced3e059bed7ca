import { z } from "zod";
import { expandBraces } from "../core/glob/braces.ts";
import { compileGlob } from "../core/glob/path_glob.ts";
import { basename, dirname, relative } from "../core/paths.ts";
import type { Sandbox } from "../core/sandbox.ts";
import { resolvePath } from "../core/sandbox_files.ts";
import { defineTool, type Tool, type ToolError } from "../core/tool.ts";
import { checkConfig, type SearchConfig, settingsOf } from "./config.ts";
import { withDeadline } from "./deadline.ts";
import { fitting, noteOf, withNote } from "./file_tool.ts";
import { asMeant, checkGlob, splitGlob } from "./glob_syntax.ts";
import { PathGuard } from "./path_guard.ts";
import { Searcher } from "./search/searcher.ts";
import { DEFAULT_MAX_OUTPUT_LENGTH } from "./shell_run.ts";
import type { Workdir } from "./workdir.ts";

/** The input of Glob. */
export interface GlobInput {
  /** A glob. With a final `/` it finds directories. */
  pattern: string;
  /** The directory to search. Default: the current one. */
  path?: string | null;
}

/** What Glob gives. */
export interface GlobOutput {
  /** Absolute paths, sorted, with those of installed packages last. */
  matches: string[];
  /** How many paths match, shown or not. */
  count: number;
  /** The directory that was searched. */
  search_path: string;
  /** What is not shown. */
  note?: string;
}

/**
 * Finds files by name.
 * @internal
 */
export type GlobTool = Tool<GlobInput, GlobOutput | ToolError>;

/** The globs of one pattern, by the deepest directory that holds all that each can match. */
async function planWalks(
  sandbox: Sandbox,
  directory: string,
  pattern: string,
): Promise<Map<string, string[]>> {
  const walks = new Map<string, string[]>();
  for (const glob of expandBraces(pattern)) {
    const { base, rest } = splitGlob(asMeant(glob));
    const path = await resolvePath(sandbox, base, directory);
    if (rest.split("/").includes("..")) throw new Error(`".." cannot follow a wildcard: ${glob}`);
    const [root, below] = rest ? [path, rest] : [dirname(path), basename(path)];
    walks.set(root, [...walks.get(root) ?? [], below]);
  }
  return walks;
}

function findExpression(globs: readonly string[], wantsDirectories: boolean): string {
  const levels = globs.map((glob) => glob.split("/"));
  const depth = Math.max(...levels.map((names) => names.includes("**") ? Infinity : names.length));
  return [
    Number.isFinite(depth) ? `-maxdepth ${depth}` : "",
    levels.flat().includes(".git") ? "" : "-name .git -prune -o",
    wantsDirectories ? "-type d" : "! -type d",
    "-print0",
  ].join(" ");
}

/** Installed packages go last, so that they cannot crowd the project's own files off the page. */
function ownFilesFirst(paths: string[]): string[] {
  const rank = (path: string) => Number(/\/(node_modules|workdir-packages)\//.test(path));
  return paths.sort().sort((a, b) => rank(a) - rank(b));
}

export function globTool(workdir: Workdir, config: SearchConfig<GlobInput>): GlobTool {
  checkConfig("Glob", config, ["allowedPaths", "maxOutputLength"]);
  const { maxOutputLength = DEFAULT_MAX_OUTPUT_LENGTH } = config;
  const guard = new PathGuard(workdir, config.allowedPaths);
  const { reader } = workdir;

  async function glob({ pattern, path }: GlobInput, signal: AbortSignal): Promise<GlobOutput> {
    if (pattern === "") throw new Error('The pattern is empty. For all files, use "**".');
    checkGlob(pattern);
    const directory = await workdir.resolve(path ?? ".");
    if (!/^~?\//.test(pattern)) await guard.below(directory);
    if (!await reader.isDirectory(directory)) throw new Error(`${directory} is not a directory`);
    const searcher = new Searcher(signal);
    const found = new Set<string>();
    for (const [root, globs] of await planWalks(reader, directory, pattern)) {
      const isAllowed = await guard.below(root);
      if (root !== directory && !await reader.isDirectory(root)) continue;
      const tests = globs.map((glob) => compileGlob(glob));
      const expression = findExpression(globs, pattern.endsWith("/"));
      for (const file of await searcher.find(reader, root, expression)) {
        const name = relative(root, file);
        if (name && tests.some((matches) => matches(name)) && isAllowed(file)) found.add(file);
      }
    }
    const matches = fitting(ownFilesFirst([...found]), maxOutputLength, (file) => file.length + 1);
    const note = noteOf(
      matches.length < found.size &&
        `The first ${matches.length} of ${found.size} matches. Narrow the pattern for the rest.`,
      searcher.warning,
    );
    return { matches, count: found.size, search_path: directory, ...note };
  }

  return defineTool({
    description: "Find files by glob, sorted by path. * stays in one directory and ** crosses " +
      "them: src/**/*.{ts,js}. End the pattern with / to find directories.",
    input: z.object({
      pattern: z.string(),
      path: z.string().nullish().describe("The directory to search"),
    }),
    effect: "read",
    ...settingsOf(config),
    toModelText: ({ matches, search_path, note }) =>
      withNote(matches.join("\n") || `No matches in ${search_path}`, note),
    execute: withDeadline(config, "Search a smaller directory.", glob),
  });
}
