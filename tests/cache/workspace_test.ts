import {
  cached,
  createBashTools,
  createReadTool,
  LRUCacheStore,
  offloadToolOutputs,
} from "../../mod.ts";
import { outputOf } from "../../src/core/sandbox_files.ts";
import { testSandbox } from "../support/sandbox.ts";
import { assertEquals, test } from "../support/test.ts";
import { testTools, toolsOn } from "../tools/setup.ts";

async function cachedTools(sandbox, cache = {}) {
  const hits = [];
  const tools = await toolsOn(sandbox, { cache: { ...cache, onHit: (name) => hits.push(name) } });
  return { ...tools, hits, read: async () => (await tools.Read({ file_path: "f" })).content };
}

testTools("a read is never stale, whichever way the file was written", async (plain) => {
  const { sandbox } = plain;
  const t = await cachedTools(sandbox);
  const { tools: others } = await createBashTools({ sandbox });
  const writers = [
    (content) => t.Write({ file_path: "f", content }),
    (content) => t.Edit({ file_path: "f", old_string: "0", new_string: content }),
    (content) => t.Bash({ command: `printf ${content} > f; false` }),
    (content) => plain.Write({ file_path: "f", content }),
    (content) => others.writeFile.execute({ path: "f", content }),
    (content) => sandbox.writeFile("f", content),
  ];
  for (const [number, write] of writers.entries()) {
    await write(`${number}`);
    assertEquals([await t.read(), await t.read()], [`${number}`, `${number}`]);
  }
  assertEquals(t.hits.length, writers.length);
});

testTools(
  "searches stay cached beside each other, until an offload adds a file",
  async ({ sandbox }) => {
    const t = await cachedTools(sandbox);
    const counts =
      async () => [(await t.Glob({ pattern: "**" })).count, (await t.Grep({ pattern: "x" })).count];
    assertEquals([await counts(), await counts(), t.hits], [[0, 0], [0, 0], ["Glob", "Grep"]]);
    await offloadToolOutputs({ big: { execute: () => "x".repeat(999) } }, { sandbox }).big.execute(
      {},
    );
    assertEquals(await counts(), [1, 1]);
  },
);

testTools("once a job may run in the background, files are read anew", async ({ sandbox }) => {
  const t = await cachedTools(sandbox);
  await t.Bash({ command: "echo 1 > f && true 2>&1" });
  await t.read().then(t.read);
  await t.Bash({ command: "true &" });
  await t.read().then(t.read);
  assertEquals(t.hits, ["Read"]);
}, { kinds: ["local"] });

testTools("a job from before the first read counts too", async ({ sandbox }) => {
  const t = await cachedTools(sandbox);
  await t.Bash({ command: "touch f; true &" });
  await t.read().then(t.read);
  assertEquals(t.hits, []);
}, { kinds: ["local"] });

testTools("a change that goes round the sandbox object is noticed", async ({ sandbox }) => {
  const { exec } = sandbox;
  const behindItsBack = (command) => exec.call(sandbox, command);
  await behindItsBack("mkdir -p sub/deep; printf old > sub/deep/f; ln -s deep/f sub/f");
  const t = await toolsOn(sandbox, {
    cache: true,
    workingDirectory: `${await outputOf(sandbox, "pwd")}/sub`,
  });
  const look = async () => [
    (await t.Read({ file_path: "f" })).content,
    (await t.Grep({ pattern: "new" })).count,
    (await t.Glob({ pattern: "**/g" })).count,
    (await t.Glob({ pattern: "../*.txt" })).count,
  ];
  assertEquals(await look(), ["old", 0, 0, 0]);
  await behindItsBack("printf new > sub/deep/f; touch sub/deep/g up.txt");
  assertEquals(await look(), ["new", 1, 1, 1]);
}, { kinds: ["local", "minimal"] });

test("a read that is called with a write sees it", async () => {
  const t = await cachedTools(testSandbox({ files: { f: "old" } }));
  await t.read();
  const [, content] = await Promise.all([t.Write({ file_path: "f", content: "new" }), t.read()]);
  assertEquals(content, "new");
});

