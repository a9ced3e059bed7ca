// Blobs that an open sandbox needs stay, and those that nobody needs go.
import {
  deleteWorkspace,
  sweepWorkspaces,
  WorkspaceConflictError,
  WorkspaceDamagedError,
} from "../../mod.ts";
import { openSharedSandbox } from "../../sandboxes/virtual/persistence/shared.ts";
import { blobCache } from "../../sandboxes/virtual/persistence/blob_cache.ts";
import { seeded } from "../support/random.ts";
import { assert, assertEquals, assertMatch, assertRejects, test } from "../support/test.ts";
import { jittery, later, open, printed, remoteStore } from "./support.ts";

/** With so little memory, a file of 300 KB goes to the store as it is written. */
const TIGHT = { limits: { maxTotalBytes: 800_000 } };
const textOf = (mark: string) => `${mark} `.padEnd(10).repeat(30_000);

async function saved(store, mark: string, options = {}) {
  const sandbox = await open(store, options);
  await sandbox.writeFile("a", textOf(mark));
  await sandbox.save();
  await sandbox.destroy();
}

/** Reads past the cache, so that a blob which has gone is missed. */
function read(sandbox, name = "a") {
  blobCache.shrink(Infinity);
  return sandbox.readFile(name);
}

test("a reader keeps its files while others save, and they go when it has ended", async () => {
  const store = remoteStore();
  await saved(store, "old");
  const count = (await store.keys()).length;
  const reader = await open(store);
  await saved(store, "newer");
  await saved(store, "newest");
  await sweepWorkspaces(store);
  assert(await read(reader) === textOf("old"));
  await assertRejects(() => reader.save(), WorkspaceConflictError);
  assert(await read(reader) === textOf("old"));
  await reader.destroy();
  await sweepWorkspaces(store);
  assertEquals((await store.keys()).length, count);
});

test("unsaved content outlasts a sweep, and goes with its sandbox or a day after it", async () => {
  const store = remoteStore();
  for (const isDestroyed of [true, false]) {
    const sandbox = await open(store, TIGHT);
    await sandbox.writeFile("a", textOf("draft"));
    assert((await store.keys("data/")).length > 0);
    await later(13, () => sandbox.exec("true"));
    await later(30, () => sweepWorkspaces(store));
    assert(await read(sandbox) === textOf("draft"));
    await (isDestroyed ? sandbox.destroy() : later(40, () => sweepWorkspaces(store)));
    assertEquals(await store.keys(), []);
  }
});

test("a sandbox whose lease has run out never saves a file that is gone", async () => {
  const store = remoteStore();
  await saved(store, "old");
  const [idle, writer] = [await open(store), await open(store, TIGHT)];
  await writer.writeFile("b", textOf("draft"));
  await later(25, () => sweepWorkspaces(store));
  blobCache.shrink(Infinity);
  await assertRejects(() => writer.save(), Error, "no longer in the store");
  await idle.writeFile("c", "1");
  await idle.save();
  assertEquals(await (await open(store)).readDir("."), ["a", "c"]);
  assert(await read(await open(store)) === textOf("old"));
});

test("content that is damaged or deleted ends the call, and is never taken for less", async () => {
  const store = remoteStore();
  await saved(store, "text");
  const sandbox = await open(store);
  const script = "cat a 2>/dev/null | wc -c; echo on";
  for (const key of await store.keys("data/")) {
    const { value } = await store.get(key);
    if (value.length > 10_000) await store.put(key, value.reverse());
  }
  await assertRejects(() => read(sandbox), WorkspaceDamagedError, "/workspace/a");
  const { stdout, stderr, exitCode } = await sandbox.exec(script);
  assertEquals([stdout, exitCode], ["", 126]);
  assertMatch(stderr, /\/workspace\/a does not match its checksum/);
  await deleteWorkspace(store, "chat");
  assertEquals(await store.keys(), []);
  await assertRejects(() => read(sandbox), Error, "was deleted");
});

