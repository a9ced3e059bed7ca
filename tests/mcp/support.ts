import { once } from "node:events";
import { createServer } from "node:http";
import process from "node:process";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { serveHttp } from "../../src/mcp/mod.ts";
import { assert, runtime, test } from "../support/test.ts";
import { createFarm } from "./farm.ts";

let cleanUps = [];

/** Runs `cleanUp` when the test has ended. */
export const later = (cleanUp) => void cleanUps.unshift(cleanUp);

export function mcpTest(name, body) {
  test(name, async () => {
    try {
      await body();
    } finally {
      for (const cleanUp of cleanUps) await cleanUp();
      cleanUps = [];
    }
  });
}

export async function until(isDone) {
  for (let tries = 0; !await isDone(); tries++) {
    assert(tries < 3000, `Never true: ${isDone}`);
    await new Promise((resume) => setTimeout(resume, 10));
  }
}

/** An entry of `mcpServers` that runs a script of this folder on this runtime. */
export function program(script, ...args) {
  const path = `${import.meta.dirname}/${script}`;
  return {
    command: process.execPath,
    args: [...runtime === "deno" ? ["run", "-A"] : [], path, ...args],
  };
}

export async function serveOnLoopback(handler) {
  const http = createServer(handler);
  await once(http.listen(0, "127.0.0.1"), "listening");
  later(() => (http.closeAllConnections(), void http.close()));
  return `http://127.0.0.1:${http.address().port}/mcp`;
}

/** A farm over Streamable HTTP. `before` may delay a request, or answer it and return true. */
export async function startFarm({ before, ...options } = {}) {
  const farm = { sessions: new Map(), servers: [], calls: [] };
  farm.url = await serveOnLoopback(async (request, response) => {
    if (await before?.(request, response) === true) return;
    const id = request.headers["mcp-session-id"];
    if (id && !farm.sessions.has(id)) return response.writeHead(404).end();
    const transport = farm.sessions.get(id) ?? new StreamableHTTPServerTransport({
      sessionIdGenerator: () => crypto.randomUUID(),
      onsessioninitialized(id) {
        farm.sessions.set(id, transport);
        farm.servers.push(server);
      },
      onsessionclosed: (id) => farm.sessions.delete(id),
    });
    const server = id ? undefined : createFarm({ ...options, calls: farm.calls });
    await server?.connect(transport);
    await transport.handleRequest(request, response);
  });
  return farm;
}

export async function startProxy(options) {
  const lines = [];
  const proxy = await serveHttp({ log: (line) => lines.push(line), ...options });
  later(proxy.close);
  return { ...proxy, lines };
}

/** Adds short ways to call tools. `said` has a result's text parts. */
export function withCalls(client) {
  const call = async (name, input = {}, options = undefined) => {
    const params = { name, arguments: input };
    const result = await client.callTool(params, ...options ? [undefined, options] : []);
    const texts = result.content.filter(({ type }) => type === "text").map(({ text }) => text);
    const links = result.content.filter(({ type }) => type === "resource_link");
    const said = texts.join("\n");
    return { ...result, said, first: texts[0], links, seen: /seen: "(\w+)"/.exec(said)?.[1] };
  };
  later(() => client.close());
  return Object.assign(client, {
    call,
    bash: (command, seen) => call("bash", { command, seen }),
    names: async () => (await client.listTools()).tools.map(({ name }) => name),
  });
}

export async function connect({ url }, { capabilities = {}, prepare } = {}) {
  const client = new Client({ name: "test", version: "1.0.0" }, { capabilities });
  const notifications = [];
  client.fallbackNotificationHandler = (one) => Promise.resolve(void notifications.push(one));
  prepare?.(client);
  await client.connect(new StreamableHTTPClientTransport(new URL(url)));
  const hasHeard = (end) => notifications.some(({ method }) => method.endsWith(end));
  return Object.assign(withCalls(client), { notifications, hasHeard });
}

/** A client, in front of a proxy, in front of one farm. */
export async function setUp({ tools, before, entry, client, ...options } = {}) {
  const farm = await startFarm({ tools, before });
  const proxy = await startProxy({ mcpServers: { farm: { url: farm.url, ...entry } }, ...options });
  return { farm, proxy, client: await connect(proxy, client) };
}
