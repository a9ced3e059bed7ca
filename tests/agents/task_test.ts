import { createUIMessageStream, generateText, stepCountIs } from "ai";
import { z } from "zod";
import { scriptedModel } from "../../examples/scripted_model.ts";
import { createAgentTools, createTaskTool, createTaskToolWithProfiles } from "../../mod.ts";
import { testSandbox } from "../support/sandbox.ts";
import {
  assert,
  assertEquals,
  assertRejects,
  assertStringIncludes,
  assertThrows,
  test,
} from "../support/test.ts";

const tool = (execute, extra) => ({ inputSchema: z.object({}), execute, ...extra });
const TOOLS = { Read: tool(() => "private notes"), Write: tool(() => "written") };
const subagentTypes = { research: { systemPrompt: "You only read.", tools: ["Read"] } };
const call = (name, input = {}) => ({ tool: name, input });
const task = (extra) => ({
  description: "Look",
  prompt: "Go",
  subagent_type: "general-purpose",
  ...extra,
});
const toolNames = (model) => (model.requests[0].tools ?? []).map(({ name }) => name);

test("a sub-agent shares the workspace, and only its last reply reaches the lead", async () => {
  const sandbox = testSandbox();
  const tools = { ...TOOLS, Write: tool(() => sandbox.writeFile("out", "made").then(() => "ok")) };
  const model = scriptedModel([call("Read"), call("Write"), "All done."], {
    inputTokens: 100,
    outputTokens: 7,
  });
  const lead = scriptedModel([call("Task", task()), "Thanks."]);
  const { steps } = await generateText({
    model: lead,
    tools: { Task: createTaskTool({ model, tools, toolApproval: {} }) },
    prompt: "Delegate",
    stopWhen: stepCountIs(3),
  });
  const { result, usage, messages } = steps[0].toolResults[0].output;
  assertEquals([result, usage, messages], [
    "All done.",
    { input_tokens: 300, output_tokens: 21 },
    undefined,
  ]);
  assertEquals(await sandbox.readFile("out"), "made");
  assertStringIncludes(JSON.stringify(lead.requests[1]), "All done.");
  assert(!JSON.stringify(lead.requests).includes("private notes"));
});

test("types are listed, unknown ones are refused, and tools only narrow", async () => {
  const run = async (input, config) => {
    const model = scriptedModel(["ok"]);
    const Task = createTaskTool({ model, tools: TOOLS, subagentTypes, ...config });
    assertStringIncludes(Task.description, "- research (Read): You only read.");
    return { model, ...await Task.execute(task(input)) };
  };
  assertEquals(toolNames((await run({ subagent_type: "research" })).model), ["Read"]);
  assertEquals(toolNames((await run({ subagent_type: "research", tools: [] })).model), []);
  assertStringIncludes(
    (await run({ subagent_type: "research", tools: ["Write"] })).error,
    "cannot have Write",
  );
  assertStringIncludes((await run({ subagent_type: "constructor" })).error, "Use one of: research");
  const custom = { subagent_type: "custom", system_prompt: "Be brief.", tools: ["Write"] };
  const { model } = await run(custom);
  assertEquals([toolNames(model), model.requests[0].prompt[0].content], [["Write"], "Be brief."]);
  assertStringIncludes((await run(custom, { dynamicAgents: false })).error, "no subagent_type");
  assertThrows(() => createTaskTool({ model, tools: {}, subagentTypes }), TypeError, '"Read"');
});

for (const streamWriter of [undefined, { write() {} }]) {
  test(`a run that did not finish is an error, ${streamWriter ? "streamed" : "generated"}`, async () => {
    const tools = {
      ...TOOLS,
      Delete: tool(() => assert(false), { needsApproval: true }),
      Ask: tool(undefined),
    };
    const failure = async (steps) => {
      const model = scriptedModel(steps, { inputTokens: 10 });
      return await createTaskTool({ model, tools, maxSteps: 3, streamWriter }).execute(task());
    };
    const limited = await failure(Array(9).fill(call("Read")));
    assertStringIncludes(limited.error, "limit of 3 steps");
    assertEquals(limited.usage.input_tokens, 30);
    assertStringIncludes((await failure([call("Delete")])).error, "Delete, which needs approval");
    assertStringIncludes((await failure([call("Ask")])).error, "Ask, which needs an answer");
    assertStringIncludes((await failure([""])).error, "without an answer");
    assertStringIncludes((await failure([call("Read")])).error, "The script has no step 2");
  });

  test(`an abort ends the sub-agent, ${streamWriter ? "streamed" : "generated"}`, async () => {
    const stop = new AbortController();
    const model = scriptedModel([call("Stop"), call("Stop"), "never"]);
    const Task = createTaskTool({
      model,
      streamWriter,
      tools: { Stop: tool(() => stop.abort(new Error("stop"))) },
    });
    await assertRejects(() => Task.execute(task(), { abortSignal: stop.signal }), Error, "stop");
    assertEquals(model.requests.length, 1);
  });
}

