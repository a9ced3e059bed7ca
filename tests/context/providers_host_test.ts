// What the real providers send after the history has been edited.
import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAI } from "@ai-sdk/openai";
import { generateText } from "ai";
import { z } from "zod";
import { scriptedModel } from "../../examples/scripted_model.ts";
import { compactConversation, createPrepareStep, pruneMessagesByTokens } from "../../mod.ts";
import { withServer } from "../support/loopback.ts";
import { testSandbox } from "../support/sandbox.ts";
import { assert, assertEquals, test } from "../support/test.ts";
import { longRun } from "./history.ts";

const STEPS = 30;
const inputSchema = z.object({});
const usage = { input_tokens: 1, output_tokens: 1 };
const summarizerModel = () => scriptedModel(Array(STEPS).fill("Read pages."));
const anthropicReply = (...content) =>
  Response.json({
    type: "message",
    id: "m",
    role: "assistant",
    content,
    stop_reason: "end_turn",
    usage,
  });

function longRunOn(model) {
  return generateText({
    model,
    // Every seventh result overflows the window by itself.
    tools: {
      page: {
        inputSchema,
        execute: (_, { toolCallId }) =>
          `${toolCallId} holds rows.\n`.repeat(toolCallId.match(/\d+/) % 7 ? 70 : 900),
      },
    },
    prompt: "Read every page.",
    stopWhen: ({ steps }) => steps.length === STEPS,
    prepareStep: createPrepareStep({
      maxTokens: 4000,
      sandbox: testSandbox(),
      summarizerModel: summarizerModel(),
    }),
  });
}

test("Anthropic gets a thinking block only after the very messages that it followed", () => {
  const before = [];
  const answer = ({ json }) => {
    const step = before.push(json.messages) - 1;
    return anthropicReply(
      { type: "thinking", thinking: "Next.", signature: `${step}` },
      { type: "tool_use", id: `call${step}`, name: "page", input: {} },
    );
  };
  return withServer(answer, async (baseURL) => {
    await longRunOn(createAnthropic({ baseURL, apiKey: "test" })("claude-sonnet-5-5"));
    const idsIn = (message, key) => message?.content.flatMap((block) => block[key] ?? []) ?? [];
    let kept = 0;
    for (const messages of before) {
      messages.forEach((message, at) => {
        assertEquals(message.role, at % 2 ? "assistant" : "user");
        assertEquals(idsIn(message, "tool_use_id"), idsIn(messages[at - 1], "id"));
        for (const step of idsIn(message, "signature")) {
          kept++;
          assertEquals(messages.slice(0, at), before[step]);
        }
      });
    }
    assert(kept > 0 && JSON.stringify(before.at(-1)).includes("conversation_summary"));
  });
});

test("OpenAI gets no stored item without its reasoning, and no result without its call", () => {
  let steps = 0;
  const answer = () => {
    const step = steps++;
    const search = {
      type: "web_search_call",
      id: `ws_${step}`,
      status: "completed",
      action: { type: "search", query: "cows" },
    };
    const text = { type: "output_text", text: "Next.", annotations: [] };
    const output = [
      { type: "reasoning", id: `rs_${step}`, summary: [] },
      ...step % 3 ? [] : [search],
      { type: "message", id: `msg_${step}`, role: "assistant", content: [text] },
      {
        type: "function_call",
        id: `fc_${step}`,
        call_id: `call${step}`,
        name: "page",
        arguments: "{}",
      },
    ];
    return Response.json({ id: "r", created_at: 1, model: "gpt-5", output, usage });
  };
  return withServer(answer, async (baseURL, requests) => {
    await longRunOn(createOpenAI({ baseURL, apiKey: "test" })("gpt-5"));
    assertEquals(requests.length, STEPS);
    for (const { json: { input } } of requests) {
      const ids = input.flatMap(({ id }) => id ?? []);
      for (const id of ids) {
        assert(ids.includes(id.replace(/^\w+_/, "rs_")), `${id} lost its reasoning`);
      }
      for (const { call_id } of input.filter(({ type }) => type === "function_call_output")) {
        const stored = ids.includes(call_id.replace("call", "fc_"));
        assert(
          stored || input.some((item) => item.type === "function_call" && item.call_id === call_id),
        );
      }
    }
  });
});

test("a call that was approved still runs after pruning and after compaction", () =>
  withServer(() => anthropicReply({ type: "text", text: "ok" }), async (baseURL, requests) => {
    const call = { toolCallId: "risky", toolName: "wipe" };
    const history = [...longRun(20), {
      role: "assistant",
      content: [
        { type: "reasoning", text: "Hmm.", providerOptions: { anthropic: { signature: "s" } } },
        { type: "tool-call", ...call, input: {} },
        { type: "tool-approval-request", approvalId: "a", toolCallId: call.toolCallId },
      ],
    }, {
      role: "tool",
      content: [{ type: "tool-approval-response", approvalId: "a", approved: true }],
    }];
    const compaction = {
      maxTokens: 1000,
      protectRecentMessages: 0,
      summarizerModel: summarizerModel(),
    };
    for (
      const messages of [
        pruneMessagesByTokens(history, { targetTokens: 1, protectRecentMessages: 0 }),
        (await compactConversation(history, compaction)).messages,
      ]
    ) {
      await generateText({
        model: createAnthropic({ baseURL, apiKey: "test" })("claude-sonnet-5-5"),
        tools: { wipe: { inputSchema, needsApproval: true, execute: () => "wiped" } },
        messages,
      });
      const [, asked, answered] = requests.at(-1).json.messages;
      assertEquals(asked.content.map(({ type }) => type), ["tool_use"]);
      assertEquals(answered.content.map(({ content }) => content), ["wiped"]);
    }
  }));
