import {
  cached,
  type CacheStore,
  createAgentTools,
  createVirtualSandbox,
  LRUCacheStore,
} from "@sluice/sluice";
import { generateText, stepCountIs, tool } from "ai";
import { z } from "zod";
import { assert, assertEquals, assertMatch } from "../../../src/core/assert.ts";
import { calling, readBy, type Samples } from "./world.ts";

const withNotes = () => createVirtualSandbox({ files: { "notes.txt": "first" } });
const READ: [string, unknown] = ["Read", { file_path: "notes.txt" }];
const GREP: [string, unknown] = ["Grep", { pattern: "first" }];
const RUN = { prompt: "Go", stopWhen: stepCountIs(10) };

export const samples: Samples = {
  async "Tool Result Caching"() {
    const { tools } = createAgentTools(withNotes(), { cache: true });

    const model = calling(READ, READ, ["Bash", { command: "echo second > notes.txt" }], READ);
    await generateText({ model, tools, ...RUN });
    assertMatch(readBy(model).join(), /first[^]*first[^]*second/);
  },

  async "Cache Configuration Options"({ printed }) {
    const { tools } = createAgentTools(withNotes(), {
      cache: { ttl: 10 * 60 * 1000, debug: true, Read: true, Glob: true, Grep: false, Bash: true },
    });

    await generateText({ model: calling(READ, READ, GREP, GREP), tools, ...RUN });
    assertEquals(printed.map((line) => /hit|miss/i.exec(`${line}`)?.[0].toLowerCase()), [
      "miss",
      "hit",
    ]);
  },

  async "Custom Cache Store"(world) {
    const client = await world.redis();
    // The README has the method names of ioredis.
    const redis = Object.assign(client, { flushdb: client.flushDb, dbsize: client.dbSize });

    const redisStore: CacheStore = {
      async get(key) {
        const data = await redis.get(key);
        return data ? JSON.parse(data) : undefined;
      },
      async set(key, entry) {
        await redis.set(key, JSON.stringify(entry));
      },
      async delete(key) {
        await redis.del(key);
      },
      async clear() {
        await redis.flushdb();
      },
      size() {
        return redis.dbsize();
      },
    };
    const { tools } = createAgentTools(withNotes(), { cache: redisStore });

    const model = calling(READ, READ);
    await generateText({ model, tools, ...RUN });
    assertEquals([readBy(model)[1], await redisStore.size?.()], [readBy(model)[0], 1]);
    assertMatch(await redis.info("stats"), /keyspace_hits:1\b/);
  },

  async "Standalone Cached Wrapper"({ printed }) {
    const myTool = tool({
      inputSchema: z.object({ n: z.number() }),
      execute: ({ n }) => ({ double: n * 2 }),
    });

    const cachedTool = cached(myTool, "MyTool", { ttl: 5 * 60 * 1000, debug: true });
    const model = calling(...[1, 2, 1, 1].map((n): [string, unknown] => ["MyTool", { n }]));
    await generateText({ model, tools: { MyTool: cachedTool }, ...RUN });
    console.log(await cachedTool.getStats());
    await cachedTool.clearCache();

    assertEquals(printed.at(-1), [{ hits: 2, misses: 2, hitRate: 0.5, size: 2 }]);
    assertEquals((await cachedTool.getStats()).size, 0);
    assert(new LRUCacheStore() satisfies CacheStore);
  },
};
