// With the clock frozen, steps decide when a command yields, so turns can be counted and not timed.
import { canSuspend } from "../../sandboxes/virtual/wasm/suspension.ts";
import { testSandbox, withFrozenClock } from "../support/sandbox.ts";
import { assert, test } from "../support/test.ts";
import { bigFile, ENDLESS, LONG } from "./runaways.ts";

const big = new TextEncoder().encode(bigFile(600_000));
const small = bigFile(2000);

/** A command should yield every four million steps, which is three times within these. */
const limits = { maxSteps: 14e6 };

/** One search is done in one piece. */
const UNBROKEN = ["grep backtracking"];

test("a search that cannot yield gives up by itself", async () => {
  const { exitCode, stderr } = await testSandbox().exec(ENDLESS["grep backtracking"]);
  assert(exitCode === 2 && stderr.includes("backtracks too much"), stderr);
});

for (const [name, command] of [...Object.entries(ENDLESS), ...LONG.map((line) => [line, line])]) {
  if (UNBROKEN.includes(name)) continue;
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
