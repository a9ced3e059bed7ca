// The real MCP server and client, and what a model is shown of their results.
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod";
import { connect } from "../../examples/mcp.ts";
import { offloadToolOutputs } from "../../mod.ts";
import { toBase64 } from "../../src/core/bytes.ts";
import { assert, assertEquals, assertMatch, test } from "../support/test.ts";
import { COWS, EVERY_BYTE, shownToModel, source, text, withSink } from "./support.ts";

const PICTURE = toBase64(EVERY_BYTE);

async function withServer(body) {
  const server = new McpServer({ name: "dairy", version: "1.0.0" });
  server.registerTool("cows", { inputSchema: { count: z.number() } }, ({ count }) => ({
    content: [text("Here they are.")],
    structuredContent: { cows: COWS.slice(0, count) },
  }));
  server.registerTool("chart", {}, () => ({
    content: [text(JSON.stringify(COWS)), { type: "image", mimeType: "image/png", data: PICTURE }],
  }));
  const { tools, close } = await connect(server);
  const { sandbox, run } = await withSink({}, { toolCommands: tools });
  await body({ tools: offloadToolOutputs(tools, { sandbox }), sandbox, run }).finally(close);
}

test("structuredContent reaches the model when short, and a file when long", () =>
  withServer(async ({ tools, sandbox }) => {
    const calls = [1, 200].map((count) => ({ tool: "cows", input: { count } }));
    const [short, long] = await shownToModel(tools, calls);
    assertEquals(short.value, [text("Here they are."), text(JSON.stringify({ cows: [COWS[0]] }))]);
    assertEquals(JSON.parse(await sandbox.readFile(long.value.path)), { cows: COWS });
  }));

test("an image stays visible beside the receipt, and is a file too", () =>
  withServer(async ({ tools, sandbox }) => {
    const [{ value: [receipt, image] }] = await shownToModel(tools, { tool: "chart", input: {} });
    assert(receipt.text.length < 2000);
    assertEquals([image.mediaType, image.data], ["image/png", PICTURE]);
    assertEquals(await sandbox.readBytes(JSON.parse(receipt.text).files[0].path), EVERY_BYTE);
  }));

test("an image from the application's own toModelOutput stays visible", async () => {
  const { sandbox } = await withSink();
  const toModelOutput = ({ output }) => ({
    type: "content",
    value: [{ type: "file", mediaType: "image/png", data: { type: "data", data: output } }],
  });
  const tools = offloadToolOutputs({ shot: source(() => EVERY_BYTE, { toModelOutput }) }, {
    sandbox,
  });
  const [{ value }] = await shownToModel(tools, { tool: "shot", input: {} });
  assertEquals(value[1].data, PICTURE);
});

test("MCP tools are commands, with their input checked", () =>
  withServer(async ({ run }) => {
    assertEquals((await run(`tool cows '{"count":3}' | jq '.cows | length'`)).stdout, "3\n");
    assertMatch((await run(`tool cows '{"count":"3"}'`)).stderr, /invalid input: count:/);
  }));
