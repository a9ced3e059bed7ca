import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { SSEServerTransport } from "@modelcontextprotocol/sdk/server/sse.js";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { listen } from "../../src/mcp/http/listener.ts";
import { assert, assertEquals, assertRejects, assertStringIncludes } from "../support/test.ts";
import { createFarm, readOnly, text } from "./farm.ts";
import { createModernServer } from "./modern.ts";
import {
  connect,
  later,
  mcpTest,
  program,
  serveOnLoopback,
  setUp,
  startFarm,
  startProxy,
  until,
  withCalls,
} from "./support.ts";

mcpTest("a slow server and a missing one do not hold up the others", async () => {
  const { promise: opened, resolve: open } = Promise.withResolvers();
  const slow = await startFarm({ before: () => opened });
  const mcpServers = { slow: { url: slow.url }, gone: { command: "/no/such/program" } };
  const proxy = await startProxy({ mcpServers, startupWait: 20 });
  const client = await connect(proxy);
  assertEquals((await client.names()).length, 4);
  await until(() => proxy.lines.length > 0);
  const problem = 'The server "gone" did not start: the command /no/such/program was not found.';
  assertEquals((await client.bash("echo hi")).said, `hi\n\n[${problem}]`);
  open();
  await until(() => client.hasHeard("tools/list_changed"));
  assert((await client.names()).includes("slow_cows"));
  assertStringIncludes((await client.call("slow_whoami")).said, "Be kind to the cows of farm.");
  assertEquals((await client.bash("echo hi")).said, "hi\n");
  assertEquals(proxy.lines, [problem]);
});

mcpTest("a server that crashes fails its call, and is started again", async () => {
  const client = await connect(await startProxy({ mcpServers: { farm: program("farm.ts") } }));
  const { path } = JSON.parse((await client.call("huge")).first);
  const crash = await client.call("crash");
  assert(crash.isError);
  assertStringIncludes(crash.said, "may or may not have taken effect");
  const again = await client.call("whoami");
  assertEquals(again.first, "farm");
  assertStringIncludes(again.said, "has lost its earlier state");
  assertEquals((await client.bash(`wc -c < ${path}`)).said, "11011000\n");
});

mcpTest("a lost session is opened again, and a broken stream fails its call once", async () => {
  let response;
  const cut = readOnly(async (_, { sendNotification }) => {
    await sendNotification({
      method: "notifications/message",
      params: { level: "info", data: "" },
    });
    setTimeout(() => response.destroy(), 50);
    await new Promise(() => {});
  });
  const before = ({ method }, outgoing) => void (method === "POST" && (response = outgoing));
  const { client, farm } = await setUp({ tools: { cut }, before });
  await client.listTools();
  farm.sessions.clear();
  assertEquals((await client.call("unmarked")).first, "done");
  assertStringIncludes((await client.call("cut")).said, "may or may not have taken effect");
  assertEquals(farm.calls, ["unmarked", "cut"]);
});

mcpTest("a server gets its headers, and an error does not show them to the model", async () => {
  const secret = "Bearer 0123456789abcdef";
  let isRefusing = false;
  const before = ({ headers, url }, response) => {
    if (headers.authorization === secret && !isRefusing) return false;
    response.writeHead(401).end(`${headers.authorization} is no good for ${url}`);
    return true;
  };
  const farm = await startFarm({ before });
  const entry = { url: `${farm.url}?key=hush-hush-hush`, headers: { authorization: secret } };
  const client = await connect(await startProxy({ mcpServers: { farm: entry } }));
  assertEquals((await client.call("whoami")).said, "farm");
  isRefusing = true;
  const { said } = await client.bash("tool whoami");
  assertStringIncludes(said, "HTTP 401");
  assert(!/0123456789|hush/.test(said), said);
});

mcpTest("servers of 2024 and of 2026 both work", async () => {
  let stream;
  const old = await serveOnLoopback(async (request, response) => {
    if (request.method === "POST") return await stream.handlePostMessage(request, response);
    await createFarm({ label: "old" }).connect(stream = new SSEServerTransport("/post", response));
  });
  const handler = createMcpHandler(createModernServer, { legacy: "reject" });
  const address = { host: "127.0.0.1", port: 0 };
  const { port, close } = await listen((request) => handler.fetch(request), address, console.error);
  later(close);
  const mcpServers = {
    old: { type: "sse", url: old },
    web: { url: `http://127.0.0.1:${port}/` },
    child: program("modern.ts"),
  };
  const client = await connect(await startProxy({ mcpServers }));
  const { said } = await client.bash("tool old_whoami; tool web_year; tool child_year");
  assertEquals(said, "old\n2026\n2026\n");
});

mcpTest("a client of 2026 falls back to a session, or is known by its key", async () => {
  const tools = {};
  const { proxy, farm } = await setUp({ tools });
  let changes = 0;
  const open = async (mode, query = "") => {
    const listChanged = {
      tools: { autoRefresh: false, debounceMs: 0, onChanged: () => changes++ },
    };
    const client = new Client({ name: "new", version: "1" }, {
      versionNegotiation: { mode },
      listChanged,
    });
    await client.connect(new StreamableHTTPClientTransport(new URL(proxy.url + query)));
    return withCalls(client);
  };
  assertEquals((await open("auto")).getProtocolEra(), "legacy");
  const pinned = { pin: "2026-07-28" };
  await assertRejects(() => open(pinned));
  const mine = await open(pinned, "?client=aaaaaaaaaaaaaaaa");
  const { path } = JSON.parse((await mine.call("cows")).first);
  const [{ uri }] = (await mine.bash(`jq '.cows | length' ${path} > n; send n`)).links;
  assertEquals((await mine.readResource({ uri })).contents[0].text, "300\n");
  assertStringIncludes(mine.getInstructions(), "Be kind");

  await mine.listTools();
  tools.feed = readOnly(() => text("fed"));
  await until(async () => (await farm.servers.at(-1).sendToolListChanged(), changes > 0));
  assert((await mine.names()).includes("feed"));

  const other = await open(pinned, "?client=bbbbbbbbbbbbbbbb");
  assert((await other.bash(`cat ${path}`)).isError);
  await assertRejects(() => other.readResource({ uri }));
});
