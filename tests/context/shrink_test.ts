import { scriptedModel } from "../../examples/scripted_model.ts";
import {
  compactConversation,
  contextNeedsCompaction,
  estimateMessagesTokens,
  getContextStatus,
  MODEL_CONTEXT_LIMITS,
  pruneMessagesByTokens,
} from "../../mod.ts";
import { seeded } from "../support/random.ts";
import { testSandbox } from "../support/sandbox.ts";
import {
  assert,
  assertEquals,
  assertMatch,
  assertRejects,
  assertStringIncludes,
  assertThrows,
  test,
} from "../support/test.ts";
import { assertPaired, exchange, longRun, parts, randomHistory } from "./history.ts";

async function archived(sandbox) {
  const folder = "/workspace/.sluice/context";
  if (!await sandbox.isDirectory(folder)) return "";
  const names = await sandbox.readDir(folder);
  return (await Promise.all(names.map((name) => sandbox.readFile(`${folder}/${name}`)))).join();
}

test("shrinking never splits an exchange, keeps no stale reasoning, and loses nothing", async () => {
  let changed = 0;
  for (let seed = 0; seed < 120; seed++) {
    const random = seeded(seed);
    const { messages, facts } = randomHistory(random);
    const before = JSON.stringify(messages);
    const common = { sandbox: testSandbox(), protectRecentMessages: random.int(0, 8) };
    const size = random.int(100, 4000);
    const after = seed % 2
      ? await pruneMessagesByTokens(messages, { ...common, targetTokens: size })
      : (await compactConversation(messages, {
        ...common,
        maxTokens: size,
        summarizerModel: scriptedModel(["Summary."]),
      })).messages;
    assertEquals(JSON.stringify(messages), before);
    assertPaired(after);
    if (messages[0].role === "system") assertEquals(after[0], messages[0]);
    if (JSON.stringify(after) === before) continue;
    changed++;
    assert(!after.flatMap(parts).some(({ type }) => type === "reasoning"), `seed ${seed}`);
    const everything = JSON.stringify(after) + await archived(common.sandbox);
    for (let i = 0; i < facts; i++) assert(everything.includes(`fact-${i}-`), `seed ${seed}, ${i}`);
  }
  assert(changed > 80, `only ${changed} histories changed`);
});

test("pruning without a sandbox is synchronous, reaches its target and says what went", () => {
  const messages = longRun(100);
  for (const targetTokens of [20_000, 2000]) {
    const pruned = pruneMessagesByTokens(messages, { targetTokens });
    assertPaired(pruned);
    assert(estimateMessagesTokens(pruned) <= targetTokens);
    assert(estimateMessagesTokens(pruned) > targetTokens * 0.7);
    assertEquals(pruned.slice(-2), messages.slice(-2));
    assert(pruned.includes(messages[0]));
    assertStringIncludes(JSON.stringify(pruned), "removed to save context");
  }
  assertEquals(
    pruneMessagesByTokens(messages, { targetTokens: 2000, minSavingsThreshold: 1e6 }),
    messages,
  );
  assertEquals(
    pruneMessagesByTokens(messages, { targetTokens: 2000, protectLastNUserMessages: 1 }),
    messages,
  );
  assertEquals(pruneMessagesByTokens([]), []);
  assertThrows(() => pruneMessagesByTokens(messages, { target: 1 }), TypeError, '"target"');
});

test("a pruned result is in the file that its note names, byte for byte", async () => {
  const sandbox = testSandbox();
  const messages = longRun(10);
  const pruned = await pruneMessagesByTokens(messages, { targetTokens: 2500, sandbox });
  const [, path] = /moved to (\S+)\. /.exec(pruned[2].content[0].output.value);
  assertEquals(await sandbox.readFile(path), messages[2].content[0].output.value);
});

test("ids that a provider reuses do not block a cut", () => {
  const messages = [
    longRun(0)[0],
    ...Array.from({ length: 200 }, () => exchange("same", "ok")).flat(),
  ];
  assert(estimateMessagesTokens(pruneMessagesByTokens(messages, { targetTokens: 500 })) <= 500);
});

