import { convertV4MiniflareOptions, Miniflare } from "miniflare";
import { createDenoKvStore } from "../../mod.ts";
import { assertEquals, test } from "../support/test.ts";
import { bundleWorker } from "../support/workerd.ts";
import { CHECKS } from "./suite.ts";

for (const [name, check] of Object.entries(CHECKS)) {
  test(`Deno KV: ${name}`, async () => {
    using kv = await Deno.openKv(":memory:");
    await check(createDenoKvStore(kv));
  });
}

test("R2 and both kinds of Durable Object pass the same checks in workerd", async () => {
  const [bundle] = await bundleWorker({
    entryPoints: [`${import.meta.dirname}/worker.ts`],
    outdir: "unused",
    write: false,
  });
  const workers = new Miniflare(convertV4MiniflareOptions({
    cf: false,
    modules: true,
    script: `${bundle.text}\nexport class Older extends Workspaces {}`,
    compatibilityDate: "2026-12-01",
    r2Buckets: ["R2"],
    durableObjects: { SQLITE: { className: "Workspaces", useSQLite: true }, KEY_VALUE: "Older" },
  }));
  try {
    for (const binding of ["R2", "SQLITE", "KEY_VALUE"]) {
      for (const check of Object.keys(CHECKS)) {
        const response = await workers.dispatchFetch(
          `http://localhost/${binding}?${new URLSearchParams({ check })}`,
        );
        assertEquals(await response.text(), "passed", `${binding}: ${check}`);
      }
    }
  } finally {
    await workers.dispose();
  }
});
