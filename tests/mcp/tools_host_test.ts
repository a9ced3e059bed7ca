import * as mcp from "@modelcontextprotocol/sdk/types.js";
import { assert, assertEquals, assertRejects, assertStringIncludes } from "../support/test.ts";
import { cows, PICTURE, readOnly, text } from "./farm.ts";
import { connect, mcpTest, setUp, startFarm, startProxy, until } from "./support.ts";

const OWN = ["bash", "readFile", "writeFile", "sendFileToUser"];

mcpTest("a large result becomes a file, and what the shell makes of it a resource", async () => {
  const { client } = await setUp();
  await client.listTools();
  const result = await client.call("cows", { count: 5000 });
  assert(JSON.stringify(result.content).length < 2000 && !result.structuredContent);
  const { path } = JSON.parse(result.first);
  const command = `jq -r '.cows[].barn' ${path} | sort | uniq -c > barns.txt && send barns.txt`;
  const { links: [link] } = await client.bash(command);
  assertEquals([link.name, link.mimeType, link.size], ["barns.txt", "text/plain", 28]);
  const { contents } = await client.readResource({ uri: link.uri });
  assertEquals(contents[0].text, "   2500 north\n   2500 south\n");
});

mcpTest("every page of tools is listed, with all but the output schema", async () => {
  const { client } = await setUp();
  const { tools } = await client.listTools();
  const names = [...OWN, "cows", "whoami", "sell", "unmarked", "broken"];
  assertEquals(tools.map(({ name }) => name), names);
  assertEquals(tools[4], {
    name: "cows",
    title: "Cows",
    description: "Lists the cows.",
    inputSchema: { type: "object", properties: { count: { type: "integer" } } },
    annotations: { readOnlyHint: true },
  });
  assertEquals(tools[6].annotations, { destructiveHint: true });
  const marked = tools.filter(({ annotations }) => annotations?.readOnlyHint);
  assertEquals(marked.map(({ name }) => name), ["readFile", "cows", "whoami", "broken"]);
  assertStringIncludes(client.getInstructions(), "Be kind to the cows of farm.");
});

mcpTest("a tool that is not offloaded keeps its output schema and its result", async () => {
  const { client } = await setUp({ offload: { exclude: ["cows"] } });
  const { tools } = await client.listTools();
  assertEquals(tools[4].outputSchema, { type: "object", required: ["cows"] });
  assertEquals((await client.call("cows")).structuredContent, { cows: cows() });
});

mcpTest("a short result stays as it is, and shows all of its data exactly", async () => {
  const long = '{"id":9007199254740993}';
  const { client } = await setUp({
    tools: {
      bare: readOnly(() => ({ content: [], structuredContent: { litres: 7 } })),
      long: readOnly(() => ({ ...text(long), structuredContent: JSON.parse(long) })),
      misfit: readOnly(() => text("kept"), { outputSchema: { type: "object" } }),
    },
  });
  const small = await client.call("cows", { count: 1 });
  assertEquals([small.content.length, small.structuredContent], [1, { cows: cows(1) }]);
  assertEquals((await client.call("bare")).said, '{"litres":7}');
  const exact = await client.call("long");
  assertEquals([exact.said, exact.structuredContent], [long, undefined]);
  assertEquals((await client.call("misfit")).said, "kept");
});

mcpTest("a number that may have been rounded is not passed on", async () => {
  const { client, farm } = await setUp();
  const refused = await client.call("sell", { cow: { id: 2 ** 60 } });
  assertStringIncludes(refused.said, '"id" has too many digits');
  assertEquals(farm.calls, []);
  assertEquals(
    (await client.call("sell", { at: 17e17 })).first,
    '{"sold":{"at":1700000000000000000}}',
  );
});

mcpTest("the model still sees an image, and the shell has it as a file", async () => {
  const photo = readOnly(() => ({ content: [...text(cows()).content, PICTURE] }));
  const { client } = await setUp({ tools: { photo } });
  const { content, first } = await client.call("photo");
  assertEquals(content.slice(1), [PICTURE]);
  assert(!first.includes(PICTURE.data));
  const { files: [{ path }] } = JSON.parse(first);
  assertEquals((await client.bash(`base64 ${path}`)).said, `${PICTURE.data}\n`);
});

mcpTest("errors reach the model, and a long one goes into a file", async () => {
  const fail = (code, data) =>
    readOnly(() => Promise.reject(new mcp.McpError(code, "No hay", data)));
  const { client } = await setUp({
    tools: {
      throws: fail(-32602),
      login: fail(-32042, { elicitations: [] }),
      rant: readOnly(() => ({ ...text("moo\n".repeat(20_000)), isError: true })),
    },
  });
  for (
    const [name, input, message] of [
      ["broken", {}, "The barn is on fire"],
      ["throws", {}, "No hay"],
      ["nothing", {}, 'There is no tool "nothing"'],
      ["constructor", {}, 'There is no tool "constructor"'],
      ["bash", { cmd: "ls" }, "command"],
      ["bash", { command: "echo oh >&2; exit 3" }, "[stderr]\noh\n[exit code 3]"],
      ["readFile", { path: "missing" }, "missing"],
    ]
  ) {
    const { isError, first } = await client.call(name, input);
    assertEquals(isError, true);
    assertStringIncludes(first, message);
  }
  const rant = await client.call("rant");
  assert(rant.isError && rant.said.length < 2000);
  assertEquals((await client.bash(`wc -l < ${JSON.parse(rant.first).path}`)).said, "20000\n");
  assertEquals((await assertRejects(() => client.call("login"))).code, -32042);
});

