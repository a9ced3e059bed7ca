// Read shows CRLF as LF, so a pattern that is written for LF has to match both.
import type { GrepInput } from "../grep_types.ts";

/** Rewrites the escapes and line ends that stand outside a character class. */
function outsideClasses(pattern: string, rewrite: (token: string) => string): string {
  let isInClass = false;
  return pattern.replace(/\\x0d|\\.|\[:\w+:\]|[[\]\r\n]/gis, (token) => {
    if (token === "[" || token === "]") isInClass = token === "[";
    return isInClass ? token : rewrite(token);
  });
}

function withEitherLineEnd(pattern: string): string {
  return outsideClasses(pattern, (token) => ["\n", "\\n"].includes(token) ? "(?:\\r?\\n)" : token);
}

function namesReturn(pattern: string): boolean {
  return outsideClasses(pattern, (token) => token.replace(/\r|\\r|\\x0[dD]/, "")) !== pattern;
}

/** The arguments by which ripgrep knows what to match. */
export function patternArguments({ pattern, "-i": ignoresCase, multiline }: GrepInput): string[] {
  const flags = ignoresCase ? ["-i"] : [];
  if (multiline) flags.push("--multiline", "--multiline-dotall");
  // With --crlf, a line would not hold the carriage return that the pattern looks for.
  if (multiline || !namesReturn(pattern)) flags.push("--crlf");
  return [...flags, "-e", multiline ? withEitherLineEnd(pattern) : pattern];
}
