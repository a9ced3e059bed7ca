import { generateText, isStepCount, tool } from "ai";
import { z } from "zod";
import { scriptedModel } from "../../examples/scripted_model.ts";
import { createBashTools, offloadToolOutputs } from "../../mod.ts";
import { fromAiSandbox, toAiSandbox } from "../../sandboxes/ai_sandbox.ts";
import { sandboxContract } from "../../sandboxes/contract.ts";
import { versionOf } from "../../src/core/changes.ts";
import { EVERY_SANDBOX, testOnEverySandbox } from "../support/every_sandbox.ts";
import { testSandbox } from "../support/sandbox.ts";
import { assert, assertEquals, assertRejects, assertThrows, test } from "../support/test.ts";

const ODD = "-a 'b' \"c\" $(touch ran) `touch ran` $HOME *é\n~";
const bytesOf = async (stream) => [...new Uint8Array(await new Response(stream).arrayBuffer())];
const textOf = (stream) => new Response(stream).text();

test("a tool gets the sandbox from generateText", async () => {
  const sandbox = testSandbox();
  const shell = tool({
    inputSchema: z.object({ command: z.string() }),
    execute: ({ command }, { experimental_sandbox, abortSignal }) =>
      experimental_sandbox.run({ command, abortSignal }),
  });
  const command = "seq 3 | tee n | jq -s add";
  const { steps } = await generateText({
    model: scriptedModel([{ tool: "shell", input: { command } }, "done"]),
    tools: { shell },
    experimental_sandbox: toAiSandbox(sandbox),
    stopWhen: isStepCount(2),
    prompt: "Add up",
  });
  assertEquals(steps[0].toolResults[0].output, { exitCode: 0, stdout: "6\n", stderr: "" });
  assertEquals(await sandbox.readFile("n"), "1\n2\n3\n");
});

testOnEverySandbox("a command's directory and variables are text, and its own", async (sandbox) => {
  const session = toAiSandbox(sandbox);
  await session.writeTextFile({ path: `${ODD}/file`, content: "in" });
  await sandbox.exec("mkdir elsewhere; cd elsewhere");
  const command = "cat file; printenv V; printf err >&2; cd /; export W=1; exit 3 # done";
  assertEquals(await session.run({ command, workingDirectory: ODD, env: { V: ODD } }), {
    exitCode: 3,
    stdout: `in${ODD}\n`,
    stderr: "err",
  });
  const after = await session.run({ command: 'echo "[$V$W]"; ls -d else*; find . -name ran' });
  assertEquals(after.stdout, "[]\nelsewhere\n");
  await assertRejects(() => session.run({ command: "", env: { "a;b": "" } }), TypeError, "a;b");
}, ["virtual", "local", "minimal", "vercel"]);

testOnEverySandbox("files can be read, described, listed and deleted", async (sandbox) => {
  const session = toAiSandbox(sandbox);
  const [path, bytes] = [`d/${ODD}`, [0, 255, 10, 128]];
  await session.writeFile({ path, content: new Blob([new Uint8Array(bytes)]).stream() });
  await session.run({ command: "cd d; mkdir sub; ln -s sub link; ln -s nothing .dangling" });
  assertEquals(await bytesOf(await session.readFile({ path })), bytes);
  assertEquals(await session.stat({ path }), { type: "file", size: 4 });
  assertEquals((await session.stat({ path: "d/link" })).type, "directory");
  const entries = await session.listDirectory({ path: "d" });
  assertEquals(Object.fromEntries(entries.map(({ name, type }) => [name, type])), {
    [ODD]: "file",
    sub: "directory",
    link: "symlink",
    ".dangling": "symlink",
  });
  for (const method of ["readFile", "readBinaryFile", "readTextFile", "stat", "listDirectory"]) {
    assertEquals(await session[method]({ path: "d/.dangling" }), null, method);
  }
  await assertRejects(() => session.listDirectory({ path }));
  for (const method of ["readTextFile", "writeTextFile", "deleteFile"]) {
    await assertRejects(() => session[method]({ path: "d/sub", content: "" }));
  }
  const deleted = [];
  for (const one of [path, path, "d/link", "d/.dangling"]) {
    deleted.push(await session.deleteFile({ path: one }));
  }
  assertEquals([deleted, await sandbox.readDir("d")], [[true, false, true, true], ["sub"]]);
}, ["virtual", "local", "minimal", "e2b"]);

testOnEverySandbox("spawn gives exact bytes, and kill ends the command", async (sandbox) => {
  const session = toAiSandbox(sandbox);
  const command = `printf '\\xff\\0%s' "$V"; seq 30000 >&2; exit 7`;
  const short = await session.spawn({ command, env: { V: "a" } });
  assertEquals(await short.wait(), { exitCode: 7 });
  assertEquals(await bytesOf(short.stdout), [255, 0, 97]);
  assertEquals(
    await textOf(short.stderr),
    Array.from({ length: 30000 }, (_, n) => `${n + 1}\n`).join(""),
  );

  const long = await session.spawn({ command: "sleep 60; touch late" });
  await new Promise((resume) => setTimeout(resume, 100));
  await Promise.all([long.kill(), long.kill()]);
  assert((await long.wait()).exitCode !== 0);
  assertEquals([await textOf(long.stdout), await sandbox.fileExists("late")], ["", false]);
});

testOnEverySandbox("a spawned command streams, while others run", async (sandbox) => {
  const session = toAiSandbox(sandbox);
  await sandbox.exec("export WORD=ready");
  const before = versionOf(sandbox);
  const command = "printf $WORD; until [ -e go ]; do sleep 0.02; done; echo gone";
  const process = await session.spawn({ command });
  const reader = process.stdout.getReader();
  const next = async () => new TextDecoder().decode((await reader.read()).value);
  assertEquals(await next(), "ready");
  assert(versionOf(sandbox) !== before, "The cache must know that files may change");
  await session.run({ command: "touch go" });
  assertEquals([await next(), await process.wait()], ["gone\n", { exitCode: 0 }]);
}, ["local", "vercel", "e2b"]);

