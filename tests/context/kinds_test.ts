// Results and messages of the less usual kinds.
import { scriptedModel } from "../../examples/scripted_model.ts";
import { compactConversation, estimateMessagesTokens, pruneMessagesByTokens } from "../../mod.ts";
import { parse } from "../../src/core/yaml.ts";
import { testSandbox } from "../support/sandbox.ts";
import { assertEquals, assertStringIncludes, assertThrows, test } from "../support/test.ts";
import { longRun } from "./history.ts";

function startingWith(output) {
  const messages = longRun(20);
  messages[2].content[0].output = output;
  return messages;
}

test("text inside a JSON result is saved whole, and grep finds single lines of it", async () => {
  const sandbox = testSandbox();
  const value = { stdout: `${"row\n".repeat(900)}code: "7431"\nend`, id: "007", exit_code: 0 };
  await pruneMessagesByTokens(startingWith({ type: "json", value }), {
    targetTokens: 4000,
    sandbox,
  });
  assertEquals((await sandbox.exec("grep -rh 7431 .sluice")).stdout.trim(), 'code: "7431"');
  assertEquals(parse((await sandbox.exec("cat .sluice/context/result_*.yaml")).stdout), value);
});

test("the summariser hears why a call was denied", async () => {
  const summarizerModel = scriptedModel(["Summary."]);
  const messages = startingWith({ type: "execution-denied", reason: "Never touch the vault" });
  await compactConversation(messages, { maxTokens: 1000, summarizerModel });
  assertStringIncludes(JSON.stringify(summarizerModel.requests), "Never touch the vault");
});

test("UI messages are refused with the way to convert them", () => {
  const messages = [{ role: "user", parts: [{ type: "text", text: "Hello" }] }];
  assertThrows(() => estimateMessagesTokens(messages), TypeError, "convertToModelMessages");
});
