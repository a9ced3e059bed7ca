// What the defaults let a runaway hold. bench/engines.ts reads the resident memory that follows.
import { createMemoryStore, openVirtualSandbox } from "../../mod.ts";
import { run, testSandbox } from "../support/sandbox.ts";
import { assert, assertEquals, assertMatch, test } from "../support/test.ts";

test("endless output is refused while it is small beside a process of 768 MB", async () => {
  for (const command of ["yes", "yes | tee /dev/stderr"]) {
    const { stdout, stderr, exitCode } = await run(command);
    assertEquals(exitCode, 126);
    assertMatch(stderr.slice(-200), /raise it with the option limits\./);
    assert(stdout.length + stderr.length < 50e6, `${stdout.length} and ${stderr.length}`);
  }
});

test("no command or set of files may take half of such a process", async () => {
  for (
    const command of [
      "js-exec -c 'new ArrayBuffer(384e6)'",
      "sqlite3 :memory: 'SELECT length(randomblob(384e6))'",
      "truncate -s 192000000 a b",
      "truncate -s 250000000 a; js-exec -c 'new ArrayBuffer(200e6)'",
    ]
  ) assertMatch((await run(command)).stderr, /raise it with the option limits\./, command);
});

test("a file of 106 MB can be copied, or go through a pipe", async () => {
  const sandbox = testSandbox();
  await sandbox.writeBytes("big", new Uint8Array(106e6));
  const { stdout, stderr } = await sandbox.exec("cat big | wc -c; cp big copy; wc -c < copy");
  assertEquals(stdout + stderr, "106000000\n106000000\n");
});

test("a workspace that was saved under higher limits opens whole, and may not grow", async () => {
  const options = { id: "a", store: createMemoryStore() };
  const limits = { maxWorkspaceBytes: 2 ** 30, maxTotalBytes: 2 ** 31 };
  const first = await openVirtualSandbox({ ...options, limits });
  await first.exec("truncate -s 140000000 a b");
  await first.save();
  await first.destroy();
  const second = await openVirtualSandbox(options);
  const { stdout, stderr } = await second.exec("wc -c < a; wc -c < b; truncate -s 1000000 c");
  assertEquals(stdout, "140000000\n140000000\n");
  assertMatch(stderr, /limits\.maxWorkspaceBytes/);
});
