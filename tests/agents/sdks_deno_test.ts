// Here sub-agents run on AI SDK 7, whichever version leads them. The install tests have them on 6.
import { rmSync, writeFileSync } from "node:fs";
import * as v7 from "ai";
import * as v6 from "ai-v6";
import { z } from "zod";
import { scriptedModel } from "../../examples/scripted_model.ts";
import { createTaskTool, createTaskToolWithProfiles } from "../../mod.ts";
import { temporaryFolder } from "../support/fake_cloud.ts";
import { assertEquals, assertStringIncludes, assertThrows, test } from "../support/test.ts";

const TASK = { description: "Ask", prompt: "Go", subagent_type: "general-purpose" };
const inputSchema = z.object({});

/** What the lead hears from a sub-agent that calls `who` and repeats the result. */
async function delegate(sdk, who, config, call) {
  const model = scriptedModel([{ tool: "who", input: {} }, ([seen]) => JSON.stringify([seen])]);
  const { toolResults: [{ output }] } = await sdk.generateText({
    model: scriptedModel([{ tool: "Task", input: TASK }]),
    tools: { Task: createTaskTool({ model, tools: { who: sdk.tool(who) }, ...config }) },
    prompt: "Go",
    ...call,
  });
  return output.result ?? output.error;
}

for (const [mode, config] of [["waiting", {}], ["streaming", { streamWriter: { write() {} } }]]) {
  test(`an AI SDK 6 tool keeps its context, schema and converter when ${mode}`, async () => {
    const who = {
      inputSchema: v6.jsonSchema({ type: "object" }),
      async *execute(_, { experimental_context }) {
        yield "working";
        yield experimental_context.user;
      },
      toModelOutput: ({ output }) => ({ type: "text", value: `I am ${output}` }),
    };
    const call = { experimental_context: { user: "u1" } };
    assertEquals(await delegate(v6, who, config, call), '["I am u1"]');
  });

  test(`an AI SDK 7 tool gets its toolsContext when ${mode}`, async () => {
    const contextSchema = z.object({ user: z.string() });
    const who = { inputSchema, contextSchema, execute: (_, { context }) => context.user };
    const toolsContext = { who: { user: "u2" } };
    assertEquals(await delegate(v7, who, { ...config, toolsContext, toolApproval: {} }), '["u2"]');
  });

  test(`toolApproval holds in a sub-agent when ${mode}`, async () => {
    let runs = 0;
    const under = (policy) =>
      delegate(v7, { inputSchema, execute: () => ++runs }, {
        ...config,
        toolApproval: { who: policy },
      });
    assertStringIncludes(await under("user-approval"), "needs approval");
    assertEquals([await under("denied"), runs], ["[null]", 0]);
    assertEquals(await under("approved"), "[1]");
  });
}

test("profiles on the disk are listed, or refused, before any await", async () => {
  const folder = temporaryFolder();
  const config = { model: scriptedModel([]), tools: {}, profilesPath: `${folder}/agents.json` };
  try {
    assertThrows(() => createTaskToolWithProfiles(config), Error, config.profilesPath);
    writeFileSync(config.profilesPath, '{"subagentTypes":{"scout":{"description":"Looks"}}}');
    const Task = createTaskToolWithProfiles(config);
    assertStringIncludes(Task.description, "- scout (all tools): Looks");
    assertEquals((await Task).description, Task.description);
  } finally {
    rmSync(folder, { recursive: true });
  }
});
