import { messageOf } from "../core/errors.ts";
import { type AnyTool, isFailure, type ToolCallOptions } from "../core/tool.ts";
import { checkNumber, isRecord } from "../core/values.ts";
import type { Layer, ToolCall } from "../core/wrap_tools.ts";
import { cacheKey, storableCopy } from "./key.ts";
import { type CacheEntry, type CacheStore, LRUCacheStore } from "./store.ts";

/**
 * How results are cached.
 * @internal
 */
export interface CacheOptions {
  /** Milliseconds for which a result is reused. Default: 300,000. */
  ttl?: number;
  /** Default: a new {@linkcode LRUCacheStore}. */
  store?: CacheStore;
  /** Logs each hit, miss and failure of the store to the console. */
  debug?: boolean;
  /** Called when a result is reused. */
  onHit?: (toolName: string, key: string) => void;
  /** Called when the tool has to run. */
  onMiss?: (toolName: string, key: string) => void;
}

/** Options of `cached`. */
export interface CachedToolOptions extends CacheOptions {
  /**
   * Gives the part of a tool's context that its results depend on, as JSON, such as the user's id.
   * Default: the whole context. A call for which that is not JSON is not cached.
   */
  contextKey?(context: Record<string, unknown>): unknown;
}

/** How a cache has done so far. */
export interface CacheStats {
  /** Calls that were answered from the store. */
  hits: number;
  /** Calls that ran the tool. */
  misses: number;
  /** The share of hits, from 0 to 1. */
  hitRate: number;
  /** Entries in the store, of all tools. Zero when the store does not tell. */
  size: number;
}

export const CACHE_OPTIONS = ["ttl", "store", "debug", "onHit", "onMiss"];

/** What a tool's results depend on, beside its input. */
export interface Scope {
  /** Entries are shared only between equal ids. */
  id(): string;
  /** Entries hold only for an equal version. Undefined while nothing can be trusted. */
  version(): string | undefined;
  /** Likewise for an equal stamp, which is asked once for each call because it takes time. */
  stamp?(input: unknown): Promise<string | undefined>;
}

/** The property under which a built-in tool carries its {@linkcode Scope}. */
export const SCOPE: unique symbol = Symbol("scope");

const UNSCOPED: Scope = { id: () => "", version: () => "" };
const DEFAULT_TTL_MS = 300_000;
/** A Redis client that is reconnecting holds its commands for as long as that takes. */
const STORE_TIMEOUT_MS = 1000;

export function scopeOf(tool: AnyTool & { [SCOPE]?: Scope }): Scope {
  return tool[SCOPE] ?? UNSCOPED;
}

export function isCacheStore(value: unknown): value is CacheStore {
  return isRecord(value) &&
    ["get", "set", "delete", "clear"].every((name) => typeof value[name] === "function");
}

/** What AI SDK 6 and 7 hand a tool beside its input. */
interface Surroundings extends ToolCallOptions {
  context?: unknown;
  experimental_context?: unknown;
  experimental_sandbox?: object;
}

function isWorthKeeping(result: unknown): boolean {
  if (!isRecord(result)) return true;
  const isUnfinished = result.interrupted || result.awaiting_response;
  // A receipt names a file of one workspace, which may change or be another user's by the next call.
  const isReceipt = result.offloaded === true;
  const hasFailed = isFailure(result) || result.error || result.exit_code || result.exitCode ||
    result.success === false || result.ok === false;
  // A store is sized for text, and the part that shows an image suits one version of the AI SDK.
  const isImage = result.type === "text" && Array.isArray(result.media);
  return !(hasFailed || isUnfinished || isReceipt || isImage);
}

/** The layer that answers calls from a store. */
export class ToolCache implements Layer {
  readonly #options: CachedToolOptions;
  /** Nothing but the object itself tells one of the AI SDK's sandboxes from another. */
  readonly #sandboxIds = new WeakMap<object, string>();
  readonly #store: CacheStore;
  readonly #ttl: number;
  #hits = 0;
  #misses = 0;

