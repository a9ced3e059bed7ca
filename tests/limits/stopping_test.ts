// Every engine and every command that loops, against every way of stopping it.
import { canSuspend } from "../../sandboxes/virtual/wasm/suspension.ts";
import { testSandbox, withFrozenClock } from "../support/sandbox.ts";
import { assert, assertEquals, assertStringIncludes, test } from "../support/test.ts";
import { bigFile, ENDLESS, LONG } from "./runaways.ts";

const big = bigFile(8000);

async function assertStops(command, { limits, options = () => ({}), exitCode, message }) {
  const sandbox = testSandbox({ files: { big }, limits });
  const result = await sandbox.exec(`v=1; { ${command}; } > /dev/null; echo after`, options());
  const { interrupted, stdout, stderr } = result;
  assertEquals([interrupted, result.exitCode, stdout], [true, exitCode, ""], stderr);
  assertStringIncludes(stderr, message);
  assertEquals((await sandbox.exec("echo $v > new; cat new")).stdout, "1\n");
  assert(await sandbox.readFile("big") === big);
}

test("the engines are loaded, so that it is their work that is stopped", async () => {
  const command = "python3 -c 1; js-exec -c 1; jq -n empty; sqlite3 :memory: ''";
  assertEquals((await testSandbox().exec(command)).exitCode, 0);
});

const RUNAWAYS = [...Object.entries(ENDLESS), ...LONG.map((command) => [command, command])]
  .map(([name, command]) => [name, `while :; do ${command}; done`]);

for (const [name, command] of RUNAWAYS) {
  test(`a timeout ends ${name}`, () =>
    assertStops(command, {
      options: () => ({ timeout: 25 }),
      exitCode: 124,
      message: "timed out",
    }));

  test(`a signal ends ${name}`, () =>
    assertStops(command, {
      options: () => ({ signal: AbortSignal.timeout(10) }),
      exitCode: 130,
      message: "aborted",
    }), { skip: !canSuspend() });

  test(`with a frozen clock, the step budget ends ${name}`, () =>
    withFrozenClock(() =>
      assertStops(command, { limits: { maxSteps: 3e6 }, exitCode: 124, message: "limits.maxSteps" })
    ));
}
