// Random changes to stored files, checked against the same changes to files in memory.
import { readRange } from "../../sandboxes/virtual/fs/reader.ts";
import { Workspace } from "../../sandboxes/virtual/fs/workspace.ts";
import { resolveLimits } from "../../sandboxes/virtual/limits.ts";
import { blobCache } from "../../sandboxes/virtual/persistence/blob_cache.ts";
import { History } from "../../sandboxes/virtual/persistence/history.ts";
import { Vault } from "../../sandboxes/virtual/persistence/vault.ts";
import { equalBytes } from "../../src/core/bytes.ts";
import { seeded } from "../support/random.ts";
import { assert, assertEquals, test } from "../support/test.ts";
import { remoteStore } from "./support.ts";

const PAGE = 16_384;
const NAMES = ["/a", "/b", "/c"];

async function run(seed: number) {
  const random = seeded(seed);
  const store = remoteStore({ maxValueBytes: PAGE });
  const limits = resolveLimits();
  const model = new Workspace(limits);
  let vault, history, fs, spilling;
  async function reopen() {
    await vault?.close();
    vault = new Vault(store, "a", limits);
    history = new History(vault);
    const create = () => new Workspace(limits, vault);
    fs = (await history.load(create))?.workspace ?? create();
  }
  await reopen();
  const both = (change) => [fs, model].forEach(change);
  const file = (one, name) => one.open(name, { create: true });
  const size = () => random.pick([random.int(0, 9), random.int(0, 5 * PAGE), PAGE, 2 * PAGE]);
  const save = () => history.save({ workspace: fs, session: {} });
  const write = (name, at, length = size()) => {
    const start = random.int(0, 255);
    const bytes = new Uint8Array(length).map((_, i) => start + i + (i >> 8));
    both((one) => one.write(file(one, name), bytes, at));
  };
  const actions = [
    (name) => write(name, size()),
    (name) => write(name, file(model, name).size),
    (name) => Array.from({ length: 70 }, () => write(name, random.int(0, PAGE), 3)),
    (name, to = size()) => both((one) => one.truncate(file(one, name), to)),
    (name, to = random.pick(NAMES)) => both((one) => one.copyFile(file(one, name), to)),
    (name) => both((one) => file(one, name) && one.remove(name)),
    () => fs.pager.relieve(true),
    // The next changes come while this is under way.
    () => void (spilling = fs.pager.relieve(true)),
    () => blobCache.shrink(Infinity),
    async (name) => {
      const unpin = fs.pager.pin(file(fs, name));
      file(model, name);
      await fs.pager.load([file(fs, name)]);
      write(name, size());
      unpin();
    },
    save,
    async () => {
      await spilling;
      await save();
      await reopen();
    },
  ];
  for (let step = 0; step < 60; step++) {
    await random.pick(actions)(random.pick(NAMES));
    const name = random.pick(NAMES);
    const range = random.pick([[0, Infinity], [size(), size()]]);
    const [ours, right] = [fs, model].map((one) => readRange(file(one, name), ...range));
    assert(equalBytes(await ours, await right), `step ${step}: ${name} differs`);
    assertEquals(fs.usedBytes, model.usedBytes);
  }
  await spilling;
  fs.clear();
  assertEquals(fs.ledger.files, 0);
  await save();
  await vault.close();
  assertEquals((await store.keys()).map((key) => key.slice(0, 4)).sort(), ["data", "data", "head"]);
}

test("stored files hold what files in memory do, through any writes, spills and saves", async () => {
  for (let seed = 0; seed < 15; seed++) {
    await run(seed).catch((cause) => {
      throw new Error(`Seed ${seed}: ${cause.message}`, { cause });
    });
  }
});
