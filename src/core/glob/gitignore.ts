// The rules of .gitignore and its kin, as ripgrep reads them. Unlike git, it expands braces.
import { GlobError } from "./braces.ts";
import { compileGlob, type PathGlobOptions, type PathTest } from "./path_glob.ts";

/** One line of an ignore file. */
export interface IgnoreRule {
  matches: PathTest;
  /** Whether it is tested on the last name of a path, at any depth. */
  isForNames: boolean;
  isNegated: boolean;
  onlyDirectories: boolean;
}

type Options = Omit<PathGlobOptions, "isStrict">;

export function parseIgnoreRule(line: string, options: Options = {}): IgnoreRule {
  const body = line.replace(/^!|\/$/g, "");
  return {
    matches: compileGlob(body.replace(/^\//, ""), { ...options, isStrict: true }),
    isForNames: !body.includes("/"),
    isNegated: line.startsWith("!"),
    onlyDirectories: line.endsWith("/"),
  };
}

/** A line that cannot be used goes to `warn`, and the other lines still apply. */
export function parseIgnoreFile(
  text: string,
  warn: (problem: string) => void,
  options?: Options,
): IgnoreRule[] {
  return text.replace(/^\ufeff/, "").split(/\r?\n/).flatMap((written) => {
    const line = written.endsWith("\\ ") ? written : written.trimEnd();
    try {
      return /^[^#]/.test(line) ? parseIgnoreRule(line, options) : [];
    } catch (error) {
      if (!(error instanceof GlobError)) throw error;
      warn(error.message);
      return [];
    }
  });
}

/** The last rule that matches a path, which is relative to the rules' directory. */
export function decidingRule(
  rules: readonly IgnoreRule[],
  path: string,
  isDirectory: boolean,
): IgnoreRule | undefined {
  const name = path.slice(path.lastIndexOf("/") + 1);
  return rules.findLast((rule) =>
    (isDirectory || !rule.onlyDirectories) && rule.matches(rule.isForNames ? name : path)
  );
}
