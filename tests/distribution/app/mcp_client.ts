// Starts the proxy by the command in its arguments, and prints the file that it is sent.
import process from "node:process";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const [command, ...args] = process.argv.slice(2);
const client = new Client({ name: "app", version: "1.0.0" });
await client.connect(new StdioClientTransport({ command, args }));
const receipt = await client.callTool({ name: "cows" });
const { path } = JSON.parse(receipt.content[0].text);
const { content } = await client.callTool({
  name: "bash",
  arguments: { command: `tool cows | jq length - ${path} > n && send n` },
});
if (content[1]?.type !== "resource_link") throw new Error(JSON.stringify(content));
console.log((await client.readResource({ uri: content[1].uri })).contents[0].text);
await client.close();
