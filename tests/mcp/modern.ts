// An MCP server that speaks only the protocol of 2026. Run as a program, it serves over stdio.
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

export function createModernServer() {
  const server = new McpServer({ name: "modern", version: "1.0.0" });
  server.registerTool("year", { annotations: { readOnlyHint: true } }, () => ({
    content: [{ type: "text", text: "2026" }],
  }));
  return server;
}

if (import.meta.main) serveStdio(createModernServer, { legacy: "reject" });
