import { canSuspend } from "../../sandboxes/virtual/wasm/suspension.ts";
import { run, testSandbox, withFrozenClock } from "../support/sandbox.ts";
import { assert, assertEquals, assertStringIncludes, test } from "../support/test.ts";
import { python } from "./script.ts";

const RUNAWAYS = {
  "a loop that catches everything":
    "while True:\n  try:\n    while True: pass\n  except BaseException: pass",
  "a loop in C": "sum(range(10**13))",
  "a catastrophic regex": "import re; re.match('(a+)+$', 'a' * 50 + 'b')",
  "a huge power": "7 ** 10**8",
  "large copies": "a = bytearray(10**7)\nwhile True: a[:]",
  "a lock that nobody releases":
    "import _thread; l = _thread.allocate_lock(); l.acquire(); l.acquire()",
  "an exit handler": "import atexit; atexit.register(sum, range(10**13))",
};

async function warmSandbox(options = {}) {
  const sandbox = testSandbox({ files: { "kept.txt": "kept" }, ...options });
  await sandbox.exec("python3 -c 1");
  return sandbox;
}

async function assertStopped(sandbox, result) {
  assertEquals(result.interrupted, true, result.stderr);
  assertEquals((await sandbox.exec(python("print(open('kept.txt').read())"))).stdout, "kept\n");
}

for (const [name, script] of Object.entries(RUNAWAYS)) {
  test(`a timeout ends ${name}`, async () => {
    const sandbox = await warmSandbox();
    await assertStopped(sandbox, await sandbox.exec(python(script), { timeout: 60 }));
  });

  test(`with a frozen clock, the step budget ends ${name}`, async () => {
    const sandbox = await warmSandbox({ limits: { maxSteps: 8e6 } });
    const result = await withFrozenClock(() => sandbox.exec(python(script)));
    assertStringIncludes(result.stderr, "limits.maxSteps");
    await assertStopped(sandbox, result);
  });
}

test("a timeout ends a sleep", async () => {
  const sandbox = await warmSandbox();
  const result = await sandbox.exec(python("import time; time.sleep(1000)"), { timeout: 60 });
  await assertStopped(sandbox, result);
});

test("with a frozen clock, a sleep still moves the script's own", async () => {
  const script = python(`
import asyncio, time
start = time.monotonic()
asyncio.run(asyncio.sleep(0.02))
print(time.monotonic() - start >= 0.0199)`);
  assertEquals((await withFrozenClock(() => run(script))).stdout, "True\n");
});

test("a signal ends a loop in C, and other sandboxes work meanwhile", async () => {
  const sandbox = await warmSandbox();
  const controller = new AbortController();
  const busy = sandbox.exec(python("sum(range(10**13))"), { signal: controller.signal });
  await new Promise((resolve) => setTimeout(resolve, 30));
  assertEquals((await run(python("print(6 * 7)"))).stdout, "42\n");
  controller.abort();
  const result = await busy;
  assertEquals(result.exitCode, 130);
  await assertStopped(sandbox, result);
}, { skip: !canSuspend() });

const TOO_DEEP = [
  "import json; json.loads('[' * 10**6)",
  "class A:\n  def __repr__(self): return repr(self)\nrepr(A())",
  "a = []\nfor _ in range(10**5): a = [a]\nrepr(a)",
  "eval('-' * 10**5 + '1')",
];

test("recursion in C ends with an error that says so", async () => {
  const sandbox = await warmSandbox();
  for (const script of TOO_DEEP) {
    const { stderr, exitCode } = await sandbox.exec(python(script));
    assert(exitCode !== 0 && /stack overflow|RecursionError/.test(stderr), stderr);
  }
  assertEquals((await sandbox.exec(python("print(1)"))).stdout, "1\n");
});

test("running out of memory names the limit", async () => {
  const sandbox = await warmSandbox({ limits: { maxMemoryBytes: 24e6 } });
  for (
    const script of [
      "'x' * 10**8",
      "try: 'x' * 10**8\nexcept Exception: pass",
      "a = []\nwhile True: a.append(str(len(a)))",
      "import sys; sys.setrecursionlimit(10**9)\ndef f(): f()\nf()",
    ]
  ) {
    const { stderr, exitCode } = await sandbox.exec(python(script));
    assertStringIncludes(stderr, "limits.maxMemoryBytes");
    assert(exitCode !== 0);
  }
  assertEquals((await sandbox.exec(python("print(len('x' * 10**6))"))).stdout, "1000000\n");
});

test("a script that starts itself without end runs out of memory, not the host", async () => {
  const files = { "again.py": "import subprocess; subprocess.run(['python3', 'again.py'])" };
  const { stderr } = await run("python3 again.py", { files, limits: { maxMemoryBytes: 80e6 } });
  assertStringIncludes(stderr, "limits.maxMemoryBytes");
});

test("a small limit holds on a machine that has grown before", async () => {
  assertEquals((await run(python("'x' * 16_000_000"))).exitCode, 0);
  for (const maxMemoryBytes of [1e6, 16e6]) {
    const { stderr } = await run(python("'x' * 16_000_000"), { limits: { maxMemoryBytes } });
    assertStringIncludes(stderr, "limits.maxMemoryBytes");
  }
});

test("a full workspace fails loudly, even in a file left open or an error swallowed", async () => {
  for (
    const script of [
      "f = open('a', 'w'); f.write('x' * 2000)",
      "try: open('a', 'w').write('x' * 10**5)\nexcept OSError: pass",
    ]
  ) {
    const { stderr, exitCode } = await run(python(script), { limits: { maxFileBytes: 1000 } });
    assertStringIncludes(stderr, "limits.maxFileBytes");
    assert(exitCode !== 0);
  }
});

test("a 10 MB CSV streams through 16 MB of engine memory", async () => {
  const row = `north,${"x".repeat(90)},12\n`;
  const { stdout } = await run(
    python("import csv; print(sum(int(r[2]) for r in csv.reader(open('big.csv'))))"),
    { files: { "big.csv": row.repeat(100_000) }, limits: { maxMemoryBytes: 16e6 } },
  );
  assertEquals(stdout, "1200000\n");
});

test("sandboxes that run at once never see each other", async () => {
  const script = python(`
import json, time
json.seen = getattr(json, "seen", []) + [open("id").read()]
time.sleep(0.01)
print(json.seen, open("id").read())`);
  const ids = ["a", "b", "c"];
  for (let round = 0; round < 2; round++) {
    const results = await Promise.all(ids.map((id) => run(script, { files: { id } })));
    assertEquals(results.map(({ stdout }) => stdout), ids.map((id) => `['${id}'] ${id}\n`));
  }
});
