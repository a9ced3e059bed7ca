// Which ignore files bear on a path.
import {
  decidingRule,
  type IgnoreRule,
  parseIgnoreFile,
} from "../../../../../../src/core/glob/gitignore.ts";
import { dirname } from "../../../../../../src/core/paths.ts";
import { contentOf } from "../../../../fs/nodes.ts";
import { childPath } from "../../common/walk.ts";
import type { RgJob } from "./options.ts";

/** The ignore files that bear on the paths below one directory. All paths are absolute. */
export class IgnoreFiles {
  readonly #job: RgJob;
  readonly #root: string;
  readonly #names: string[];
  readonly #rules = new Map<string, IgnoreRule[]>();
  readonly #applying = new Map<string, [directory: string, rules: IgnoreRule[]][]>();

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
  ruleFor(path: string, isDirectory: boolean): IgnoreRule | undefined {
    const parent = dirname(path);
    if (!this.#applying.has(parent)) this.#applying.set(parent, this.#filesAbove(parent));
    for (const [directory, rules] of this.#applying.get(parent)!) {
      const rule = decidingRule(rules, path.slice(childPath(directory, "").length), isDirectory);
      if (rule) return rule;
    }
  }

  /** By rank: each kind of file before the next, and the nearest of a kind first. */
  #filesAbove(start: string): [string, IgnoreRule[]][] {
    const job = this.#job;
    const chain = [start];
    while (chain.at(-1) !== "/") chain.push(dirname(chain.at(-1)!));
    const repository = chain.findIndex((directory) => job.find(childPath(directory, ".git")));
    const inGit = job.options.has("noRequireGit") ? chain : chain.slice(0, repository + 1);
    const least = job.options.has("noIgnoreParent") ? this.#root.length : 0;
    return this.#names.flatMap((name) =>
      (name.startsWith(".git") ? inGit : chain).filter(({ length }) => length >= least)
        .map((
          directory,
        ): [string, IgnoreRule[]] => [directory, this.#load(childPath(directory, name))])
    ).filter(([, rules]) => rules.length > 0);
  }

  #load(path: string): IgnoreRule[] {
    const job = this.#job;
    if (this.#rules.has(path)) return this.#rules.get(path)!;
    const node = job.find(path);
    const text = node?.kind === "file" ? job.codec.decode(contentOf(node)) : "";
    const warn = (problem: string) => job.warn(`${path}: ${problem}`);
    const rules = parseIgnoreFile(text, warn, { budget: job.process.budget });
    this.#rules.set(path, rules);
    return rules;
  }
}
