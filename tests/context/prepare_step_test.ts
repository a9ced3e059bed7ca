import { generateText, streamText } from "ai";
import { scriptedModel } from "../../examples/scripted_model.ts";
import { createPrepareStep, estimateMessagesTokens } from "../../mod.ts";
import { testSandbox } from "../support/sandbox.ts";
import { assert, assertEquals, assertStringIncludes, test } from "../support/test.ts";
import { longRun } from "./history.ts";
import { checkLongRun } from "./long_run.ts";

test("a scripted 200-step run stays in its window, and greps a fact from its first step", () =>
  checkLongRun(generateText));

test("a streamed run does so without a summariser", () =>
  checkLongRun(streamText, { pages: 70, summarize: false }));

test("the provider's count of the system prompt and tools takes room too", async () => {
  const messages = longRun(10);
  const prepareStep = createPrepareStep({ maxTokens: 10_000 });
  assertEquals((await prepareStep({ messages, steps: [] })).messages, messages);
  const shrunk = await prepareStep({ messages, steps: [{ usage: { inputTokens: 8400 } }] });
  assert(estimateMessagesTokens(shrunk.messages) < estimateMessagesTokens(messages) * 0.7);
});

test("a newest result that would overflow the window goes to a file", async () => {
  const prepareStep = createPrepareStep({ maxTokens: 2000, sandbox: testSandbox() });
  const { messages } = await prepareStep({ messages: longRun(1, 30_000) });
  assertStringIncludes(messages.at(-1).content[0].output.value, "moved to /workspace/.sluice");
});

test("a failing summariser is reported, and the step goes on unchanged", async () => {
  const errors = [];
  const messages = longRun(30);
  const prepareStep = createPrepareStep({
    maxTokens: 5000,
    summarizerModel: scriptedModel([]),
    onError: (error) => errors.push(error),
  });
  assertEquals(await prepareStep({ messages }), { messages });
  assertEquals(errors.length, 1);
});
