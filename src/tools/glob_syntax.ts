// What the tools need to know of a glob before they match it.
import { checkGlobLength } from "../core/glob/path_glob.ts";

const CLASSES = "alnum alpha blank digit lower punct space upper xdigit".split(" ");

/** Divides a glob into the plain path at its start and the rest, which may be empty. */
export function splitGlob(glob: string): { base: string; rest: string } {
  const names = glob.split("/");
  const first = names.findIndex((name) => /[*?[\\]/.test(name));
  if (first < 0) return { base: glob, rest: "" };
  const base = names.slice(0, first).join("/") || (first > 0 ? "/" : ".");
  return { base, rest: names.slice(first).filter((name) => name && name !== ".").join("/") };
}

/** Throws for syntax that we lack, which would otherwise just match nothing. */
export function checkGlob(glob: string): void {
  checkGlobLength(glob);
  const hasOtherClass = glob.matchAll(/\[:([a-z]+):\]/g).some(([, name]) =>
    !CLASSES.includes(name)
  );
  if (!hasOtherClass && !/^!|[@+!]\(|[?*]\([^()]*\||\{\w+\.\.\w+\}/.test(glob)) return;
  throw new Error(`"${glob}" has syntax that is not supported. Use *, **, ?, [a-z] and {a,b}.`);
}

/** Mends what models write, and what a shell would quietly match with nothing. */
export function asMeant(glob: string): string {
  return glob
    // `**.ts` means it at any depth.
    .replace(/(^|\/)\*\*(?=\.)/, "$&/*")
    // `*.{ts}` is a choice of one.
    .replace(/(?<=\*\.)\{(\w+)\}/, "$1");
}
