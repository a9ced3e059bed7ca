// The memory account that all sandboxes of a process share.
import { account } from "../../sandboxes/virtual/fs/account.ts";
import { resolveLimits } from "../../sandboxes/virtual/limits.ts";
import { canSuspend } from "../../sandboxes/virtual/wasm/suspension.ts";
import { run, testSandbox } from "../support/sandbox.ts";
import { assert, assertEquals, assertStringIncludes, test } from "../support/test.ts";

const MB = 1e6;
const limits = { maxTotalBytes: 40 * MB, maxProcessBytes: 44 * MB };
const sleep = (ms) => new Promise((resume) => setTimeout(resume, ms));

/** The claims of this file's sandboxes that are in line. */
const inLine = () =>
  [...account.line].filter((claim) => claim.limits.maxProcessBytes === limits.maxProcessBytes);

/** A sandbox whose awk holds over half of the memory, until `work` has ended. */
function holder(work, { isStuck = false } = {}) {
  const sandbox = testSandbox({ limits });
  const { promise: isHolding, resolve } = Promise.withResolvers();
  sandbox.defineCommand("work", async () => (resolve(), { stdout: await work() }));
  const hold = `awk 'BEGIN { while (n < 26) a[n++] = sprintf("%999999d", n); system("work") }'`;
  // However slow the machine, it must not pass for stuck.
  const timer = isStuck ? undefined : setInterval(() => inLine()[0]?.noteProgress(), 5);
  return { isHolding, done: sandbox.exec(hold).finally(() => clearInterval(timer)) };
}

/** The most that the work in line held at any allocation during `work`. */
async function peakDuring(work) {
  let peak = 0;
  account.trim = () => peak = Math.max(peak, inLine().reduce((sum, one) => sum + one.running, 0));
  try {
    await work();
    return peak;
  } finally {
    delete account.trim;
  }
}

test("jobs that do not fit together take turns, and all are right", async () => {
  const jobs = [
    [`jq -n '"x" * 3e7 | length'`, "30000000"],
    [`python3 -c 'import time; a = "x" * 15_000_000; time.sleep(0.01); print(len(a))'`, "15000000"],
    ["sql 'SELECT length(randomblob(1e7)) AS n' | tail -n 1", "10000000"],
    ["js-exec -c 'console.log(new ArrayBuffer(3e7).byteLength)'", "30000000"],
    ["seq 20000 | sort -r | awk '{ a[$0] } END { print length(a) }'", "20000"],
    [`jq -n 'range(2e4)' | js-exec -c 'console.log(fs.readFileSync(0).length)' | jq .`, "108890"],
  ].flatMap((job) => [job, job]);
  const peak = await peakDuring(async () => {
    const results = await Promise.all(jobs.map(([command]) => run(command, { limits })));
    assertEquals(results.map((one) => one.stdout + one.stderr), jobs.map(([, n]) => `${n}\n`));
  });
  // Together they hold over 200 MB. On Workers, one also counts the unused part of its engine.
  assert(peak > 30 * MB && peak < 90 * MB, `${peak} bytes`);
  assertEquals(inLine(), []);
}, { skip: !canSuspend() });

test("those that wait go in the order of their arrival, and light work passes them", async () => {
  const order = [];
  const gate = Promise.withResolvers();
  const { isHolding, done } = holder(() => gate.promise);
  await isHolding;
  const waiting = [];
  for (const id of [1, 2, 3]) {
    waiting.push(run(`sqlite3 :memory: 'SELECT ${id}'`, { limits }).then(() => order.push(id)));
    while (inLine().length <= id) await sleep(1);
  }
  assertEquals((await run("seq 1000 | sort -rn | head -n 1", { limits })).stdout, "1000\n");
  assertEquals(order, []);
  gate.resolve("");
  await Promise.all([done, ...waiting]);
  assertEquals(order, [1, 2, 3]);
});

test("a waiter can time out or be aborted, and leaves the line", async () => {
  const gate = Promise.withResolvers();
  const { isHolding, done } = holder(() => gate.promise);
  await isHolding;
  const command = "python3 -c 'print(1)'";
  const late = await testSandbox({ limits }).exec("sql 'SELECT 1'", { timeout: 300 });
  assertEquals(late.exitCode, 124);
  assertStringIncludes(late.stderr, "limits.maxProcessBytes");
  const signal = AbortSignal.timeout(50);
  assertEquals((await testSandbox({ limits }).exec(command, { signal })).exitCode, 130);
  assertEquals(inLine().length, 1);
  gate.resolve("");
  await done;
  assertEquals(inLine(), []);
});

test("a command that waits for another sandbox does not keep that one waiting for ever", async () => {
  const inner = () => run("sql 'SELECT 42 AS n'", { limits }).then(({ stdout }) => stdout);
  const { stdout, stderr } = await holder(inner, { isStuck: true }).done;
  assertEquals(stdout + stderr, "n\n42\n");
});

test("a job that could never fit is refused, and the others go on", async () => {
  const [greedy, modest] = await Promise.all([
    run(`jq -n '"x" * 5e7 | length'`, { limits }),
    run(`jq -n '"x" * 2e7 | length'`, { limits }),
  ]);
  assertStringIncludes(greedy.stderr, "limits.maxTotalBytes");
  assertEquals(modest.stdout, "20000000\n");
});

test("caches give way before anybody waits", async () => {
  const cache = {
    bytes: 20 * MB,
    shrink: (bytes) => cache.bytes = Math.max(0, cache.bytes - bytes),
  };
  account.addCache(cache);
  await run(`jq -n '"x" * 33e6 | length'`, { limits });
  assertEquals(cache.bytes, 0);
});

test("a destroyed sandbox's files leave the account", async () => {
  const sandbox = testSandbox({ files: { big: new Uint8Array(5 * MB) } });
  const before = account.stored;
  await sandbox.destroy();
  assert(before - account.stored >= 5 * MB);
});

test("maxProcessBytes and maxTotalBytes make way for each other", () => {
  const usual = resolveLimits();
  const raised = resolveLimits({ maxTotalBytes: usual.maxTotalBytes + 1e9 });
  assertEquals(raised.maxProcessBytes, usual.maxProcessBytes + 1e9);
  assertEquals(resolveLimits({ maxProcessBytes: 30 * MB }).maxTotalBytes, 30 * MB);
});
