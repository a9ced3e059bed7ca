// A limit on one tool would mean little if the tool beside it could do the same without one.
import { overlay } from "../core/overlay.ts";
import type { Sandbox } from "../core/sandbox.ts";
import { readBytes } from "../core/sandbox_files.ts";
import { PathGuard } from "./path_guard.ts";
import type { Workdir } from "./workdir.ts";

/** Whose `allowedPaths` a tool takes when it has none of its own. */
const TAKES_FROM = { Write: "Edit", Edit: "Write", Glob: "Read", Grep: "Read" } as const;

type Limits = Partial<
  Record<keyof typeof TAKES_FROM | "Read", { allowedPaths?: readonly string[] }>
>;

/** The options of each tool, with the `allowedPaths` that it takes from another. */
export function withSharedPaths<Tools extends Limits>(tools: Tools): Tools {
  const shared = Object.entries(TAKES_FROM).map(([name, source]) => {
    const own = tools[name as keyof Limits];
    return [name, { ...own, allowedPaths: own?.allowedPaths ?? tools[source]?.allowedPaths }];
  });
  return { ...tools, ...Object.fromEntries(shared) };
}

/** The sandbox for the sink tool. Where Read is limited, it reads only what Read or Write may. */
export function viewForSink(workdir: Workdir, { Read, Write }: Limits): Sandbox {
  const view = workdir.view();
  if (!Read?.allowedPaths) return view;
  const guard = new PathGuard(workdir, [...Read.allowedPaths, ...Write?.allowedPaths ?? []]);
  return overlay(view, { readBytes: async (path) => readBytes(view, await guard.admit(path)) });
}
