// One job with an MCP server of 100 tools, given to the model as definitions and as commands.
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod";
import { connect } from "../../examples/mcp.ts";
import { SYSTEM_PROMPT } from "../../mod.ts";
import { bash, commandTools, type Flow, measure, offloadingTools, transform } from "./flows.ts";
import { editJob } from "./jobs.ts";

const VERBS = ["list", "search", "export", "count", "audit"];
const NOUNS = ("orders invoices customers products refunds shipments suppliers tickets users " +
  "payments coupons reviews warehouses returns quotes contracts leads projects tasks notes")
  .split(" ");

function createServer(text: string): McpServer {
  const server = new McpServer({ name: "shop", version: "1.0.0" });
  for (const noun of NOUNS) {
    for (const verb of VERBS) {
      server.registerTool(`${verb}_${noun}`, {
        description: `Use this to ${verb} ${noun}. It covers the current account, newest first.`,
        inputSchema: {
          format: z.enum(["csv", "json"]).describe("The format of the result"),
          since: z.string().optional().describe(`Only ${noun} changed after this ISO date`),
          query: z.string().optional().describe("Words that must occur"),
        },
      }, () => ({ content: [{ type: "text", text }] }));
    }
  }
  return server;
}

export async function measureManyTools() {
  const job = editJob("CSV", 300);
  const { tools, close } = await connect(createServer(job.source));
  const send = `&& send ${job.outputFile}`;
  const flows: Flow[] = [{
    name: "As definitions",
    instructions: SYSTEM_PROMPT,
    tools: (_, deliver) => offloadingTools(tools, deliver),
    script: () => [
      { tool: "export_orders", input: { format: "csv" } },
      (results) => bash(`${transform(job, results)} ${send}`),
    ],
  }, {
    name: "As commands",
    instructions: SYSTEM_PROMPT,
    tools: (_, deliver) => commandTools(tools, deliver),
    // The model knows no tool's name, so it reads the whole list and then one schema.
    script: () => [
      bash("tool --help"),
      bash("tool export_orders --help"),
      bash(`tool export_orders '{"format":"csv"}' | ${job.filter} > ${job.outputFile} ${send}`),
    ],
  }];
  try {
    const rows = [];
    for (const flow of flows) rows.push({ name: flow.name, ...await measure(flow, job) });
    return rows;
  } finally {
    await close();
  }
}
