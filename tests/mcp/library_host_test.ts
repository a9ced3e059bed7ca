import { assertEquals, assertRejects } from "../support/test.ts";
import { readOnly } from "./farm.ts";
import { connect, mcpTest, setUp, startFarm, startProxy } from "./support.ts";

async function twoFarms() {
  const link = readOnly(() => ({ content: [{ type: "resource_link", uri: "x://1", name: "x" }] }));
  const north = await startFarm({ label: "north" });
  const south = await startFarm({ label: "south", tools: { link } });
  const mcpServers = { north: { url: north.url }, south: { url: south.url } };
  const client = await connect(await startProxy({ mcpServers }));
  const read = async (uri) => (await client.readResource({ uri })).contents[0].text;
  return { client, read };
}

mcpTest("one server's prompts and resources keep their names", async () => {
  const { client } = await setUp();
  assertEquals((await client.listPrompts()).prompts, [{
    name: "milk",
    arguments: [{ name: "cow" }],
  }]);
  assertEquals((await client.readResource({ uri: "any://thing" })).contents, [
    { uri: "any://thing", text: "farm: any://thing" },
  ]);
});

mcpTest("a prompt and its completions come from its own server", async () => {
  const { client } = await twoFarms();
  const { messages } = await client.getPrompt({ name: "south_milk", arguments: { cow: "Bess" } });
  assertEquals(messages[0].content.text, "south: milk Bess");
  const complete = async (ref) =>
    (await client.complete({ ref, argument: { name: "cow", value: "" } })).completion.values;
  assertEquals(await complete({ type: "ref/prompt", name: "north_milk" }), ["north", "milk"]);
  const uri = "south://cow/{id}";
  assertEquals(await complete({ type: "ref/resource", uri }), ["south", uri]);
  await assertRejects(() => client.getPrompt({ name: "milk" }), Error, 'no prompt "milk"');
});

mcpTest("a resource is found by the list, a template or a link", async () => {
  const { client, read } = await twoFarms();
  assertEquals(await read("farm://south"), "south: farm://south");
  assertEquals(await read("north://cow/7"), "north: north://cow/7");
  await assertRejects(() => read("x://1"), Error, "No server has");
  assertEquals((await client.call("south_link")).links[0].uri, "x://1");
  assertEquals(await read("x://1"), "south: x://1");
  assertEquals((await client.bash("resource x://1 | tr a-z A-Z")).said, "SOUTH: X://1");
  assertEquals((await client.bash("resource x://2")).isError, true);
});

mcpTest("a URI that two servers use is never answered by the wrong one", async () => {
  const { client, read } = await twoFarms();
  await assertRejects(() => read("farm://rules"), Error, "sluice://server/south/farm://rules");
  const { resources } = await client.listResources();
  assertEquals(await Promise.all(resources.map(({ uri }) => read(uri))), [
    "north: farm://rules",
    "north: farm://north",
    "south: farm://rules",
    "south: farm://south",
  ]);
});
