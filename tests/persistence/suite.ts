// What must hold on every store. Each check gets an empty one.
import {
  deleteWorkspace,
  openVirtualSandbox,
  sweepWorkspaces,
  WorkspaceConflictError,
  WorkspaceDamagedError,
} from "../../sandboxes/virtual/persistence/mod.ts";
import { equalBytes, toBytes } from "../../src/core/bytes.ts";
import { seeded } from "../support/random.ts";
import { assert, assertEquals, assertRejects, assertStringIncludes } from "../support/test.ts";

const open = (store, options = {}) => openVirtualSandbox({ id: "chat", store, ...options });
const keysIn = async (store, prefix = "data/") => await Array.fromAsync(store.list(prefix));

function noise(size: number, seed = 1) {
  const random = seeded(seed);
  return Uint8Array.from({ length: size }, () => random.int(0, 255));
}

async function saved(store, options) {
  const sandbox = await open(store, options);
  await sandbox.save();
  return sandbox;
}

async function storedBytes(store) {
  const values = await Promise.all((await keysIn(store)).map((key) => store.get(key)));
  return values.reduce((sum, { value }) => sum + value.length, 0);
}

/** Passes every write through `around`, and holds it to the store's own limit. */
function watching(store, around = (write) => write()) {
  const watched = (method) => (key, value, expected) => {
    assert((value?.length ?? 0) <= store.maxValueBytes, `${key} is too large`);
    return around(() => store[method](key, value, expected));
  };
  return { ...store, put: watched("put"), swap: watched("swap"), delete: watched("delete") };
}

/** Crashes at the nth write, which lands or not. Nothing is written after a crash. */
function crashing(store, n: number, lands: boolean) {
  const state = {
    writes: 0,
    get crashed() {
      return this.writes >= n;
    },
  };
  const faulty = watching(store, async (write) => {
    const number = ++state.writes;
    if (number < n) return await write();
    if (number === n && lands) await write();
    throw new Error("crash");
  });
  return { faulty, state };
}

