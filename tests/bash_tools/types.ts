// Checked by the compiler, never run.
import * as v7 from "ai";
import * as v6 from "ai-v6";
import { Bash } from "just-bash";
import { z } from "zod";
import { scriptedModel } from "../../examples/scripted_model.ts";
import { createBashTools, offloadToolOutputs, uiMessageSink } from "../../mod.ts";

const { tools, bash, sandbox } = await createBashTools({
  sink: { toolName: "deliver", sink: ({ content }) => content.length },
});
const call = { model: scriptedModel([]), prompt: "" };
const own = { inputSchema: z.object({ barn: z.string() }), execute: () => ({ rows: [1] }) };
const client = { inputSchema: z.object({}), outputSchema: z.string() };

const wrapped6 = offloadToolOutputs({ own: v6.tool(own), client: v6.tool(client) }, { sandbox });
await v6.generateText({ ...call, tools: { ...tools, ...wrapped6 } });
const wrapped7 = offloadToolOutputs({ own: v7.tool(own), client: v7.tool(client) }, { bash });
const { staticToolResults } = await v7.generateText({ ...call, tools: { ...tools, ...wrapped7 } });

for (const result of staticToolResults) {
  if (result.toolName === "deliver") result.input.path satisfies string;
  if (result.toolName !== "own") continue;
  // @ts-expect-error: the output may be a receipt
  result.output.rows satisfies number[];
  if (!("offloaded" in result.output)) result.output.rows satisfies number[];
}

await createBashTools({ sink: { sink: ({ bytes }) => new Blob([bytes]) } });
new Response(await sandbox.readBytes("report.pdf"));

offloadToolOutputs({} as v6.ToolSet, { bash: new Bash() }) satisfies v6.ToolSet;
offloadToolOutputs({} as v7.ToolSet, { bash: new Bash() }) satisfies v7.ToolSet;
v6.createUIMessageStream({ execute: ({ writer }) => void uiMessageSink(writer) });
v7.createUIMessageStream({ execute: ({ writer }) => void uiMessageSink(writer) });
