import { z } from "zod";
import { headOf } from "../core/excerpt.ts";
import { defineTool, type Tool } from "../core/tool.ts";
import { checkNumber } from "../core/values.ts";
import { settingsOf, type ToolOptions } from "../tools/config.ts";
import { isWithin, sourcePolicy } from "./domains.ts";
import { connect, type ParallelConfig, type WebError } from "./parallel.ts";

/**
 * The input of WebSearch.
 * @internal
 */
export interface WebSearchInput {
  /** What to search for. */
  query: string;
  /** Search only these domains. */
  allowed_domains?: string[] | null;
  /** Leave these domains out. */
  blocked_domains?: string[] | null;
}

/**
 * One page that a search found.
 * @internal
 */
export interface WebSearchResult {
  /** Its title, or an empty string. */
  title: string;
  /** Its address. */
  url: string;
  /** The passages that bear on the query. */
  snippet: string;
  /** Its `publish_date`, where that is known. */
  metadata?: Record<string, string>;
}

/** What WebSearch gives. */
export interface WebSearchOutput {
  /** The pages, best first. */
  results: WebSearchResult[];
  /** How many there are. */
  total_results: number;
  /** The query. */
  query: string;
}

/** Options of {@linkcode createWebSearchTool}. */
export interface WebSearchConfig extends ParallelConfig, ToolOptions<WebSearchInput> {
  /** Default: 10. */
  maxResults?: number;
  /** The characters in all snippets together. Default: 20,000. */
  maxCharacters?: number;
  /** Trades speed for depth. Default: Parallel's own. */
  mode?: "turbo" | "fast" | "basic" | "advanced";
}

const MAX_KEYWORDS_LENGTH = 200;

/** Parallel takes keywords and, apart from them, an objective in prose. A long query is prose. */
function termsOf(query: string): { search_queries: string[]; objective?: string } {
  if (query.length <= MAX_KEYWORDS_LENGTH) return { search_queries: [query] };
  const start = headOf(query.trim(), MAX_KEYWORDS_LENGTH).replace(/\s+\S*$/, "");
  return { search_queries: [start], objective: query };
}

/** Creates the WebSearch tool, on Parallel's Search API. */
export function createWebSearchTool(
  config: WebSearchConfig,
): Tool<WebSearchInput, WebSearchOutput | WebError> {
  const call = connect("createWebSearchTool", config, ["maxResults", "maxCharacters", "mode"]);
  const { maxResults = 10, maxCharacters = 20_000, mode } = config;
  checkNumber("maxResults", maxResults);
  checkNumber("maxCharacters", maxCharacters);
  const domains = z.array(z.string()).nullish();

  return defineTool<WebSearchInput, WebSearchOutput | WebError>({
    description: "Search the web. Gives titles, URLs and passages. Cite the URLs that you use.",
    input: z.object({ query: z.string(), allowed_domains: domains, blocked_domains: domains }),
    ...settingsOf(config),
    async execute({ query, allowed_domains, blocked_domains }, { abortSignal: signal }) {
      if (query.trim() === "") throw new Error("The query is empty.");
      const blocked = blocked_domains ?? [];
      const source_policy = sourcePolicy(allowed_domains ?? [], blocked);
      const answer = await call((client) =>
        client.search({
          ...termsOf(query),
          mode,
          max_chars_total: maxCharacters,
          advanced_settings: { max_results: maxResults, source_policy },
        }, { signal })
      );
      if ("error" in answer) return answer;
      const found = answer.reply.results.filter(({ url }) => !isWithin(url, blocked));
      const results = found.map(({ title, url, excerpts, publish_date }) => ({
        title: title ?? "",
        url,
        snippet: (excerpts ?? []).join("\n"),
        ...publish_date && { metadata: { publish_date } },
      }));
      return { results, total_results: results.length, query };
    },
  });
}