export const CHECKS = {
  async "files, modes, links, directory, variables, functions and numbers come back"(store) {
    const big = noise(700_000);
    const first = await open(watching(store), {
      files: { big, empty: "", "é/ü.txt": "\uFEFFx\r\n" },
    });
    assertEquals(first.restored, false);
    await first.exec(
      `chmod 750 big; ln big twin; ln -s é/ü.txt link; ln -s nowhere broken; mkdir void
      echo t > /tmp/t; export A='x y'; b=(1 '2 3'); declare -A m=([k]=v); f() { echo "f $1"; }; cd é`,
    );
    first.nextNumber("listCows");
    await first.save();

    const second = await open(store, { files: { unwanted: "" } });
    assertEquals([second.restored, second.id, second.cwd], [true, "chat", "/workspace/é"]);
    assertEquals(second.nextNumber("listCows"), 2);
    assert(equalBytes(await second.readBytes("../twin"), big));
    const probe = `printenv A; f "\${b[1]} \${m[k]}"; cd ..; ls; cat link /tmp/t; readlink broken
      stat -c '%a %s %Y' big empty é; echo more >> big; wc -c < twin`;
    const { stdout, stderr } = await second.exec(probe);
    assertEquals({ stdout, stderr }, { stdout: (await first.exec(probe)).stdout, stderr: "" });
    for (const part of ["x y\nf 2 3 v\n", "\uFEFFx\r\nt\nnowhere\n750 700000", "700005\n"]) {
      assertStringIncludes(stdout, part);
    }
  },

  async "a save writes only what changed, and leaves nothing unused"(store) {
    const small = Array.from({ length: 400 }, (_, i) => [`src/${i}.txt`, noise(1000, i + 2)]);
    await saved(store, { files: { big: noise(2_000_000), ...Object.fromEntries(small) } });
    assert((await keysIn(store)).length < 70, "small files must share blobs");
    const sandbox = await open(store);
    const cost = async (command) => {
      await sandbox.exec(command);
      return (await sandbox.save()).bytesWritten;
    };
    assertEquals((await sandbox.save()).bytesWritten, 0);
    assert(await cost("echo edit >> src/7.txt") < 40_000);
    assert(await cost("mv big moved; cp moved copy") < 40_000);
    assert(await cost("echo more >> moved") < 300_000);
    await cost("rm moved copy src/*[1-9].txt");
    assert(await storedBytes(store) < 100_000);
    assert(equalBytes(await (await open(store)).readBytes("src/390.txt"), noise(1000, 392)));
  },

  async "a crash at any write leaves the old or the new workspace, and no orphan for long"(store) {
    const [before, after] = [noise(5000, 1), noise(6000, 2)];
    for (const [isFirst, lands] of [[true, true], [true, false], [false, true], [false, false]]) {
      const outcomes = new Set();
      for (let n = 1, crashed = true; crashed; n++) {
        if (!isFirst) await saved(store, { files: { a: before, b: "old" } });
        const { faulty, state } = crashing(store, n, lands);
        const sandbox = await open(faulty);
        await sandbox.writeBytes("a", after);
        await sandbox.writeFile("b", "new");
        const isSaved = await sandbox.save().then(() => true, () => false);
        crashed = state.crashed;

        const reopened = await open(store);
        const outcome = reopened.restored ? await reopened.readFile("b") : "old";
        outcomes.add(outcome);
        assert(reopened.restored || isFirst);
        assert(outcome === "new" || !isSaved);
        if (reopened.restored) {
          assertEquals(await reopened.readBytes("a"), outcome === "new" ? after : before);
        }
        await reopened.writeFile("a", "small");
        await reopened.save();
        assert(await storedBytes(store) < 4000, `write ${n} left orphans`);
        await deleteWorkspace(store, "chat");
      }
      assertEquals(outcomes, new Set(["old", "new"]));
    }
  },

  async "a save whose answer was lost can be tried again"(store) {
    await saved(store);
    let isLossy = true;
    const swap = async (...args) => {
      const won = await store.swap(...args);
      if (isLossy) throw new Error("timed out");
      return won;
    };
    const sandbox = await open({ ...store, swap });
    await sandbox.writeFile("a", "1");
    await assertRejects(() => sandbox.save(), Error, "timed out");
    isLossy = false;
    await sandbox.writeFile("b", "2");
    await sandbox.save();
    assertEquals(await (await open(store)).readDir("."), ["a", "b"]);
  },

  async "of concurrent writers exactly one wins"(store) {
    for (const round of ["new", "existing"]) {
      const writers = await Promise.all([0, 1, 2].map(() => open(store)));
      await Promise.all(
        writers.map((one, i) => one.writeBytes("who", noise(5000, round.length + i * 9))),
      );
      const results = await Promise.allSettled(writers.map((one) => one.save()));
      const losers = results.filter(({ reason }) => reason instanceof WorkspaceConflictError);
      const winner = writers[results.findIndex(({ status }) => status === "fulfilled")];
      assertEquals(losers.length, 2, round);
      assertEquals(await (await open(store)).readBytes("who"), await winner.readBytes("who"));
      assert(await storedBytes(store) < 8000);
      const loser = writers.find((one) => one !== winner);
      await assertRejects(() => loser.save(), WorkspaceConflictError, '"chat"');
    }
  },

  async "a reader that a save overtakes gets the newer workspace"(store) {
    const writer = await saved(store, { files: { a: "old" } });
    let overtaken = false;
    const get = async (key) => {
      if (key.startsWith("data/") && !overtaken) {
        overtaken = true;
        await writer.writeFile("a", "new");
        await writer.save();
      }
      return await store.get(key);
    };
    assertEquals(await (await open({ ...store, get })).readFile("a"), "new");
  },

  async "damage to any value is detected and named"(store) {
    await saved(store, { files: { "report.md": noise(9000) } });
    const messages = [];
    for (const key of [...await keysIn(store), ...await keysIn(store, "head/")]) {
      const { value } = await store.get(key);
      const flipped = value.map((byte, i) => i === value.length - 2 ? byte ^ 1 : byte);
      for (const damaged of [flipped, value.slice(0, -1), key.startsWith("data/") && undefined]) {
        if (damaged === false) continue;
        await (damaged ? store.put(key, damaged) : store.delete(key));
        messages.push((await assertRejects(() => open(store), WorkspaceDamagedError, key)).message);
      }
      await store.put(key, value);
    }
    assert(messages.some((message) => message.includes("/workspace/report.md")));
    await store.put((await keysIn(store, "head/"))[0], toBytes("rubbish"));
    await deleteWorkspace(store, "chat");
    assertEquals([await keysIn(store), await keysIn(store, "head/")], [[], []]);
  },

  async "workspaces expire or are deleted without a trace"(store) {
    const brief = await saved(store, { id: "brief", ttl: 1, files: { a: "1" } });
    const doomed = await saved(store, { id: "doomed", files: { a: "2" } });
    await saved(store, { id: "kept", ttl: 3_600_000, files: { a: "3" } });
    await new Promise((resume) => setTimeout(resume, 10));
    assertEquals((await open(store, { id: "brief" })).restored, false);
    await assertRejects(() => deleteWorkspace(crashing(store, 2, false).faulty, "doomed"));
    assertEquals(await sweepWorkspaces(store), { expired: ["brief"], errors: [] });
    for (const gone of [brief, doomed]) {
      await assertRejects(() => gone.save(), WorkspaceConflictError);
    }
    assertEquals(await (await open(store, { id: "kept" })).readFile("a"), "3");
    await deleteWorkspace(store, "kept");
    assertEquals([await keysIn(store), await keysIn(store, "head/")], [[], []]);
  },

  async "one id never reaches another's data"(store) {
    const ids = [
      "a",
      "a/",
      "a/b",
      "A",
      "../a",
      "a\0",
      "\ud800",
      "\ud801",
      "é",
      "e\u0301",
      "x".repeat(1024),
    ];
    for (const [i, id] of ids.entries()) await saved(store, { id, files: { owner: `${i}` } });
    await deleteWorkspace(store, "a");
    for (const [i, id] of ids.entries()) {
      const sandbox = await open(store, { id });
      assertEquals(sandbox.restored && await sandbox.readFile("owner"), i > 0 && `${i}`);
    }
    await assertRejects(() => open(store, { id: undefined }), TypeError, "workspace id");
    await assertRejects(() => open(store, { id: "" }), TypeError, "workspace id");
  },
};
