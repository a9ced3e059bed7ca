// The main job: an MCP tool returns over 1 MB, python3 turns it into a table, and the table goes
// to the user. The model is scripted, so this needs no key.
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { createSluice, type Receipt } from "@sluice/sluice";
import { generateText, isStepCount } from "ai";
import { countTraffic, percentSaved } from "../bench/tokens/count.ts";
import { listMilkings, PROMPT, summarise } from "./dairy.ts";
import { connect } from "./mcp.ts";
import { scriptedModel } from "./scripted_model.ts";

const server = new McpServer({ name: "dairy", version: "1.0.0" });
server.registerTool(
  "listMilkings",
  { description: "List this month's milk yield for each cow and day." },
  () => ({ content: [{ type: "text", text: JSON.stringify(listMilkings(650)) }] }),
);
const mcp = await connect(server);

let report = "";
const sluice = createSluice({
  tools: mcp.tools,
  sink: ({ content }) => console.log(report = content),
  offload: {
    onOffload: ({ toolName, path, characterCount }) =>
      console.log(
        `${toolName} returned ${(characterCount / 1e6).toFixed(2)} MB, saved as ${path}\n`,
      ),
  },
});

const model = scriptedModel([
  { tool: "listMilkings", input: {} },
  ([receipt]) => ({ tool: "bash", input: { command: summarise((receipt as Receipt).path) } }),
  "I have sent you the result.",
]);
const turn = await sluice.open({ messages: [{ role: "user", content: PROMPT }] });
await generateText({ model, ...turn.settings });
await turn.close();

// For comparison, the same job with the result in the context and the table typed by the model.
const inline = scriptedModel([{ tool: "listMilkings", input: {} }, report]);
await generateText({ model: inline, prompt: PROMPT, tools: mcp.tools, stopWhen: isStepCount(5) });
await mcp.close();

const [used, usedInline] = [model, inline].map(countTraffic);
console.log(
  `The scripted model saw ${used.toLocaleString("en")} tokens, against ` +
    `${usedInline.toLocaleString("en")} inline (${percentSaved(used, usedInline)} fewer).`,
);
