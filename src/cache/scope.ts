import { versionOf } from "../core/changes.ts";
import type { Sandbox } from "../core/sandbox.ts";
import type { AnyTool, AnyTools } from "../core/tool.ts";
import type { Workdir } from "../tools/workdir.ts";
import { stampOf } from "./stamp.ts";
import { SCOPE, type Scope } from "./tool_cache.ts";

function withScope(
  tool: AnyTool,
  sandbox: Sandbox,
  workdir: Workdir,
): AnyTool & { [SCOPE]: Scope } {
  let ownId: string | undefined;
  const own = () => ownId ??= crypto.randomUUID();
  // Another process counts changes by itself, and another tool may allow other paths.
  const scope: Scope = tool.effect
    ? { id: own, version: () => versionOf(sandbox)?.toString() }
    : { id: () => sandbox.id ?? own(), version: () => "" };
  if (tool.effect === "read" && !sandbox.revision) {
    scope.stamp = (input) => stampOf(workdir, Object(input)).catch(() => undefined);
  }
  return { ...tool, [SCOPE]: scope };
}

/**
 * Ties what is cached of each tool to its sandbox, and for a tool that touches the workspace also
 * to the state of the files. Nothing is watched until a tool is cached.
 */
export function scoped<Tools extends AnyTools>(
  tools: Tools,
  sandbox: Sandbox,
  workdir: Workdir,
): Tools {
  const entries = Object.entries(tools).map((
    [name, tool],
  ) => [name, withScope(tool!, sandbox, workdir)]);
  return Object.fromEntries(entries);
}
