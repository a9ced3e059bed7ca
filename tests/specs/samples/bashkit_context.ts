import {
  anthropicPromptCacheMiddleware,
  anthropicPromptCacheMiddlewareV2,
  compactConversation,
  contextNeedsCompaction,
  estimateMessagesTokens,
  getContextStatus,
  MODEL_CONTEXT_LIMITS,
  pruneMessagesByTokens,
} from "@sluice/sluice";
import { generateText, type ModelMessage, wrapLanguageModel } from "ai";
import { scriptedModel } from "../../../examples/scripted_model.ts";
import {
  assert,
  assertEquals,
  assertMatch,
  assertStringIncludes,
} from "../../../src/core/assert.ts";
import { calling, type Samples } from "./world.ts";

/** About 180,000 tokens, which is nine tenths of Sonnet 4.5's window. */
function longChat(): ModelMessage[] {
  return Array.from({ length: 61 }, (_, turn): ModelMessage => {
    const content = `Turn ${turn}.${" The cows are out.".repeat(590)}`;
    return turn % 2 ? { role: "assistant", content } : { role: "user", content };
  });
}

export const samples: Samples = {
  async "Conversation Compaction"() {
    let messages = longChat();

    let compactState = { conversationSummary: "" };
    const result = await compactConversation(messages, {
      maxTokens: MODEL_CONTEXT_LIMITS["claude-sonnet-4-5"],
      summarizerModel: scriptedModel(["The cows were out."]),
      compactionThreshold: 0.85,
      protectRecentMessages: 10,
    }, compactState);
    messages = result.messages;
    compactState = result.state;

    assertEquals(compactState.conversationSummary, "The cows were out.");
    assertEquals(messages.slice(1), longChat().slice(-10));
    assertEquals((await generateText({ model: calling(), messages })).text, "Done.");
  },

  async "Context Status Monitoring"() {
    const messages = longChat();
    const config = { maxTokens: 200_000, summarizerModel: scriptedModel(["The cows were out."]) };
    const state = { conversationSummary: "" };
    let system = "You keep a herd.";

    const status = getContextStatus(messages, MODEL_CONTEXT_LIMITS["claude-sonnet-4-5"]);
    if (status.guidance) {
      system = `${system}\n\n<context_status>${status.guidance}</context_status>`;
    }
    const compacted = contextNeedsCompaction(status) &&
      await compactConversation(messages, config, state);

    assertMatch(system, /<context_status>.*nearly full/);
    assert(compacted && compacted.didCompact);
  },

  Utilities() {
    const messages: ModelMessage[] = pruneMessagesByTokens(longChat());

    assert(estimateMessagesTokens(messages) <= 40_000);
    assertEquals(messages.at(-1), longChat().at(-1));
  },

  async "Prompt Caching"({ printed }) {
    for (const middleware of [anthropicPromptCacheMiddleware, anthropicPromptCacheMiddlewareV2]) {
      const inner = calling();

      const model = wrapLanguageModel({ model: inner, middleware });
      const result = await generateText({ model, system: "You keep a herd.", prompt: "Go" });
      console.log({
        cacheCreation: result.providerMetadata?.anthropic?.cacheCreationInputTokens,
        cacheRead: result.providerMetadata?.anthropic?.cacheReadInputTokens,
      });

      assertStringIncludes(JSON.stringify(inner.requests[0].prompt[0]), '"ephemeral"');
      assertEquals(printed.at(-1), [{ cacheCreation: 0, cacheRead: 0 }]);
      assertEquals(result.usage.inputTokenDetails.cacheReadTokens, 0);
    }
    assertEquals(printed.length, 2);
  },
};