mcpTest("the shell calls read-only tools, and others only where they are allowed", async () => {
  const tryAll = async (entry) => {
    const { client, farm } = await setUp({ entry });
    const { said } = await client.bash("tool whoami; tool sell '{}'; tool unmarked");
    return { said, calls: farm.calls, client };
  };
  const { said, calls, client } = await tryAll({});
  assertEquals(calls, ["whoami"]);
  assertStringIncludes(said, "allowInShell");
  assertEquals((await client.call("unmarked")).said, "done");
  assertStringIncludes((await client.bash("tool cows --help")).said, '"count":{"type":"integer"}');
  assertStringIncludes((await client.bash(`tool cows '{"count":"x"}'`)).said, "invalid input");
  assertEquals((await tryAll({ allowInShell: ["sell"] })).calls, ["whoami", "sell"]);
  assertEquals((await tryAll({ allowInShell: true })).calls, ["whoami", "sell", "unmarked"]);
  assertEquals((await tryAll({ allowInShell: false })).calls, []);
});

mcpTest("tools that the configuration leaves out cannot be called either way", async () => {
  const entry = { includeTools: ["whoami", "cows", "sell"], disabledTools: ["cows"] };
  const { client, farm } = await setUp({ entry: { ...entry, excludeTools: ["sell"] } });
  assertEquals(await client.names(), [...OWN, "whoami"]);
  assert((await client.call("cows")).isError && (await client.bash("tool broken")).isError);
  assertEquals(farm.calls, []);
});

mcpTest("names never collide, and each leads to its own server", async () => {
  const odd = ["a.b", "a/b", "x".repeat(80), "x".repeat(81), "bash", "__proto__"];
  const tools = Object.fromEntries(odd.map((name) => [name, readOnly(() => text(name))]));
  const [north, south] = [
    await startFarm({ label: "north" }),
    await startFarm({ label: "south", tools }),
  ];
  const mcpServers = {
    "north farm": { url: north.url },
    south: { url: south.url },
    bare: { url: south.url, prefix: "" },
    off: { command: "nothing", disabled: true },
  };
  const client = await connect(await startProxy({ mcpServers }));
  const names = await client.names();
  assertEquals(new Set(names).size, 4 + 5 + 11 + 11);
  assert(names.every((name) => /^[\w-]{1,64}$/.test(name)));
  assertEquals((await client.call("north_farm_whoami")).said, "north");
  assertEquals((await client.bash("tool south_whoami")).said, "south\n");
  const answers = [];
  for (const name of names.slice(-6)) answers.push((await client.call(name)).said);
  assertEquals(answers, odd);
});

mcpTest("a changed list reaches the client and the shell", async () => {
  const tools = { feed: readOnly(() => text("fed")) };
  const { client, farm } = await setUp({ tools });
  assert((await client.names()).includes("feed"));
  assertEquals((await client.bash("tool feed")).said, "fed\n");
  Object.assign(tools, { feed: { run: tools.feed.run }, milk: readOnly(() => text("milked")) });
  await until(async () => {
    await farm.servers[0].sendToolListChanged();
    return client.hasHeard("tools/list_changed");
  });
  assert((await client.names()).includes("milk"));
  assertEquals((await client.bash("tool milk")).said, "milked\n");
  assertStringIncludes((await client.bash("tool feed")).said, "needs the user's approval");
});

mcpTest("progress and cancellation pass through, also for a call from the shell", async () => {
  let cancelled = 0;
  const slow = readOnly(async (_, { _meta: { progressToken }, sendNotification, signal }) => {
    signal.addEventListener("abort", () => cancelled++);
    const params = { progressToken, progress: 1, total: 4, message: "milking" };
    await sendNotification({ method: "notifications/progress", params });
    await new Promise(() => {});
  });
  const { client } = await setUp({ tools: { slow } });
  const cancelOnProgress = async (name, input) => {
    const [stop, heard] = [new AbortController(), []];
    const onprogress = (one) => heard.push(one) && /milking/.test(one.message) && stop.abort();
    await assertRejects(() => client.call(name, input, { signal: stop.signal, onprogress }));
    return heard;
  };
  assertEquals(await cancelOnProgress("slow", {}), [{ progress: 1, total: 4, message: "milking" }]);
  assertEquals(await cancelOnProgress("bash", { command: "tool slow; touch late" }), [
    { progress: 1, message: "slow" },
    { progress: 2, message: "slow: milking" },
  ]);
  await until(() => cancelled === 2);
  assertEquals((await client.bash("ls; echo free")).said, "free\n");
});

mcpTest("a server can ask the client for roots and for input, and log to it", async () => {
  const ask = readOnly(async (_, { server, requestId: relatedRequestId, sendNotification }) => {
    await sendNotification({
      method: "notifications/message",
      params: { level: "info", data: "hi" },
    });
    const question = { message: "Which?", requestedSchema: { type: "object", properties: {} } };
    return text(await server.elicitInput(question, { relatedRequestId }));
  });
  const roots = [{ uri: "file:///project" }];
  const prepare = (client) => {
    client.setRequestHandler(mcp.ListRootsRequestSchema, () => ({ roots }));
    client.setRequestHandler(mcp.ElicitRequestSchema, () => ({ action: "decline" }));
  };
  const capabilities = { roots: {}, elicitation: { form: {} } };
  const { client, farm } = await setUp({ tools: { ask }, client: { capabilities, prepare } });
  assertEquals(farm.servers[0].getClientCapabilities(), capabilities);
  assertEquals(await farm.servers[0].listRoots(), { roots });
  assertEquals((await client.call("ask")).said, '{"action":"decline"}');
  await until(() => client.hasHeard("message"));
  assertEquals(client.notifications[0].params, { logger: "farm", level: "info", data: "hi" });
});
