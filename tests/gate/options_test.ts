import { z } from "zod";
import { scriptedModel } from "../../examples/scripted_model.ts";
import { addToolCommand, createAgentTools, createTaskTool } from "../../mod.ts";
import { source } from "../bash_tools/support.ts";
import { testSandbox } from "../support/sandbox.ts";
import { assertEquals, assertMatch, assertRejects, assertThrows, test } from "../support/test.ts";
import { workspace } from "./support.ts";

test("a policy that could pass for none is refused at once", async () => {
  const bad = [null, "denied", new Map(), Promise.resolve({}), { pay: false }, { pay: "deny" }];
  for (const toolApproval of bad) {
    const options = { toolApproval };
    await assertRejects(() => workspace(options), TypeError, "toolApproval");
    for (
      const create of [
        () => createAgentTools(testSandbox(), options),
        () => createTaskTool({ model: scriptedModel([]), tools: {}, ...options }),
        () => addToolCommand(testSandbox(), {}, options),
      ]
    ) assertThrows(create, TypeError, "toolApproval");
  }
});

test("the gate works with no AI SDK, and reports each call", async () => {
  const events = [];
  const { tools, sandbox } = await workspace({
    toolCommands: {
      ping: source(() => 1),
      drop: source(() => 1),
      down: source(() => ({ error: "No" })),
    },
    toolApproval: { drop: "denied" },
    onGateEvent: ({ type, toolName, parentCallId, error }) =>
      events.push([type, toolName, parentCallId, Boolean(error)]),
  });
  await tools.bash.execute({ command: "tool ping; send o; tool drop; tool down" }, {
    toolCallId: "c1",
  });
  await sandbox.exec("tool drop");
  assertEquals(events, [
    ["start", "ping", "c1", false],
    ["end", "ping", "c1", false],
    ["start", "sendFileToUser", "c1", false],
    ["end", "sendFileToUser", "c1", false],
    ["refused", "drop", "c1", true],
    ["start", "down", "c1", false],
    ["end", "down", "c1", true],
    ["refused", "drop", undefined, true],
  ]);
});

test("a sub-agent's calls are reported under its Task", async () => {
  const events = [];
  await createTaskTool({
    model: scriptedModel([["drop", "ping"].map((tool) => ({ tool, input: {} })), "Done."]),
    tools: { ping: source(() => 1), drop: source(() => 1) },
    toolApproval: { drop: "denied" },
    onGateEvent: ({ type, toolName, parentCallId }) =>
      events.push(`${type} ${toolName} ${parentCallId}`),
  }).execute({ description: "Do", prompt: "Go", subagent_type: "general-purpose" }, {
    toolCallId: "t1",
  });
  assertEquals(events, ["refused drop t1", "start ping t1", "end ping t1"]);
});

test("tool's help uses the context and the policy", async () => {
  const who = {
    inputSchema: z.object({}),
    description: ({ context }) => `For ${context.user}.`,
    execute() {},
  };
  const { run } = await workspace({
    toolCommands: { who, drop: source(() => 1) },
    toolApproval: { drop: "user-approval" },
    toolsContext: { who: { user: "Ada" } },
  });
  assertMatch((await run("tool --help")).stdout, /who: For Ada\.\ndrop: \(needs approval/);
  assertMatch((await run("tool who --help")).stdout, /^For Ada\./);
});

test("tool prints only what toModelOutput shows", async () => {
  const toModelOutput = ({ output }) => ({ type: "json", value: output.map(({ name }) => name) });
  const people = source(() => [{ name: "Ada", salary: 1 }], { toModelOutput });
  const { run } = await workspace({ toolCommands: { people } });
  assertEquals(JSON.parse((await run("tool people")).stdout), ["Ada"]);
});
