import { cached, createAgentTools, LRUCacheStore } from "../../mod.ts";
import { testSandbox } from "../support/sandbox.ts";
import { assert, assertEquals, test } from "../support/test.ts";

/** For each call's options, the number of the run that its result came from. */
async function runsFor(calls, settings = {}) {
  let runs = 0;
  const tool = cached({ execute: () => ++runs }, "count", settings);
  const results = [];
  for (const options of calls) results.push(await tool.execute({}, options));
  return results;
}

test("a context that JSON cannot hold is never answered from the cache", async () => {
  class Session {
    #user = "ann";
    user = () => this.#user;
  }
  const contexts = [
    new Session(),
    new Map([["user", "ann"]]),
    { user: () => "ann" },
    { [Symbol("user")]: "ann" },
    Object.defineProperty({}, "user", { value: "ann" }),
  ];
  for (const context of contexts) {
    assertEquals(await runsFor([{ context }, { context }]), [1, 2]);
    assertEquals(await runsFor(Array(2).fill({ experimental_context: context })), [1, 2]);
  }
});

test("contextKey picks what counts, and a missing key caches nothing", async () => {
  const calls = ["ann", "bob", "ann", undefined, undefined]
    .map((user) => ({ context: { user, db: new Map() } }));
  assertEquals(await runsFor(calls, { contextKey: ({ user }) => user }), [1, 2, 1, 3, 4]);
});

test("each of the AI SDK's sandboxes has entries of its own", async () => {
  const [a, b] = [{ description: "same" }, { description: "same" }];
  const calls = [a, b, a, undefined].map((experimental_sandbox) => ({ experimental_sandbox }));
  assertEquals(await runsFor(calls), [1, 2, 1, 3]);
});

test("instances share a store by context, which is in no key and no entry", async () => {
  const written = [];
  const store = new LRUCacheStore();
  const set = store.set.bind(store);
  store.set = (...entry) => (written.push(entry), set(...entry));
  const [ann, bob] = ["SECRET-1", "SECRET-2"].map((token) => ({ context: { token } }));
  await runsFor([ann, bob], { store });
  assertEquals(await runsFor([bob, ann], { store }), [2, 1]);
  assert(!JSON.stringify(written).includes("SECRET"));
});

test("the built-in tools read no context, so any context keeps their hits", async () => {
  const hits = [];
  const cache = { onHit: (name) => hits.push(name) };
  const { tools } = createAgentTools(testSandbox({ files: { f: "a" } }), { cache });
  for (const _ of [1, 2]) await tools.Read.execute({ file_path: "f" }, { context: new Map() });
  assertEquals(hits, ["Read"]);
});
