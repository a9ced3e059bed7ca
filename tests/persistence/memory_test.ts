import { createMemoryStore, openVirtualSandbox } from "../../mod.ts";
import { assertRejects, test } from "../support/test.ts";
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
