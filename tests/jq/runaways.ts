// The ways in which a command that never ends must be stopped. jq and sqlite3 share them.
import { canSuspend } from "../../sandboxes/virtual/wasm/suspension.ts";
import { testSandbox, withFrozenClock } from "../support/sandbox.ts";
import { assertEquals, assertStringIncludes, test } from "../support/test.ts";

/** `setup` also loads the engine, and `check` must print `expected` after each stop. */
export function testRunaways(
  runaways: Record<string, string>,
  { setup, check, expected }: { setup: string; check: string; expected: string },
) {
  async function stop(options, execute) {
    const sandbox = testSandbox(options);
    assertEquals((await sandbox.exec(setup)).stderr, "");
    const result = await execute(sandbox);
    assertEquals(result.interrupted, true, result.stderr);
    const after = await sandbox.exec(check);
    assertEquals(after.stdout + after.stderr, expected);
    return result;
  }

  for (const [name, command] of Object.entries(runaways)) {
    test(`a timeout ends ${name}`, () =>
      stop({}, (sandbox) => sandbox.exec(command, { timeout: 50 })));

    test(`with a frozen clock, the step budget ends ${name}`, async () => {
      const { stderr } = await stop(
        { limits: { maxSteps: 5e6 } },
        (sandbox) => withFrozenClock(() => sandbox.exec(command)),
      );
      assertStringIncludes(stderr, "limits.maxSteps");
    });

    // The timer that aborts can fire only if the command lets the event loop turn.
    test(`a signal ends ${name}`, async () => {
      const { exitCode } = await stop({}, (sandbox) => {
        return sandbox.exec(command, { signal: AbortSignal.timeout(50), timeout: 10_000 });
      });
      assertEquals(exitCode, 130);
    }, { skip: !canSuspend() });
  }
}
