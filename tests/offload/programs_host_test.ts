// Callers that are programs get the data, through the real packages.
import { createAnthropic } from "@ai-sdk/anthropic";
import { experimental_codeModeTool as codeModeTool } from "@ai-sdk/code-mode";
import { createOpenAI } from "@ai-sdk/openai";
import { experimental_toolCaller as toolCaller, generateText, stepCountIs } from "ai";
import { scriptedModel, toolResults } from "../../examples/scripted_model.ts";
import { cached, offloadToolOutputs, pruneMessagesByTokens } from "../../mod.ts";
import { COWS, source } from "../bash_tools/support.ts";
import { withServer } from "../support/loopback.ts";
import { testSandbox } from "../support/sandbox.ts";
import { assert, assertEquals, assertMatch, test } from "../support/test.ts";

const offloaded = (tools) => offloadToolOutputs(tools, { sandbox: testSandbox() });
const load = source(() => COWS);

async function results(tools, callers, ...calls) {
  const model = scriptedModel([calls, "done"]);
  const settings = { model, tools, prompt: "Go.", stopWhen: stepCountIs(2) };
  await generateText({ ...settings, experimental_toolCallers: { load: callers } });
  return toolResults(model.requests[1]);
}

test("a code-mode script gets the rows, and the model a receipt for the same tool", async () => {
  const script = (js) => ({ tool: "code", input: { js } });
  const calls = [script("return (await tools.load({})).length"), { tool: "load", input: {} }];
  const callers = ["code", "AI_SDK_DIRECT_TOOL_CALL"];
  const code = codeModeTool();
  for (const tools of [{ code, ...offloaded({ load }) }, offloaded({ code, load })]) {
    const [count, receipt] = await results(tools, callers, ...calls);
    assertEquals([count, receipt.offloaded], [200, true]);
  }
  const [all] = await results(offloaded({ code, load }), callers, script("return tools.load({})"));
  assertEquals(all.path, "/workspace/data/code_1.json");
});

test("any caller that is wrapped with its tools gets their data", async () => {
  const bind = (tools) =>
    source(async (_, options) => (await tools.load.execute({}, options)).length);
  const count = toolCaller(source(() => 0), { type: "local", bind });
  for (const caller of [count, cached(count, "count")]) {
    const tools = offloaded({ count: caller, load });
    assertEquals(await results(tools, ["count"], { tool: "count", input: {} }), [200]);
  }
});

test("a tool that a provider's code may call is passed through", async () => {
  const anthropic = createAnthropic({ apiKey: "key" }).tools.codeExecution_20260120();
  const openai = createOpenAI({ apiKey: "key" }).tools.programmaticToolCalling();
  const call = { tool: "load", input: {} };
  for (const code of [anthropic, openai]) {
    const tools = offloaded({ code, load: cached(offloaded({ load }).load, "load") });
    assertEquals(await results(tools, ["code"], call), [COWS]);
  }
  const allowing = (allowedCallers) =>
    offloaded({ load: { ...load, providerOptions: { anthropic: { allowedCallers } } } });
  assertEquals(await results(allowing(["code_execution_20260120"]), undefined, call), [COWS]);
  assert((await results(allowing(["direct"]), undefined, call))[0].offloaded);
});

test("OpenAI's shell gets its output whole, and in its own form once that is pruned", () => {
  const action = { commands: ["cat log"] };
  const call = { type: "shell_call", id: "sh_1", call_id: "c1", status: "completed", action };
  const usage = { input_tokens: 1, output_tokens: 1 };
  const answer = ({ json }) =>
    Response.json({ id: "r", model: "m", usage, output: json.input.length > 1 ? [] : [call] });
  return withServer(answer, async (baseURL, requests) => {
    const openai = createOpenAI({ apiKey: "key", baseURL });
    const stdout = "line\n".repeat(9000);
    const output = [{ stdout, stderr: "", outcome: { type: "exit", exitCode: 0 } }];
    const tools = offloaded({ shell: openai.tools.shell({ execute: () => ({ output }) }) });
    const settings = { model: openai("gpt-5.4"), tools, stopWhen: stepCountIs(2) };
    const sent = () => requests.at(-1).json.input.find(({ type }) => type === "shell_call_output");
    const request = { role: "user", content: "Go." };
    const { responseMessages } = await generateText({ ...settings, messages: [request] });
    assertEquals(sent().output[0].stdout, stdout);

    const pruning = { targetTokens: 500, protectRecentMessages: 1, sandbox: testSandbox() };
    const messages = await pruneMessagesByTokens([request, ...responseMessages, request], pruning);
    await generateText({ ...settings, messages });
    assertMatch(sent().output[0].stdout, /^\[\d+ characters moved to/);
  });
});
