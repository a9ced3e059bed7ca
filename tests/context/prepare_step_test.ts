import { generateText, streamText } from "ai";
import { scriptedModel } from "../../examples/scripted_model.ts";
import {
  compactConversation,
  createPrepareStep,
  estimateMessagesTokens,
  pruneMessagesByTokens,
} from "../../mod.ts";
import { fromLatin1, toBase64, toBytes } from "../../src/core/bytes.ts";
import { testOnEverySandbox } from "../support/every_sandbox.ts";
import { testSandbox } from "../support/sandbox.ts";
import { assert, assertEquals, assertStringIncludes, test } from "../support/test.ts";
import { exchange, longRun } from "./history.ts";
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

const pasted = (rows) => ({
  role: "user",
  content: `Here is the log.\n${"the same row\n".repeat(rows)}odd row\n${
    "a row\n".repeat(rows)
  }Count the rows.`,
});

testOnEverySandbox("a request larger than the window moves to a file", async (sandbox) => {
  const request = pasted(5000);
  const history = [...longRun(2), request];
  const { messages } = await createPrepareStep({ maxTokens: 4000, sandbox })({ messages: history });
  const [{ text }] = messages.at(-1).content;
  assert(estimateMessagesTokens(messages) < 2000);
  assert(text.startsWith("Here is the log.") && text.endsWith("Count the rows."));
  assertEquals(await sandbox.readFile(/is in (\S+)\.\]/.exec(text)[1]), request.content);
  assertEquals((await sandbox.exec("grep -rl secret-0-end .sluice")).exitCode, 0);
});

test("a long request keeps its instruction when later steps crowd it out", async () => {
  for (const options of [{}, { sandbox: testSandbox() }]) {
    for (const steps of [1, 8]) {
      const history = [pasted(430), ...longRun(steps).slice(1)];
      const prepareStep = createPrepareStep({ maxTokens: 4000, ...options });
      const { messages } = await prepareStep({ messages: history });
      assert(estimateMessagesTokens(messages) < 2500);
      assertStringIncludes(JSON.stringify(messages), "Count the rows.");
    }
  }
});

test("a history that comes whole with every turn is saved once, under the same notes", async () => {
  const sandbox = testSandbox();
  const turn = async () => [
    await createPrepareStep({ maxTokens: 12_000, sandbox })({ messages: longRun(30) }),
    await sandbox.readDir(".sluice/context"),
  ];
  assertEquals(await turn(), await turn());
});

test("an edit is not applied to a history whose earlier messages have changed", async () => {
  const prepareStep = createPrepareStep({ maxTokens: 5000 });
  const history = longRun(30);
  await prepareStep({ messages: history });
  const { messages } = await prepareStep({
    messages: [
      { role: "user", content: "Sell the barns." },
      ...history.slice(1),
      ...exchange("z", "ok"),
    ],
  });
  assertStringIncludes(JSON.stringify(messages), "Sell the barns.");
});

test("a summariser with a smaller window reads everything, in parts", async () => {
  const history = Array.from({ length: 41 }, (_, turn) => ({
    role: turn % 2 ? "assistant" : "user",
    content: `<${turn}>${" The cows are out.".repeat(1500)}`,
  }));
  const summarizerModel = {
    ...scriptedModel(["First.", "Both."]),
    modelId: "anthropic/claude-haiku-4.5",
  };
  const { state } = await compactConversation(history, { maxTokens: 300_000, summarizerModel });
  const [first, second] = summarizerModel.requests.map(({ prompt }) => JSON.stringify(prompt));
  assertEquals([state.conversationSummary, (first + second).match(/<\d+>/g).length], ["Both.", 31]);
  assertStringIncludes(second, "First.");
});

test("megabytes of base64 in one piece are estimated", () => {
  const tokens = estimateMessagesTokens([{ role: "user", content: "aB3".repeat(3_000_000) }]);
  assert(tokens > 5_000_000 && tokens < 7_000_000, `${tokens}`);
});

test("large recent results do not make every step pay for a summary", async () => {
  const summarizerModel = scriptedModel(Array(30).fill("Audited."));
  const prepareStep = createPrepareStep({ maxTokens: 5000, summarizerModel });
  const [request, ...run] = longRun(30, 540);
  let messages = [request];
  while (run.length > 0) {
    ({ messages } = await prepareStep({ messages: [...messages, ...run.splice(0, 2)] }));
    assert(estimateMessagesTokens(messages) < 4250);
  }
  assert(summarizerModel.requests.length <= 10, `${summarizerModel.requests.length} summaries`);
});

test("attachments, and results with a NUL, stay within reach of grep", async () => {
  const csv = toBytes(`id\n${"7\n".repeat(3000)}Bella\n${"8\n".repeat(3000)}`);
  const png = fromLatin1("\x89PNG\r\n\0\xff");
  const content = [{ type: "file", mediaType: "text/csv", data: toBase64(csv) }, {
    type: "image",
    image: png,
  }];
  const history = [{ role: "user", content }, ...exchange("n", `\0${"a b ".repeat(400)}Daisy`)];
  const shrinkers = [
    (messages, sandbox) => pruneMessagesByTokens(messages, { targetTokens: 500, sandbox }),
    (messages, sandbox) => createPrepareStep({ maxTokens: 1000, sandbox })({ messages }),
  ];
  for (const shrink of shrinkers) {
    const sandbox = testSandbox();
    await shrink([...history, ...longRun(2, 3)], sandbox);
    const found = await sandbox.exec("grep -rIoh -e Bella -e Daisy .sluice | sort");
    assertEquals(found.stdout, "Bella\nDaisy\n");
    const { stdout: path } = await sandbox.exec("printf %s .sluice/context/*.png");
    assertEquals(await sandbox.readBytes(path), png);
  }
  const prepareStep = createPrepareStep({ maxTokens: 4000, sandbox: testSandbox() });
  const { messages } = await prepareStep({ messages: history.slice(0, 1) });
  assertStringIncludes(messages[0].content[0].text, "The whole text is in");
});
