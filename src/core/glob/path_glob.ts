// Globs for whole paths, in which only `**` crosses a slash.
import { expandBraces, GlobError } from "./braces.ts";
import { Pattern } from "./pattern.ts";
import type { StepBudget } from "./stars.ts";

const MAX_GLOB_LENGTH = 4096;
const ANY_DEPTH = Symbol("**");

/** For callers outside a sandbox, whose globs and paths are short. */
const UNMETERED: StepBudget = { spend() {} };

/** Whether a path or a name matches. */
export type PathTest = (path: string) => boolean;

export interface PathGlobOptions {
  /**
   * Reads the glob exactly as ripgrep does. Otherwise a name also matches a part of the glob that
   * is spelt the same, so that a model can name a folder such as `[id]` as it is written.
   */
  isStrict?: boolean;
  foldCase?: boolean;
  budget?: StepBudget;
}

/** Takes at most parts × names steps, because only the latest `**` ever needs to grow. */
function matchesAll(parts: (PathTest | typeof ANY_DEPTH)[], names: string[]): boolean {
  let [next, at, nextAfterRun, runEnd] = [0, 0, -1, 0];
  while (at < names.length) {
    const part = parts[next++];
    if (part === ANY_DEPTH) {
      nextAfterRun = next;
      runEnd = at;
    } else if (part?.(names[at])) at++;
    else if (nextAfterRun < 0) return false;
    else {
      next = nextAfterRun;
      at = ++runEnd;
    }
  }
  return next === parts.length;
}

function compileOne(glob: string, options: PathGlobOptions): PathTest {
  const { isStrict, foldCase, budget = UNMETERED } = options;
  // A final `**` stands for what is in a directory, and not for the directory itself.
  const parts = glob.replace(/(^|\/)\*\*$/, "$&/*").split("/").map((part) => {
    if (part === "**") return ANY_DEPTH;
    const pattern = new Pattern(part, budget, { foldCase });
    return (name: string) => (!isStrict && name === part) || pattern.matches(name);
  });
  const [first] = parts;
  if (first === ANY_DEPTH) return (path) => matchesAll(parts, path.split("/"));
  if (parts.length === 1) return (path) => first(path) && !path.includes("/");
  // Most paths fail at their first name, and are never split.
  return (path) => {
    const slash = path.indexOf("/");
    return slash >= 0 && first(path.slice(0, slash)) && matchesAll(parts, path.split("/"));
  };
}

/** Throws for a glob that would be costly to compile. */
export function checkGlobLength(glob: string): void {
  if (glob.length <= MAX_GLOB_LENGTH) return;
  throw new GlobError(`The glob is longer than ${MAX_GLOB_LENGTH} characters`);
}

/** Compiles `*`, `**`, `?`, `[a-z]` and `{a,b}`. A leading dot is like any other character. */
export function compileGlob(glob: string, options: PathGlobOptions = {}): PathTest {
  checkGlobLength(glob);
  const tests = expandBraces(glob, options).map((one) => compileOne(one, options));
  return tests.length === 1 ? tests[0] : (path) => tests.some((test) => test(path));
}
