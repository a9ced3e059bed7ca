// workerd has no ports here, so this only shows that each SDK loads and sends its first request.
import { createE2BSandbox } from "../../sandboxes/e2b.ts";
import { createVercelSandbox } from "../../sandboxes/vercel.ts";
import { createWebSearchTool } from "../../mod.ts";
import { assertRejects, assertThrows, runtime, test } from "../support/test.ts";

const STARTS = {
  vercel: async () =>
    createVercelSandbox({
      sdk: await import("@vercel/sandbox"),
      token: "token",
      teamId: "team",
      projectId: "project",
    }),
  e2b: async () =>
    createE2BSandbox({
      sdk: await import("e2b"),
      apiKey: `e2b_${"0".repeat(40)}`,
      domain: "e2b.invalid",
    }),
};

for (const [kind, start] of Object.entries(STARTS)) {
  test(`the SDK reaches the runtime's own fetch on Workers [${kind}]`, async () => {
    const real = globalThis.fetch;
    const refusal = { message: "No credit", error: { message: "No credit" } };
    globalThis.fetch = () => Promise.resolve(Response.json(refusal, { status: 402 }));
    await assertRejects(start, Error, "No credit").finally(() => globalThis.fetch = real);
  }, { skip: runtime !== "workerd" });
}

test("without its SDK, each adapter on Workers says what to install and what to pass", async () => {
  const advice = (name, range) =>
    `npm install ${name}@${range}\nOn Workers and in other bundles, also \`import * as sdk from "${name}"`;
  await assertRejects(() => createE2BSandbox(), Error, advice("e2b", "^2.62.1"));
  await assertRejects(() => createVercelSandbox(), Error, advice("@vercel/sandbox", "^5.0.0"));
  assertThrows(() => createWebSearchTool({ apiKey: "k" }), Error, advice("parallel-web", "^1.3.3"));
}, { skip: runtime !== "workerd" });

test("an sdk that is something else is refused", async () => {
  const config = { sdk: await import("parallel-web"), domain: "e2b.invalid" };
  await assertRejects(() => createE2BSandbox(config), TypeError, 'import * as sdk from "e2b"');
  assertThrows(() => createWebSearchTool({ apiKey: "k", sdk: null }), TypeError, "has no Parallel");
});
