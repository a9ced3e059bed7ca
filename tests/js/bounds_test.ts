import { canSuspend } from "../../sandboxes/virtual/wasm/suspension.ts";
import { run, testSandbox, withFrozenClock } from "../support/sandbox.ts";
import { assert, assertEquals, assertStringIncludes, test } from "../support/test.ts";
import { assertFails, inline, outputOf } from "./support.ts";

const MIB = 1 << 20;

const RUNAWAYS = {
  "a loop": "for (;;) try { for (;;); } catch {} finally { continue }",
  "a catastrophic regex": "/^(a+)+$/.test('a'.repeat(60) + 'b')",
  "a loop in C": "Array.prototype.indexOf.call({ length: 2 ** 53 - 1 }, 1)",
  "promises": "(function again() { Promise.resolve().then(again) })()",
  "ticks": "(function again() { process.nextTick(again) })()",
  "an interval": "setInterval(() => {}, 10)",
  "host calls": "for (;;) fs.existsSync('x')",
  "recursion that recovers": "(function again() { try { again() } catch { again() } })()",
};

for (const [name, code] of Object.entries(RUNAWAYS)) {
  test(`${name} stops on the timeout, and on the step budget with a frozen clock`, async () => {
    const sandbox = testSandbox();
    const timed = await sandbox.exec(inline(code), { timeout: 100 });
    assertEquals([timed.interrupted, timed.exitCode], [true, 124], timed.stderr);
    assertEquals((await sandbox.exec(inline("console.log(1)"))).stdout, "1\n");

    const counted = await withFrozenClock(() => run(inline(code), { limits: { maxSteps: 1e7 } }));
    assert(counted.interrupted);
    assertStringIncludes(counted.stderr, "limits.maxSteps");
  });
}

test("the host's timers run during a loop, so a signal can end it", async () => {
  const sandbox = testSandbox();
  await sandbox.exec(inline("1"));
  const code = "fs.writeFileSync('kept', 'whole'); console.log('started'); for (;;);";
  const result = await sandbox.exec(inline(code), { signal: AbortSignal.timeout(300) });
  assertEquals([result.exitCode, result.stdout], [130, "started\n"]);
  assertEquals(await sandbox.readFile("kept"), "whole");
}, { skip: !canSuspend() });

test("timers fire with a frozen clock", async () => {
  const code = `const start = Date.now();
    await require("timers/promises").setTimeout(20);
    console.log(Date.now() - start)`;
  assertEquals(await withFrozenClock(() => outputOf(inline(code))), "20\n");
});

test("deep recursion fails, and names the stack", async () => {
  const nested = "let o = []; for (let i = 0; i < 1e5; i++) o = [o];";
  const deep = ["(function f() { f() })()", "JSON.parse('['.repeat(1e6))", `${nested} o.flat(1e9)`];
  for (const code of deep) await assertFails(inline(code), "stack");
  const ordinary = "const sum = (n) => n && n + sum(n - 1); console.log(sum(1000))";
  assertEquals(await outputOf(inline(ordinary)), "500500\n");
});

test("running out of memory names the limit, and cannot be caught", async () => {
  const limits = { maxMemoryBytes: 24 * MIB };
  const greedy = [
    "const all = []; for (;;) try { all.push(new Array(1e5).fill(1)) } catch {}",
    "new ArrayBuffer(1e9)",
    "require('crypto').randomBytes(1e9)",
    "const part = zlib.gzipSync(Buffer.alloc(4e6)); zlib.gunzipSync(Buffer.concat(Array(9).fill(part)))",
  ];
  for (const code of greedy) {
    const { stderr, exitCode } = await run(inline(code), { limits });
    assertStringIncludes(stderr, "limits.maxMemoryBytes", code);
    assert(exitCode > 0);
  }
});

test("garbage is collected, cycles included", async () => {
  const code =
    `for (let i = 0; i < 2e5; i++) { const o = { pad: "x".repeat(200) + i }; o.self = o }`;
  assertEquals(await outputOf(inline(code), { limits: { maxMemoryBytes: 24 * MIB } }), "");
});

test("endless output names its limit", async () => {
  const { stderr } = await run(inline("for (;;) try { console.log('y'.repeat(999)) } catch {}"), {
    limits: { maxOutputBytes: 100_000 },
  });
  assertStringIncludes(stderr, "limits.maxOutputBytes");
});

test("a write that does not fit names its limit, and leaves the old content", async () => {
  const sandbox = testSandbox({ files: { a: "old" }, limits: { maxFileBytes: 1000 } });
  const { stderr } = await sandbox.exec(inline("fs.writeFileSync('a', 'x'.repeat(2000))"));
  assertStringIncludes(stderr, "limits.maxFileBytes");
  assertEquals(await sandbox.readFile("a"), "old");
});

test("a write at a position that is no whole number fails, and changes nothing", async () => {
  const sandbox = testSandbox({ files: { a: "old" } });
  const { stderr } = await sandbox.exec(inline("fs.writeSync(fs.openSync('a', 'r+'), 'new', 1.5)"));
  assertStringIncludes(stderr, "EINVAL");
  assertEquals(await sandbox.readFile("a"), "old");
});

test("a 20 MB file goes through as text and as bytes, in 80 MB of engine memory", async () => {
  const text = "0123456789 é😀\n".repeat(20 * MIB / 18);
  const sandbox = testSandbox({
    files: { big: text },
    limits: { maxMemoryBytes: 80 * MIB, maxTotalBytes: Infinity },
  });
  for (const encoding of ["'utf8'", "null"]) {
    const code = `fs.writeFileSync("copy", fs.readFileSync("big", ${encoding}))`;
    assertEquals((await sandbox.exec(inline(code))).stderr, "");
    assert(await sandbox.readFile("copy") === text);
    await sandbox.exec("rm copy");
  }
});

test("nothing is left from the call before, and the memory stays the same", async () => {
  const sandbox = testSandbox();
  const code = `console.log(globalThis.mark, [].mark, process.env.MARK, process.memoryUsage().rss);
    globalThis.mark = Array.prototype.mark = process.env.MARK = "x".repeat(1e5)`;
  const { stdout } = await sandbox.exec(`for i in $(seq 100); do ${inline(code)}; done`);
  const lines = stdout.trimEnd().split("\n");
  assertEquals([lines.length, new Set(lines).size], [100, 1]);
  assert(lines[0].startsWith("undefined undefined undefined "));
});

test("Math.random differs between calls, even with a frozen clock", async () => {
  const command = `for i in 1 2 3 4 5; do ${inline("console.log(Math.random())")}; done`;
  const output = await withFrozenClock(() => outputOf(command));
  assertEquals(new Set(output.trimEnd().split("\n")).size, 5);
});

test("scripts that run at once do not meet", async () => {
  const code = `globalThis.id = fs.readFileSync("id", "utf8");
    setTimeout(() => console.log(id + child_process.execSync("cat id")), 5)`;
  const ids = Array.from({ length: 12 }, (_, id) => `${id}`);
  const outputs = await Promise.all(ids.map((id) => outputOf(inline(code), { files: { id } })));
  assertEquals(outputs, ids.map((id) => `${id}${id}\n`));
});
