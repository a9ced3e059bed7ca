// Walks a directory as ripgrep does, for the sandboxes that lack it.
import { basename, dirname, isInside, join, relative } from "../../core/paths.ts";
import type { Sandbox } from "../../core/sandbox.ts";
import { MAX_LOADED_BYTES } from "../file_tool.ts";
import { compileGlob } from "../glob_match.ts";
import type { Searcher } from "./searcher.ts";

interface Rule {
  ignores: boolean;
  onlyDirectories: boolean;
  matches(path: string): boolean;
}

function parseRules(directory: string, text: string): Rule[] {
  return text.replace(/^\ufeff/, "").split(/\r?\n/).flatMap((written) => {
    const line = written.endsWith("\\ ") ? written : written.trimEnd();
    if (line === "" || line.startsWith("#")) return [];
    const glob = line.replace(/^!|\/$/g, "");
    const matches = compileGlob(glob.includes("/") ? glob.replace(/^\//, "") : `**/${glob}`);
    return {
      ignores: !line.startsWith("!"),
      onlyDirectories: line.endsWith("/"),
      matches: (path) => matches(relative(directory, path)),
    };
  });
}

/** The rules in force in a directory, the strongest last. Undefined outside a repository. */
type Rules = Rule[] | undefined;

function isIgnored(rules: Rules, path: string, isDirectory: boolean): boolean {
  const applies = (rule: Rule) => (isDirectory || !rule.onlyDirectories) && rule.matches(path);
  return rules?.findLast(applies)?.ignores ?? false;
}

/** The files below `root` that pass `isWanted`, and that no `.gitignore` of a repository names. */
export async function listSearchable(
  sandbox: Sandbox,
  searcher: Searcher,
  root: string,
  isWanted: (path: string) => boolean,
): Promise<string[]> {
  const walk = (expression: string) => searcher.find(sandbox, root, expression);
  const found = new Set(await walk("-name .git -prune -print0 -o -type f -print0"));
  const huge = new Set(
    await walk(`-name .git -prune -o -type f -size +${MAX_LOADED_BYTES}c -print0`),
  );

  const exists = async (path: string) =>
    isInside(dirname(path), root) ? found.has(path) : await sandbox.fileExists(path);
  async function rulesIn(directory: string, inherited: () => Promise<Rules>): Promise<Rules> {
    const outer = await exists(join(directory, ".git")) ? [] : await inherited();
    const file = join(directory, ".gitignore");
    if (!outer || !await exists(file)) return outer;
    return [...outer, ...parseRules(directory, await sandbox.readFile(file))];
  }
  const rulesFromTop = (directory: string): Promise<Rules> =>
    rulesIn(
      directory,
      async () => directory === "/" ? undefined : await rulesFromTop(dirname(directory)),
    );

  const entered = new Map<string, Rules | "ignored">([[root, await rulesFromTop(root)]]);
  async function enter(directory: string): Promise<Rules | "ignored"> {
    if (entered.has(directory)) return entered.get(directory);
    const outer = await enter(dirname(directory));
    const rules = outer === "ignored" || isIgnored(outer, directory, true)
      ? "ignored"
      : await rulesIn(directory, () => Promise.resolve(outer));
    entered.set(directory, rules);
    return rules;
  }

  const files: string[] = [];
  for (const path of found) {
    if (basename(path) === ".git" || !isWanted(path)) continue;
    const rules = await enter(dirname(path));
    if (rules === "ignored" || isIgnored(rules, path, false)) continue;
    if (huge.has(path)) searcher.warn(`${path} is too large to search without ripgrep`);
    else files.push(path);
  }
  return files;
}
