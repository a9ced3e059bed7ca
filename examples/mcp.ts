import { createMCPClient } from "@ai-sdk/mcp";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import type { ToolSet } from "ai";

/** Connects to an MCP server in this process, which takes neither a subprocess nor a port. */
export async function connect(server: McpServer) {
  const [clientEnd, serverEnd] = InMemoryTransport.createLinkedPair();
  await server.connect(serverEnd);
  // The MCP SDK, the AI SDK and its MCP client each declare these types for themselves.
  const client = await createMCPClient({ transport: clientEnd as never });
  return { tools: await client.tools() as unknown as ToolSet, close: () => client.close() };
}
