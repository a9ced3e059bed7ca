// The rules of .gitignore and its kin.
import { dirname } from "../../../../../../src/core/paths.ts";
import { contentOf } from "../../../../fs/nodes.ts";
import { CommandError } from "../../../../process/process.ts";
import { compileGlob, type Glob } from "../../common/glob.ts";
import { childPath } from "../../common/walk.ts";
import type { RgJob } from "./options.ts";

/** One line of an ignore file. */
export interface Rule {
  glob: Glob;
  negated: boolean;
  onlyDirectories: boolean;
}

/** Parses a line. Without a slash before its end, it matches a name at any depth. */
export function parseRule(job: RgJob, line: string, ignoreCase = false): Rule {
  const [, bang, body, slash] = /^(!?)(.*?)(\/?)$/s.exec(line)!;
  const options = { paths: true, ignoreCase };
  const glob = compileGlob(job, body.replace(/^\//, ""), options);
  return {
    glob: body.includes("/") ? glob : (path) => glob(path.slice(path.lastIndexOf("/") + 1)),
    negated: bang !== "",
    onlyDirectories: slash !== "",
  };
}

/** The last rule that matches a path, which is relative to the rules' directory. */
export function decidingRule(rules: Rule[], path: string, isDirectory: boolean): Rule | undefined {
  return rules.findLast((rule) => (isDirectory || !rule.onlyDirectories) && rule.glob(path));
}

/** The ignore files that bear on the paths below one directory. All paths are absolute. */
export class IgnoreFiles {
  readonly #job: RgJob;
  readonly #root: string;
  readonly #names: string[];
  readonly #rules = new Map<string, Rule[]>();
  readonly #applying = new Map<string, [directory: string, rules: Rule[]][]>();

  constructor(job: RgJob, root: string) {
    this.#job = job;
    this.#root = root;
    const { options } = job;
    const git = [".gitignore", ...options.has("noIgnoreExclude") ? [] : [".git/info/exclude"]];
    this.#names = job.lastOf("noIgnore", "unrestricted") ? [] : [
      ...options.has("noIgnoreDot") ? [] : [".rgignore", ".ignore"],
      ...options.has("noIgnoreVcs") ? [] : git,
    ];
  }

  /** The rule that decides about a path, if any does. */
  ruleFor(path: string, isDirectory: boolean): Rule | undefined {
    const parent = dirname(path);
    if (!this.#applying.has(parent)) this.#applying.set(parent, this.#filesAbove(parent));
    for (const [directory, rules] of this.#applying.get(parent)!) {
      const rule = decidingRule(rules, path.slice(childPath(directory, "").length), isDirectory);
      if (rule) return rule;
    }
  }

  /** By rank: each kind of file before the next, and the nearest of a kind first. */
  #filesAbove(start: string): [string, Rule[]][] {
    const job = this.#job;
    const chain = [start];
    while (chain.at(-1) !== "/") chain.push(dirname(chain.at(-1)!));
    const repository = chain.findIndex((directory) => job.find(childPath(directory, ".git")));
    const inGit = job.options.has("noRequireGit") ? chain : chain.slice(0, repository + 1);
    const least = job.options.has("noIgnoreParent") ? this.#root.length : 0;
    return this.#names.flatMap((name) =>
      (name.startsWith(".git") ? inGit : chain).filter(({ length }) => length >= least)
        .map((directory): [string, Rule[]] => [directory, this.#load(childPath(directory, name))])
    ).filter(([, rules]) => rules.length > 0);
  }

  #load(path: string): Rule[] {
    const job = this.#job;
    if (this.#rules.has(path)) return this.#rules.get(path)!;
    const node = job.find(path);
    const text = node?.kind === "file" ? job.codec.decode(contentOf(node)) : "";
    const rules = text.replace(/^\ufeff/, "").split(/\r?\n/).flatMap((line) => {
      const trimmed = line.endsWith("\\ ") ? line : line.trimEnd();
      try {
        return /^[^#]/.test(trimmed) ? parseRule(job, trimmed) : [];
      } catch (error) {
        if (!(error instanceof CommandError)) throw error;
        job.warn(`${path}: error parsing glob '${line}': ${error.message}`);
        return [];
      }
    });
    this.#rules.set(path, rules);
    return rules;
  }
}
