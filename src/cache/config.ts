import type { AnyTools } from "../core/tool.ts";
import { checkOptionNames, isRecord } from "../core/values.ts";
import { cached } from "./cached.ts";
import { type CacheStore, LRUCacheStore } from "./store.ts";
import { CACHE_OPTIONS, type CacheOptions, isCacheStore } from "./tool_cache.ts";

/** The tools that can be cached. The first five are, unless switched off. */
export type CacheableTool =
  | "Read"
  | "Glob"
  | "Grep"
  | "WebSearch"
  | "WebFetch"
  | "Bash"
  | "Write"
  | "Edit";

/**
 * `true` for the defaults, a store to use with them, or options and a switch for each tool.
 * @internal
 */
export type CacheConfig =
  | boolean
  | CacheStore
  | (CacheOptions & Partial<Record<CacheableTool, boolean>>);

const DEFAULTS: Record<CacheableTool, boolean> = {
  Read: true,
  Glob: true,
  Grep: true,
  WebSearch: true,
  WebFetch: true,
  Bash: false,
  Write: false,
  Edit: false,
};

/** Caches the tools that `config` chooses, all in one store. */
export function cacheTools(tools: AnyTools, config: CacheConfig = false): AnyTools {
  if (config === false) return tools;
  const given = config === true ? {} : isCacheStore(config) ? { store: config } : config;
  if (!isRecord(given)) throw new TypeError("cache must be a boolean, a store or an object");
  checkOptionNames("cache", given, [...CACHE_OPTIONS, ...Object.keys(DEFAULTS)]);
  const { ttl, debug, onHit, onMiss, store = new LRUCacheStore() } = given as CacheOptions;
  const names = (Object.keys(DEFAULTS) as CacheableTool[])
    .filter((name) => tools[name] && ((given as Record<string, unknown>)[name] ?? DEFAULTS[name]));
  const options = { ttl, debug, onHit, onMiss, store };
  return {
    ...tools,
    ...Object.fromEntries(names.map((name) => [name, cached(tools[name]!, name, options)])),
  };
}
