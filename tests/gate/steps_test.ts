// What holds back a delivery across the calls of one step.
import { generateText, stepCountIs } from "ai";
import { z } from "zod";
import { scriptedModel } from "../../examples/scripted_model.ts";
import { createAgentTools, createTaskTool, offloadToolOutputs } from "../../mod.ts";
import { COWS, source, withSink } from "../bash_tools/support.ts";
import { testOnEverySandbox } from "../support/every_sandbox.ts";
import { testSandbox } from "../support/sandbox.ts";
import { assertEquals, assertMatch, assertStringIncludes, test } from "../support/test.ts";
import { bash, FAILS, inOneStep, PARTIAL, sendFile, workspace } from "./support.ts";

const later = (value) => new Promise((resolve) => setTimeout(resolve, 20, value));
const generate = (tools, ...steps) =>
  generateText({
    model: scriptedModel([...steps, "done"]),
    tools,
    prompt: "Go.",
    stopWhen: stepCountIs(9),
  });

function agentTools(config = {}, sandbox = testSandbox({ files: { ...PARTIAL.files, o: "old" } })) {
  const sent = [];
  const sink = { sink: (file) => sent.push(file) };
  const { tools } = createAgentTools(sandbox, { sink, toolApproval: {}, ...config });
  return { tools: { ...tools, bash: tools.Bash }, sent };
}

const STEP_MAKERS = {
  "the AI SDK": generate,
  "no messages": inOneStep,
  "empty messages": (tools, calls) => inOneStep(tools, calls, { messages: [] }),
  "copied messages": (tools, calls) =>
    Promise.all(calls.map((call) => inOneStep(tools, [call], { messages: [{ role: "user" }] }))),
};

for (const [name, calls] of Object.entries(PARTIAL.steps)) {
  test(`a partial file is held, and the next step may send: ${name}`, async () => {
    for (const [maker, step] of Object.entries(STEP_MAKERS)) {
      for (const { tools, sent } of [await workspace(), agentTools()]) {
        await step(tools, calls);
        assertEquals(sent, [], maker);
        await step(tools, [sendFile("a.csv"), bash("send c.csv")]);
        assertEquals(sent.length, 2, maker);
      }
    }
  });
}

testOnEverySandbox("a failure holds the tool back, and an answer does not", async (sandbox) => {
  const { tools, sent } = await withSink({}, { sandbox });
  await sandbox.writeFile("o", "1\n");
  const send = async (command) => (await inOneStep(tools, [bash(command), sendFile("o")]))[1];
  for (
    const command of [
      "cat missing; true",
      "(exit 3)",
      "cat missing 2>&1",
      "cat missing 2> /dev/null | sort",
      "timeout 0.01 sleep 5 | cat",
      "(exit 3) & wait",
    ]
  ) assertStringIncludes((await send(command)).error ?? "", "data may be missing", command);
  assertEquals(sent, []);
  for (const command of ["true && true", "grep 'a|b' o", "[ -d o ]"]) {
    assertEquals((await send(command)).sent, true, command);
  }
});

testOnEverySandbox("so does a silent failure in the middle of a script", async (sandbox) => {
  const { tools, sent } = await withSink({}, { sandbox });
  await sandbox.writeFile("o", "1\n");
  const send = async (command) => (await inOneStep(tools, [bash(command), sendFile("o")]))[1];
  const quits = "awk 'BEGIN { print 1; exit 3 }'";
  for (const command of [`${quits} > o; true`, `for i in 1 2; do x=$(${quits}); :; done`]) {
    assertMatch((await send(command)).error ?? "", /awk.*exit code 3/, command);
  }
  assertEquals(sent, []);
  const sound = `n=0; ((n++)); x=$(grep b o); grep a o; ${quits} || true; cd .`;
  assertEquals((await send(sound)).sent, true);
}, ["virtual", "local", "vercel", "e2b"]);

test("a failed write, a timeout or a refusal holds the step, and a failed read does not", async () => {
  const held = async (made, call) => {
    const { tools, sent } = await made;
    await inOneStep(tools, [call, sendFile("o"), bash("send o")]);
    return sent.length === 0;
  };
  const edit = { file_path: "o", old_string: "absent", new_string: "new" };
  const write = { tool: "Write", input: { file_path: "o", content: "new" } };
  const onBeforeCommand = ({ command }) => command === "no" && Promise.reject(new Error("No"));
  assertEquals([
    await held(workspace(), { tool: "writeFile", input: { path: "o/x", content: "" } }),
    await held(workspace({ onBeforeCommand }), bash("no")),
    await held(workspace({ limits: { maxFileBytes: 1000 } }), bash("seq 9999 > o || true")),
    await held(workspace(), bash("echo 1 > o\n)")),
    await held(agentTools(), { tool: "Bash", input: { command: "sleep 9 || true", timeout: 20 } }),
    await held(agentTools(), { tool: "Edit", input: edit }),
    await held(agentTools({ planMode: { state: { isActive: true } } }), write),
    await held(workspace(), { tool: "readFile", input: { path: "missing" } }),
    await held(workspace(), sendFile("missing")),
  ], [true, true, true, true, true, true, true, false, false]);
});

