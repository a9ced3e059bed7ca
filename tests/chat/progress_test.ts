import * as sdk from "ai";
import { z } from "zod";
import { scriptedModel } from "../../examples/scripted_model.ts";
import { assert, assertEquals, test } from "../support/test.ts";
import { appOn, bash, call, chunksOf, pause, toolOf, userMessage } from "./support.ts";

const go = () => [userMessage("Go.")];

test("a command shows its calls and its time while it runs, and a quick one shows nothing", async () => {
  const wait = pause();
  const { start } = appOn(sdk, {
    tools: { wait: wait.tool, no: toolOf(() => 1) },
    toolApproval: { no: "denied" },
  });
  const { response } = await start(go(), [bash("tool no; tool wait"), "Ok."]);
  const updates = [];
  for await (const { type, data } of chunksOf(response)) {
    if (type === "data-progress" && updates.push(data) && data.seconds >= 1) wait.release();
  }
  assertEquals(updates.map(({ done }) => done), [...updates.slice(1).map(() => false), true]);
  assertEquals([updates.at(-1).calls, updates.at(-1).failed], [{ wait: 1 }, 1]);
  const { parts } = await appOn(sdk).reply(go(), [bash(":"), "Ok."]);
  assertEquals(parts("data-progress"), []);
});

test("a streaming tool's own progress still reaches the client", async () => {
  const count = toolOf(async function* () {
    yield* ["1", "2", "3"];
  });
  const { chunks, outputs } = await appOn(sdk, { tools: { count } }).reply(go(), [
    call("count"),
    "Ok.",
  ]);
  assertEquals(chunks.filter(({ preliminary }) => preliminary).map(({ output }) => output), [
    "1",
    "2",
    "3",
  ]);
  assertEquals(outputs[0].value, "3");
});

function recorder() {
  const events = [];
  const integration = {
    onToolExecutionStart: (event) => void events.push({ type: "start", ...event }),
    onToolExecutionEnd: (event) => void events.push({ type: event.toolOutput.type, ...event }),
  };
  return { events, integration };
}

async function generate(options, settings = {}) {
  const tools = {
    look: toolOf(({ key }) => key === "bad" ? { error: "no bad" } : 1, { key: z.string() }),
  };
  const turn = await appOn(sdk, { tools, ...options }).sluice.open({ messages: go() });
  const model = scriptedModel([
    bash(`tool look '{"key":"secret"}'; tool look '{"key":"bad"}'`),
    "Ok.",
  ]);
  await sdk.generateText({ model, ...turn.settings, ...settings });
  await turn.close();
}

test("nested calls appear in the telemetry of their generation", async () => {
  const { events, integration } = recorder();
  await generate({ telemetry: { integrations: integration, functionId: "chat" } });
  assertEquals(
    events.map(({ type, toolCall }) => `${type} ${toolCall.toolName}`).join(),
    "start bash,start look,tool-result look,start look,tool-error look,tool-result bash",
  );
  const [outer, inner] = events;
  assertEquals(
    [inner.callId, inner.functionId, inner.parentCallId, inner.toolCall.input],
    [outer.callId, "chat", outer.toolCall.toolCallId, { key: "secret" }],
  );
});

test("registered integrations hear of them too, under the call's own settings", async () => {
  const { events, integration } = recorder();
  sdk.registerTelemetry(integration);
  try {
    await generate({}, { telemetry: { isEnabled: false } });
    await generate({}, { telemetry: { integrations: [] } });
    assertEquals(events, []);
    await generate({}, { telemetry: { recordInputs: false } });
    assertEquals(events.length, 6);
    assert(!JSON.stringify(events.slice(1, -1)).includes("secret"));
  } finally {
    delete globalThis.AI_SDK_TELEMETRY_INTEGRATIONS;
  }
});
