// Which files grep searches.
import { Pattern } from "../../../../../src/core/glob/pattern.ts";
import { basename } from "../../../../../src/core/paths.ts";
import type { Target } from "../scan.ts";
import type { GrepContext } from "./options.ts";

/** Whether the globs let in a file or directory, which goes by any of `names`. */
function filterOf(ctx: GrepContext): (names: string[], isDirectory: boolean) => boolean {
  const { options } = ctx;
  const compile = (glob: string) => {
    const pattern = new Pattern(glob, ctx.process.budget);
    return (name: string) => pattern.matches(name);
  };
  const rules = options.list.filter(({ name }) => name === "include" || name === "exclude")
    .map(({ name, value }) => ({ admits: name === "include", glob: compile(value) }));
  const pruned = options.all("excludeDir").map((glob) => compile(glob.replace(/\/$/, "")));
  return (names, isDirectory) => {
    if (isDirectory) return !pruned.some((glob) => names.some(glob));
    // The last rule that matches decides. When none does, only a first --include shuts a file out.
    return rules.findLast(({ glob }) => names.some(glob))?.admits ?? !rules[0]?.admits;
  };
}

/** The operands, and with `-r` the files below them. */
export function* targetsOf(ctx: GrepContext): Generator<Target> {
  const { options, options: { operands } } = ctx;
  const action = options.get("directories");
  const recurses = ctx.options.lastOf("recursive", "dereference") || action === "recurse";
  const filter = filterOf(ctx);
  function* below(root: string): Generator<Target> {
    const followDepth = options.has("dereference") ? Infinity : 0;
    const onLoop = (path: string): void => ctx.warn(`${path}: warning: recursive directory loop`);
    for (const visit of ctx.walk(root, { followDepth, onLoop })) {
      const { path, name, node: { kind }, depth } = visit;
      if (depth === 0 || (kind === "symlink" && followDepth === 0)) continue;
      visit.pruned = !filter([name], kind === "directory");
      if (!visit.pruned && kind !== "directory") yield { path, isBelow: true };
    }
  }
  if (operands.length === 0) yield* recurses ? below("") : [{ path: "-", isBelow: false }];
  for (const path of operands) {
    const isDirectory = ctx.find(path)?.kind === "directory";
    if (path !== "-" && !filter([path, basename(path)], isDirectory)) continue;
    if (isDirectory && recurses) yield* below(path);
    else if (!isDirectory || action !== "skip") yield { path, isBelow: false };
  }
}
