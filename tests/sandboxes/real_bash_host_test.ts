// What the local, Vercel and E2B sandboxes share beyond the contract.
import { Capture } from "../../sandboxes/machine/capture.ts";
import { testOnEverySandbox } from "../support/every_sandbox.ts";
import { HOST_SANDBOXES } from "../support/host_sandboxes.ts";
import { assert, assertEquals, assertMatch, assertRejects, test } from "../support/test.ts";

const KINDS = ["local", "vercel", "e2b"];
const onRealBash = (name, body) => testOnEverySandbox(name, body, KINDS);
const stdoutOf = async (sandbox, command) => (await sandbox.exec(command)).stdout;

onRealBash("a background job neither delays the result nor dies with it", async (sandbox) => {
  const waiter = "until [ -e go ] || [ ! -d $PWD ]; do sleep 0.02; done; echo late; touch done";
  assertEquals(await stdoutOf(sandbox, `(${waiter}) & echo started`), "started\n");
  const next = await sandbox.exec("touch go; until [ -e done ]; do sleep 0.02; done", {
    timeout: 20_000,
  });
  assertEquals([next.exitCode, next.stdout], [0, ""]);
});

onRealBash("a timeout keeps the output so far, and says why it ended", async (sandbox) => {
  const result = await sandbox.exec("echo so far; printf oops >&2; sleep 60", { timeout: 1500 });
  assertEquals(result.stdout, "so far\n");
  assertEquals([result.stderr, result.exitCode], ["oops\nbash: timed out after 1500 ms\n", 124]);
});

onRealBash("the streams are pipes, and SIGPIPE works", async (sandbox) => {
  const command = "echo a > /dev/stdout; echo b > /dev/stderr; echo c >&2; yes | head -1";
  const { stdout, stderr } = await sandbox.exec(command);
  assertEquals([stdout, stderr], ["a\ny\n", "b\nc\n"]);
});

onRealBash(
  "traps, set -e, IFS and a broken PATH do not cost the shell its state",
  async (sandbox) => {
    assertEquals(await stdoutOf(sandbox, "trap 'echo bye' EXIT; a=1"), "bye\n");
    assertEquals((await sandbox.exec("set -euC; b=2; false; b=3")).exitCode, 1);
    assertEquals((await sandbox.exec("set -x; c=3")).stderr, "++ c=3\n");
    await sandbox.exec("IFS=_; PATH=/nowhere; unset HOME; umask 077; declare -A m=([k]=v)");
    assertEquals(await stdoutOf(sandbox, "exec echo replaced"), "");
    const command = `false; echo "$a$b$c $PATH \${HOME-none} \${m[k]}"; umask`;
    assertEquals(await stdoutOf(sandbox, command), "123 /nowhere none v\n0077\n");
  },
);

onRealBash("errors count lines from the command's first", async (sandbox) => {
  const { stderr } = await sandbox.exec("true\nmissing");
  assertEquals(stderr, "bash: line 2: missing: command not found\n");
});

onRealBash("a command never runs in another directory than it expects", async (sandbox) => {
  await sandbox.exec("mkdir gone; cd gone; rm -r ../gone");
  assertMatch((await sandbox.exec("touch ran")).stderr, /cannot enter .*gone.*did not run/);
  assertEquals(sandbox.cwd, sandbox.workingDirectory);
  assertEquals((await sandbox.exec("touch ran", { cwd: "missing" })).exitCode, 1);
  assertEquals(await sandbox.readDir("."), []);
});

onRealBash("a command may be longer than an argument of a process", async (sandbox) => {
  assertEquals(await stdoutOf(sandbox, `wc -c <<'E'\n${"x".repeat(300_000)}\nE`), "300001\n");
});

onRealBash("an abort does not wait for the command ahead", async (sandbox) => {
  const ahead = new AbortController();
  const first = sandbox.exec("sleep 600", { signal: ahead.signal });
  const second = await sandbox.exec("touch ran", { signal: AbortSignal.timeout(20) });
  ahead.abort();
  assertEquals([second.exitCode, (await first).exitCode], [130, 130]);
  assertEquals(await stdoutOf(sandbox, "ls"), "");
});

onRealBash("destroy stops a running command, and later calls are refused", async (sandbox) => {
  const running = sandbox.exec("touch began; sleep 600");
  while (!await sandbox.fileExists("began")) continue;
  await sandbox.destroy();
  assertEquals((await running).interrupted, true);
  await assertRejects(() => sandbox.exec("true"), Error, "destroyed");
  await assertRejects(() => sandbox.readFile("began"), Error, "destroyed");
});

for (const kind of KINDS) {
  test(`endless output keeps both ends, and says how much is missing [${kind}]`, async () => {
    const sandbox = await HOST_SANDBOXES[kind]({ maxBuffer: 100, env: { LAST: "the end" } });
    try {
      const { stdout, stderr } = await sandbox.exec("seq 100000; echo $LAST");
      assertMatch(stdout, /^1\n2\n[^]*\[588804 characters dropped\][^]*100000\nthe end\n$/);
      assert(stdout.length < 150);
      assertMatch(stderr, /588804 characters were dropped.*maxBuffer/);
    } finally {
      await sandbox.destroy();
    }
  });
}

test("output is the same wherever a chunk ends", async () => {
  const stream = "noise<mark>a <mar😀 b<mark>0 /a dir<mark>late";
  for (let cut = 0; cut <= stream.length; cut++) {
    const capture = new Capture("<mark>", 100);
    capture.add(stream.slice(0, cut));
    capture.add(stream.slice(cut));
    assertEquals([capture.finish().text, await capture.trailer], ["a <mar😀 b", "0 /a dir"]);
  }
});

onRealBash("popd goes back in a later command, and a killed shell is brief", async (sandbox) => {
  await sandbox.exec("mkdir -p 'a b/c'; pushd 'a b'; pushd c");
  await sandbox.exec("popd");
  assertEquals(sandbox.cwd, `${sandbox.workingDirectory}/a b`);
  await sandbox.exec("popd");
  assertEquals(sandbox.cwd, sandbox.workingDirectory);
  const { stderr, exitCode } = await sandbox.exec("echo last >&2; kill -KILL $$");
  assertEquals([stderr, exitCode], ["last\n", 137]);
});
