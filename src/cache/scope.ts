import { versionOf } from "../core/changes.ts";
import type { Sandbox } from "../core/sandbox.ts";
import type { AnyTool } from "../core/tool.ts";
import { SCOPE, type Scope } from "./tool_cache.ts";

/**
 * Ties what is cached of a tool to its sandbox, and for a tool that touches the workspace also to
 * the state of the files. Nothing is watched until the tool is cached.
 */
export function scoped<Tool extends AnyTool>(tool: Tool, sandbox: Sandbox): Tool {
  let ownId: string | undefined;
  const own = () => ownId ??= crypto.randomUUID();
  // Another process counts changes by itself, and another tool may allow other paths.
  const scope: Scope = tool.effect
    ? { id: own, version: () => versionOf(sandbox)?.toString() }
    : { id: () => sandbox.id ?? own(), version: () => "" };
  return { ...tool, [SCOPE]: scope };
}