  constructor(options: CachedToolOptions) {
    const { ttl = DEFAULT_TTL_MS, store = new LRUCacheStore() } = options;
    checkNumber("ttl", ttl);
    if (!isCacheStore(store)) throw new TypeError("A store needs get, set, delete and clear");
    [this.#options, this.#store, this.#ttl] = [options, store, ttl];
  }

  readonly run = async (call: ToolCall, next: () => Promise<unknown>): Promise<unknown> => {
    const { name, tool, input, options } = call;
    const scope = scopeOf(tool);
    const key = cacheKey(name, [
      scope.id(),
      input,
      ...scope === UNSCOPED ? this.#callerOf(options) : [],
    ]);
    const stamp = scope.stamp ? await scope.stamp(input) : "";
    const versionNow = () => {
      const version = scope.version();
      return version === undefined || stamp === undefined ? undefined : stamp + version;
    };
    const before = versionNow();
    const entry = key && before !== undefined && await this.#attempt(() => this.#store.get(key));
    options.abortSignal?.throwIfAborted();
    const isHit = entry && this.#isFresh(entry, versionNow());
    this.#record(isHit ? "hit" : "miss", name, key ?? name);
    if (isHit) return structuredClone(entry.result);

    const result = await next();
    const version = versionNow();
    // A tool that writes moves the version itself. Its result stands until something else does.
    const isOvertaken = tool.effect === "read" && version !== before;
    const copy = isWorthKeeping(result) ? storableCopy(result) : undefined;
    if (key && copy !== undefined && version !== undefined && !isOvertaken) {
      const fresh = { result: copy, timestamp: Date.now(), ...version && { version } };
      await this.#attempt(() => this.#store.set(key, fresh, this.#ttl));
    }
    return result;
  };

  async stats(): Promise<CacheStats> {
    const [hits, misses] = [this.#hits, this.#misses];
    const size = await this.#attempt(() => this.#store.size?.()) ?? 0;
    return { hits, misses, hitRate: hits / (hits + misses) || 0, size };
  }

  /** Rejects when the store does, because the caller counts on the entries being gone. */
  async clear(key?: string): Promise<void> {
    await (key === undefined ? this.#store.clear() : this.#store.delete(key));
  }

  /** What a result may depend on beside the input. The built-in tools read none of it. */
  #callerOf(
    { context, experimental_context, experimental_sandbox: sandbox }: Surroundings,
  ): unknown[] {
    const { contextKey } = this.#options;
    const contexts = [context, experimental_context].map((given) =>
      // A key that is missing must not stand for every user. NaN is no JSON, so nothing is cached.
      given !== undefined && contextKey
        ? contextKey(given as Record<string, unknown>) ?? NaN
        : given
    );
    if (sandbox && !this.#sandboxIds.has(sandbox)) {
      this.#sandboxIds.set(sandbox, crypto.randomUUID());
    }
    return [...contexts, sandbox && this.#sandboxIds.get(sandbox)];
  }

  #isFresh(entry: CacheEntry, version?: string): boolean {
    return entry.result !== undefined && (entry.version ?? "") === version &&
      Date.now() - entry.timestamp < this.#ttl;
  }

  #record(outcome: "hit" | "miss", name: string, key: string): void {
    if (outcome === "hit") this.#hits++;
    else this.#misses++;
    this.#log(`${outcome} ${key}`);
    (outcome === "hit" ? this.#options.onHit : this.#options.onMiss)?.(name, key);
  }

  #log(message: string): void {
    if (this.#options.debug) console.log(`[cache] ${message}`);
  }

  async #attempt<Value>(use: () => Value | Promise<Value>): Promise<Value | undefined> {
    const { promise: late, reject } = Promise.withResolvers<never>();
    const timer = setTimeout(() => reject(new Error("no answer in time")), STORE_TIMEOUT_MS);
    try {
      return await Promise.race([use(), late]);
    } catch (error) {
      this.#log(`the store failed: ${messageOf(error)}`);
      return undefined;
    } finally {
      clearTimeout(timer);
    }
  }
}
