import { once } from "node:events";
import { request } from "node:http";
import { serveHttp } from "../../src/mcp/mod.ts";
import { assert, assertEquals, assertRejects, assertStringIncludes } from "../support/test.ts";
import { connect, mcpTest, setUp, startFarm, startProxy, until } from "./support.ts";

const hello = (protocolVersion = "2025-11-25") => ({
  method: "initialize",
  params: { protocolVersion, capabilities: {}, clientInfo: { name: "raw", version: "1" } },
});

/** Unlike fetch, this may set Host and Origin. */
async function post(url, message, headers = {}, method = "POST") {
  const usual = {
    "content-type": "application/json",
    accept: "application/json, text/event-stream",
  };
  const body = typeof message === "string"
    ? message
    : JSON.stringify({ jsonrpc: "2.0", id: 1, ...message });
  const sending = request(url, { method, headers: { ...usual, ...headers }, agent: false });
  const [response] = await once(sending.end(body), "response");
  const text = (await Array.fromAsync(response.setEncoding("utf8"))).join("");
  return { status: response.statusCode, headers: response.headers, text };
}

mcpTest("by default it is on loopback, and refuses other hosts and origins", async () => {
  const { url } = await startProxy({ mcpServers: {} });
  assertEquals(new URL(url).hostname, "127.0.0.1");
  const statusWith = async (headers) => (await post(url, hello(), headers)).status;
  for (const origin of ["https://pages.example", "null", "http://localhost.example"]) {
    assertEquals(await statusWith({ origin }), 403, origin);
  }
  assertEquals(await statusWith({ host: "pages.example" }), 403);
  assertEquals(await statusWith({}), 200);
  assertEquals(await statusWith({ host: "localhost:1", origin: "http://localhost:1" }), 200);
});

mcpTest("listed hosts and origins pass, with the token", async () => {
  const [token, origin] = ["0123456789abcdef", "https://chat.example"];
  const access = { token, allowedHosts: ["proxy.example"], allowedOrigins: [origin] };
  const { url } = await startProxy({ mcpServers: {}, ...access });
  const headers = { origin, host: "proxy.example", authorization: `Bearer ${token}` };
  const allowed = await post(url, hello(), headers);
  assertEquals([allowed.status, allowed.headers["access-control-allow-origin"]], [200, origin]);
  assertEquals((await post(url, "", { origin }, "OPTIONS")).status, 204);
  assertEquals((await post(url, hello())).status, 401);
  assertEquals((await post(url, hello(), { authorization: "Bearer wrong" })).status, 401);
  assertEquals((await post(url, hello(), { ...headers, origin: `${origin}:8443` })).status, 403);
});

mcpTest("a bad request is refused, and takes no session", async () => {
  const { url } = await startProxy({ mcpServers: {}, maxBodyBytes: 1000, maxSessions: 1 });
  const large = { ...hello(), padding: "x".repeat(2000) };
  const refusals = [
    await post(url, large),
    await post(url, large, { "transfer-encoding": "chunked" }),
    await post(url, "{"),
    await post(url, "null"),
    await post(url, { method: "tools/list" }),
    await post(url, { method: "tools/list" }, { "mcp-session-id": "made-up" }),
    await post(url, hello(), { accept: "text/html" }),
    await post(`${url}/other`, hello()),
  ];
  assertEquals(refusals.map(({ status }) => status), [413, 413, 400, 400, 400, 404, 406, 404]);
  assertEquals((await post(url, hello())).status, 200);
});

mcpTest("sessions are bounded, and one that ends makes room", async () => {
  const { client, proxy, farm } = await setUp({ maxSessions: 1 });
  await assertRejects(() => connect(proxy), Error, "maxSessions");
  await client.transport.terminateSession();
  await until(() => farm.sessions.size === 0);
  assertEquals((await (await connect(proxy)).call("whoami")).said, "farm");
});

mcpTest("an idle session is freed, but not while its client listens", async () => {
  const farm = await startFarm();
  const proxy = await startProxy({ mcpServers: { farm: { url: farm.url } }, idleTimeout: 2000 });
  const listening = await connect(proxy);
  await listening.bash("echo kept > file");
  const { headers } = await post(proxy.url, hello());
  const leaving = await connect(proxy);
  await leaving.call("whoami");
  await leaving.close();
  assertEquals(farm.servers.length, 3);
  await until(() => farm.sessions.size === 1);
  const session = { "mcp-session-id": headers["mcp-session-id"] };
  assertEquals((await post(proxy.url, { method: "ping" }, session)).status, 404);
  assertEquals((await listening.bash("cat file")).said, "kept\n");
});

mcpTest("a client from before resource links gets the URI as text", async () => {
  const { url } = await startProxy({ mcpServers: {} });
  const { headers } = await post(url, hello("2025-03-26"));
  const params = { name: "bash", arguments: { command: "echo 1 > a; send a" } };
  const session = { "mcp-session-id": headers["mcp-session-id"] };
  const { text } = await post(url, { method: "tools/call", params }, session);
  assertStringIncludes(text, "a is the resource sluice://sent/");
  assert(!text.includes("resource_link"));
});

mcpTest("bad options are refused before anything is served", async () => {
  for (
    const [options, message] of [
      [{ host: "127.0.0.2" }, "Set a token"],
      [{ token: "short" }, "16 characters"],
      [{ allowedOrigins: ["*"] }, "must list origins"],
      [{ maxSession: 1 }, 'no option "maxSession"'],
      [{ idleTimeout: "1m" }, "idleTimeout"],
      [{ offload: { min: 1 } }, 'no option "min"'],
      [{ workspace: { sandbox: {} } }, '"sandbox"'],
      [{ mcpServers: [] }, "mcpServers must be an object"],
      [{ mcpServers: { a: {} } }, "mcpServers.a needs either a command or a url"],
      [{ mcpServers: { a: { command: "x", args: "-v" } } }, "mcpServers.a.args"],
      [{ mcpServers: { a: { url: "file:///x" } } }, "mcpServers.a.url"],
      [{ mcpServers: { a: { command: "x", allowInShell: "all" } } }, "true, false or a list"],
    ]
  ) await assertRejects(() => serveHttp({ mcpServers: {}, ...options }), Error, message);
});
