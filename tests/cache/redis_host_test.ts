import { once } from "node:events";
import { cached, createRedisCacheStore } from "../../mod.ts";
import { testSandbox } from "../support/sandbox.ts";
import { assert, assertEquals, runtime, test } from "../support/test.ts";
import { toolsOn } from "../tools/setup.ts";
import { lacksRedis, withRedisServer } from "./redis_server.ts";

function withRedis(name: string, body, options = {}) {
  test(name, () => withRedisServer(body), { skip: lacksRedis || options.skip });
}

withRedis("Redis shares results between wrappers, and lets them expire", async ({ client }) => {
  let runs = 0;
  const wrap = () =>
    cached({ execute: () => ({ run: ++runs, text: "é😀" }) }, "tool", {
      store: createRedisCacheStore(client),
      ttl: 60_000,
    });
  assertEquals(await wrap().execute({}), await wrap().execute({}));
  const [key] = await client.keys("sluice:tool:*");
  const left = await client.pTTL(key);
  assert(runs === 1 && left > 0 && left <= 60_000, `${runs} runs, ${left} ms left`);
});

withRedis("clear and size touch only the store's own keys", async ({ client }) => {
  const store = createRedisCacheStore(client, { prefix: "app*:" });
  await client.set("apple:1", "kept");
  const entry = { result: 1, timestamp: 0 };
  await Promise.all(Array.from({ length: 2500 }, (_, key) => store.set(`${key}`, entry)));
  await store.delete("0");
  assertEquals([await store.size(), await store.get("0")], [2499, undefined]);
  await store.clear();
  assertEquals(await client.keys("*"), ["apple:1"]);
});

withRedis("tools on Redis stay fresh, and outlive the server", async ({ client, server }) => {
  const hits = [];
  const cache = { store: createRedisCacheStore(client), onHit: (name) => hits.push(name) };
  const t = await toolsOn(testSandbox({ files: { f: "old" } }), { cache });
  const read = async () => (await t.Read({ file_path: "f" })).content;
  assertEquals([await read(), await read()], ["old", "old"]);
  await t.Write({ file_path: "f", content: "new" });
  assertEquals([await read(), await cache.store.size()], ["new", 1]);
  server.kill("SIGKILL");
  await once(server, "exit");
  assertEquals([await read(), hits], ["new", ["Read"]]);
});

withRedis("Bun's own Redis client works too", async ({ url }) => {
  const client = new Bun.RedisClient(url);
  const store = createRedisCacheStore(client);
  await store.set("key", { result: "é", timestamp: 1 }, 60_000);
  assertEquals([await store.get("key"), await store.size()], [{ result: "é", timestamp: 1 }, 1]);
  client.close();
}, { skip: runtime !== "bun" });
