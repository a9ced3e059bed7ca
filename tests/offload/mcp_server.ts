import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { createMCPClient } from "@ai-sdk/mcp";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";

/**
 * Runs `body` with the real client's tool `load`, on a real server that answers with `result`.
 * The answer is sent as it is, and through JSON, as a server in another language would send it.
 */
export async function withMcpTool(result, body, options) {
  const server = new Server({ name: "dairy", version: "1" }, { capabilities: { tools: {} } });
  const tools = [{ name: "load", inputSchema: { type: "object" } }];
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools }));
  server.setRequestHandler(CallToolRequestSchema, () => ({ content: [] }));
  const [clientEnd, serverEnd] = InMemoryTransport.createLinkedPair();
  const send = serverEnd.send.bind(serverEnd);
  serverEnd.send = (message) =>
    send(JSON.parse(JSON.stringify(message.result?.content ? { ...message, result } : message)));
  await server.connect(serverEnd);
  const client = await createMCPClient({ transport: clientEnd });
  try {
    return await body((await client.tools(options)).load);
  } finally {
    await client.close();
  }
}
