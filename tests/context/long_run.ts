import { scriptedModel } from "../../examples/scripted_model.ts";
import { createPrepareStep, estimateMessagesTokens } from "../../mod.ts";
import { z } from "zod";
import { testSandbox } from "../support/sandbox.ts";
import { assert, assertEquals, assertStringIncludes } from "../support/test.ts";
import { assertPaired } from "./history.ts";

const MAX_TOKENS = 6000;

/** Runs a scripted agent that reads `pages` pages and then greps for a fact from the first. */
export async function checkLongRun(generate, { pages = 200, summarize = true } = {}) {
  const sandbox = testSandbox();
  const tools = {
    page: {
      inputSchema: z.object({ n: z.number() }),
      execute: ({ n }) =>
        `${`Row of page ${n}, nothing new.\n`.repeat(40)}${n === 0 ? "Gate code: 7431\n" : ""}`,
    },
    bash: {
      inputSchema: z.object({ command: z.string() }),
      execute: async ({ command }) => (await sandbox.exec(command)).stdout,
    },
  };
  const model = scriptedModel([
    ...Array.from({ length: pages }, (_, n) => ({ tool: "page", input: { n } })),
    (_results, { prompt }) => {
      assert(!JSON.stringify(prompt).includes("7431"));
      const [, folder] = /grep -r (\S+)\./.exec(prompt[0].content[0].text);
      return { tool: "bash", input: { command: `grep -rh 'Gate code' ${folder}` } };
    },
    (results) => results.at(-1),
  ]);
  const summarizerModel = summarize
    ? scriptedModel(Array(pages).fill("Read many pages."))
    : undefined;
  const result = await generate({
    model,
    tools,
    prompt: "Read every page, then tell me the gate code.",
    stopWhen: () => false,
    prepareStep: createPrepareStep({
      maxTokens: MAX_TOKENS,
      sandbox,
      summarizerModel,
      onError: (error) => assert(false, error.stack),
    }),
  });

  assertStringIncludes(await result.text, "Gate code: 7431");
  assertEquals(model.requests.length, pages + 2);
  let rewrites = 0;
  model.requests.forEach(({ prompt }, step) => {
    assertPaired(prompt);
    assert(estimateMessagesTokens(prompt) < MAX_TOKENS, `step ${step} overflows`);
    assertStringIncludes(JSON.stringify(prompt), "tell me the gate code");
    const earlier = JSON.stringify(model.requests[step - 1]?.prompt ?? []).slice(0, -1);
    if (!JSON.stringify(prompt).startsWith(earlier)) rewrites++;
  });
  assert(rewrites > 0 && rewrites < pages / 4, `the history was rewritten ${rewrites} times`);
}
