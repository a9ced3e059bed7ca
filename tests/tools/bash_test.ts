import { assert, assertEquals, assertMatch, assertRejects } from "../support/test.ts";
import { testTools, toolsOn } from "./setup.ts";

const PERSISTENT = ["virtual", "local", "vercel", "e2b"];

testTools("Bash reports output and failure under the documented names", async (t) => {
  const command = "[[ a == a ]] && echo out; echo err >&2; exit 2";
  const { duration_ms, ...rest } = await t.Bash({ command, timeout: null, description: "Try" });
  assertEquals(rest, { stdout: "out\n", stderr: "err\n", exit_code: 2, interrupted: false });
  assert(duration_ms >= 0);
  assertEquals(await t.seen("Bash", { command }), "out\n[stderr]\nerr\n[exit code 2]");
  assertEquals(await t.seen("Bash", { command: "true" }), "[exit code 0]");
});

testTools("cd and export last, and the other tools follow", async (t) => {
  await t.Bash({ command: "mkdir sub && cd sub && export NAME=kept" });
  await t.Write({ file_path: "f", content: "hit" });
  assertEquals((await t.Bash({ command: "cat f; echo $NAME" })).stdout, "hitkept\n");
  assertEquals((await t.Glob({ pattern: "*" })).matches, ["~/sub/f"]);
}, { kinds: PERSISTENT });

testTools("the model can shorten the timeout, but not lengthen or remove it", async (t) => {
  for (const timeout of [null, 0, 1e9, 50]) {
    const { interrupted, stdout } = await t.Bash({ command: "sleep 20; echo x", timeout });
    assertEquals([interrupted, stdout], [true, ""]);
  }
}, { config: { defaultTimeout: 100 } });

testTools("an abort ends the command and the call", async (t) => {
  const options = { abortSignal: AbortSignal.timeout(100) };
  await assertRejects(() => t.Bash({ command: "sleep 20; touch ran" }, options));
  assertEquals((await t.Bash({ command: "ls" })).stdout, "");
});

testTools("blockedCommands refuses by substring, before anything runs", async (t) => {
  assertMatch((await t.Bash({ command: "touch ran; echo curly" })).error, /contains "curl"/);
  assertEquals(await t.sandbox.readDir("."), []);
}, { config: { tools: { Bash: { blockedCommands: ["rm -rf", "curl"] } } } });

testTools("long output keeps both ends, and is saved whole first", async (t) => {
  const { stdout } = await t.Bash({ command: "seq 5000; echo the error" });
  assert(stdout.length <= 400);
  const [, path] = stdout.match(/^1\n[^]*Full output: (\S+)\][^]*the error\n$/);
  assertEquals((await t.Read({ file_path: path })).total_lines, 5001);
}, { config: { tools: { Bash: { maxOutputLength: 400 } } } });

testTools("run_in_background works, or is refused", async (t, kind) => {
  const command = "until [ -e go ] || [ ! -d $PWD ]; do sleep 0.02; done; echo done; exit 3";
  const { stdout, error } = await t.Bash({ command, run_in_background: true });
  if (kind === "virtual") return assertMatch(error, /no background jobs/);
  const log = stdout.trim().split(" ").at(-1);
  const wait = `touch go; until grep -q exit ${log}; do sleep 0.02; done; cat ${log}`;
  assertEquals((await t.Bash({ command: wait, timeout: 20_000 })).stdout, "done\n[exit code 3]\n");
});

testTools(
  "each set of tools keeps to its own workingDirectory",
  async ({ sandbox, root }, kind) => {
    const sent = [];
    const sink = { sink: ({ content }) => sent.push(content) };
    const a = await toolsOn(sandbox, { workingDirectory: `${root}/a`, sink });
    const b = await toolsOn(sandbox, { workingDirectory: `${root}/b` });
    await a.Write({ file_path: "sub/f", content: "in a" });
    assertEquals((await b.Bash({ command: "pwd" })).stdout, "~/b\n");
    await a.sendFileToUser({ path: "sub/f" });
    assertEquals(sent, ["in a"]);
    await a.Bash({ command: "cd sub" });
    await b.Bash({ command: "true" });
    const expected = kind === "minimal" ? "~/a" : "~/a/sub";
    assertEquals((await a.Glob({ pattern: "*" })).search_path, expected);
    assertEquals((await a.Bash({ command: "pwd" })).stdout, `${expected}\n`);
  },
);

testTools("when the shell's directory is gone, no other tool hides that from Bash", async (t) => {
  await t.Bash({ command: "echo hit > kept; mkdir build; cd build; rmdir ../build" });
  assertEquals((await t.Read({ file_path: `${t.root}/kept` })).content, "hit\n");
  assertEquals((await t.Grep({ pattern: "hit", path: t.root })).files, ["~/kept"]);
  assertEquals((await t.Bash({ command: "rm kept" })).exit_code, 1);
}, { kinds: ["virtual", "local", "e2b"] });