test("nesting stops at maxDepth, and usage adds up over the levels", async () => {
  const nest = call("Task", task());
  const model = scriptedModel([
    nest,
    nest,
    ([refusal]) => refusal.error ?? refusal,
    ([inner]) => inner,
  ], { inputTokens: 1 });
  const tools = { ...TOOLS };
  tools.Task = createTaskTool({ model, tools, maxDepth: 2 });
  const { result, usage } = await tools.Task.execute(task());
  assertStringIncludes(result, "at most 2 deep");
  assertEquals(usage.input_tokens, 4);
});

test("the UI stream gets the four events", async () => {
  const stream = createUIMessageStream({
    async execute({ writer }) {
      const model = scriptedModel([call("Read"), call("Write"), "Done."]);
      await createTaskTool({ model, tools: TOOLS, streamWriter: writer }).execute(task(), {
        toolCallId: "t1",
      });
    },
  });
  const events = (await Array.fromAsync(stream)).filter(({ type }) => type === "data-subagent").map(
    ({ data }) => data,
  );
  assertEquals(events.map(({ event }) => event), [
    "start",
    "tool-call",
    "tool-call",
    "done",
    "complete",
  ]);
  assertEquals(events[1], {
    event: "tool-call",
    toolName: "Read",
    args: {},
    subagent: "general-purpose",
    description: "Look",
    taskId: "t1",
  });
  assertEquals(events[4].messages.map(({ role }) => role), [
    "assistant",
    "tool",
    "assistant",
    "tool",
    "assistant",
  ]);
});

test("profiles load from a sandbox, awaited or not", async () => {
  const profiles = { subagentTypes: { research: { ...subagentTypes.research, model: "cheap" } } };
  const sandbox = testSandbox({
    files: { ".bashkit/agents.json": `\uFEFF// ours\n${JSON.stringify(profiles)}` },
  });
  const config = {
    model: scriptedModel([]),
    tools: TOOLS,
    sandbox,
    models: { cheap: scriptedModel(["one", "two"]) },
  };
  const input = task({ subagent_type: "research" });
  assertEquals((await createTaskToolWithProfiles(config).execute(input)).result, "one");
  const Task = await createTaskToolWithProfiles(config);
  assertStringIncludes(Task.description, "- research (Read)");
  assertEquals((await Task.execute(input)).result, "two");
});

test("a bad profile is named with its file and field", async () => {
  for (
    const [text, cause] of [
      ["{", "agents.json"],
      ['{"subagentTypes":{"a":{"tool":[]}}}', '"tool"'],
      ['{"subagentTypes":{"a":{"tools":"Read"}}}', "subagentTypes.a.tools"],
      ['{"subagentTypes":{"a":{"tools":["Raed"]}}}', '"Raed"'],
      ['{"subagentTypes":{"a":{"model":"big"}}}', "`models`"],
    ]
  ) {
    const sandbox = testSandbox({ files: { "agents.json": text } });
    const Task = createTaskToolWithProfiles({
      model: scriptedModel([]),
      tools: TOOLS,
      sandbox,
      profilesPath: "agents.json",
    });
    await assertRejects(() => Task, Error, cause);
    assertStringIncludes((await Task.execute(task())).error, cause);
  }
});

test("plan mode binds a sub-agent, which cannot end it unless its type says so", async () => {
  const sandbox = testSandbox();
  const state = { isActive: true };
  const { tools } = createAgentTools(sandbox, { planMode: { state } });
  const run = async (config) => {
    const write = call("Write", { file_path: "f", content: "" });
    const model = scriptedModel([call("ExitPlanMode", { plan: "Write." }), write, "Done."]);
    await createTaskTool({ model, tools, ...config }).execute(task());
    return [state.isActive, await sandbox.fileExists("f")];
  };
  assertEquals(await run({}), [true, false]);
  const subagentTypes = { "general-purpose": { tools: ["ExitPlanMode", "Write"] } };
  assertEquals(await run({ subagentTypes }), [false, true]);
});

test("a question that a sub-agent left open reaches the lead as an error", async () => {
  const { tools } = createAgentTools(testSandbox(), { askUser: true });
  const model = scriptedModel([call("AskUser", { question: "Which barn?" }), "I am waiting."]);
  assertStringIncludes(
    (await createTaskTool({ model, tools }).execute(task())).error,
    "Which barn?",
  );
});

test("what is not a set of tools is refused", () => {
  for (const tools of [Promise.resolve(TOOLS), createAgentTools(testSandbox()), undefined]) {
    assertThrows(() => createTaskTool({ model: scriptedModel([]), tools }), TypeError, "`tools`");
  }
});
