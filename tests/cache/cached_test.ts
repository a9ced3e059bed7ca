import { cached, LRUCacheStore } from "../../mod.ts";
import { assertEquals, assertRejects, assertThrows, test } from "../support/test.ts";

/** A cached tool that gives `answer(input)`, and counts its runs. */
function counting(answer, options = {}) {
  const tool = cached({ execute: (input) => (tool.runs++, answer(input)) }, "tool", options);
  return Object.assign(tool, { runs: 0 });
}

test("keys hold nested fields, in any order", async () => {
  const tool = counting((input) => JSON.stringify(input));
  await tool.execute({ filter: { id: 1, tags: ["a"] } });
  await tool.execute({ filter: { tags: ["a"], id: 1 } });
  assertEquals(await tool.execute({ filter: { id: 2 } }), '{"filter":{"id":2}}');
  assertEquals(await tool.getStats(), { hits: 1, misses: 2, hitRate: 1 / 3, size: 2 });
  await tool.clearCache();
  await tool.execute({ filter: { id: 2 } });
  assertEquals(tool.runs, 3);
});

test("inputs that JSON cannot tell apart never share an entry", async () => {
  const tool = counting(({ ids }) => String([...ids]));
  for (const ids of [new Set([1]), new Set([2]), [NaN], [Infinity], [1n]]) {
    assertEquals(await tool.execute({ ids }), String([...ids]));
  }
});

test("strings and empty values are kept; failures, and what JSON would change, are not", async () => {
  const kept = ["text", "", 0, null, [], { a: [1] }];
  const notKept = [{ error: "no" }, { isError: true }, { at: new Date(0) }, new Uint8Array(1)];
  notKept.push({ error: { code: 7 } }, { success: false }, { ok: false });
  for (const result of [...kept, ...notKept]) {
    const tool = counting(() => result);
    await tool.execute({});
    assertEquals([await tool.execute({}), tool.runs], [result, kept.includes(result) ? 1 : 2]);
  }
  const throwing = counting(() => Promise.reject(new Error("no")));
  await assertRejects(() => throwing.execute({}));
  assertEquals((await throwing.getStats()).size, 0);
});

test("changing a result does not change the entry", async () => {
  const tool = counting(() => ({ rows: [1] }));
  (await tool.execute({})).rows.push(2);
  (await tool.execute({})).rows.push(3);
  assertEquals(await tool.execute({}), { rows: [1] });
});

test("a streaming tool still streams, and its last value is reused", async () => {
  const tool = cached({
    async *execute() {
      yield* ["working", "done"];
    },
  }, "stream");
  assertEquals(await Array.fromAsync(tool.execute({})), ["working", "done"]);
  assertEquals(await Array.fromAsync(tool.execute({})), ["done"]);
});

test("an entry ends with its ttl, or when its key is cleared", async () => {
  const store = new LRUCacheStore();
  let key;
  const tool = counting(() => "result", { store, ttl: 60_000, onMiss: (_, given) => key = given });
  await tool.execute({});
  store.get(key).timestamp -= 60_000;
  await tool.execute({});
  await tool.clearCache(key);
  await tool.execute({});
  await tool.execute({});
  assertEquals(tool.runs, 3);
});

test("a store that throws, hangs or gives rubbish only costs a miss", async () => {
  const fail = () => {
    throw new Error("down");
  };
  for (const get of [fail, () => new Promise(() => {}), () => "rubbish"]) {
    const store = {
      get,
      set: () => Promise.reject(new Error("down")),
      delete: fail,
      clear: fail,
      size: fail,
    };
    const tool = counting(() => "result", { store });
    assertEquals(await tool.execute({}), "result");
    assertEquals(await tool.getStats(), { hits: 0, misses: 1, hitRate: 0, size: 0 });
  }
});

test("debug logs each hit and miss", async () => {
  const { log } = console;
  const lines = [];
  console.log = (line) => lines.push(line.split(":")[0]);
  const tool = counting(() => "result", { debug: true });
  await tool.execute({}).then(() => tool.execute({})).finally(() => console.log = log);
  assertEquals(lines, ["[cache] miss tool", "[cache] hit tool"]);
});

test("LRUCacheStore drops the entry that was used longest ago", () => {
  const store = new LRUCacheStore(2);
  const entry = { result: 1, timestamp: 0 };
  store.set("a", entry);
  store.set("b", entry);
  store.get("a");
  store.set("c", entry);
  assertEquals(["a", "b", "c"].map((key) => store.get(key)), [entry, undefined, entry]);
  assertThrows(() => new LRUCacheStore(0), RangeError);
});