test("OpenAI item ids go with the reasoning that they depend on", () => {
  const messages = longRun(5);
  const [call] = messages.at(-2).content;
  call.providerOptions = { openai: { itemId: "fc_1" }, google: { thoughtSignature: "s" } };
  messages.at(-2).content.unshift({ type: "reasoning", text: "" });
  assertEquals(pruneMessagesByTokens(messages, { targetTokens: 1200 }).at(-2).content, [
    { ...call, providerOptions: { openai: {}, google: { thoughtSignature: "s" } } },
  ]);
});

test("compaction keeps the request and the tail, and carries `$` and the earlier summary", async () => {
  const messages = longRun(30);
  messages[2].content[0].output.value = "costs $& and $$5";
  const summarizerModel = scriptedModel(["Paid $1 $&.", "Second."]);
  const config = { maxTokens: 5000, summarizerModel, protectRecentMessages: 3 };
  const first = await compactConversation(messages, config, { conversationSummary: "Long ago." });
  assertEquals([first.didCompact, first.state.conversationSummary], [true, "Paid $1 $&."]);
  assertStringIncludes(first.messages[0].content, "Paid $1 $&.");
  assertEquals(first.messages.slice(1), [messages[0], ...messages.slice(-4)]);
  assertMatch(JSON.stringify(summarizerModel.requests[0]), /Long ago\..*costs \$& and \$\$5/);

  assertEquals((await compactConversation(first.messages, config, first.state)).didCompact, false);
  const second = await compactConversation(
    [...first.messages, ...longRun(30).slice(1)],
    config,
    first.state,
  );
  assertEquals(JSON.stringify(summarizerModel.requests[1]).split("Paid $1").length, 2);
  assertEquals(second.messages[1], messages[0]);
});

test("a failing summariser or a full workspace leaves the messages as they were", async () => {
  const messages = longRun(30);
  for (
    const config of [
      { summarizerModel: scriptedModel([]) },
      { summarizerModel: scriptedModel([" "]) },
      {
        summarizerModel: scriptedModel(["Fine."]),
        sandbox: testSandbox({ limits: { maxFileBytes: 5000 } }),
      },
    ]
  ) {
    const result = await compactConversation(messages, { maxTokens: 1000, ...config });
    assertEquals([result.messages === messages, result.didCompact], [true, false]);
    assert(result.error instanceof Error);
  }
  const abortSignal = AbortSignal.abort(new Error("stop"));
  await assertRejects(
    () =>
      compactConversation(messages, {
        maxTokens: 1000,
        summarizerModel: scriptedModel([]),
        abortSignal,
      }),
    Error,
    "stop",
  );
});

test("the status rises with use, and an unknown model's limit is an error", () => {
  const messages = longRun(5);
  const used = estimateMessagesTokens(messages);
  const statuses = [0.1, 0.6, 0.75, 0.9].map((share) => getContextStatus(messages, used / share));
  assertEquals(statuses.map(({ status }) => status), [
    "comfortable",
    "elevated",
    "high",
    "critical",
  ]);
  assertEquals(statuses.map(({ guidance }) => guidance !== undefined), [false, false, true, true]);
  assertEquals(statuses.map(contextNeedsCompaction), [false, false, false, true]);
  assertEquals(MODEL_CONTEXT_LIMITS["claude-sonnet-4-5"], 200_000);
  assertThrows(() => getContextStatus(messages, 9, { high: 0.5 }), TypeError, "highThreshold");
  assertThrows(() => getContextStatus(messages, MODEL_CONTEXT_LIMITS.nope), RangeError, "pass its");
});

test("an image is not counted as base64, wherever it is", () => {
  const bytes = new Uint8Array(100_000).map((_, i) => i * 7);
  const data = "iVBORw0KGgo".repeat(12_000);
  const inResult = (part) => ({ type: "tool-result", output: { type: "content", value: [part] } });
  for (
    const part of [
      { type: "image", image: bytes },
      { type: "image", image: `data:image/png;base64,${data}` },
      { type: "file", mediaType: "image/png", data },
      inResult({ type: "image-data", mediaType: "image/png", data }),
      inResult({ type: "file", mediaType: "image/png", data: { type: "data", data } }),
    ]
  ) {
    const tokens = estimateMessagesTokens([{ role: "user", content: [part] }]);
    assert(tokens > 1000 && tokens < 2000, `${tokens} tokens`);
  }
});
