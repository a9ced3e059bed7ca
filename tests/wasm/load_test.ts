import { run } from "../support/sandbox.ts";
import { assertEquals, assertMatch, runtime, test } from "../support/test.ts";

async function complaint(engines) {
  const { stderr, exitCode } = await run("python3 -c 1", { engines });
  assertEquals(exitCode, 127);
  return stderr;
}

test("on Workers, the error without engines gives the whole fix", async () => {
  assertMatch(
    await complaint(undefined),
    /deno run -A jsr:@sluice\/sluice\/prepare .*node -e .*import \{ engines \}.*createBashTools/,
  );
}, { skip: runtime !== "workerd" });

test("an engine that was left out, or not prepared, is named", async () => {
  assertMatch(await complaint({}), /the python engine was left out.*prepare/);
  const python = { module: {}, stdlib: new Uint8Array() };
  assertMatch(await complaint({ python }), /engines.python was not prepared by this version/);
});