test("a send waits for the step's offloaded tools, and is held if one fails", async () => {
  const partial = { status: 206, headers: { "content-range": "bytes 0-999/5000" } };
  const results = [
    [() => later(COWS), 1],
    [() => later().then(() => Promise.reject(new Error("Slow down"))), 0],
    [() => later({ error: "Slow down" }), 0],
    [() => later({ isError: true, content: [{ type: "text", text: "Slow down" }] }), 0],
    [() => later(new Response("Slow down", { status: 429 })), 0],
    [() => later(new Response("row\n".repeat(250), partial)), 0],
  ];
  const calls = [
    { tool: "first", input: {} },
    { tool: "second", input: {} },
    bash("cat data/* | wc -l > o && send o"),
  ];
  for (const [execute, count] of results) {
    const own = { first: source(() => COWS), second: source(execute) };
    const plain = await workspace();
    Object.assign(plain.tools, offloadToolOutputs(own, { sandbox: plain.sandbox }));
    for (const { tools, sent } of [plain, agentTools({ offload: { tools: own } })]) {
      await generate(tools, calls);
      assertEquals(sent.map(({ content }) => content), Array(count).fill("2002\n"), `${execute}`);
    }
  }
});

test("an offloaded tool can run a command of its own step", async () => {
  const { tools, sandbox } = await workspace();
  const count = source((_, options) => tools.bash.execute({ command: "wc -l < a.csv" }, options));
  const { steps } = await generate(offloadToolOutputs({ count }, { sandbox }), {
    tool: "count",
    input: {},
  });
  assertEquals(steps[0].toolResults[0].output.stdout, "2\n");
});

test("the lead's failure holds a sub-agent once, and a failed sub-agent holds the lead", async () => {
  const task = {
    tool: "Task",
    input: { description: "Send", prompt: "Go", subagent_type: "general-purpose" },
  };
  const run = async (step, replies) => {
    const { tools, sent } = await workspace();
    const model = scriptedModel(replies);
    await generate({ ...tools, Task: createTaskTool({ model, tools, toolApproval: {} }) }, step);
    return [sent.length, JSON.stringify(model.requests.at(-1).prompt)];
  };
  const [count, prompt] = await run([bash(`${FAILS} > o`), task], [
    sendFile("o"),
    sendFile("o"),
    "Sent.",
  ]);
  assertEquals(count, 1);
  assertMatch(prompt, /Not sent.*cannot be added.*"sent":true/);
  assertEquals((await run([task, sendFile("o")], [bash("echo half > o"), ""]))[0], 0);
  assertEquals((await run([task, sendFile("o")], [bash("cat missing"), "Done."]))[0], 1);
});

test("partial data is not forwarded to a tool, and a loop still gets its other pages", async () => {
  const calls = [];
  const inputSchema = z.any();
  const recorder = (name, extra) => ({ inputSchema, execute: () => calls.push(name), ...extra });
  const toolCommands = {
    save: recorder("save"),
    find: recorder("find", { metadata: { annotations: { readOnlyHint: true } } }),
    page: { inputSchema, execute: (n) => n === 2 ? { error: "Slow down" } : calls.push(n) },
  };
  const { run, tools } = await workspace({ toolCommands });
  const rows = "jq '.[]|.v+1' d.json | jq -sc .";
  assertMatch((await run(`${rows} | tool save`)).stderr, /tool save: Not run.*cannot be added/);
  await run(`tool save "$(${rows})"`);
  await run(
    "jq '.[]' missing | jq -s . | tool save; jq '.[]' missing | jq -s 'add // {}' | tool save",
  );
  await inOneStep(tools, [bash(`${rows} > o`), bash("tool save < o")]);
  await run('for p in $(seq 3); do tool page "$((p + 0)) "; done > o; tool save "$(jq -sc . o)"');
  assertEquals(calls.splice(0), [1, 3]);
  await run(`tool save < d.json; ${rows} | tool find; tool save '{"typed":1}'; tool save`);
  await run("for p in $(seq 4 5); do tool page $p & done; wait");
  assertEquals(calls, ["save", "find", "save", "save", 4, 5]);
});

test("when send stops partway, it says what was delivered", async () => {
  const stopAtC = (stop) => ({ sink: ({ fileName }) => fileName === "c.csv" && stop() });
  const progress = " Already delivered: /workspace/a.csv. Not tried: /workspace/o.\n";
  const failing = await workspace({}, stopAtC(() => Promise.reject(new Error("chat is down"))));
  assertStringIncludes(
    (await failing.run("send a.csv c.csv o > /dev/null")).stderr,
    `chat is down).${progress}`,
  );

  const hanging = await workspace({ timeout: 200 }, stopAtC(() => new Promise(() => {})));
  assertEquals(await hanging.run("send a.csv c.csv o"), {
    stdout: "Sent /workspace/a.csv (4 bytes)\n",
    stderr:
      `send: /workspace/c.csv may or may not have arrived.${progress}bash: timed out after 200 ms\n`,
    exitCode: 124,
  });
});

test("a sink that hangs ends at the timeout, and the next file still goes", async () => {
  const sink = ({ fileName }) => fileName === "o" && new Promise(() => {});
  for (
    const { tools } of [
      await workspace({ timeout: 100 }, { sink }),
      agentTools({ defaultTimeout: 100, sink: { sink } }),
    ]
  ) {
    const [first, second] = await inOneStep(tools, [sendFile("o"), sendFile("a.csv")]);
    assertEquals([first.sent, second.sent], [false, true]);
    assertMatch(first.error, /Timed out after 100 ms.*may or may not/);
  }
});

test("a file that timed out before the sink does not arrive later", async () => {
  const { promise, resolve } = Promise.withResolvers();
  const { tools, run, sent } = await workspace({ timeout: 50 }, { onBeforeSend: () => promise });
  await tools.sendFileToUser.execute({ path: "o" });
  await run("send o");
  await later(resolve());
  assertEquals(sent, []);
});
