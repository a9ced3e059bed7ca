// Offloading, long output and delivery behave the same on each kind of sandbox.
import { offloadToolOutputs } from "../../mod.ts";
import { readBytes, startDirectory, writeBytes } from "../../src/core/sandbox_files.ts";
import { testOnEverySandbox } from "../support/every_sandbox.ts";
import { assert, assertEquals, assertMatch, assertStringIncludes } from "../support/test.ts";
import {
  assertBounded,
  COWS,
  EVERY_BYTE,
  offload,
  shownToModel,
  source,
  withSink,
} from "./support.ts";

testOnEverySandbox("a result goes in, is transformed and goes out unseen", async (sandbox) => {
  const { tools, sent } = await withSink({}, { sandbox });
  const home = await startDirectory(sandbox);
  const outputs = await shownToModel(
    { ...offloadToolOutputs({ listCows: source(() => COWS) }, { sandbox }), ...tools },
    { tool: "listCows", input: {} },
    { tool: "bash", input: { command: "grep é199 data/listCows_1.json | tr -d ' ' > out.txt" } },
    { tool: "sendFileToUser", input: { path: "out.txt" } },
  );
  assertEquals(outputs[0].value.path, `${home}/data/listCows_1.json`);
  assertEquals(await sandbox.readFile(outputs[0].value.path), JSON.stringify(COWS, null, 2));
  assertEquals(outputs[2].value, { sent: true, path: `${home}/out.txt`, characterCount: 14 });
  assertEquals(sent.map(({ content }) => content), ['"name":"é199"\n']);
  assert(!JSON.stringify(outputs).includes("é199"));
});

testOnEverySandbox("bytes are offloaded and delivered unchanged", async (sandbox) => {
  const { tools, sent } = await withSink({ attachments: true }, { sandbox });
  const windows = new Uint8Array([0xef, 0xbb, 0xbf, 0x61, 0x0d, 0x0a, 0xe9, 0x0d, 0x0a]);
  for (const bytes of [EVERY_BYTE, windows]) {
    const { path } = await offload(bytes, { sandbox });
    assertEquals((await tools.sendFileToUser.execute({ path })).sent, true);
    assertEquals(new Uint8Array(sent.at(-1).bytes), bytes);
  }
});

testOnEverySandbox("a file of several read chunks keeps its bytes", async (sandbox) => {
  const bytes = Uint8Array.from({ length: 1_600_001 }, (_, i) => i % 251);
  await writeBytes(sandbox, "it's $big/a b.bin", bytes);
  assertEquals(new Uint8Array(await readBytes(sandbox, "it's $big/a b.bin")), bytes);
  assertEquals(await sandbox.readDir("it's $big"), ["a b.bin"]);
}, ["minimal"]);

testOnEverySandbox(
  "parallel calls of two wrappers never share or replace a file",
  async (sandbox) => {
    for (const fileName of [undefined, () => "load_1.txt"]) {
      const directory = fileName ? "named" : "numbered";
      await sandbox.writeFile(`${directory}/load_1.txt`, "mine");
      const values = ["a", "b", "c", "d"].map((letter) => letter.repeat(900));
      const receipts = await Promise.all(
        values.map((value) => offload(value, { sandbox, directory, fileName })),
      );
      assertEquals(await Promise.all(receipts.map(({ path }) => sandbox.readFile(path))), values);
      assertEquals(await sandbox.readFile(`${directory}/load_1.txt`), "mine");
    }
  },
);

testOnEverySandbox("a tool's name cannot leave the directory", async (sandbox) => {
  const names = ["../../up", "/etc/x", "a b'$(c)", "..", "x".repeat(400)];
  const tools = Object.fromEntries(names.map((name) => [name, source(() => COWS)]));
  const data = `${await startDirectory(sandbox)}/data/`;
  for (const fileName of [undefined, ({ toolName }) => `${toolName.slice(0, 50)}.json`]) {
    for (const wrapped of Object.values(offloadToolOutputs(tools, { sandbox, fileName }))) {
      const { path } = await wrapped.execute({}, {});
      assert(path.startsWith(data) && !path.slice(data.length).includes("/"), path);
    }
  }
});

testOnEverySandbox(
  "a result that cannot be stored gives the reason and an excerpt",
  async (sandbox) => {
    await sandbox.writeFile("data", "a file, not a directory");
    const output = await offload(`first\n${"x\n".repeat(50_000)}last`, { sandbox });
    assertEquals(output.offloaded, false);
    assertMatch(output.error, /could not be saved: .*(directory|exists)/is);
    assertMatch(output.excerpt, /^first\n.*characters omitted.*last$/s);
    assertBounded(output);
  },
);

testOnEverySandbox("long output is kept whole, behind its head and tail", async (sandbox) => {
  const { run, tools } = await withSink({}, { sandbox, maxOutputLength: 400 });
  const whole = Array.from({ length: 3000 }, (_, i) => `${i + 1}\n`).join("");
  const { stdout, stderr } = await run("seq 3000 > n.txt; cat n.txt; cat n.txt >&2");
  const { content } = await tools.readFile.execute({ path: "n.txt" });
  for (const shown of [stdout, stderr, content]) {
    assert(shown.length <= 400 && shown.startsWith("1\n2\n") && shown.endsWith("\n3000\n"), shown);
    assertEquals(await sandbox.readFile(/Full \w+: (.*)\]/.exec(shown)[1]), whole);
  }
});

testOnEverySandbox("the sink refuses what is missing, empty, long or binary", async (sandbox) => {
  const { tools, sent } = await withSink({}, { sandbox });
  await sandbox.writeFile("blank.md", " \n");
  await sandbox.writeFile("long.md", "é".repeat(4001));
  await sandbox.writeFile("folder/full.md", "é".repeat(4000));
  await writeBytes(sandbox, "a.bin", EVERY_BYTE);
  const reasons = {
    "nowhere.md": "Write the file first",
    "folder": "cannot read",
    "blank.md": "is empty",
    "long.md": "4001 characters, limit 4000",
    "a.bin": "is binary",
  };
  for (const [path, reason] of Object.entries(reasons)) {
    const result = await tools.sendFileToUser.execute({ path });
    assertEquals(result.sent, false);
    assertStringIncludes(result.error, reason);
  }
  assertEquals(sent, []);
  assertEquals((await tools.sendFileToUser.execute({ path: "folder/full.md" })).sent, true);
});

testOnEverySandbox("the description offers send only where it exists", async (sandbox, kind) => {
  const { tools, bash } = await withSink({}, { sandbox });
  assertEquals(tools.bash.description.includes("send FILE"), kind === "virtual");
  assertEquals(bash !== undefined, kind === "virtual");
});

testOnEverySandbox("calls of one step act in the order of their making", async (sandbox) => {
  const { tools, sent, run } = await withSink({}, { sandbox });
  await run("echo old | tee in.txt > out.txt");
  await Promise.all([
    tools.writeFile.execute({ path: "in.txt", content: "new" }),
    run("cat in.txt > out.txt"),
    tools.sendFileToUser.execute({ path: "out.txt" }),
    tools.writeFile.execute({ path: "out.txt", content: "later" }),
  ]);
  assertEquals(sent.map(({ content }) => content), ["new"]);
});

testOnEverySandbox(
  "offloading does not hide that the shell's directory is gone",
  async (sandbox) => {
    await sandbox.exec("echo hit > kept; mkdir build; cd build; rmdir ../build");
    await offload(COWS, { sandbox });
    assertEquals((await sandbox.exec("rm kept")).exitCode, 1);
  },
  ["virtual", "local"],
);
