export * from "./cached.ts";
export type { CacheableTool, CacheConfig } from "./config.ts";
export * from "./redis.ts";
export * from "./store.ts";
export type { CachedToolOptions, CacheOptions, CacheStats } from "./tool_cache.ts";
