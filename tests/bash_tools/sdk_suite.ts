// Wrapped tools in the AI SDK's own loops. `ai` is the module of version 6 or 7.
import { z } from "zod";
import { scriptedModel } from "../../examples/scripted_model.ts";
import { offloadToolOutputs } from "../../mod.ts";
import { testSandbox } from "../support/sandbox.ts";
import { assertEquals, assertRejects, test } from "../support/test.ts";
import { COWS, outputsIn, source, withSink } from "./support.ts";

export function testWithSdk(version: string, ai) {
  const settings = (tools, ...calls) => ({
    model: scriptedModel([...calls, "done"]),
    tools,
    prompt: "Go.",
    stopWhen: ai.stepCountIs(5),
  });
  const shown = ({ model }) => outputsIn(model.requests.at(-1).prompt);

  test(`${version}: a tool's own toModelOutput and outputSchema keep working`, async () => {
    const tools = offloadToolOutputs({
      cows: ai.tool({
        inputSchema: z.object({ count: z.number() }),
        outputSchema: z.object({ cows: z.array(z.any()) }),
        execute: ({ count }) => ({ cows: COWS.slice(0, count) }),
        toModelOutput: ({ output }) => ({
          type: "text",
          value: `${output.cows.length} cows`.padEnd(output.cows.length * 5, "."),
        }),
      }),
    }, { sandbox: testSandbox() });
    const calls = [2, 200].map((count) => ({ tool: "cows", input: { count } }));
    const check = ([small, large]) =>
      assertEquals([small.value, large.value.offloaded], ["2 cows....", true]);

    const generated = settings(tools, calls);
    await ai.generateText(generated);
    check(shown(generated));

    const streamed = settings(tools, calls);
    const stream = ai.streamText(streamed).toUIMessageStream({ generateMessageId: () => "m" });
    const message = (await Array.fromAsync(ai.readUIMessageStream({ stream }))).at(-1);
    check(shown(streamed));

    const messages = JSON.parse(JSON.stringify([message]));
    check(
      outputsIn(
        await ai.convertToModelMessages(await ai.validateUIMessages({ messages, tools }), {
          tools,
        }),
      ),
    );
    messages[0].parts.find(({ output }) => output?.cows).output = { cows: "none" };
    await assertRejects(() => ai.validateUIMessages({ messages, tools }));
  });

  test(`${version}: a streaming tool shows its progress, and its last value is offloaded`, async () => {
    async function* steps() {
      yield "loading";
      yield COWS;
    }
    for (const execute of [steps, () => steps()]) {
      const sandbox = testSandbox();
      const call = settings(offloadToolOutputs({ load: source(execute) }, { sandbox }), {
        tool: "load",
        input: {},
      });
      const parts = await Array.fromAsync(ai.streamText(call).fullStream);
      assertEquals(parts.find(({ preliminary }) => preliminary).output, "loading");
      assertEquals(JSON.parse(await sandbox.readFile(shown(call)[0].value.path)), COWS);
    }
  });

  test(`${version}: a file is not sent in the step in which its command went wrong`, async () => {
    const send = { tool: "sendFileToUser", input: { path: "f" } };
    const run = (command) => ({ tool: "bash", input: { command } });
    for (const generate of [ai.generateText, (call) => ai.streamText(call).consumeStream()]) {
      const { tools, sent } = await withSink();
      const steps = [[run("{ cat no; echo 1; } > f"), send, send], send, [run("echo 2 > f"), send]];
      const call = settings(tools, ...steps);
      await generate(call);
      assertEquals(shown(call).slice(1, 4).map(({ value }) => value.sent), [false, false, true]);
      assertEquals(sent.map(({ content }) => content), ["1\n", "2\n"]);
    }
  });

  test(`${version}: the bash tools run, and bad input is refused`, async () => {
    const { tools, sent } = await withSink();
    const call = settings(
      tools,
      { tool: "writeFile", input: { path: "a/b.txt", content: "é\n" } },
      { tool: "bash", input: { command: "send a/b.txt" } },
      { tool: "readFile", input: { path: 7 } },
    );
    await ai.generateText(call);
    assertEquals(shown(call).map(({ type }) => type), ["json", "json", "error-text"]);
    assertEquals(sent[0].content, "é\n");
  });
}
