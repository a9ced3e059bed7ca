import { MAX_DELAY_MS } from "../core/abort.ts";
import { messageOf } from "../core/errors.ts";
import { sdkLoader } from "../core/optional.ts";
import { checkNumber, checkOptionNames } from "../core/values.ts";
import { SETTINGS } from "../tools/config.ts";
import { PARALLEL_SDK, type ParallelClient, type ParallelSdk } from "./sdk.ts";

/**
 * How to reach Parallel's API.
 * @internal
 */
export interface ParallelConfig {
  /** The key. It may be given as `process.env.PARALLEL_API_KEY`, but must then be set. */
  apiKey: string | undefined;
  /** Default: `https://api.parallel.ai`. */
  baseURL?: string;
  /** Milliseconds for one request. Default: 60,000. */
  timeout?: number;
  /** How often a rate limit, a server error or a lost connection is retried. Default: 2. */
  maxRetries?: number;
  /** Replaces the global `fetch`. */
  fetch?: typeof fetch;
  /** `import * as sdk from "parallel-web"`. A bundle needs it. Default: the installed one. */
  sdk?: object;
}

/** A failure of a web tool. */
export interface WebError {
  /** What failed. */
  error: string;
  /** The HTTP status, if there was one. */
  status_code?: number;
  /** Whether the same call may work later. */
  retryable?: boolean;
}

export function webError(error: string, status?: number | null, retryable = false): WebError {
  if (!status) return { error, retryable };
  return {
    error,
    status_code: status,
    retryable: [408, 409, 429].includes(status) || status >= 500,
  };
}

/** A timeout as timers take it. */
export function asDelay(timeout?: number): number | undefined {
  return timeout && Math.min(Math.ceil(timeout), MAX_DELAY_MS);
}

/** Calls the API, and turns its failures into results. */
export type CallParallel = <T extends { results: unknown[] }>(
  request: (client: ParallelClient) => Promise<T>,
) => Promise<{ reply: T } | WebError>;

/** Checks a web tool's options, and gives its way to the API. The client loads on first use. */
export function connect(owner: string, config: ParallelConfig, ownOptions: string[]): CallParallel {
  const { apiKey, baseURL, timeout, maxRetries, fetch } = config;
  const settings = { apiKey, baseURL, timeout, maxRetries, fetch };
  checkOptionNames(owner, config, [...Object.keys(settings), "sdk", ...SETTINGS, ...ownOptions]);
  if (!apiKey) throw new TypeError(`${owner} needs a Parallel apiKey, and got none`);
  checkNumber("timeout", timeout);
  checkNumber("maxRetries", maxRetries, 0);
  const loadSdk = sdkLoader<ParallelSdk>(owner, PARALLEL_SDK, config.sdk);

  return async (request) => {
    const { Parallel, APIConnectionError, APIError, APIUserAbortError } = await loadSdk();
    try {
      const reply = await request(
        new Parallel({ ...settings, timeout: asDelay(timeout), logLevel: "off" }),
      );
      if (Array.isArray(reply?.results)) return { reply };
      return webError("Parallel's reply has no list of results. A proxy may have answered for it.");
    } catch (error) {
      if (!(error instanceof APIError) || error instanceof APIUserAbortError) throw error;
      const message = `Parallel failed: ${messageOf(error).slice(0, 500)}`;
      return webError(message, error.status, error instanceof APIConnectionError);
    }
  };
}
