// Custom sandboxes that have the seven required members, and are no GNU/Linux machine.
import { Bash } from "just-bash";
import { createAgentTools } from "../../mod.ts";
import { EVERY_BYTE, offload, withSink } from "../bash_tools/support.ts";
import { testSandbox } from "../support/sandbox.ts";
import { assertEquals, assertMatch, test } from "../support/test.ts";

function overJustBash() {
  const bash = new Bash({ cwd: "/w", defenseInDepth: false });
  const { fs } = bash;
  return {
    exec: async (command) => ({ ...await bash.exec(command), durationMs: 0, interrupted: false }),
    readFile: (path) => fs.readFile(path),
    writeFile: (path, content) => fs.writeFile(path, content),
    readDir: (path) => fs.readdir(path),
    fileExists: (path) => fs.exists(path),
    isDirectory: (path) => fs.stat(path).then(({ isDirectory }) => isDirectory, () => false),
    destroy() {},
  };
}

test("the tools work over a stock just-bash, which has no dd and no realpath", async () => {
  const sandbox = overJustBash();
  const { tools } = createAgentTools(sandbox, { tools: { Read: { allowedPaths: ["in"] } } });
  await tools.Write.execute({ file_path: "in/f", content: "é one\n" });
  await tools.Edit.execute({ file_path: "in/f", old_string: "one", new_string: "two" });
  assertEquals((await tools.Read.execute({ file_path: "in/f" })).content, "é two\n");
  assertEquals((await tools.Grep.execute({ pattern: "é t" })).files, ["/w/in/f"]);
  await sandbox.exec("echo secret > out; ln -s ../out in/link");
  assertMatch((await tools.Read.execute({ file_path: "in/link" })).error, /outside the allowed/);
});

test("bytes pass through a stock just-bash unchanged", async () => {
  const { tools, sent, sandbox } = await withSink({ attachments: true }, {
    sandbox: overJustBash(),
  });
  await tools.sendFileToUser.execute({ path: (await offload(EVERY_BYTE, { sandbox })).path });
  assertEquals([...sent[0].bytes], [...EVERY_BYTE]);
});

test("Read, Edit and offloading need no shell", async () => {
  const exec = () => Promise.reject(new Error("No shell here"));
  const sandbox = { ...overJustBash(), exec, cwd: "/w" };
  const { tools } = createAgentTools(sandbox, { tools: { Read: { maxFileSize: 900 } } });
  const receipts = await Promise.all(
    [900, 901].map((size) => offload("a".repeat(size), { sandbox })),
  );
  const [small, large] = receipts.map(({ path }) => ({ file_path: path }));
  await tools.Edit.execute({ ...small, old_string: "a", new_string: "b", replace_all: true });
  assertEquals((await tools.Read.execute(small)).content, "b".repeat(900));
  assertMatch((await tools.Read.execute(large)).error, /over the limit/);
});

test("Write creates the parent directories where writeFile does not", async () => {
  const inner = testSandbox();
  async function writeFile(path, content) {
    await inner.readDir(path.replace(/[^/]*$/, ""));
    await inner.writeFile(path, content);
  }
  const { tools } = createAgentTools({ ...inner, writeFile });
  await tools.Write.execute({ file_path: "a/b/c", content: "deep" });
  assertEquals(await inner.readFile("a/b/c"), "deep");
});
