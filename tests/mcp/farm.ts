// An MCP server on version 1 of the official SDK. Run as a program, it serves over stdio.
import { writeFileSync } from "node:fs";
import process from "node:process";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import * as mcp from "@modelcontextprotocol/sdk/types.js";

export const cows = (count = 300) =>
  Array.from({ length: count }, (_, id) => ({ id, barn: id % 2 ? "north" : "south" }));
export const PICTURE = { type: "image", mimeType: "image/png", data: "iVBORw0KGgo=" };

export const text = (value) => ({
  content: [{ type: "text", text: typeof value === "string" ? value : JSON.stringify(value) }],
});
export const readOnly = (run, more = {}) => ({ run, annotations: { readOnlyHint: true }, ...more });

/** `tools` may be changed later. The list comes two to a page. `calls` gets each call. */
export function createFarm({ label = "farm", tools = {}, calls = [] } = {}) {
  const lists = { tools: { listChanged: true }, resources: {}, prompts: {} };
  const server = new Server({ name: label, version: "1.0.0" }, {
    capabilities: { ...lists, completions: {}, logging: {} },
    instructions: `Be kind to the cows of ${label}.`,
  });
  const all = () => ({
    cows: readOnly(
      ({ count }) => ({ ...text({ cows: cows(count) }), structuredContent: { cows: cows(count) } }),
      {
        title: "Cows",
        description: "Lists the cows.",
        inputSchema: { type: "object", properties: { count: { type: "integer" } } },
        outputSchema: { type: "object", required: ["cows"] },
      },
    ),
    whoami: readOnly(() => text(label)),
    sell: { run: (input) => text({ sold: input }), annotations: { destructiveHint: true } },
    unmarked: { run: () => text("done") },
    broken: readOnly(() => ({ ...text("The barn is on fire"), isError: true })),
    ...tools,
  });
  const on = (name, handler) => server.setRequestHandler(mcp[`${name}RequestSchema`], handler);
  on("ListTools", ({ params }) => {
    const start = Number(params?.cursor ?? 0);
    const listed = Object.entries(all())
      .map(([name, { run: _, ...rest }]) => ({ name, inputSchema: { type: "object" }, ...rest }));
    const more = start + 2 < listed.length && { nextCursor: String(start + 2) };
    return { tools: listed.slice(start, start + 2), ...more };
  });
  on("CallTool", ({ params }, extra) => {
    calls.push(params.name);
    return all()[params.name].run(params.arguments, { ...extra, server });
  });
  on("ListResources", () => ({
    resources: ["farm://rules", `farm://${label}`].map((uri) => ({ uri, name: uri })),
  }));
  on("ListResourceTemplates", () => ({
    resourceTemplates: [{ uriTemplate: `${label}://cow/{id}`, name: "cow" }],
  }));
  on("ReadResource", ({ params: { uri } }) => ({ contents: [{ uri, text: `${label}: ${uri}` }] }));
  on("ListPrompts", () => ({ prompts: [{ name: "milk", arguments: [{ name: "cow" }] }] }));
  on("GetPrompt", ({ params: { name, arguments: { cow } } }) => ({
    messages: [{ role: "user", content: text(`${label}: ${name} ${cow}`).content[0] }],
  }));
  on("Complete", ({ params: { ref } }) => ({
    completion: { values: [label, ref.name ?? ref.uri] },
  }));
  return server;
}

if (import.meta.main) {
  const tools = {
    process: readOnly(() =>
      text({ pid: process.pid, env: process.env, args: process.argv.slice(2) })
    ),
    crash: { run: () => process.exit(3) },
    huge: readOnly(() => text(`${"0123456789".repeat(100)}\n`.repeat(11_000))),
  };
  if (process.env.PID_FILE) writeFileSync(process.env.PID_FILE, String(process.pid));
  if (process.env.STUBBORN) {
    process.on("SIGTERM", () => {});
    setInterval(() => {}, 1000);
  }
  console.log("The farm is open, and says so in the wrong place");
  await createFarm({ tools }).connect(new StdioServerTransport());
}
