// The platform counts CPU time for a request, and freezes its clock during CPU work.
import { createMemoryStore, createSluice } from "../../mod.ts";
import { isWorkers } from "../../src/core/runtime.ts";
import { engines, testSandbox, withFrozenClock } from "../support/sandbox.ts";
import { assert, assertEquals, assertStringIncludes, test } from "../support/test.ts";

const count = (to) => `awk 'BEGIN { for (i = 0; i < ${to}; i++) n++; print n }'`;

function chat(maxSteps) {
  const sluice = createSluice({ engines, store: createMemoryStore(), limits: { maxSteps } });
  return () => sluice.open({ id: "chat", messages: [{ role: "user", content: "Go on." }] });
}

test("the calls of a turn share the step budget, and the next turn has its own", async () => {
  const open = chat(1e7);
  const turn = await open();
  const results = [];
  while (results.length < 99 && !results.at(-1)?.exitCode) {
    results.push(await turn.sandbox.exec(count(1e5)));
  }
  assert(results.length > 1 && results.length < 99, `${results.length} calls`);
  assertStringIncludes(results.at(-1).stderr, "limits.maxSteps). All commands of a turn share it");
  await turn.close();
  assertEquals((await (await open()).sandbox.exec(count(1e5))).stdout, "100000\n");
});

test("after a runaway, a turn can still run a small command and save", async () => {
  const open = chat(3e7);
  const turn = await open();
  assertEquals((await turn.sandbox.exec(`echo a > f; ${count(1e12)}`)).exitCode, 124);
  assertEquals((await turn.sandbox.exec("echo b >> f")).exitCode, 0);
  await turn.close();
  assertEquals(await (await open()).sandbox.readFile("f"), "a\nb\n");
});

test("on a frozen clock, yielding lets the request's later timers come due", async () => {
  // As on deployed Workers, a timer moves the clock to the time that it was due, and no further.
  const controller = new AbortController();
  const { setTimeout: real } = globalThis;
  let clock = 0;
  globalThis.setTimeout = (callback, delay) =>
    real(() => {
      if ((clock += delay) >= 100) controller.abort();
      callback();
    }, 0);
  try {
    const sandbox = testSandbox({ limits: { maxSteps: 1e8 } });
    const run = () => sandbox.exec(count(1e12), { signal: controller.signal });
    assertEquals((await withFrozenClock(run)).exitCode, 130);
  } finally {
    globalThis.setTimeout = real;
  }
}, { skip: !isWorkers() });
