// Each fixture is a store's keys and base64 values, as a release wrote them. Never rewrite one.
import { createMemoryStore, openVirtualSandbox } from "../../mod.ts";
import { decodeHead, encodeHead } from "../../sandboxes/virtual/persistence/format.ts";
import { fromBase64 } from "../../src/core/bytes.ts";
import { fixtureText } from "../support/fixtures.ts";
import { assertEquals, assertRejects, test } from "../support/test.ts";

async function storeOf(fixture: string) {
  const store = createMemoryStore();
  const values = JSON.parse(fixtureText(`persistence/fixtures/${fixture}`));
  for (const key in values) await store.put(key, fromBase64(values[key]));
  return store;
}

test("a workspace in format 1 opens whole, and can be saved again", async () => {
  const store = await storeOf("format_1.json");
  const upgraded = await openVirtualSandbox({ id: "fixture", store });
  await upgraded.writeFile("/tmp/new", "");
  await upgraded.save();

  const sandbox = await openVirtualSandbox({ id: "fixture", store });
  assertEquals([sandbox.cwd, sandbox.nextNumber("listCows")], ["/workspace/data", 2]);
  assertEquals(await sandbox.readDir(".."), [
    "bytes",
    "data",
    "empty",
    "latest",
    "long.txt",
    "twin",
    "void",
    "é.txt",
  ]);
  assertEquals(await sandbox.readFile("../é.txt"), "\uFEFF牛\r\n");
  assertEquals(await sandbox.readBytes("../twin"), Uint8Array.of(0, 255));
  const { stdout, stderr } = await sandbox.exec(`cd ..; cat latest; seq 4000 | cmp - long.txt
    stat -c '%a %h %Y' bytes; printenv NAME; count+=2; echo $count "\${list[1]}" \${!list[@]} \${map[k]}
    printf %s "$raw" | base64; declare -p fixed; greet you`);
  assertEquals(
    stdout + stderr,
    '[{"id":9007199254740993}]\n750 2 1767323045\nZoé x\n5 b c 0 1 7 v\n/w==\ndeclare -r fixed="1"\nhello you\n',
  );
});

test("a later format is refused by name", async () => {
  const store = await storeOf("format_1.json");
  const [key] = await Array.fromAsync(store.list("head/"));
  await store.put(key, encodeHead({ ...decodeHead((await store.get(key)).value), format: 99 }));
  await assertRejects(() => openVirtualSandbox({ id: "fixture", store }), Error, "format 99");
});