test("a read that a write overtook is not kept", async () => {
  const inner = testSandbox({ files: { f: "old" } });
  let overtake = () => sandbox.writeFile("f", "new");
  const sandbox = {
    ...inner,
    readBytes: (path) => inner.readBytes(path).finally(() => overtake()),
  };
  const t = await cachedTools(sandbox);
  assertEquals(await t.read(), "old");
  overtake = () => {};
  assertEquals(await t.read(), "new");
});

test("a shared store leaks nothing between sandboxes, or past allowedPaths", async () => {
  const cache = new LRUCacheStore();
  const [first, second] = ["a", "b"].map((f) => testSandbox({ files: { f } }));
  const read = async (sandbox, Read = {}) =>
    await (await toolsOn(sandbox, { cache, tools: { Read } })).Read({ file_path: "f" });
  assertEquals([(await read(first)).content, (await read(second)).content], ["a", "b"]);
  assertEquals(Object.keys(await read(first, { allowedPaths: [] })), ["error"]);
  assertEquals(cache.size(), 2);
});

test("each tool has its switch, and a cached command stands until something changes", async () => {
  const t = await cachedTools(testSandbox({ files: { f: "" } }), { Read: false, Bash: true });
  const append = () => t.Bash({ command: "printf x >> f" });
  await append().then(append);
  assertEquals([await t.read(), await t.read(), t.hits], ["x", "x", ["Bash"]]);
  await t.Write({ file_path: "g", content: "" }).then(append);
  assertEquals(await t.read(), "xx");
});

test("cached() around a single Read tool notices writes too", async () => {
  const sandbox = testSandbox({ files: { f: "old" } });
  const read = cached(createReadTool(sandbox), "Read");
  await read.execute({ file_path: "f" });
  await sandbox.exec("printf new > f");
  assertEquals((await read.execute({ file_path: "f" })).content, "new");
});

const VIEWS = {
  "a proxy that calls the sandbox": (sandbox) =>
    new Proxy(sandbox, {
      get: (_, name) =>
        typeof sandbox[name] === "function" ? (...args) => sandbox[name](...args) : sandbox[name],
    }),
  "a proxy over a copy of its methods": (sandbox) => {
    const copy = { ...sandbox };
    return new Proxy(sandbox, { get: (_, name) => copy[name] });
  },
  "a spread copy": (sandbox) => ({ ...sandbox }),
};

for (const [name, view] of Object.entries(VIEWS)) {
  test(`${name} is cached, and never stale`, async () => {
    const t = await cachedTools(view(testSandbox({ files: { f: "old" } })));
    assertEquals([await t.read(), await t.read()], ["old", "old"]);
    await t.Bash({ command: "printf new > f" });
    assertEquals([await t.read(), t.hits], ["new", ["Read"]]);
  });
}

test("a cached readFile is never stale", async () => {
  const { tools } = await createBashTools({ sandbox: testSandbox({ files: { f: "old" } }) });
  const readFile = cached(tools.readFile, "readFile");
  await readFile.execute({ path: "f" });
  await tools.writeFile.execute({ path: "f", content: "new" });
  assertEquals(await readFile.execute({ path: "f" }), { content: "new" });
});

test("a receipt is not reused, since its file is in one sandbox only", async () => {
  const store = new LRUCacheStore();
  for (const sandbox of [testSandbox(), testSandbox()]) {
    const { big } = offloadToolOutputs({ big: { execute: () => "x".repeat(999) } }, { sandbox });
    const { path } = await cached(big, "big", { store }).execute({});
    assertEquals(await sandbox.fileExists(path), true);
  }
});

test("a write through the sandbox's just-bash side ends cached results too", async () => {
  const sandbox = testSandbox({ files: { f: "old" } });
  const t = await cachedTools(sandbox);
  await t.read();
  await sandbox.bash.exec("printf one > f");
  assertEquals(await t.read(), "one");
  await sandbox.bash.fs.writeFile("/workspace/f", "two");
  assertEquals([await t.read(), await t.read(), t.hits], ["two", "two", ["Read"]]);
});
