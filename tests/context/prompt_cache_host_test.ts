import { createAnthropic } from "@ai-sdk/anthropic";
import { generateText, streamText, wrapLanguageModel } from "ai";
import { scriptedModel } from "../../examples/scripted_model.ts";
import { anthropicPromptCacheMiddleware, anthropicPromptCacheMiddlewareV2 } from "../../mod.ts";
import { withServer } from "../support/loopback.ts";
import { assertEquals, test } from "../support/test.ts";
import { longRun } from "./history.ts";

const REPLY = {
  type: "message",
  id: "m",
  role: "assistant",
  content: [{ type: "text", text: "ok" }],
  stop_reason: "end_turn",
  usage: { input_tokens: 5, output_tokens: 1, cache_read_input_tokens: 900 },
};
const marker = (ttl) => ({ anthropic: { cacheControl: { type: "ephemeral", ttl } } });

/** Where the request that the real provider sends has its markers. */
function markedIn(options, middleware = anthropicPromptCacheMiddleware) {
  return withServer(() => Response.json(REPLY), async (baseURL, requests) => {
    const model = wrapLanguageModel({
      model: createAnthropic({ baseURL, apiKey: "test" })("claude-sonnet-4-5"),
      middleware,
    });
    const result = await generateText({ model, system: "Be exact.", ...options });
    const { usage, warnings, providerMetadata } = result;
    assertEquals(providerMetadata.anthropic.cacheReadInputTokens, 900);
    assertEquals([usage.inputTokenDetails.cacheReadTokens, warnings], [900, []]);
    const { system, messages, cache_control } = requests[0].json;
    const blocks = [["system", system], ...messages.map(({ content }, i) => [i, content])];
    return blocks.filter(([, content]) => content.at(-1).cache_control).map(([name]) => name)
      .concat(cache_control ? ["request"] : []);
  });
}

test("the system prompt, the previous request's end and this one's are marked", async () => {
  assertEquals(await markedIn({ messages: longRun(3, 3) }), ["system", 4, 6]);
  assertEquals(await markedIn({ prompt: "Hi" }, anthropicPromptCacheMiddlewareV2), ["system", 0]);
});

test("the caller's markers count towards the four", async () => {
  const messages = longRun(4, 3);
  for (const index of [0, 1, 2]) messages[index].providerOptions = marker();
  assertEquals(await markedIn({ messages }), [0, 1, 2, 8]);
  assertEquals(await markedIn({ messages, providerOptions: marker() }), [0, 1, 2, "request"]);
});

test("no five-minute marker comes before a one-hour one", async () => {
  const messages = longRun(3, 3);
  messages[0].providerOptions = marker("1h");
  assertEquals(await markedIn({ messages }), [0, 4, 6]);
});

test("the input is not changed, and other options are kept", async () => {
  const providerOptions = { anthropic: { citations: { enabled: true } }, openai: { a: 1 } };
  const content = [{ type: "text", text: "Hi", providerOptions }];
  const params = { prompt: [{ role: "user", content, providerOptions }], temperature: 0 };
  const before = structuredClone(params);
  const marked = await anthropicPromptCacheMiddleware.transformParams({ params });
  assertEquals(params, before);
  before.prompt[0].providerOptions = {
    anthropic: { citations: { enabled: true }, cacheControl: { type: "ephemeral" } },
    openai: { a: 1 },
  };
  assertEquals(marked, before);
});

test("a stream has the counts in its providerMetadata too", async () => {
  const middleware = anthropicPromptCacheMiddleware;
  const model = wrapLanguageModel({ model: scriptedModel(["ok"]), middleware });
  const { text, providerMetadata } = streamText({ model, prompt: "Hi" });
  assertEquals([await text, await providerMetadata], ["ok", {
    anthropic: { cacheReadInputTokens: 0, cacheCreationInputTokens: 0 },
  }]);
});