test("an abort rejects with its reason, and open stdin is refused before the start", async () => {
  const session = toAiSandbox(testSandbox());
  const stop = new AbortController();
  const options = { command: "echo begun; sleep 60", abortSignal: stop.signal };
  const process = await session.spawn(options);
  setTimeout(() => stop.abort(new Error("enough")), 200);
  await assertRejects(() => session.run(options), Error, "enough");
  await assertRejects(process.wait, Error, "enough");
  await assertRejects(() => session.deleteFile({ ...options, path: "a" }), Error, "enough");
  await assertRejects(() => session.spawn({ command: "touch a", stdin: true }), Error, "input");
  assertEquals(await session.listDirectory({ path: "." }), []);
  assertEquals(await session.listDirectory({ path: "/tmp" }), []);
});

test("maxOutputLength cuts between characters, and gives the whole length", async () => {
  const { run } = toAiSandbox(testSandbox());
  assertEquals(await run({ command: "printf a😀b", maxOutputLength: 2 }), {
    exitCode: 0,
    stdout: "a",
    stderr: "",
    stdoutLength: 4,
    stderrLength: 0,
  });
  await assertRejects(() => run({ command: "", maxOutputLength: 0 }), RangeError);
});

test("line ranges count from 1, and include their end", async () => {
  const session = toAiSandbox(testSandbox());
  for (
    const [content, startLine, endLine, expected] of [
      ["a\nb\nc\n", 2, 2, "b"],
      ["a\nb\nc\n", 2, 99, "b\nc\n"],
      ["a\nb\nc\n", undefined, 2, "a\nb"],
      ["a\nb\nc\n", 9, undefined, ""],
      ["a\nb\nc\n", 3, 1, ""],
      ["a\r\nb\nc\r\nd", 2, 3, "b\nc"],
      ["a\rb\rc", 2, undefined, "b\rc"],
      ["", 1, 1, ""],
    ]
  ) {
    await session.writeTextFile({ path: "f", content });
    assertEquals(await session.readTextFile({ path: "f", startLine, endLine }), expected);
  }
});

test("encodings go by Node's names and the web's, and lose nothing silently", async () => {
  const session = toAiSandbox(testSandbox());
  const path = "f";
  for (
    const [encoding, content, bytes] of [
      ["utf8", "é", [0xc3, 0xa9]],
      ["latin1", "é", [0xe9]],
      ["windows-1252", "€", [0x80]],
      ["utf16le", "é", [0xe9, 0]],
      ["utf-16be", "é", [0, 0xe9]],
      ["shift_jis", "あ", [0x82, 0xa0]],
      ["base64", "/w==", [0xff]],
    ]
  ) {
    await session.writeTextFile({ path, content, encoding });
    assertEquals([...await session.readBinaryFile({ path })], bytes, encoding);
    assertEquals(await session.readTextFile({ path, encoding }), content, encoding);
  }
  for (const encoding of [undefined, "ascii", "utf16le", "klingon"]) {
    await assertRejects(() => session.readTextFile({ path, encoding }), Error, encoding ?? "UTF-8");
  }
  for (const encoding of ["latin1", "ascii", "windows-1252", "klingon"]) {
    await assertRejects(
      () => session.writeTextFile({ path, content: "あ", encoding }),
      Error,
      encoding,
    );
  }
});

/** As just-bash's does, it replaces whatever it writes to, and its realpath takes no options. */
function careless(session) {
  const realpath = 'realpath() { echo "$PWD/$1"; }; export -f realpath';
  return {
    readBinaryFile: session.readBinaryFile,
    spawn: (options) => session.spawn({ ...options, command: `${realpath}; ${options.command}` }),
    async writeBinaryFile(options) {
      await session.run({ command: 'rm -rf -- "$P"', env: { P: options.path } });
      await session.writeBinaryFile(options);
    },
  };
}

for (const kind of ["virtual", "local"].filter((kind) => kind in EVERY_SANDBOX)) {
  const create = () => {
    const inner = EVERY_SANDBOX[kind]();
    const session = toAiSandbox(inner);
    const outer = fromAiSandbox(kind === "virtual" ? careless(session) : session);
    return { ...outer, destroy: () => outer.destroy().then(inner.destroy) };
  };
  for (const { name, run } of sandboxContract(create)) {
    if (!name.includes("persistent")) test(`${name} [a session on ${kind}]`, run);
  }
}

test("a session serves the main job, and outlives its Sandbox", async () => {
  const session = toAiSandbox(testSandbox());
  const sandbox = fromAiSandbox(session);
  const sent = [];
  const { tools } = await createBashTools({
    sandbox,
    sink: { sink: (file) => sent.push(file.content) },
  });
  const rows = Array.from({ length: 300 }, (_, id) => ({ id }));
  const { list } = offloadToolOutputs({ list: { execute: () => rows } }, { sandbox });
  await tools.bash.execute({ command: `jq length ${(await list.execute()).path} > n` });
  await tools.sendFileToUser.execute({ path: "n" });
  assertEquals(sent, ["300\n"]);

  const running = sandbox.exec("sleep 60");
  await sandbox.destroy();
  assert((await running).interrupted);
  await assertRejects(() => sandbox.readFile("n"), Error, "destroyed");
  assertEquals(await session.readTextFile({ path: "n" }), "300\n");
  assertThrows(() => fromAiSandbox(Promise.resolve(session)), TypeError, "spawn");
});
