import type { AnyTool } from "../core/tool.ts";
import { checkFunctions, checkOptionNames } from "../core/values.ts";
import { extendTool, wrapTools } from "../core/wrap_tools.ts";
import {
  CACHE_OPTIONS,
  type CachedToolOptions,
  type CacheStats,
  scopeOf,
  ToolCache,
} from "./tool_cache.ts";

/**
 * What a cached tool has beside its own members.
 * @internal
 */
export interface CacheControls {
  /** Counts the hits and misses so far. */
  getStats(): Promise<CacheStats>;
  /** Removes the entry with a key that `onHit` or `onMiss` gave, or else empties the store. */
  clearCache(key?: string): Promise<void>;
}

/** A tool that reuses its results. */
export type CachedTool<Tool> = Tool & CacheControls;

/**
 * Makes a tool reuse its result for an equal input and an equal context. Failures are never kept,
 * nor calls whose result or context JSON cannot hold. Tools with the same `name` and store share
 * their entries.
 *
 * @example
 * ```ts
 * import assert from "node:assert";
 * import { cached } from "@sluice/sluice";
 *
 * const rate = cached({ execute: ({ of }: { of: string }) => Promise.resolve(`1 ${of}`) }, "rate");
 * await rate.execute({ of: "EUR" });
 * await rate.execute({ of: "EUR" });
 * assert.deepEqual(await rate.getStats(), { hits: 1, misses: 1, hitRate: 0.5, size: 1 });
 * ```
 */
export function cached<Tool extends AnyTool>(
  tool: Tool,
  name: string,
  options: CachedToolOptions = {},
): CachedTool<Tool> {
  if (typeof name !== "string" || !name) throw new TypeError("cached needs a name for the tool");
  if (!tool?.execute) throw new TypeError(`${name} has no execute, so it has no results to cache`);
  checkOptionNames("cached", options, [...CACHE_OPTIONS, "contextKey"]);
  checkFunctions({ contextKey: options.contextKey });
  const cache = new ToolCache(options);
  // Starts the count of changes now, since a job begun before the first call may write after it.
  scopeOf(tool).version();
  return extendTool(wrapTools({ [name]: tool }, [cache])[name], {
    getStats: () => cache.stats(),
    clearCache: (key?: string) => cache.clear(key),
  });
}
