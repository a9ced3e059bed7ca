import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import process from "node:process";
import { createClient } from "redis";
import { cached, createRedisCacheStore } from "../../mod.ts";
import { findProgram } from "../support/fake_cloud.ts";
import { testSandbox } from "../support/sandbox.ts";
import { assert, assertEquals, runtime, test } from "../support/test.ts";
import { toolsOn } from "../tools/setup.ts";

const program = findProgram("redis-server");
const skip = !program && !process.env.CI;
if (skip) console.log("skip: the Redis tests need redis-server, on the PATH or in REAL_TOOLS");

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

function withRedis(name: string, body, options = {}) {
  test(name, async () => {
    assert(program, "redis-server is not installed");
    const port = await freePort();
    const server = spawn(program, ["--port", `${port}`, "--bind", "127.0.0.1", "--save", ""]);
    const url = `redis://127.0.0.1:${port}`;
    const client = createClient({ url }).on("error", () => {});
    try {
      await new Promise((resolve, reject) => {
        server.stdout.on("data", (text) => String(text).includes("Ready to accept") && resolve());
        server.on("exit", () => reject(new Error("redis-server did not start")));
      });
      await body({ client: await client.connect(), server, url });
    } finally {
      if (client.isOpen) client.destroy();
      server.kill("SIGKILL");
    }
  }, { skip: skip || options.skip });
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
