import { expandBraces } from "../core/glob/braces.ts";
import { compileGlob } from "../core/glob/path_glob.ts";
import { isInside, relative, resolve } from "../core/paths.ts";
import { realPath, resolvePath } from "../core/sandbox_files.ts";
import { checkGlob, splitGlob } from "./glob_syntax.ts";
import type { Workdir } from "./workdir.ts";

interface Rule {
  /** A real path. The rule admits nothing outside it. */
  base: string;
  admits(path: string): boolean;
}

async function toRule(workdir: Workdir, allowed: string): Promise<Rule> {
  const { base: written, rest } = splitGlob(allowed);
  const path = await resolvePath(workdir.reader, written, await workdir.start());
  const base = await realPath(workdir.reader, path);
  const matches = compileGlob(rest);
  const isTree = rest === "" || rest === "**";
  return {
    base,
    admits(path) {
      if (!isInside(path, base)) return false;
      // `dir/**` also admits the directory itself, so that it can be listed.
      const below = relative(base, path);
      return isTree || matches(below) || (rest.endsWith("/**") && matches(`${below}/*`));
    },
  };
}

/** Enforces `allowedPaths`. Without that option it admits everything. */
export class PathGuard {
  #rules?: Rule[];

  constructor(private readonly workdir: Workdir, private readonly allowed?: readonly string[]) {
    // An entry such as `!secrets/**` would otherwise exclude nothing, without a word.
    allowed?.forEach(checkGlob);
  }

  async #load(allowed: readonly string[]): Promise<Rule[]> {
    const rules = () =>
      allowed.flatMap((glob) => expandBraces(glob)).map((entry) => toRule(this.workdir, entry));
    return this.#rules ??= await Promise.all(rules());
  }

  #refusal(path: string, real: string): Error {
    const subject = path === real ? path : `${path} leads to ${real}, which`;
    return new Error(`${subject} is outside the allowed paths: ${this.allowed?.join(", ")}`);
  }

  /** Makes a path absolute. Throws unless it is allowed. */
  async admit(given: string): Promise<string> {
    const path = await this.workdir.resolve(given);
    if (!this.allowed) return path;
    const real = await realPath(this.workdir.reader, path);
    if ((await this.#load(this.allowed)).some((rule) => rule.admits(real))) return path;
    throw this.#refusal(path, real);
  }

  /**
   * Gives the test for what a walk from `root` finds, which must follow no links.
   * Throws when nothing there can be allowed.
   */
  async below(root: string): Promise<(path: string) => boolean> {
    if (!this.allowed) return () => true;
    const real = await realPath(this.workdir.reader, root);
    const rules = (await this.#load(this.allowed))
      .filter(({ base }) => isInside(real, base) || isInside(base, real));
    if (rules.length === 0) throw this.#refusal(root, real);
    return (path) => rules.some((rule) => rule.admits(resolve(real, relative(root, path))));
  }
}
