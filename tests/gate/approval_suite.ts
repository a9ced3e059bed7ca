// Approvals in the AI SDK's own loop. `ai` is the module of version 6 or 7.
import { z } from "zod";
import { scriptedModel } from "../../examples/scripted_model.ts";
import {
  createAgentTools,
  createBashTool,
  createTaskTool,
  createTodoWriteTool,
} from "../../mod.ts";
import { outputsIn } from "../bash_tools/support.ts";
import { testSandbox } from "../support/sandbox.ts";
import { assert, assertEquals, assertMatch, assertStringIncludes, test } from "../support/test.ts";
import { bash, FAILS, sendFile, workspace } from "./support.ts";

const TASK = {
  tool: "Task",
  input: { description: "Do", prompt: "Go", subagent_type: "general-purpose" },
};
const PAY = { tool: "pay", input: { amount: 5 } };

const YES = [
  "approved",
  { type: "approved" },
  "not-applicable",
  { type: "not-applicable" },
  undefined,
];
const NO = ["denied", { type: "denied" }, "user-approval", { type: "user-approval" }];
const UNCLEAR = [null, true, false, "Approved", {}, { type: "yes" }];

/** Each way to say `status` of one tool. */
const policiesFor = (name, status) => [
  ...UNCLEAR.includes(status) ? [] : [{ [name]: status }],
  { [name]: () => Promise.resolve(status) },
  ({ toolCall }) => toolCall.toolName === name ? status : undefined,
];