test("a crash at any write around a spill leaves the old or the new files", async () => {
  for (const lands of [true, false]) {
    const outcomes = new Set();
    for (let n = 1, writes = 0; writes >= n - 1; n++) {
      const store = remoteStore();
      await saved(store, "old");
      writes = 0;
      const faulty = (name) => async (...args) => {
        if (++writes < n) return await store[name](...args);
        if (writes === n && lands) await store[name](...args);
        throw new Error("crash");
      };
      const calls = Object.fromEntries(["put", "swap", "delete"].map((n) => [n, faulty(n)]));
      const isSaved = await saved({ ...store, ...calls }, "new", TIGHT)
        .then(() => true, () => false);
      await later(25, () => sweepWorkspaces(store));
      const text = await read(await open(store));
      assert(text === textOf("new") || (text === textOf("old") && !isSaved), `write ${n}`);
      outcomes.add(text);
      await saved(store, "last");
      await later(25, () => sweepWorkspaces(store));
      assertEquals((await store.keys()).length, 5, `write ${n} left orphans`);
    }
    assertEquals(outcomes.size, 2);
  }
});

test("a store's hiccup costs a command nothing, and one that stays down fails it", async () => {
  const store = remoteStore();
  let failures = 1;
  const put = (...args) => failures-- > 0 ? Promise.reject(new Error("down")) : store.put(...args);
  const sandbox = await open({ ...store, put }, { limits: { maxTotalBytes: 4e6 } });
  assertEquals(await printed(sandbox, "seq 300000 > a; tail -n 1 a"), "300000\n");
  failures = Infinity;
  assertMatch(await printed(sandbox, "seq 2 900000 > b"), /cannot write to the store: down/);
});

async function interleave(seed: number) {
  const random = seeded(seed);
  const plain = remoteStore();
  const store = jittery(plain, random);
  const options = { id: "chat", store, ...TIGHT };
  const names = [];
  async function turn(name: string) {
    const { sandbox, save } = await openSharedSandbox(options);
    await sandbox.writeFile(name, textOf(name));
    // Each turn replaces this one, so each save has blobs to remove.
    const old = await read(sandbox, "latest").catch((error) => error.code ?? error);
    assert(old === "ENOENT" || old === textOf(old.slice(0, 3)), `seed ${seed}: ${old.message}`);
    await sandbox.exec(`cp latest copy.${name} 2>/dev/null`);
    await sandbox.writeFile("latest", textOf(`${name}!`));
    await save(() => ({}));
    names.push(name);
    await sandbox.destroy();
  }
  const sweep = async () => assertEquals((await sweepWorkspaces(store)).errors, []);
  await Promise.all(["p", "q", "r"].map(async (actor) => {
    for (let i = 0; i < 3; i++) await random.pick([turn, turn, sweep])(actor + i);
  }));
  const last = await open(plain);
  for (const name of names) {
    assert(await read(last, name) === textOf(name), `seed ${seed}: ${name}`);
  }
  assertEquals((await last.readDir(".")).filter((name) => name.length === 2), names.sort());
  assertMatch(await printed(last, "cat /dev/null $(ls) | wc -c"), /^\d+\n$/);
}

test("no order of store calls takes a blob from a reader, a spill or a merge", async () => {
  for (let seed = 0; seed < 8; seed++) await interleave(seed);
});

test("a sweep stays within the store's requests, and the next goes on from there", async () => {
  const store = remoteStore({ maxRequests: 40, maxValueBytes: 16_384 });
  const roomy = { ...store, maxRequests: undefined };
  const ids = ["a", "b", "c", "d", "e", "f", "g", "h"];
  for (const id of ids) await (await open(roomy, { id })).save();
  for (const id of ids) {
    const files = { a: Array.from({ length: 100_000 }, (_, i) => i).join() };
    await (await open(roomy, { id: `${id}.old`, ttl: 1, files: id === "a" ? files : {} })).save();
  }
  const expired = [];
  for (let remaining = 1, sweeps = 0; remaining; sweeps++) {
    store.calls.length = 0;
    const result = await later(1, () => sweepWorkspaces(store));
    assert(store.calls.length <= 40 && sweeps < 20, `${store.calls.length} requests`);
    expired.push(...result.expired);
    remaining = result.remaining;
  }
  assertEquals(expired.sort(), ids.map((id) => `${id}.old`));
  assertEquals((await store.keys()).length, 3 * ids.length);
});
