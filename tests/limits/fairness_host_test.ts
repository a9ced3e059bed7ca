// With the clock frozen, steps decide when a command yields, so turns can be counted and not timed.
import { canSuspend } from "../../sandboxes/virtual/wasm/suspension.ts";
import { testSandbox, withFrozenClock } from "../support/sandbox.ts";
import { assert, assertEquals, test } from "../support/test.ts";
import { bigFile, ENDLESS, LONG } from "./runaways.ts";

const big = new TextEncoder().encode(bigFile(600_000));
const small = bigFile(2000);

/** A command should yield every four million steps, which is three times within these. */
const limits = { maxSteps: 14e6 };

test("a search that backtracks without end gives up by itself", async () => {
  const { exitCode, stderr } = await testSandbox().exec(ENDLESS["grep backtracking"]);
  assert(exitCode === 2 && stderr.includes("backtracks too much"), stderr);
});

for (const [name, command] of [...Object.entries(ENDLESS), ...LONG.map((line) => [line, line])]) {
  test(`other timers fire during ${name}`, async () => {
    const files = { big: name in ENDLESS ? small : big };
    // The first run loads the command, which yields too.
    await testSandbox({ files: { big: "" }, limits: { maxSteps: 1e6 } }).exec(command);
    const sandbox = testSandbox({ files, limits });
    let [turns, timer] = [0];
    const count = () => timer = setTimeout(() => (turns++, count()), 0);

    count();
    await withFrozenClock(() => sandbox.exec(`{ ${command}; } > /dev/null`));
    clearTimeout(timer);
    assert(turns >= 2, `${turns} turns`);
  }, { skip: !canSuspend() });
}

test("a search that pauses in the middle of a line gives the same answer", async () => {
  const line = "ab".repeat(150_000);
  const sandbox = testSandbox({ files: { f: `${line}x\n${line}cc\n${line}c\nabcc\n` } });
  const script = String.raw`grep -nE '^(a|b)*(c)\2$' f | cut -c1; rg -cv '(a|b|ab)*cc?$' f`;
  const { stdout, stderr } = await withFrozenClock(() => sandbox.exec(script));
  assertEquals(stdout + stderr, "2\n4\n1\n");
});
