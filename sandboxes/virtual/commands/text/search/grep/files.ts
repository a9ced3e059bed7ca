// Which files grep searches.
import { Pattern } from "../../../../../../src/core/glob/pattern.ts";
import { basename } from "../../../../../../src/core/paths.ts";
import { parseChoice } from "../../common/values.ts";
import { type Entry, filesBelow } from "../../common/walk.ts";
import type { Target } from "../scan.ts";
import type { GrepJob } from "./options.ts";

const ACTIONS = ["read", "skip", "recurse"];

/** Whether the globs let in a file or directory, which goes by any of `names`. */
function filterOf(job: GrepJob): (names: string[], isDirectory: boolean) => boolean {
  const { options } = job;
  const compile = (glob: string) => {
    const pattern = new Pattern(glob, job.process.budget);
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
export function* targetsOf(job: GrepJob): Generator<Target> {
  const { options, options: { operands } } = job;
  const action = parseChoice(options.get("directories") ?? "read", "action", ACTIONS, 2);
  const recurses = job.lastOf("recursive", "dereference") || action === "recurse";
  const filter = filterOf(job);
  function* below(root: string): Generator<Target> {
    const followsLinks = options.has("dereference");
    const admits = ({ name, node }: Entry): boolean => filter([name], node.kind === "directory");
    for (const { path } of filesBelow(job, root, { followsLinks, admits })) {
      yield { path, isBelow: true };
    }
  }
  if (operands.length === 0) yield* recurses ? below("") : [{ path: "-", isBelow: false }];
  for (const path of operands) {
    const isDirectory = job.find(path)?.kind === "directory";
    if (path !== "-" && !filter([path, basename(path)], isDirectory)) continue;
    if (isDirectory && recurses) yield* below(path);
    else if (!isDirectory || action !== "skip") yield { path, isBelow: false };
  }
}
