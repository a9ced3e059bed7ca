import { checkOptionNames } from "../core/values.ts";
import type { CacheEntry, CacheStore } from "./store.ts";

/** A connected client of the `redis` package. */
export interface NodeRedisClient {
  /** Sends one command. */
  sendCommand(args: string[]): Promise<unknown>;
}

/** A client of the `ioredis` package. */
export interface IoRedisClient {
  /** Sends one command. */
  call(command: string, ...args: string[]): Promise<unknown>;
}

/** Bun's `RedisClient`. */
export interface BunRedisClient {
  /** Sends one command. */
  send(command: string, args: string[]): Promise<unknown>;
}

/**
 * The application's own client. Sluice depends on none.
 * @internal
 */
export type RedisClient = NodeRedisClient | IoRedisClient | BunRedisClient;

/** Options of {@linkcode createRedisCacheStore}. */
export interface RedisCacheStoreOptions {
  /** Starts every key. `clear` and `size` look at no others. Default: `sluice:`. */
  prefix?: string;
}

function senderFor(client: RedisClient): (command: string, ...args: string[]) => Promise<unknown> {
  // ioredis has a `sendCommand` too, which takes something else.
  if ("call" in client) return (command, ...args) => client.call(command, ...args);
  if ("sendCommand" in client) return (...args) => client.sendCommand(args);
  if ("send" in client) return (command, ...args) => client.send(command, args);
  throw new TypeError("Expected a client of redis, ioredis or Bun");
}

/** Keeps cached results in Redis, where they expire by themselves. */
export function createRedisCacheStore(
  client: RedisClient,
  options: RedisCacheStoreOptions = {},
): Required<CacheStore> {
  checkOptionNames("createRedisCacheStore", options, ["prefix"]);
  const { prefix = "sluice:" } = options;
  if (!prefix) throw new TypeError("The prefix cannot be empty, or clear would remove every key");
  const send = senderFor(client);

  async function* ownKeys(): AsyncGenerator<string[]> {
    const pattern = `${prefix.replace(/[\\*?[\]]/g, "\\$&")}*`;
    let cursor = "0";
    do {
      const reply = await send("SCAN", cursor, "MATCH", pattern, "COUNT", "1000");
      const [next, keys] = reply as [string, string[]];
      if (keys.length > 0) yield keys;
      cursor = String(next);
    } while (cursor !== "0");
  }

  return {
    async get(key) {
      const json = await send("GET", prefix + key);
      return json === null ? undefined : JSON.parse(String(json)) as CacheEntry;
    },
    async set(key, entry, ttl = Infinity) {
      const expiry = Number.isFinite(ttl) ? ["PX", String(Math.ceil(ttl))] : [];
      await send("SET", prefix + key, JSON.stringify(entry), ...expiry);
    },
    delete: (key) => send("DEL", prefix + key),
    async clear() {
      for await (const keys of ownKeys()) await send("DEL", ...keys);
    },
    // SCAN may give a key twice.
    size: async () => new Set((await Array.fromAsync(ownKeys())).flat()).size,
  };
}
