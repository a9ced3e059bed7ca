import { Buffer } from "node:buffer";
import * as fs from "node:fs";
import { fileURLToPath } from "node:url";
import { temporaryFolder } from "../support/fake_cloud.ts";
import { assert, assertEquals, assertRejects, assertStringIncludes } from "../support/test.ts";
import { readOnly, text } from "./farm.ts";
import { connect, later, mcpTest, setUp, until } from "./support.ts";

const SEND = "echo data > out.txt && send out.txt";

mcpTest("a resource keeps the bytes that were sent", async () => {
  const { client } = await setUp();
  await client.listResources();
  const read = async ({ uri }) => (await client.readResource({ uri })).contents[0];
  const [first] =
    (await client.bash("printf '\\xef\\xbb\\xbfé\\r\\n' > 'a #1.txt'; send a*")).links;
  await client.bash("printf '\\xff\\0\\1' > 'a #1.txt'");
  const [second] = (await client.call("sendFileToUser", { path: "a #1.txt" })).links;
  await client.bash("rm a*");
  assertEquals((await read(first)).text, "\ufeffé\r\n");
  assertEquals([...Buffer.from((await read(second)).blob, "base64")], [255, 0, 1]);
  const { resources } = await client.listResources();
  assertEquals(resources.slice(0, 2).map(({ uri }) => uri), [first.uri, second.uri]);
  await until(() => client.hasHeard("resources/list_changed"));
});

mcpTest("each client has its own files, resources and connection to a server", async () => {
  const { client, proxy, farm } = await setUp();
  const [{ uri }] = (await client.bash(`export MINE=1; ${SEND}`)).links;
  const other = await connect(proxy);
  assertEquals((await other.bash('ls; echo "[$MINE]"')).said, "[]\n");
  await assertRejects(() => other.readResource({ uri }), Error, "not sent in this session");
  assert((await other.listResources()).resources.every((one) => one.uri !== uri));
  assertEquals(farm.sessions.size, 2);
});

mcpTest("a file past a limit is refused, and is not called sent", async () => {
  const { client } = await setUp({ maxResourceBytes: 100, maxKeptBytes: 150 });
  const large = await client.bash("seq 100 > a; send a");
  assertStringIncludes(large.said, "limit 100");
  const many = await client.bash("seq 30 > a; send a; send a", large.seen);
  assertStringIncludes(many.said, "maxKeptBytes");
  assertEquals([large.links.length, many.links.length, many.isError], [0, 1, true]);
});

mcpTest("saveTo gets every file, of any size, and loses none of its own", async () => {
  const saveTo = temporaryFolder();
  later(() => fs.rmSync(saveTo, { recursive: true }));
  fs.writeFileSync(`${saveTo}/a.csv`, "mine");
  const { client } = await setUp({ saveTo, maxResourceBytes: 100 });
  const { links } = await client.bash(
    "echo 1 > a.csv; echo 2 > .envrc; seq 99 > b; send a.csv .envrc b",
  );
  assertEquals(fs.readdirSync(saveTo).sort(), ["_envrc", "a.csv", "a_2.csv", "b"]);
  assertEquals(fs.readFileSync(`${saveTo}/a.csv`, "utf8"), "mine");
  assertEquals((await client.readResource(links[0])).contents[0].text, "1\n");
  assertEquals(fs.statSync(fileURLToPath(links[2].uri)).size, 288);
});

// The calls of these steps come one after another, and never overlap.
const FAILURES = {
  "a server's error": ["broken", {}],
  "a command": ["bash", { command: "cat missing" }],
  "a failure inside a script": ["bash", { command: "cat missing | sort > part; true" }],
  "a write": ["writeFile", { path: "/workspace", content: "" }],
  "an unknown tool": ["cow", {}],
  "invalid input": ["bash", {}],
};
for (const [kind, [name, input]] of Object.entries(FAILURES)) {
  mcpTest(`no file leaves after ${kind}, until the model shows that it has read it`, async () => {
    const { client } = await setUp();
    const failure = await client.call(name, input);
    await client.call("whoami");
    const blind = [
      await client.bash(SEND),
      await client.bash(SEND, "guessed"),
      await client.call("sendFileToUser", { path: "out.txt" }),
    ];
    for (const { isError, links, said } of blind) {
      assertEquals([isError, links], [true, []]);
      assertStringIncludes(said, "Not sent");
    }
    assert(failure.seen);
    assertEquals((await client.bash(SEND, blind[2].seen)).links.length, 1);
    assertEquals((await client.bash(SEND)).links.length, 1);
  });
}

mcpTest("a code clears the failures up to its own, and none after it", async () => {
  const { client } = await setUp();
  assertEquals((await client.bash(SEND, (await client.call("broken")).seen)).links.length, 1);
  const { seen } = await client.call("broken");
  await client.call("broken");
  const held = await client.bash(SEND, seen);
  assertEquals(held.links, []);
  assertStringIncludes(held.said, "The barn is on fire");
});

mcpTest("the path of a later receipt shows that a failure was read", async () => {
  const { client } = await setUp();
  const earlier = JSON.parse((await client.call("cows")).first).path;
  await client.call("broken");
  assertEquals((await client.bash(`send ${earlier}`)).links, []);
  const later = JSON.parse((await client.call("cows")).first).path;
  assertEquals((await client.bash(`send ${later}`)).links.length, 1);
});

mcpTest("a send waits for a call beside it, and a cancelled call holds it too", async () => {
  const { promise: released, resolve: release } = Promise.withResolvers();
  const late = readOnly(() => released.then(() => ({ ...text("Too late"), isError: true })));
  const never = readOnly(() => new Promise(() => {}));
  const { client, farm } = await setUp({ tools: { late, never } });
  const failing = client.call("late");
  await until(() => farm.calls.length === 1);
  const sending = client.bash(SEND);
  setTimeout(release, 100);
  const [, held] = await Promise.all([failing, sending]);
  assertEquals(held.links, []);
  assertEquals((await client.bash(SEND, held.seen)).links.length, 1);

  const stop = new AbortController();
  const cancelled = assertRejects(() => client.call("never", {}, { signal: stop.signal }));
  await until(() => farm.calls.length === 2);
  stop.abort();
  await cancelled;
  assertEquals((await client.bash(SEND)).links, []);
});

mcpTest("data is not forwarded to a tool after an unread failure", async () => {
  const { client, farm } = await setUp({ entry: { allowInShell: ["sell"] } });
  await client.call("broken");
  const forward = `tool cows '{"count":2}' | tool sell -`;
  const held = await client.bash(forward);
  assertEquals(farm.calls, ["broken", "cows"]);
  assertStringIncludes((await client.bash(forward, held.seen)).said, '{"sold":{"cows":[');
});
