// Walks a directory as ripgrep does, for the sandboxes that lack it.
import { toText } from "../../core/bytes.ts";
import { decidingRule, type IgnoreRule, parseIgnoreFile } from "../../core/glob/gitignore.ts";
import { basename, dirname, isInside, join, relative } from "../../core/paths.ts";
import { quote } from "../../core/quote.ts";
import type { Sandbox } from "../../core/sandbox.ts";
import { readBytes } from "../../core/sandbox_files.ts";
import { MAX_LOADED_BYTES } from "../file_tool.ts";
import type { Searcher } from "./searcher.ts";

/** The `.gitignore` files in force in a directory, the nearest first. Undefined outside a repository. */
type Rules = { directory: string; rules: IgnoreRule[] }[] | undefined;

function isIgnored(files: Rules, path: string, isDirectory: boolean): boolean {
  for (const { directory, rules } of files ?? []) {
    const rule = decidingRule(rules, relative(directory, path), isDirectory);
    if (rule) return !rule.isNegated;
  }
  return false;
}

function ancestorsOf(path: string): string[] {
  return path === "/" ? [] : [dirname(path), ...ancestorsOf(dirname(path))];
}

/** Prints each `.git` and `.gitignore` above a directory. */
function lookAbove(directory: string): string {
  const paths = ancestorsOf(directory).flatMap((up) => [join(up, ".git"), join(up, ".gitignore")]);
  const tests = paths.map(quote).map((path) => `[ ! -e ${path} ] || printf '%s\\0' ${path}`);
  return tests.join("; ") || "true";
}

/** The files below `root` that pass `isWanted`, and that no `.gitignore` of a repository names. */
export async function listSearchable(
  sandbox: Sandbox,
  searcher: Searcher,
  root: string,
  isWanted: (path: string) => boolean,
): Promise<string[]> {
  // A file that is too large is printed twice, which saves a second walk.
  const expression = "-name .git -prune -print0 -o " +
    `-type f -print0 -size +${MAX_LOADED_BYTES}c -print0`;
  const walked = await searcher.find(sandbox, root, expression);
  const huge = new Set(walked.filter((path, at) => path === walked[at - 1]));
  const above = (await searcher.run(sandbox, lookAbove(root))).split("\0");
  const existing = new Set([...walked, ...above]);

  const entered = new Map<string, Rules | "ignored">();
  async function enter(directory: string): Promise<Rules | "ignored"> {
    if (entered.has(directory)) return entered.get(directory);
    const outer = directory === "/" ? undefined : await enter(dirname(directory));
    // Whoever names an ignored directory wants it searched.
    const wasNamed = isInside(root, directory);
    if (outer === "ignored" || (!wasNamed && isIgnored(outer, directory, true))) {
      entered.set(directory, "ignored");
      return "ignored";
    }
    const file = join(directory, ".gitignore");
    let rules = existing.has(join(directory, ".git")) ? [] : outer;
    if (rules && existing.has(file)) {
      // A comment in another encoding must not stop the search.
      const text = toText(await readBytes(sandbox, file));
      const warn = (problem: string) => searcher.warn(`${file}: ${problem}`);
      rules = [{ directory, rules: parseIgnoreFile(text, warn) }, ...rules];
    }
    entered.set(directory, rules);
    return rules;
  }

  const files: string[] = [];
  for (const path of new Set(walked)) {
    if (basename(path) === ".git" || !isWanted(path)) continue;
    const rules = await enter(dirname(path));
    if (rules === "ignored" || isIgnored(rules, path, false)) continue;
    if (huge.has(path)) searcher.warn(`${path} is too large to search without ripgrep`);
    else files.push(path);
  }
  return files;
}
