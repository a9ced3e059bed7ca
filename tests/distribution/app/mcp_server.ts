import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

const text = JSON.stringify(Array.from({ length: 1000 }, (_, id) => ({ id })));

serveStdio(() => {
  const server = new McpServer({ name: "farm", version: "1.0.0" });
  server.registerTool("cows", { annotations: { readOnlyHint: true } }, () => ({
    content: [{ type: "text", text }],
  }));
  return server;
});