export function testApprovals(version: 6 | 7, ai) {
  const check = (name, body) => test(`AI SDK ${version}: ${name}`, body);
  const check7 = (name, body) => version === 7 && check(name, body);

  /** Runs one step, and gives what the model is then shown. */
  async function step(tools, calls, settings = {}) {
    const model = scriptedModel([calls, "done"]);
    await ai.generateText({
      model,
      tools,
      prompt: "Go.",
      stopWhen: ai.stepCountIs(2),
      ...settings,
    });
    return JSON.stringify(outputsIn(model.requests.at(-1).prompt));
  }

  /** Runs a step that stops for approval, gives the user's answers, and goes on. */
  async function approving(
    tools,
    calls,
    settings = {},
    { answers = [true], resumed = tools } = {},
  ) {
    const messages = [{ role: "user", content: "Go." }];
    const first = await ai.generateText({
      model: scriptedModel([calls]),
      tools,
      messages,
      ...settings,
    });
    const content = first.content.filter(({ type }) => type === "tool-approval-request")
      .map(({ approvalId }, at) => ({
        type: "tool-approval-response",
        approvalId,
        approved: answers[at],
      }));
    assertEquals(content.length, answers.length);
    messages.push(...first.response.messages, { role: "tool", content });
    const model = scriptedModel(["done"]);
    await ai.generateText({ model, tools: resumed, messages, ...settings });
    return JSON.stringify(outputsIn(model.requests[0].prompt));
  }

  function payment(settings = {}) {
    const runs = [];
    const inputSchema = z.object({ amount: z.number() });
    return {
      runs,
      pay: ai.tool({ inputSchema, execute: (_, options) => runs.push(options), ...settings }),
    };
  }

  /** How often `pay` runs as a command, and in a sub-agent. */
  async function nestedRuns(options, settings) {
    const { runs, pay } = payment(settings);
    const { tools } = await workspace({ toolCommands: { pay }, ...options });
    await step(tools, bash(`tool pay '{"amount":5}'`));
    const asCommand = runs.length;
    const Task = createTaskTool({
      model: scriptedModel([PAY, "Done."]),
      tools: { pay },
      ...options,
    });
    await step({ Task }, TASK);
    return [asCommand, runs.length - asCommand];
  }

  check("only a clear yes lets send, tool or a sub-agent make a call", async () => {
    for (const status of [...YES, ...NO, ...UNCLEAR]) {
      const count = YES.includes(status) ? 1 : 0;
      for (const toolApproval of policiesFor("pay", status)) {
        assertEquals(await nestedRuns({ toolApproval }), [count, count], JSON.stringify(status));
      }
      for (const toolApproval of policiesFor("sendFileToUser", status)) {
        const { tools, sent } = await workspace({ toolApproval });
        await step(tools, bash("send o"));
        await step(tools, sendFile("o"));
        assertEquals(sent.length, 2 * count, JSON.stringify(status));
      }
    }
    const toolApproval = () => Promise.reject(new Error("down"));
    assertEquals(await nestedRuns({ toolApproval }), [0, 0]);
  });

  check("a tool's needsApproval holds in a nested call unless the policy waives it", async () => {
    for (const needsApproval of [true, ({ amount }) => Promise.resolve(amount > 1)]) {
      const runsUnder = (toolApproval) => nestedRuns({ toolApproval }, { needsApproval });
      for (
        const policy of [{}, () => undefined, () => "not-applicable", { pay: () => undefined }]
      ) {
        assertEquals(await runsUnder(policy), [0, 0]);
      }
      for (const policy of [() => "approved", { pay: "approved" }, { pay: "not-applicable" }]) {
        assertEquals(await runsUnder(policy), [1, 1]);
      }
    }
  });

  check(
    "without toolApproval there is no send, and only version 6 makes nested calls",
    async () => {
      const options = { toolApproval: undefined };
      assertEquals(await nestedRuns(options), version === 6 ? [1, 1] : [0, 0]);
      const { tools, sent } = await workspace({ ...options, toolCommands: { pay: payment().pay } });
      assert(!tools.bash.description.includes("send"));
      assertStringIncludes(await step(tools, bash("send o")), "command not found");
      await step(tools, sendFile("o"));
      assertEquals(sent.length, 1);
      const model = scriptedModel([
        bash(`tool pay '{"amount":1}'`),
        (seen) => JSON.stringify(seen),
      ]);
      const shown = await step({ ...tools, Task: createTaskTool({ model, tools }) }, [
        bash(`tool pay '{"amount":1}'`),
        TASK,
      ]);
      assertEquals(shown.match(/`toolApproval: \{\}`/g)?.length, version === 6 ? undefined : 2);
    },
  );

  check("a policy and a tool get their input, messages and contexts", async () => {
    const contextSchema = z.object({ user: z.string().toUpperCase() });
    const [toolsContext, runtimeContext] = [{ pay: { user: "ada" } }, { plan: "pro" }];
    const seen = [];
    const policies = [
      (request) =>
        void seen.push([
          request.toolCall.input,
          request.messages.length,
          { user: request.toolsContext.pay.user.toUpperCase() },
          request.runtimeContext,
        ]),
      {
        pay: (input, it) =>
          void seen.push([input, it.messages.length, it.toolContext, it.runtimeContext]),
      },
    ];
    for (const toolApproval of policies) {
      const execute = (_, { context }) => seen.push(context);
      await nestedRuns({ toolApproval, toolsContext, runtimeContext }, { contextSchema, execute });
      const once = [[PAY.input, 1, { user: "ADA" }, runtimeContext], { user: "ADA" }];
      assertEquals(seen.splice(0), [...once, ...once]);
    }
    assertEquals(await nestedRuns({ toolApproval: {} }, { contextSchema }), [0, 0]);
  });

  if (version === 6) {
    check("a command's tool gets the call's experimental_context", async () => {
      const { runs, pay } = payment();
      const { tools } = await workspace({ toolCommands: { pay } });
      await step(tools, bash(`tool pay '{"amount":5}'`), { experimental_context: "ada" });
      assertEquals(runs[0].experimental_context, "ada");
    });
  }

  check("send sends none of its files when the policy denies one, and says why", async () => {
    const deliver = ({ path }) =>
      path === "c.csv" ? { type: "denied", reason: "private" } : undefined;
    const { tools, sent } = await workspace({ toolApproval: { deliver } }, { toolName: "deliver" });
    assertMatch(await step(tools, bash("send a.csv c.csv")), /Not sent: .*denies.*\(private\)/);
    assertEquals(sent, []);
  });

  check("every policy on the way binds a sub-agent's commands, at any depth", async () => {
    const denies = { sendFileToUser: "denied", pay: "denied" };
    for (const strict of [0, 1, 2]) {
      const [shell, outer, inner] = [0, 1, 2].map((at) => at === strict ? denies : {});
      const { runs, pay } = payment();
      const { tools, sent } = await workspace({ toolApproval: shell, toolCommands: { pay } });
      const model = scriptedModel([
        TASK,
        bash("send o"),
        bash(`tool pay '{"amount":5}'`),
        "Done.",
        "Done.",
      ]);
      const nested = { Task: createTaskTool({ model, tools, toolApproval: inner }) };
      await step({ Task: createTaskTool({ model, tools: nested, toolApproval: outer }) }, TASK);
      assertEquals([sent, runs, model.requests.length], [[], [], 5]);
    }
  });

  check("another set's send in the same sandbox obeys the policy of the calling set", async () => {
    const { sandbox, sent } = await workspace();
    const { tools } = createAgentTools(sandbox, { toolApproval: { sendFileToUser: "denied" } });
    assertStringIncludes(await step(tools, { ...bash("send o"), tool: "Bash" }), "denies");
    assertEquals(sent, []);
  });

  check("the user's yes delivers, unless the step has a failure that nobody read", async () => {
    const muted = bash(`${FAILS} 2> /dev/null | sort > o`);
    const make = () => workspace({}, { needsApproval: true });
    for (const [first, count] of [[bash("echo 1 > o"), 1], [bash(`${FAILS} > o`), 0], [muted, 0]]) {
      const { tools, sent } = await make();
      await approving(tools, [first, sendFile("o")]);
      assertEquals(sent.length, count, first.input.command);
    }
    const [before, after] = [await make(), await make()];
    const calls = [bash(`${FAILS} > o`), sendFile("o")];
    assertMatch(
      await approving(before.tools, calls, {}, { resumed: after.tools }),
      /Not sent.*cannot be added/,
    );
    const { tools, sent } = await make();
    const guarded = { ...tools, bash: { ...tools.bash, needsApproval: true } };
    await approving(guarded, calls, {}, { answers: [false, true] });
    assertEquals(sent, []);
  });

  check7("a policy that asks the user delivers after their yes", async () => {
    const toolApproval = { sendFileToUser: "user-approval" };
    const { tools, sent } = await workspace({ toolApproval });
    assert(!tools.bash.description.includes("send"));
    await approving(tools, sendFile("o"), { toolApproval });
    assertEquals(sent.length, 1);
  });

  check7("a function policy does not switch off needsApproval for our tools", async () => {
    const sandbox = testSandbox();
    const settings = { needsApproval: true };
    const { tools, sent } = await workspace({}, settings);
    const write = { command: "echo > made" };
    const calls = [
      [tools.sendFileToUser, { path: "o" }],
      [{ ...tools.bash, ...settings }, write],
      [createBashTool(sandbox, { needsApproval: ({ command }) => command.includes(">") }), write],
      [createAgentTools(sandbox, { tools: { Bash: settings } }).tools.Bash, write],
      [createTodoWriteTool({ todos: [] }, settings), { todos: [] }],
      [
        createTaskTool({ model: scriptedModel([]), tools, toolApproval: {}, ...settings }),
        TASK.input,
      ],
    ];
    for (const [it, input] of calls) {
      const shown = await step({ it }, { tool: "it", input }, { toolApproval: () => undefined });
      assertStringIncludes(shown, "needs the user's approval");
    }
    assertEquals([sent, await sandbox.fileExists("made")], [[], false]);

    await approving(tools, sendFile("o"), { toolApproval: () => "user-approval" });
    const toolApproval = () => "approved";
    const approved = await workspace({ toolApproval }, settings);
    await step(approved.tools, sendFile("o"), { toolApproval });
    assertEquals([sent.length, approved.sent.length], [1, 1]);
  });
}
