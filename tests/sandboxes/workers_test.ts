// workerd has no ports here, so this only shows that each SDK loads and sends its first request.
import { createE2BSandbox } from "../../sandboxes/e2b.ts";
import { createVercelSandbox } from "../../sandboxes/vercel.ts";
import { assertRejects, runtime, test } from "../support/test.ts";

const STARTS = {
  vercel: () => createVercelSandbox({ token: "token", teamId: "team", projectId: "project" }),
  e2b: () => createE2BSandbox({ apiKey: `e2b_${"0".repeat(40)}`, domain: "e2b.invalid" }),
};

for (const [kind, start] of Object.entries(STARTS)) {
  test(`the SDK reaches the runtime's own fetch on Workers [${kind}]`, async () => {
    const real = globalThis.fetch;
    const refusal = { message: "No credit", error: { message: "No credit" } };
    globalThis.fetch = () => Promise.resolve(Response.json(refusal, { status: 402 }));
    await assertRejects(start, Error, "No credit").finally(() => globalThis.fetch = real);
  }, { skip: runtime !== "workerd" });
}
