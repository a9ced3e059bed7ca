import type { Job } from "./job.ts";
import { compile } from "./pattern.ts";

/** Whether a name or path matches. */
export type Glob = (path: string) => boolean;

/** How to read a glob. */
export interface GlobOptions {
  /** As in `.gitignore` and rg: only `**` crosses a slash, and `{a,b}` is a choice. */
  paths?: boolean;
  ignoreCase?: boolean;
}

const TOKEN = /(?<=^|[/{,])\*\*(?:\/|$)|\*+|\[[!^]?\]?(?:\[:\w+:\]|[^\]])*\]|\\?./gsu;

/** Compiles a glob into one of our regexes, which cannot hang. */
export function compileGlob(job: Job, glob: string, options: GlobOptions = {}): Glob {
  const { paths = false, ignoreCase } = options;
  const any = paths ? "[^/]" : ".";
  let depth = 0;
  const source = glob.replace(TOKEN, (token, at: number) => {
    const isWholeName = at === 0 || glob[at - 1] === "/";
    if (paths && token === "**/") return "(?:.*/)?";
    if (paths && token === "**" && isWholeName) return ".+";
    if (token[0] === "*") return `${any}*${token.endsWith("/") ? "/" : ""}`;
    if (token === "?") return any;
    if (/^\[.+\]$/s.test(token)) return token.replace(/^\[!/, "[^");
    if (paths && (token === "{" || (depth > 0 && token === "}"))) {
      depth += token === "{" ? 1 : -1;
      return token === "{" ? "(?:" : ")";
    }
    if (depth > 0 && token === ",") return "|";
    return token.replace(/^\\(?=.)/s, "").replace(/[\\^$.*+?()[\]{}|]/, "\\$&");
  });
  const regex = compile(job, [`(?s)${source}`], { syntax: "perl", whole: "line", ignoreCase });
  return (path) => regex.test(path);
}
