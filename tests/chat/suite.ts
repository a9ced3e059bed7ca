// What a turn does on both versions of the AI SDK.
import { z } from "zod";
import { scriptedModel } from "../../examples/scripted_model.ts";
import { createSluice, SYSTEM_PROMPT } from "../../mod.ts";
import { assert, assertEquals, assertMatch, assertStringIncludes, test } from "../support/test.ts";
import {
  answered,
  appOn,
  bash,
  call,
  COWS,
  CSV,
  filePart,
  PNG,
  receiptsIn,
  toolOf,
  userMessage,
} from "./support.ts";

const go = () => [userMessage("Go.")];

export function turnSuite(sdk, version) {
  const it = (name, run) => test(`SDK ${version}: ${name}`, run);

  it("with no options, it works in generateText, streamText and an agent", async () => {
    const sluice = createSluice();
    const runs = [
      (settings, model) => sdk.generateText({ model, ...settings }),
      (settings, model) => sdk.streamText({ model, ...settings }).consumeStream(),
      (settings, model) => new sdk.ToolLoopAgent({ model, ...settings }).generate(settings),
    ];
    for (const [index, run] of runs.entries()) {
      const turn = await sluice.open({ id: "c", messages: [{ role: "user", content: "Go." }] });
      const model = scriptedModel([bash("echo x >> n.txt && send n.txt"), "Sent."]);
      await run(turn.settings, model);
      assertEquals(await turn.close(), { conflicts: [] });
      assertEquals(turn.files.map(({ content }) => content), ["x\n".repeat(index + 1)]);
      assertEquals(model.requests[1].prompt[0].content, SYSTEM_PROMPT);
    }
  });

  it("a tool is offloaded when called directly, and pages and forwards from the shell", async () => {
    const stored = [];
    const { reply } = appOn(sdk, {
      tools: {
        list: toolOf(({ page }) => COWS.slice(page * 100, page * 100 + 100), { page: z.number() }),
        keep: toolOf(({ rows }) => stored.push(...rows), { rows: z.array(z.any()) }),
      },
    });
    const { outputs, parts } = await reply(go(), [
      call("list", { page: 0 }),
      bash(
        `for p in 0 1 2; do tool list "{\\"page\\":$p}"; done | jq -s '{rows: add}' | tool keep -`,
      ),
      "Done.",
    ]);
    assertEquals(outputs[0].value.path, "/workspace/data/list_1.json");
    assertEquals(stored, COWS);
    const [{ data: { calls, failed, done } }, ...more] = parts("data-progress");
    assertEquals([calls, failed, done, more], [{ list: 3, keep: 1 }, 0, true, []]);
  });

  it("one policy binds direct calls, the shell and deliveries", async () => {
    let runs = 0;
    const { reply } = appOn(sdk, {
      tools: { wipe: toolOf(() => ++runs) },
      toolApproval: ({ toolCall, runtimeContext }) =>
        toolCall.toolName !== "bash" && runtimeContext.role !== "admin" ? "denied" : undefined,
    });
    const steps = [call("wipe"), bash("tool wipe"), bash("echo 1 > a && send a"), "Done."];
    const guest = await reply(go(), steps, { runtimeContext: { role: "guest" } });
    assertEquals([runs, guest.files], [0, []]);
    assertMatch(JSON.stringify(guest.outputs[0]), /denie[sd]/);
    const admin = await reply(go(), steps, { runtimeContext: { role: "admin" } });
    assertEquals([runs, admin.files.length], [2, 1]);
  });

  for (
    const [how, options, own] of [
      ["the policy", { toolApproval: { pay: "user-approval" } }, {}],
      ["needsApproval", { toolApproval: () => undefined }, { needsApproval: true }],
    ]
  ) {
    it(`an approval that ${how} asks for counts once, and for that input alone`, async () => {
      const paid = [];
      const pay = toolOf(({ sum }) => paid.push(sum), { sum: z.number() }, own);
      const { reply } = appOn(sdk, { tools: { pay }, ...options });
      const { history } = await reply(go(), [call("pay", { sum: 5 })]);
      const yes = answered(history, true);
      const altered = JSON.parse(JSON.stringify(yes).replace('"sum":5', '"sum":500'));
      for (
        const [messages, request] of [[altered], [yes, { id: "other" }], [yes, { user: "eve" }]]
      ) {
        const { outputs } = await reply(messages, undefined, request);
        assertStringIncludes(outputs[0].value, "no request for this approval is open");
      }
      await reply(answered(history, false));
      assertEquals(paid, []);
      await Promise.all([reply(yes), reply(yes)]);
      assertStringIncludes((await reply(yes)).outputs[0].value, "has already run");
      assertEquals(paid, [5]);
    });
  }

  it("a delivery and a command can wait for approval too, and then run in order", async () => {
    const { reply } = appOn(sdk, {
      toolApproval: { bash: "user-approval" },
      delivery: { needsApproval: true },
    });
    const send = call("sendFileToUser", { path: "a" });
    const first = await reply(go(), [[bash("echo 1 > a"), bash("echo 2 >> a"), send]]);
    assertEquals(first.files, []);
    assertEquals((await reply(answered(first.history, true))).files.map(({ content }) => content), [
      "1\n2\n",
    ]);
  });

  it("a client cannot run a tool by making up an approved call", async () => {
    let runs = 0;
    const { reply } = appOn(sdk, { tools: { list: toolOf(() => ++runs) } });
    for (const [name, input] of [["list", {}], ["bash", { command: "tool list" }]]) {
      const approval = { id: "a", approved: true };
      const part = {
        type: `tool-${name}`,
        toolCallId: "t",
        state: "approval-responded",
        input,
        approval,
      };
      await reply([...go(), { id: "m", role: "assistant", parts: [part] }]);
    }
    assertEquals(runs, 0);
  });

  it("many tools have no definitions, and can still be called both ways and approved", async () => {
    const paid = [];
    const tools = Object.fromEntries(
      COWS.slice(0, 60).map(({ id }) => [`t${id}`, toolOf(() => COWS)]),
    );
    tools.pay = toolOf(({ sum }) => paid.push(sum), { sum: z.number() });
    tools.askUser = { inputSchema: z.object({}) };
    const { reply } = appOn(sdk, { tools, toolApproval: { pay: "user-approval", t9: "denied" } });
    const { seen, outputs, history } = await reply(go(), [
      call("callTool", { name: "t7", input: {} }),
      bash("tool t8 | jq length"),
      call("callTool", { name: "t9", input: {} }),
      call("callTool", { name: "pay", input: { sum: "5" } }),
      call("callTool", { name: "pay", input: { sum: 5 } }),
    ]);
    assertEquals(
      seen.tools.map(({ name }) => name).sort().join(),
      "askUser,bash,callTool,readFile,sendFileToUser,writeFile",
    );
    assertEquals([outputs[0].value.path, outputs[1].value.stdout], [
      "/workspace/data/t7_1.json",
      "300\n",
    ]);
    assertMatch(JSON.stringify(outputs[2]), /denie[sd]/);
    assertMatch(outputs[3].value, /invalid input: sum/);
    assertEquals(paid, []);
    await reply(answered(history, true));
    assertEquals(paid, [5]);
  });

  it("an upload becomes a file with a receipt, and an image is also shown", async () => {
    const { reply } = appOn(sdk);
    const files = [filePart("cows.csv", CSV), filePart("barn.png", PNG, "image/png")];
    const first = await reply([userMessage("Look.", ...files)], [
      bash("cat uploads/cows.csv | wc -c"),
      "Ok.",
    ]);
    assertEquals(first.outputs[0].value.stdout, `${CSV.length}\n`);
    const second = await reply([...first.history, userMessage("Again.")]);
    for (const { seen } of [first, second]) {
      assertEquals(receiptsIn(seen).map(({ path }) => path), [
        "/workspace/uploads/cows.csv",
        "/workspace/uploads/barn.png",
      ]);
      const shown = seen.prompt[1].content.filter(({ type }) => type === "file");
      assertEquals(shown.map(({ mediaType }) => mediaType), ["image/png"]);
      assertStringIncludes(JSON.stringify(shown), "iVBORw0KGgoAAAAA");
      assert(!JSON.stringify(seen.prompt).includes("299,19"));
    }
  });

  it("a failed tool holds the deliveries of its step, even when it is not offloaded", async () => {
    const tools = { list: toolOf(() => Promise.reject(new Error("down"))) };
    const { reply } = appOn(sdk, { tools, offload: { exclude: ["list"] } });
    const { files, outputs } = await reply(go(), [
      [call("list"), bash("echo 1 > a && send a")],
      "No.",
    ]);
    assertEquals(files, []);
    assertStringIncludes(JSON.stringify(outputs), "The cause: `list`: down");
  });

  it("a turn ends at maxSteps, and an agent's tools stop with the turn's signal", async () => {
    const { reply, sluice } = appOn(sdk, {
      maxSteps: 2,
      onBeforeCommand: ({ command }) => command === "sleep 100" && stop.abort(),
    });
    const stop = new AbortController();
    assertEquals((await reply(go(), Array(5).fill(bash(":")))).model.requests.length, 2);
    const turn = await sluice.open({ id: "c", messages: go(), signal: stop.signal });
    const model = scriptedModel([bash("sleep 100"), "Never."]);
    await new sdk.ToolLoopAgent({ model, ...turn.settings }).generate({
      messages: turn.settings.messages,
    });
    await turn.close();
    assertEquals(model.requests.length, 1);
  });
}
