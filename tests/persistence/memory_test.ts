import { createMemoryStore, openVirtualSandbox } from "../../mod.ts";
import { toText } from "../../src/core/bytes.ts";
import { assert, assertEquals, assertRejects, test } from "../support/test.ts";
import { CHECKS } from "./suite.ts";

for (const [name, check] of Object.entries(CHECKS)) {
  test(`memory: ${name}`, () => check(createMemoryStore()));
}

test("a workspace over this instance's limits does not open in part", async () => {
  const options = { id: "a", store: createMemoryStore() };
  await (await openVirtualSandbox({ ...options, files: { a: "x".repeat(5000) } })).save();
  await assertRejects(
    () => openVirtualSandbox({ ...options, limits: { maxFileBytes: 100 } }),
    Error,
    "limits.maxFileBytes",
  );
});

test("the env option stays out of the store, and applies anew but for what the shell changed", async () => {
  const store = createMemoryStore();
  const open = (env) => openVirtualSandbox({ id: "a", store, env });
  const first = await open({ TOKEN: "old-secret", GONE: "old-secret", MODE: "given" });
  await first.exec("MODE=changed");
  await first.save();
  for await (const key of store.list("data/")) {
    assert(!toText((await store.get(key)).value).includes("old-secret"));
  }
  const second = await open({ TOKEN: "new", MODE: "given", PATH: "/opt:/usr/bin" });
  const { stdout } = await second.exec('echo "$TOKEN ${GONE-unset} $MODE $PATH $HOME"');
  assertEquals(stdout, "new unset changed /opt:/usr/bin /workspace\n");
});

test("destroy lets a save that was asked for finish", async () => {
  const options = { id: "a", store: createMemoryStore() };
  const sandbox = await openVirtualSandbox({ ...options, files: { a: "kept" } });
  await Promise.all([sandbox.save(), sandbox.destroy()]);
  assertEquals(await (await openVirtualSandbox(options)).readFile("a"), "kept");
  await assertRejects(() => sandbox.save(), Error, "destroyed");
});
