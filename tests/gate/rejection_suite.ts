// Calls that the AI SDK rejects before they run. `ai` is the module of version 6 or 7.
import { z } from "zod";
import * as mini from "zod/mini";
import { z as z3 } from "zod/v3";
import { scriptedModel } from "../../examples/scripted_model.ts";
import { createSluice, createTaskTool, offloadToolOutputs } from "../../mod.ts";
import { assertEquals, assertStringIncludes, test } from "../support/test.ts";
import { bash, sendFile, workspace } from "./support.ts";

const bad = (tool) => ({ tool, input: { path: 1 } });
const SEND = sendFile("o");
const TASK = {
  tool: "Task",
  input: { description: "Do", prompt: "Go", subagent_type: "general-purpose" },
};

export function testRejections(version: 6 | 7, ai) {
  const refuse = () => ({ success: false, error: new Error("no id") });
  const own = () => ai.jsonSchema({ type: "object" }, { validate: refuse });
  const schemas = {
    zod: z.object({ id: z.string().describe("Which") }).describe("A row"),
    mini: mini.object({ id: mini.string() }),
    zod3: z3.object({ id: z3.string() }),
    own: own(),
    lazy: own,
  };
  const sources = Object.fromEntries(
    Object.entries(schemas).map(([name, inputSchema]) => [name, { inputSchema, execute: () => 1 }]),
  );

  for (const method of ["generateText", "streamText"]) {
    const check = (name, body) => test(`AI SDK ${version}, ${method}: ${name}`, body);

    /** Runs the steps, and gives the model's last request. */
    const run = async (tools, ...steps) => {
      const model = scriptedModel([...steps, "done"]);
      const result = await ai[method]({ model, tools, prompt: "Go.", stopWhen: ai.stepCountIs(9) });
      assertEquals(await result.text, "done");
      return model.requests.at(-1);
    };

    check("a rejected call holds its own step, and no later one", async () => {
      const { tools: builtIn, sandbox, sent } = await workspace();
      const Task = createTaskTool({ model: scriptedModel([]), tools: builtIn, toolApproval: {} });
      const tools = { ...builtIn, ...offloadToolOutputs(sources, { sandbox }), Task };
      for (const name of ["writeFile", "bash", "Task", ...Object.keys(sources)]) {
        const step = [bad(name), SEND, bash("send o")];
        const { prompt } = await run(tools, [bad(name)], step, step);
        assertEquals(sent, [], name);
        assertStringIncludes(JSON.stringify(prompt), `\`${name}\`: its input was invalid`);
        await run(tools, step, [SEND], [bad(name)], [SEND]);
        assertEquals(sent.splice(0).length, 2, name);
      }
    });

    check("a rejected read holds nothing, nor does bad input that a script handles", async () => {
      const { tools, sent } = await workspace({ toolCommands: sources });
      await run(tools, [bad("readFile"), SEND], [bash("tool zod '{}' 2> e || true")], [SEND]);
      assertEquals(sent.length, 2);
    });

    check("a watched schema reads the same to the model, and passes good input", async () => {
      const { sandbox } = await workspace();
      const calls = ["zod", "mini", "zod3"].map((tool) => ({ tool, input: { id: "a" } }));
      const watched = await run(offloadToolOutputs(sources, { sandbox }), calls);
      assertEquals(JSON.stringify(watched), JSON.stringify(await run(sources, calls)));
    });

    check("a rejected call of the lead or of a sub-agent holds the sub-agent once", async () => {
      for (const inLead of [true, false]) {
        const { tools, sent } = await workspace();
        const first = inLead ? [[bash("true")], [SEND]] : [[bad("writeFile"), SEND]];
        const model = scriptedModel([...first, [SEND], "done"]);
        const Task = createTaskTool({ model, tools, toolApproval: {} });
        await run({ ...tools, Task }, inLead ? [bad("writeFile"), TASK] : [TASK]);
        assertEquals(sent.length, 1);
        assertStringIncludes(JSON.stringify(model.requests.at(-1)), "its input was invalid");
      }
    });

    check("in a chat, bad input holds a file however the tool is called", async () => {
      const sent = [];
      const sink = (file) => void sent.push(file);
      const sluice = createSluice({ tools: sources, directTools: ["zod"], sink });
      const turn = await sluice.open({ id: "chat", messages: [{ role: "user", content: "Go." }] });
      const hidden = { tool: "callTool", input: { name: "mini", input: {} } };
      const steps = [bad("writeFile"), bad("zod"), bad("callTool"), hidden].map((c) => [c, SEND]);
      await run(turn.settings.tools, [bash("echo 1 > o")], ...steps, [SEND]).finally(() =>
        turn.close()
      );
      assertEquals(sent.length, 1);
    });
  }
}
