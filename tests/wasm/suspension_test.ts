import { isWorkers } from "../../src/core/runtime.ts";
import { run } from "../support/sandbox.ts";
import { assert, assertEquals, test } from "../support/test.ts";

test("on Workers, a run stops pausing before waitUntil could run out", async () => {
  const [realNow, realTimeout] = [Date.now, setTimeout];
  let pauses = 0;
  // Each pause seems to take ten seconds.
  Date.now = () => realNow() + pauses * 10_000;
  globalThis.setTimeout = (...args) => (pauses++, realTimeout(...args));
  try {
    const { exitCode } = await run("jq -n 'last(range(1e13))'", { limits: { maxSteps: 1e8 } });
    assertEquals(exitCode, 124);
    assert(pauses >= 3 && pauses <= 6, `${pauses} pauses`);
  } finally {
    [Date.now, globalThis.setTimeout] = [realNow, realTimeout];
  }
}, { skip: !isWorkers() });
