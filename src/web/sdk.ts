// What the web tools use of Parallel's SDK, which is optional. A test holds the real one to it.
import type { CloudSdk } from "../core/optional.ts";

export const PARALLEL_SDK: CloudSdk = { name: "parallel-web", range: "^1.3.3", mark: "Parallel" };

type ErrorClass<Fields = unknown> = abstract new (...args: never[]) => Error & Fields;

interface Page {
  url: string;
  title?: string | null;
  publish_date?: string | null;
  excerpts?: string[];
}

interface SearchRequest {
  search_queries: string[];
  objective?: string | null;
  mode?: "turbo" | "fast" | "basic" | "advanced" | null;
  max_chars_total?: number | null;
  advanced_settings?: {
    max_results?: number;
    source_policy?: { include_domains?: string[]; exclude_domains?: string[] };
  };
}

interface ExtractRequest {
  urls: string[];
  advanced_settings?: {
    full_content?: boolean;
    fetch_policy?: { max_age_seconds: number; disable_cache_fallback: boolean };
  };
}

interface Extracted {
  results: (Page & { full_content?: string | null })[];
  errors?: { error_type: string; http_status_code: number | null }[];
}

export interface ParallelClient {
  search: (body: SearchRequest, options: { signal?: AbortSignal }) => Promise<{ results: Page[] }>;
  extract: (body: ExtractRequest, options: { signal?: AbortSignal }) => Promise<Extracted>;
}

interface ClientOptions {
  apiKey?: string;
  baseURL?: string;
  timeout?: number;
  maxRetries?: number;
  fetch?: typeof fetch;
  logLevel: "off";
}

export interface ParallelSdk {
  Parallel: new (options: ClientOptions) => ParallelClient;
  APIError: ErrorClass<{ status?: number }>;
  APIConnectionError: ErrorClass;
  APIUserAbortError: ErrorClass<{ status: undefined }>;
}
