import { createBashTools, SYSTEM_PROMPT } from "../../mod.ts";
import { fromLatin1 } from "../../src/core/bytes.ts";
import { engines, testSandbox } from "../support/sandbox.ts";
import { assert, assertEquals, assertMatch, assertRejects, test } from "../support/test.ts";
import { COWS, EVERY_BYTE, offload, withSink } from "./support.ts";

test("the three tools, the shell and the sandbox share one workspace", async () => {
  const { tools, bash, sandbox } = await createBashTools({ engines, workingDirectory: "/srv/app" });
  assertEquals(Object.keys(tools), ["bash", "readFile", "writeFile"]);
  assertEquals(await tools.writeFile.execute({ path: "a/b", content: "é" }), { success: true });
  assertEquals(await tools.bash.execute({ command: "cd a; cat b; pwd >&2; false" }), {
    stdout: "é",
    stderr: "/srv/app/a\n",
    exitCode: 1,
  });
  assertEquals(await tools.readFile.execute({ path: "b" }), { content: "é" });
  assertEquals(await bash.readFile("/srv/app/a/b"), "é");
  assert(await sandbox.fileExists("/srv/app/a/b"));
  assert(!await (await createBashTools()).sandbox.fileExists("/srv/app/a/b"));
});

for (
  const [engine, command] of Object.entries({
    python3: `python3 -c 'import json; print(len(json.load(open("data/load_1.json"))))'`,
    "js-exec":
      `js-exec -c 'console.log(JSON.parse(require("fs").readFileSync("data/load_1.json", "utf8")).length)'`,
    jq: "jq length data/load_1.json",
  })
) {
  test(`the main job with ${engine}`, async () => {
    const { run, sandbox, sent } = await withSink();
    await offload(COWS, { sandbox });
    assertEquals((await run(`${command} > n.txt && send n.txt`)).stderr, "");
    assertEquals(sent[0].content, "200\n");
  });
}

test("the description lists only commands that exist", async () => {
  for (const on of [true, false]) {
    const { tools, run } = await withSink({}, {
      python: on,
      javascript: on,
      extraInstructions: "Hi.",
    });
    const { description } = tools.bash;
    assertEquals(["python3", "js-exec"].map((name) => description.includes(name)), [on, on]);
    assert(!description.includes("curl") && description.endsWith(" Hi."), description);
    for (const name of /Has (.*?)\./.exec(description)[1].split(", ")) {
      assertEquals((await run(`type ${name.split(" ")[0]}`)).exitCode, 0, name);
    }
    if (!on) assertEquals((await run("python3 -c 1")).exitCode, 127);
  }
});

test("bashOptions reach the shell", async () => {
  const { run } = await withSink({}, { bashOptions: { env: { BARN: "north" } } });
  assertEquals((await run("echo $BARN")).stdout, "north\n");
});

test("the hooks see each command, and the first can stop it", async () => {
  const events = [];
  const { run, sandbox } = await withSink({}, {
    onBeforeCommand({ command }) {
      if (command.includes("touch")) throw new Error("not now");
      events.push(command);
    },
    onAfterCommand: (event) => events.push(event),
  });
  await run("echo a");
  assertEquals(await run("touch b"), { error: "not now" });
  assertEquals(events, ["echo a", { command: "echo a", stdout: "a\n", stderr: "", exitCode: 0 }]);
  assert(!await sandbox.fileExists("b"));
});

test("a timeout is a result, and an abort rejects", async () => {
  assert((await (await withSink({}, { timeout: 20 })).run("sleep 30")).exitCode !== 0);
  const { tools } = await withSink();
  const controller = new AbortController();
  setTimeout(() => controller.abort(new Error("cancelled")), 20);
  const running = tools.bash.execute({ command: "sleep 30" }, { abortSignal: controller.signal });
  await assertRejects(() => running, Error, "cancelled");
});

test("readFile names what it cannot read", async () => {
  const { tools } = await withSink({}, { files: { a: fromLatin1("café"), b: EVERY_BYTE } });
  assertMatch((await tools.readFile.execute({ path: "a" })).error, /is not UTF-8.*iconv/);
  assertMatch((await tools.readFile.execute({ path: "b" })).error, /is binary \(1024 bytes\)/);
  assertMatch((await tools.readFile.execute({ path: "c" })).error, /no such file/i);
});

test("an option is never ignored", async () => {
  await assertRejects(() => createBashTools({ cwd: "/a" }), TypeError, "workingDirectory");
  await assertRejects(() => createBashTools({ timeout: 0 }), RangeError, "timeout");
  const sandbox = testSandbox();
  await assertRejects(() => createBashTools({ sandbox, python: false }), TypeError, "python");
});

test("the system prompt has both notes", () => {
  assertMatch(SYSTEM_PROMPT, /real and complete.*\n.*do not repeat/);
});

test("when onAfterCommand throws, the model hears that the command ran", async () => {
  const { run } = await withSink({}, { onAfterCommand: () => Promise.reject(new Error("no log")) });
  assertMatch((await run("true")).error, /did run, with exit code 0.*no log/);
});
