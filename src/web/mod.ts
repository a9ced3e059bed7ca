export { createWebFetchTool } from "./fetch.ts";
export type { PageOffload, WebFetchConfig, WebFetchInput, WebFetchOutput } from "./fetch.ts";
export type { ParallelConfig, WebError } from "./parallel.ts";
export { createWebSearchTool } from "./search.ts";
export type {
  WebSearchConfig,
  WebSearchInput,
  WebSearchOutput,
  WebSearchResult,
} from "./search.ts";
