// Which ignore files bear on a path.
import {
  decidingRule,
  type IgnoreRule,
  parseIgnoreFile,
} from "../../../../../src/core/glob/gitignore.ts";
import { dirname } from "../../../../../src/core/paths.ts";
import { childPath } from "../../../command/mod.ts";
import type { RgContext } from "./options.ts";

/** The ignore files that bear on the paths below one directory. All paths are absolute. */
export class IgnoreFiles {
  readonly #ctx: RgContext;
  readonly #root: string;
  readonly #names: string[];
  readonly #rules = new Map<string, IgnoreRule[]>();
  readonly #applying = new Map<string, [directory: string, rules: IgnoreRule[]][]>();

  constructor(ctx: RgContext, root: string) {
    this.#ctx = ctx;
    this.#root = root;
    const { options } = ctx;
    const git = [".gitignore", ...options.has("noIgnoreExclude") ? [] : [".git/info/exclude"]];
    this.#names = ctx.options.lastOf("noIgnore", "unrestricted") ? [] : [
      ...options.has("noIgnoreDot") ? [] : [".rgignore", ".ignore"],
      ...options.has("noIgnoreVcs") ? [] : git,
    ];
  }

  /** The rule that decides about a path, if any does. */
  async ruleFor(path: string, isDirectory: boolean): Promise<IgnoreRule | undefined> {
    const parent = dirname(path);
    if (!this.#applying.has(parent)) this.#applying.set(parent, await this.#filesAbove(parent));
    for (const [directory, rules] of this.#applying.get(parent)!) {
      const rule = decidingRule(rules, path.slice(childPath(directory, "").length), isDirectory);
      if (rule) return rule;
    }
  }

  /** By rank: each kind of file before the next, and the nearest of a kind first. */
  async #filesAbove(start: string): Promise<[string, IgnoreRule[]][]> {
    const ctx = this.#ctx;
    const chain = [start];
    while (chain.at(-1) !== "/") chain.push(dirname(chain.at(-1)!));
    const repository = chain.findIndex((directory) => ctx.find(childPath(directory, ".git")));
    const inGit = ctx.options.has("noRequireGit") ? chain : chain.slice(0, repository + 1);
    const least = ctx.options.has("noIgnoreParent") ? this.#root.length : 0;
    const files: [string, IgnoreRule[]][] = [];
    for (const name of this.#names) {
      for (const directory of name.startsWith(".git") ? inGit : chain) {
        const rules = directory.length < least ? [] : await this.#load(childPath(directory, name));
        if (rules.length > 0) files.push([directory, rules]);
      }
    }
    return files;
  }

  async #load(path: string): Promise<IgnoreRule[]> {
    const ctx = this.#ctx;
    if (this.#rules.has(path)) return this.#rules.get(path)!;
    const text = ctx.find(path)?.kind === "file" ? await ctx.readText(path) : "";
    const warn = (problem: string) => ctx.warn(`${path}: ${problem}`);
    const rules = parseIgnoreFile(text, warn, { budget: ctx.process.budget });
    this.#rules.set(path, rules);
    return rules;
  }
}
